package globals

import (
	"github.com/dop251/goja"

	"modrun/runtime/internal/globals/native"
	"modrun/runtime/internal/globals/regex"
)

// Symbols are not tied to a runtime.
var (
	symDispose      = goja.NewSymbol("Symbol.dispose")
	symAsyncDispose = goja.NewSymbol("Symbol.asyncDispose")
)

// patch returns a standard global with what goja lacks added, ready to be frozen.
// It also finishes the built-ins that this one leads to.
func (r *Realm) patch(name string) *goja.Object {
	switch name {
	case "SuppressedError", "DisposableStack", "AsyncDisposableStack":
		return r.js.Module(disposableScript, nil).Get(name).(*goja.Object)
	case "Intl":
		return r.intl.Namespace()
	}
	object := r.stockObject(name)
	prototype, _ := object.Get("prototype").(*goja.Object)
	switch name {
	case "Object":
		r.guardPrototypeReads(object)
	case "Reflect":
		r.js.Method(object, "getPrototypeOf", 1, r.revealing(native.Unwrap(object.Get("getPrototypeOf"))))
	case "Function":
		return r.refuseCode(name, prototype)
	case "Date":
		return r.patchDate(object)
	case "RegExp":
		return r.regexps.Constructor()
	case "Proxy":
		return r.patchProxy(object)
	case "JSON":
		r.js.Method(object, "parse", 2, r.parseJSON)
	case "Math":
		r.patchMath(object)
	case "Symbol":
		fix(object, "dispose", symDispose)
		fix(object, "asyncDispose", symAsyncDispose)
	case "Array":
		r.borrow(object, "fromAsync", 1)
	case "Promise":
		r.borrow(object, "allKeyed", 1)
		r.borrow(object, "allSettledKeyed", 1)
	case "ArrayBuffer":
		r.borrow(prototype, "resize", 1)
		fix(prototype, "resizable", r.VM.ToValue(false))
	case "Map", "Set":
		r.freezeIteratorOf(native.Must(r.VM.New(object)))
	case "DataView":
		r.builtin("ArrayBuffer")
	}
	if isError(name) {
		return r.patchError(name, object)
	}
	if isTypedArray(name) {
		r.builtin("ArrayBuffer")
		r.Freeze(object.Prototype())
		r.Freeze(prototype.Prototype())
	}
	return object
}

// patchReachable adds what goja lacks to the prototypes that syntax reaches.
func (r *Realm) patchReachable() {
	prototype := func(name string) *goja.Object { return native.Prototype(r.stockObject(name)) }
	r.intl.PatchPrimitives(prototype("String"), prototype("Number"), prototype("BigInt"))
	r.borrow(prototype("Array"), "toLocaleString", 0)
	r.patchSort(prototype("Array"))
	r.patchArrays(prototype("Array"))
	r.patchStrings(prototype("String"))
	for _, name := range []string{"chunks", "windows", "includes", "join"} {
		r.borrow(prototype("Iterator"), name, 1)
	}
	native.DefineSymbol(prototype("Iterator"), symDispose, r.borrowed("[Symbol.dispose]", 0))

	lookup := native.Unwrap(prototype("Object").Get("__lookupGetter__"))
	getter := func(object *goja.Object, name string) native.Func {
		return native.Unwrap(lookup(goja.FunctionCall{This: object, Arguments: []goja.Value{r.VM.ToValue(name)}}))
	}
	r.regexps = regex.Install(r.js, r.stockObject("RegExp"), &r.suffixes, getter)
}

// secureHidden freezes the prototypes that only syntax leads to.
func (r *Realm) secureHidden() {
	functions := r.js.Module(samplesScript, nil)
	for i, name := range []string{"AsyncFunction", "GeneratorFunction"} {
		prototype := functions.GetIdx(int64(i)).(*goja.Object).Prototype()
		constructor := r.refuseCode(name, prototype)
		native.Check(constructor.SetPrototype(r.builtin("Function")))
		native.Define(prototype, "constructor", constructor)
		r.Freeze(constructor)
		r.finishHidden(prototype)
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
