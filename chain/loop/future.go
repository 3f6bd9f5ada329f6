package loop

// Future is an outcome that may not be known yet. The zero value is pending.
// Unlike a promise it calls its listeners at once, inside Settle.
type Future struct {
	done   bool
	value  any
	err    error
	first  func(any, error) // most futures have one listener
	others []func(any, error)
}

// Resolved returns a future that already holds value.
func Resolved(value any) *Future { return &Future{done: true, value: value} }

// Rejected returns a future that has already failed.
func Rejected(err error) *Future { return &Future{done: true, err: err} }

// Of returns a future that already holds an outcome.
func Of(value any, err error) *Future { return &Future{done: true, value: value, err: err} }

// Settle sets the outcome, unless it is set already.
func (f *Future) Settle(value any, err error) {
	if f.done {
		return
	}
	first, others := f.first, f.others
	*f = Future{done: true, value: value, err: err}
	if first != nil {
		first(value, err)
	}
	for _, listener := range others {
		listener(value, err)
	}
}

// Resolve settles f with a value.
func (f *Future) Resolve(value any) { f.Settle(value, nil) }

// Reject settles f with an error.
func (f *Future) Reject(err error) { f.Settle(nil, err) }

// Done reports whether f has settled.
func (f *Future) Done() bool { return f.done }

// Outcome is what a settled future holds.
func (f *Future) Outcome() (any, error) { return f.value, f.err }

// Then calls listener with the outcome: now, if it is known.
func (f *Future) Then(listener func(value any, err error)) {
	switch {
	case f.done:
		listener(f.value, f.err)
	case f.first == nil:
		f.first = listener
	default:
		f.others = append(f.others, listener)
	}
}

// Map returns a future of convert applied to f's value. An error passes by.
func (f *Future) Map(convert func(value any) (any, error)) *Future {
	mapped := new(Future)
	f.Then(func(value any, err error) {
		if err == nil {
			value, err = convert(value)
		}
		mapped.Settle(value, err)
	})
	return mapped
}

// FlatMap returns a future of the work that next starts with f's value. An error passes by.
func (f *Future) FlatMap(next func(value any) *Future) *Future {
	mapped := new(Future)
	f.Then(func(value any, err error) {
		if err != nil {
			mapped.Reject(err)
			return
		}
		next(value).Then(mapped.Settle)
	})
	return mapped
}
