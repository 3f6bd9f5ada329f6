package globals

import (
	_ "embed"

	"github.com/dop251/goja"

	"modrun/runtime/globals/native"
	"modrun/runtime/shipped"
)

//go:generate go run modrun/runtime/shipped/gen samples.ts

//go:embed samples.gen.js
var samplesJS string

var samples = shipped.New("samples", samplesJS)

// patch returns a standard global with what goja lacks added, ready to be frozen.
// It also finishes the built-ins that this one leads to.
func (r *Realm) patch(name string) *goja.Object {
	object := r.stockObject(name)
	switch {
	case name == "Object":
		r.guardPrototypeReads(object)
	case name == "Reflect":
		r.js.Method(object, "getPrototypeOf", 1, r.revealing(native.Unwrap(object.Get("getPrototypeOf"))))
	case name == "Function":
		return r.refuseCode(name, native.Prototype(object))
	case name == "Map", name == "Set":
		r.freezeIteratorOf(native.Must(r.VM.New(object)))
	case name == "DataView":
		r.builtin("ArrayBuffer")
	case isTypedArray(name):
		r.builtin("ArrayBuffer")
		r.Freeze(object.Prototype())
		r.Freeze(native.Prototype(object).Prototype())
	case isError(name):
		return r.patchError(name, object)
	}
	return object
}

func (r *Realm) patchPrimitive(name string, prototype *goja.Object) {}

func (r *Realm) secureRegExp() {
	r.Freeze(native.Prototype(r.stockObject("RegExp")))
	r.builtin("RegExp")
}

// secureHidden freezes the prototypes that only syntax leads to.
func (r *Realm) secureHidden() {
	functions := r.js.Run(samples)
	for i, name := range []string{"AsyncFunction", "GeneratorFunction"} {
		prototype := functions.GetIdx(int64(i)).(*goja.Object).Prototype()
		constructor := r.refuseCode(name, prototype)
		native.Check(constructor.SetPrototype(r.builtin("Function")))
		native.Define(prototype, "constructor", constructor)
		r.Freeze(constructor)
		r.Freeze(prototype)
		if generator, ok := prototype.Get("prototype").(*goja.Object); ok {
			r.Freeze(generator)
		}
	}
	r.freezeIteratorOf(r.VM.NewArray())
	r.freezeIteratorOf(r.VM.ToValue("").ToObject(r.VM))
}

const noCodeFromStrings = "Code generation from strings disallowed for this context"

// refuseCode stands in for a constructor that would compile a string.
func (r *Realm) refuseCode(name string, prototype *goja.Object) *goja.Object {
	return r.js.Constructor(name, 1, prototype, func(goja.ConstructorCall) *goja.Object {
		panic(r.js.Error("EvalError", noCodeFromStrings))
	})
}

func (r *Realm) newEval() goja.Value {
	return r.js.Function("eval", 1, func(call goja.FunctionCall) goja.Value {
		if goja.IsString(call.Argument(0)) {
			panic(r.js.Error("EvalError", noCodeFromStrings))
		}
		return call.Argument(0)
	})
}
