package runtime

import (
	"errors"
	"slices"

	"github.com/dop251/goja"

	"modrun/api"
	"modrun/chain"
	"modrun/internal/base/diag"
	"modrun/runtime/internal/globals/native"
)

// Thrown is what JavaScript threw or rejected with.
type Thrown struct {
	Name    string // empty unless it is an Error
	message string // an Error's message, or the value as text
	Value   goja.Value

	realm  *Realm
	frames []goja.StackFrame
	cause  error // the Go error that the value was made of
}

func (t *Thrown) Error() string { return t.message }
func (t *Thrown) Unwrap() error { return t.cause }

// Stack is where an Error was made, in the author's source, innermost first.
func (t *Thrown) Stack() []diag.Pos {
	if stack := Stack(t.cause); stack != nil {
		return stack
	}
	return t.realm.positions(t.frames)
}

// StoppedError is goja ending code that ran away, which no catch or finally sees.
type StoppedError struct {
	err    error
	Plugin string
	Event  string // empty outside any hook

	work   *work
	realm  *Realm
	frames []goja.StackFrame
}

func (e *StoppedError) Error() string { return e.err.Error() }
func (e *StoppedError) Unwrap() error { return e.err }

// Stack is where the code was, in the author's source, innermost first.
func (e *StoppedError) Stack() []diag.Pos { return e.realm.positions(e.frames) }

// Stack is where in the author's source an error arose, innermost first, if that is known.
func Stack(err error) []diag.Pos {
	if located, ok := errors.AsType[interface {
		error
		Stack() []diag.Pos
	}](err); ok {
		return located.Stack()
	}
	return nil
}

var errOverflow = &api.Error{Name: "RangeError", Message: native.OverflowMessage}

// asError converts what a call into goja returned.
func (r *Realm) asError(err error) error {
	switch err := err.(type) { //nolint:errorlint // goja returns them bare, and they unwrap to one another
	case *goja.StackOverflowError: // with no room left even to throw
		return r.stopped(&chain.LimitError{Limit: native.CallLimit, Err: errOverflow}, err.Stack())
	case *goja.InterruptedError:
		if reason, ok := err.Value().(error); ok {
			return r.stopped(reason, err.Stack())
		}
	case *goja.Exception:
		return r.thrown(err.Value())
	}
	return err
}

func (r *Realm) stopped(reason error, frames []goja.StackFrame) *StoppedError {
	err := &StoppedError{reason, r.name, eventOf(r.during()), r.current, r, frames[:min(len(frames), maxFrames)]}
	r.wasStopped = true
	r.noteLimit(reason)
	if r.host.Watchdog != nil {
		r.host.Watchdog.stopped(err)
	}
	return err
}

// maxFrames is how much of a runaway's stack is kept.
const maxFrames = 10

// causeKey holds, on an Error made of a Go error, that error.
var causeKey = goja.NewSymbol("cause")

// sealed carries a Go error through JavaScript, which can see nothing of it.
type sealed struct {
	native.Opaque
	err error
}

func (r *Realm) thrown(value goja.Value) *Thrown {
	t := &Thrown{Value: value, realm: r, message: "a value that cannot be shown"}
	_ = r.Try(func() { _ = r.VM.Try(t.read) }) // reading may throw in turn, which leaves the message above
	return t
}

func (t *Thrown) read() {
	object, ok := t.Value.(*goja.Object)
	if !ok || !t.realm.VM.InstanceOf(object, t.realm.Builtin("Error")) && object.ClassName() != "Error" {
		t.message = t.Value.String()
		return
	}
	text := func(key string) string {
		if value := object.Get(key); value != nil {
			return value.String()
		}
		return ""
	}
	t.Name, t.message = text("name"), text("message")
	t.frames = t.realm.VM.Try(func() { panic(object) }).Stack()
	if holder, ok := object.GetSymbol(causeKey).(*goja.Object); ok && holder.ExportType() == sealedType {
		t.cause = holder.Export().(*sealed).err
	}
}

var standardErrors = []string{
	"Error", "TypeError", "RangeError", "SyntaxError", "ReferenceError", "EvalError", "URIError",
}

// ErrorValue is an error as this realm's code sees it: the very value if it was
// thrown here, and otherwise an Error of its name, HooksError for the engine's own.
func (r *Realm) ErrorValue(err error) goja.Value {
	r.noteLimit(err)
	name, seen := "HooksError", err
	if call, ok := err.(*api.BadCallError); ok { //nolint:errorlint // as below
		seen = call.Err
	}
	switch err := seen.(type) { //nolint:errorlint // one that the engine wrapped is the engine's
	case *Thrown:
		if err.realm == r {
			return err.Value
		}
		if err.Name != "" {
			name = err.Name
		}
	case *api.Error:
		name = err.Name
	case *api.LateError:
		name = err.Name()
	}
	class := name
	if !slices.Contains(standardErrors, name) {
		class = "Error"
	}
	made, failure := r.VM.New(r.Builtin(class), r.importString(err.Error()))
	must(failure)
	if class != name {
		must(made.DefineDataProperty("name", r.VM.ToValue(name), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
	}
	r.setCause(made, err)
	return made
}

func (r *Realm) setCause(thrown *goja.Object, cause error) {
	holder := r.VM.NewDynamicObject(&sealed{err: cause})
	must(thrown.DefineDataPropertySymbol(causeKey, holder, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
}
