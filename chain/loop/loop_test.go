package loop_test

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"modrun/chain/loop"
)

func TestTasksComeFirstAndSettledLast(t *testing.T) {
	l := loop.New()
	var order []string
	log := func(name string) func() { return func() { order = append(order, name) } }
	settled := l.Settled()
	l.After(time.Hour, log("not due"))
	l.After(0, log("stopped")).Stop()
	l.After(0, func() { l.Post(log("timer")) })
	l.Later(log("later"))
	l.Post(func() { l.Post(log("posted")) })
	_, err := l.Run(context.Background(), settled)
	if got := strings.Join(order, " "); got != "posted later timer" || err != nil {
		t.Errorf("ran %q, %v", got, err)
	}
}

func TestEndlessTasksStarveNothing(t *testing.T) {
	l := loop.New()
	var again func()
	again = func() { l.Post(again) }
	again()
	fired := false
	l.After(0, func() { fired = true })
	if _, err := l.Run(context.Background(), l.Settled()); !fired || err != nil {
		t.Errorf("fired %v, %v", fired, err)
	}
}

func TestARoutineAwaitsWorkOffTheLoop(t *testing.T) {
	l := loop.New()
	got, err := l.Run(context.Background(), l.Go(func(r *loop.Routine) (any, error) {
		return r.Await(l.Off(func() (any, error) { return "done", nil }))
	}))
	if got != "done" || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestClosingAScopeDropsItsWorkAndUnwindsItsRoutines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := loop.New()
		outer := l.Scope()
		inner := outer.Scope()
		ran, unwound := false, false
		inner.Post(func() { ran = true })
		inner.After(time.Second, func() { ran = true })
		inner.Go(func(r *loop.Routine) (any, error) {
			defer func() { unwound = true }()
			return r.Await(new(loop.Future))
		})
		outer.Close()
		ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
		defer cancel()
		if _, err := l.Run(ctx, new(loop.Future)); err == nil || ran || !unwound {
			t.Errorf("ran %v, unwound %v, %v", ran, unwound, err)
		}
	})
}
