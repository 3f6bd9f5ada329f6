package chain

import (
	"context"
	"slices"
)

// Signal says that some work is no longer wanted. The zero value has not aborted.
type Signal struct {
	reason    error
	listeners []*func(error)
}

// Reason is why the signal aborted, or nil. The signal may be nil.
func (s *Signal) Reason() error {
	if s == nil {
		return nil
	}
	return s.reason
}

// Abort tells the listeners, once.
func (s *Signal) Abort(reason error) {
	if s.reason != nil {
		return
	}
	listeners := s.listeners
	s.reason, s.listeners = reason, nil
	for _, listener := range listeners {
		(*listener)(reason)
	}
}

// OnAbort calls listener when the signal aborts: now, if it has. It returns a way to stop listening.
func (s *Signal) OnAbort(listener func(reason error)) (forget func()) {
	if s.reason != nil {
		listener(s.reason)
		return func() {}
	}
	s.listeners = append(s.listeners, &listener)
	return func() {
		s.listeners = slices.DeleteFunc(s.listeners, func(other *func(error)) bool { return other == &listener })
	}
}

// Context returns a context that ends with parent or when the signal aborts, for work off the loop.
func (s *Signal) Context(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	s.OnAbort(cancel)
	return ctx, func() { cancel(nil) }
}
