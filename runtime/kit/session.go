package kit

import (
	"errors"
	"slices"

	"github.com/dop251/goja"

	"modrun/chain/data"
)

// Session is a real session that a test has opened through modrun/testing. It
// has a loop of its own, and its methods may block.
type Session interface {
	Fire(event string, input *data.Object) (any, error)
	Read(path string) (any, error)
	// Close ends it, whatever is under way, and tells what it adds to the test's outcome.
	Close() Outcome
}

// maxSessions bounds what one test may hold open.
const maxSessions = 16

func (f *File) session(call goja.FunctionCall) goja.Value {
	r, t := f.realm, f.current("session()")
	if len(t.sessions) == maxSessions {
		f.refuse("session() was called more than %d times in one test; use a test for each", maxSessions)
	}
	session, err := f.config.Session(data.AsObject(r.Export(call.Argument(0))), t.options)
	if err != nil {
		f.refuse("session(): %v", err)
	}
	t.sessions = append(t.sessions, session)
	method := func(work func(name string, input *data.Object) (any, error)) *goja.Object {
		return r.Native(func(call goja.FunctionCall) goja.Value {
			if t.isOver {
				panic(r.ErrorValue(errEnded))
			}
			name, input := call.Argument(0).String(), data.AsObject(r.Export(call.Argument(1)))
			return r.Promise(t.deliver(t.engine.Loop.Off(func() (any, error) { return work(name, input) })))
		})
	}
	handle := r.VM.NewObject()
	_ = handle.Set("fire", method(session.Fire)) // new keys of a new object
	_ = handle.Set("read", method(func(path string, _ *data.Object) (any, error) { return session.Read(path) }))
	return handle
}

func (t *run) closeSessions() {
	for _, session := range t.sessions {
		added := session.Close()
		t.Notes = append(t.Notes, added.Notes...)
		for _, err := range slices.Backward(added.Errors) {
			if !slices.ContainsFunc(t.Errors, func(known error) bool { return errors.Is(known, err) }) {
				t.Errors = slices.Insert(t.Errors, 0, err) // whatever the body then threw came of it
			}
		}
	}
}
