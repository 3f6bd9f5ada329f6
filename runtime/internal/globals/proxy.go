package globals

import (
	"slices"

	"github.com/dop251/goja"

	"modrun/runtime/internal/globals/native"
)

// goja hands the apply and construct traps an array that lies on its own stack, and so changes under a trap that keeps
// it, as a spy does. The proxy of a function therefore gets a handler that copies the array on its way to the real one.

func (r *Realm) patchProxy(stock *goja.Object) *goja.Object {
	revocable := native.Unwrap(stock.Get("revocable"))
	r.js.Method(stock, "revocable", 2, func(call goja.FunctionCall) goja.Value {
		return revocable(goja.FunctionCall{Arguments: r.withCopyingHandler(call.Arguments)})
	})
	r.finishedParts = append(r.finishedParts, stock)
	traps := &goja.ProxyTrapConfig{Construct: func(_ *goja.Object, args []goja.Value, _ *goja.Object) *goja.Object {
		return native.Must(r.VM.New(stock, r.withCopyingHandler(args)...))
	}}
	return r.VM.ToValue(r.VM.NewProxy(stock, traps)).(*goja.Object) // only so does it still need new
}

// withCopyingHandler takes and returns a target and its handler.
func (r *Realm) withCopyingHandler(args []goja.Value) []goja.Value {
	given := goja.FunctionCall{Arguments: args}
	handler, isObject := given.Argument(1).(*goja.Object)
	if _, isFunction := goja.AssertFunction(given.Argument(0)); !isFunction || !isObject {
		return args
	}
	return []goja.Value{args[0], r.VM.NewDynamicObject(&copyingHandler{js: r.js, handler: handler})}
}

// copyingHandler needs only Get: goja does nothing else with a handler.
type copyingHandler struct {
	native.Opaque
	js      *native.Realm
	handler *goja.Object
}

func (h *copyingHandler) Get(name string) goja.Value {
	trap := h.handler.Get(name)
	if _, isFunction := goja.AssertFunction(trap); !isFunction {
		return trap
	}
	return h.js.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		args := slices.Clone(call.Arguments)
		if at, hasArray := map[string]int{"construct": 1, "apply": 2}[name]; hasArray {
			var items []goja.Value
			h.js.VM.ForOf(args[at], func(item goja.Value) bool {
				items = append(items, item)
				return true
			})
			args[at] = h.js.Array(items)
		}
		return h.js.Call(trap, h.handler, args...)
	})
}
