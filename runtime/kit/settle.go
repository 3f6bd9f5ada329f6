package kit

import (
	"time"

	"modrun/chain/loop"
	"modrun/runtime"
)

// How long one settling waits, in real time, for a hook that waits for a timer of its own.
const (
	hookPatience = 500 * time.Millisecond // a plugin's hook, or any hook of a stream
	stubPatience = 8 * time.Millisecond   // any other hook of the test: about what Claude Code takes to settle
	// farOff is a wait that no suite means to sit out by settling again and again.
	farOff = 3 * time.Second
)

// settled resolves once nothing more happens by itself, and what went stale meanwhile has been drawn once.
func (f *File) settled() *loop.Future {
	t := f.running
	if t == nil || t.isOver {
		return f.loop.Settled()
	}
	t.engine.Beat()
	return t.waitForHooks(f.loop.Now()).FlatMap(func(any) *loop.Future {
		if !t.isOver && t.screen != nil && t.screen.Refresh() {
			return f.loop.Settled()
		}
		return loop.Resolved(nil)
	})
}

func (t *run) settle(r *loop.Routine) { _, _ = r.Await(t.file.settled()) }

// waitForHooks resolves once the loop has settled with no hook's timer worth waiting for.
func (t *run) waitForHooks(start time.Duration) *loop.Future {
	l := t.file.loop
	return l.Settled().FlatMap(func(any) *loop.Future {
		now := l.Now()
		wait := farOff
		for timer, due := range l.Timers() {
			if left := start + t.patience(timer) - now; left > 0 && due-now < farOff {
				wait = min(wait, left, due-now)
			}
		}
		if wait == farOff || t.isOver {
			return loop.Resolved(nil)
		}
		waited := new(loop.Future)
		l.After(wait, func() { waited.Resolve(nil) })
		return waited.FlatMap(func(any) *loop.Future { return t.waitForHooks(start) })
	})
}

// patience is how long a settling may wait for a timer; 0 if no hook of this test is held up by it.
func (t *run) patience(timer *loop.Timer) time.Duration {
	set, ok := timer.Purpose.(runtime.HookTimer)
	if !ok {
		return 0
	}
	switch c := set.Call(); {
	case c.IsOver() || c.Dispatch().Owner != t.engine || set.AwaitsEngine():
		return 0
	case c.Link().Plugin == &t.plugin.Plugin && !c.Dispatch().Event.Streams:
		return stubPatience
	}
	return hookPatience
}
