// Package loop is the one thread of control of a test file or a session.
//
// Everything that touches a chain or a realm runs as a task of its loop, so
// "nothing more will happen by itself" is known exactly. Only Send may be
// called from another goroutine.
//
// Under Claude Code the engine, the plugins and a test share one queue of promise jobs, and each step through the
// engine takes a fixed number of them. The loop keeps that order with a virtual clock that counts jobs, so a task
// can wait some jobs, and yet no real time passes.
package loop

import (
	"context"
	"sync"
	"time"
)

// How many tasks may run in a row before other work goes ahead anyway,
// so that endless background work starves neither timers nor a test.
const (
	laterPatience   = 5_000
	timerPatience   = 100_000
	settledPatience = 500_000
)

// Loop is a handle on a loop that owns the work scheduled through it.
type Loop struct {
	*shared
	closed     bool
	dropsTasks bool
	routines   map[*Routine]struct{}
	parent     *Loop
	scopes     map[*Loop]struct{}
}

type shared struct {
	ready           schedule
	later, settled  queue
	timers          timerHeap
	timersMade      uint64
	epoch           time.Duration
	skipped         time.Duration
	busy, unsettled int // tasks run since a later, and a settled, task had its turn

	mu    sync.Mutex
	inbox []task
	wake  chan struct{}
}

// New returns an idle loop.
func New() *Loop {
	return &Loop{shared: &shared{epoch: elapsed(), wake: make(chan struct{}, 1)}}
}

// Scope returns another handle on the same loop, which closes with l or by itself.
func (l *Loop) Scope() *Loop {
	scope := &Loop{shared: l.shared, parent: l, closed: l.closed, dropsTasks: l.dropsTasks}
	if l.scopes == nil {
		l.scopes = map[*Loop]struct{}{}
	}
	l.scopes[scope] = struct{}{}
	return scope
}

// Root is the handle that every scope of the loop comes from.
func (l *Loop) Root() *Loop {
	for l.parent != nil {
		l = l.parent
	}
	return l
}

// Close drops this handle's tasks and timers, now and to come, and unwinds its routines.
func (l *Loop) Close() { l.close(true) }

// Retire is Close that still runs the tasks posted through this handle.
func (l *Loop) Retire() { l.close(false) }

func (l *Loop) close(dropsTasks bool) {
	l.closed, l.dropsTasks = true, dropsTasks
	l.timers.dropOwnedBy(l)
	for routine := range l.routines {
		routine.cancel()
	}
	for scope := range l.scopes {
		scope.close(dropsTasks)
	}
	if l.parent != nil {
		delete(l.parent.scopes, l)
	}
}

// Closed reports whether Close or Retire was called.
func (l *Loop) Closed() bool { return l.closed }

// DropsTasks reports whether the loop was closed, and not merely retired.
func (l *Loop) DropsTasks() bool { return l.dropsTasks }

// Now is the time since the loop was made, by the clock of Time, with all that it has skipped.
func (l *Loop) Now() time.Duration { return elapsed() - l.epoch + l.skipped }

// Skip lets some time pass at once.
func (l *Loop) Skip(span time.Duration) { l.skipped += max(span, 0) }

// Skipped is the sum of all that Skip was given.
func (l *Loop) Skipped() time.Duration { return l.skipped }

// Later runs f once no posted task is left.
func (l *Loop) Later(f func()) { l.later.push(task{f, l}) }

// Drained resolves once no posted task is left.
func (l *Loop) Drained() *Future {
	drained := new(Future)
	l.Later(func() { drained.Resolve(nil) })
	return drained
}

// IsDrained reports whether no posted task is left.
func (l *Loop) IsDrained() bool { return l.ready.isEmpty() }

// Settled resolves once nothing else is ready: no task, and no timer that is due.
func (l *Loop) Settled() *Future {
	settled := new(Future)
	l.settled.push(task{func() { settled.Resolve(nil) }, l})
	return settled
}

// Send is Post for other goroutines.
func (l *Loop) Send(f func()) {
	l.mu.Lock()
	l.inbox = append(l.inbox, task{f, l})
	l.mu.Unlock()
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// Off runs blocking work on a goroutine of its own.
func (l *Loop) Off(work func() (any, error)) *Future {
	done := new(Future)
	go func() {
		value, err := work()
		l.Send(func() { done.Settle(value, err) })
	}()
	return done
}

// Run runs tasks until the future settles, and returns its outcome, or until ctx ends.
func (l *Loop) Run(ctx context.Context, until *Future) (any, error) {
	for !until.Done() {
		l.busy++
		if l.busy < laterPatience && l.ready.runNext() {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !l.runWaiting() {
			l.sleep(ctx)
		}
	}
	return until.Outcome()
}

// runWaiting runs one thing that waits for the posted tasks to run out, and reports whether there is work left.
func (l *Loop) runWaiting() bool {
	l.unsettled += l.busy
	l.busy = 0
	l.ready.endTurn()
	l.receive()
	ran := l.later.runNext() || !l.ready.isEmpty()
	if !ran || l.unsettled >= timerPatience {
		ran = l.fireTimer() || ran
	}
	if !ran || l.unsettled >= settledPatience {
		l.unsettled = 0
		ran = l.settled.runNext() || ran
	}
	return ran
}

func (l *Loop) receive() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, t := range l.inbox {
		l.ready.add(1, t)
	}
	l.inbox = nil
}

func (l *Loop) sleep(ctx context.Context) {
	var due <-chan time.Time
	if len(l.timers) > 0 {
		wait := l.timers[0].due - l.Now()
		if isPaused() {
			wait = max(wait, 10*time.Millisecond) // the timer comes no nearer, so do not spin
		}
		due = time.After(wait)
	}
	select {
	case <-due:
	case <-l.wake:
	case <-ctx.Done():
	}
}
