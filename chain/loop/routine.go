package loop

import "iter"

// Routine is sequential code on the loop: it runs until it awaits, and nothing
// else runs meanwhile, so it needs no locks.
type Routine struct {
	loop      *Loop
	suspend   func(struct{}) bool
	resume    func()
	stop      func()
	isRunning bool
}

// unwind is the panic that ends a routine whose loop was closed, running its defers.
type unwind struct{}

// Go starts body at once, and returns a future of what it returns.
func (l *Loop) Go(body func(*Routine) (any, error)) *Future {
	done := new(Future)
	if l.closed {
		return done
	}
	r := &Routine{loop: l}
	var outcome *Future
	next, stop := iter.Pull(func(suspend func(struct{}) bool) {
		defer func() {
			if p := recover(); p != nil && p != (unwind{}) {
				panic(p)
			}
		}()
		r.suspend = suspend
		outcome = Of(body(r))
	})
	r.stop = stop
	r.resume = func() {
		r.isRunning = true
		_, isSuspended := next()
		r.isRunning = false
		if !isSuspended {
			delete(l.routines, r)
		}
		if outcome != nil {
			outcome.Then(done.Settle)
		}
	}
	if l.routines == nil {
		l.routines = map[*Routine]struct{}{}
	}
	l.routines[r] = struct{}{}
	r.resume()
	return done
}

// Await waits for a future while the loop goes on.
func (r *Routine) Await(f *Future) (any, error) {
	if !f.Done() {
		f.Then(func(any, error) { r.loop.Post(r.resume) })
		if r.loop.closed || !r.suspend(struct{}{}) {
			panic(unwind{})
		}
	}
	return f.Outcome()
}

// cancel unwinds a suspended routine. A running one unwinds at its next wait.
func (r *Routine) cancel() {
	if !r.isRunning {
		r.stop()
	}
}
