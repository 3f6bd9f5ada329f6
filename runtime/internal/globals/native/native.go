// Package native helps Go code pose as a JavaScript built-in.
//
// As in goja itself, a failure is a panic that carries the thrown value, so
// these functions belong inside a call from JavaScript or inside Runtime.Try.
package native

import (
	"fmt"

	"github.com/dop251/goja"

	"modrun/runtime/internal/shipped"
)

// Func is the body of a built-in function.
type Func = func(goja.FunctionCall) goja.Value

// Construct is the body of a built-in constructor.
type Construct = func(goja.ConstructorCall) *goja.Object

// A Realm is a runtime together with its own built-ins.
type Realm struct {
	VM *goja.Runtime
	// Builtin returns the original of a standard global, whatever a mod has
	// since assigned to that name.
	Builtin func(name string) *goja.Object
	// Freeze is Object.freeze.
	Freeze func(*goja.Object)
	// OnLimit is told of each error that LimitError makes.
	OnLimit func(limit string, thrown *goja.Object)

	modules map[*shipped.Script]*goja.Object
}

// Check throws err, if there is one.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Must returns value, or throws err.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Unwrap returns the Go function behind one of goja's built-ins. Calling it
// costs nothing extra, and never runs pending promise jobs.
func Unwrap(builtin goja.Value) Func {
	return builtin.Export().(Func)
}

// Get reads a property; a missing one is undefined, where goja gives nil.
func Get(object *goja.Object, key string) goja.Value {
	if value := object.Get(key); value != nil {
		return value
	}
	return goja.Undefined()
}

// Prototype returns the prototype property of a constructor.
func Prototype(constructor *goja.Object) *goja.Object {
	return constructor.Get("prototype").(*goja.Object)
}

// Define adds a property with the attributes of a built-in method.
func Define(object *goja.Object, key string, value goja.Value) {
	Check(object.DefineDataProperty(key, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// DefineSymbol is Define for a symbol key.
func DefineSymbol(object *goja.Object, key *goja.Symbol, value goja.Value) {
	Check(object.DefineDataPropertySymbol(key, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// Put adds a property as an object literal would.
func Put(object *goja.Object, key string, value goja.Value) {
	Check(object.DefineDataProperty(key, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
}

// String converts as a template literal does, keeping lone surrogates.
func (r *Realm) String(value goja.Value) goja.String {
	if text, ok := value.(goja.String); ok {
		return text
	}
	if _, ok := value.(*goja.Symbol); ok {
		panic(r.Error("TypeError", "Cannot convert a symbol to a string"))
	}
	primitive := value.ToString()
	if text, ok := primitive.(goja.String); ok {
		return text
	}
	return r.VM.ToValue(primitive.String()).(goja.String)
}

// Function makes a built-in function.
func (r *Realm) Function(name string, length int, body Func) *goja.Object {
	return r.describe(r.VM.ToValue(body), name, length)
}

// Constructor makes a built-in constructor for prototype. body cannot tell
// whether it was called with new: goja sets NewTarget only for a subclass.
func (r *Realm) Constructor(name string, length int, prototype *goja.Object, body Construct) *goja.Object {
	constructor := r.describe(r.VM.ToValue(body), name, length)
	Check(constructor.DefineDataProperty("prototype", prototype, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	return constructor
}

func (r *Realm) describe(value goja.Value, name string, length int) *goja.Object {
	function := value.(*goja.Object)
	const no, yes = goja.FLAG_FALSE, goja.FLAG_TRUE
	Check(function.DefineDataProperty("name", r.VM.ToValue(name), no, yes, no))
	if length > 0 {
		Check(function.DefineDataProperty("length", r.VM.ToValue(length), no, yes, no))
	}
	return function
}

// Method adds a built-in method to object, or replaces one.
func (r *Realm) Method(object *goja.Object, name string, length int, body Func) {
	Define(object, name, r.Function(name, length, body))
}

// Accessor adds a built-in accessor to object. set may be nil.
func (r *Realm) Accessor(object *goja.Object, name string, get, set Func) {
	setter := goja.Undefined()
	if set != nil {
		setter = r.Function(name, 1, set)
	}
	Check(object.DefineAccessorProperty(name, r.Function(name, 0, get), setter, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// Call calls a JavaScript function.
func (r *Realm) Call(function, this goja.Value, args ...goja.Value) goja.Value {
	call, ok := goja.AssertFunction(function)
	if !ok {
		panic(r.Error("TypeError", "%v is not a function", function))
	}
	return Must(call(this, args...))
}

// New constructs an instance of a standard global.
func (r *Realm) New(builtin string, args ...goja.Value) *goja.Object {
	return Must(r.VM.New(r.Builtin(builtin), args...))
}

// Error makes an error of a standard type, for the caller to panic with.
func (r *Realm) Error(builtin, format string, args ...any) *goja.Object {
	return r.New(builtin, r.VM.ToValue(fmt.Sprintf(format, args...)))
}

// LimitError is Error for a limit of modrun's own, which Claude Code does not have.
func (r *Realm) LimitError(limit, builtin, format string, args ...any) *goja.Object {
	thrown := r.Error(builtin, "")
	Define(thrown, "message", r.VM.ToValue(fmt.Sprintf(format, args...))) // the constructor would tell of some itself
	r.OnLimit(limit, thrown)
	return thrown
}

// The name of the limit on nested calls, and what the call past it throws.
const (
	CallLimit       = "the limit on calls on the stack"
	OverflowMessage = "Maximum call stack size exceeded."
)

// OverflowError is what the call that is one too many throws.
func (r *Realm) OverflowError() *goja.Object {
	return r.LimitError(CallLimit, "RangeError", OverflowMessage)
}

// Array makes an array of values.
func (r *Realm) Array(values []goja.Value) *goja.Object {
	items := make([]any, len(values))
	for i, value := range values {
		items[i] = value
	}
	return r.VM.NewArray(items...)
}

// Module runs a shipped script once in this realm, and returns the object that its
// default export gave. That export is handed the Go functions of host, which may be nil.
func (r *Realm) Module(script *shipped.Script, host func() map[string]Func) *goja.Object {
	if module := r.modules[script]; module != nil {
		return module
	}
	functions := r.VM.NewObject()
	if host != nil {
		for name, body := range host() {
			r.Method(functions, name, 0, body)
		}
	}
	module := Must(Must(script.Load(r.VM))(goja.Undefined(), functions)).(*goja.Object)
	if r.modules == nil {
		r.modules = map[*shipped.Script]*goja.Object{}
	}
	r.modules[script] = module
	return module
}

// ForgetModules has each shipped script run again when it is next asked for.
func (r *Realm) ForgetModules() { r.modules = nil }

// Once remembers the first result of build. Unlike sync.OnceValue it tries again
// after a panic, since an interrupt may land in the middle of any build.
func Once[T any](build func() T) func() T {
	var value T
	var built bool
	return func() T {
		if !built {
			value, built = build(), true
		}
		return value
	}
}
