package globals

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"modrun/runtime/internal/globals/native"
	"modrun/runtime/internal/innards"
)

// patchArrays replaces the methods with which a queue is quadratic in goja.
func (r *Realm) patchArrays(prototype *goja.Object) {
	type listMethod func(list innards.List, args []goja.Value) goja.Value
	replace := func(name string, arity int, onList listMethod) {
		stock := native.Unwrap(prototype.Get(name))
		r.js.Method(prototype, name, arity, func(call goja.FunctionCall) goja.Value {
			if list, ok := innards.ListOf(call.This, prototype); ok {
				return onList(list, call.Arguments)
			}
			return stock(call)
		})
	}
	replace("pop", 0, func(list innards.List, _ []goja.Value) goja.Value { return list.Pop() })
	replace("shift", 0, func(list innards.List, _ []goja.Value) goja.Value { return list.Shift() })
	replace("unshift", 1, func(list innards.List, items []goja.Value) goja.Value {
		return r.VM.ToValue(r.headroom.Unshift(list, items))
	})
	splice := native.Unwrap(prototype.Get("splice"))
	r.js.Method(prototype, "splice", 2, func(call goja.FunctionCall) goja.Value {
		innards.PrepareSplice(call.This, max(len(call.Arguments)-2, 0))
		return splice(call)
	})
}

// isPlainArray rules out what could notice an extra step: a subclass, or a proxy.
func isPlainArray(list, prototype *goja.Object) bool {
	return list.ExportType() == reflect.TypeFor[[]any]() && list.Prototype() == prototype
}

func lengthOf(list *goja.Object) int64 { return list.Get("length").ToInteger() }

// makeDense keeps goja from storing a long array of holes as a sorted list, where filling it backwards is quadratic.
// goja goes by the share of items at the moment that an array grows, and never shrinks one for a delete.
func (r *Realm) makeDense(call goja.FunctionCall) goja.Value {
	const sparseFrom, largest, stride = 4096, 1 << 22, 8
	list, ok := call.Argument(0).(*goja.Object)
	if !ok || !isPlainArray(list, native.Prototype(r.builtin("Array"))) {
		return call.Argument(0) // the mod has an Array of its own
	}
	length := lengthOf(list)
	if length <= sparseFrom || length > largest || list.Get("0") != nil {
		return list
	}
	var keys []string
	for i := length - 1; i >= 0; i -= stride {
		keys = append(keys, strconv.FormatInt(i, 10))
	}
	for _, key := range slices.Backward(keys) {
		native.Check(list.Set(key, goja.Undefined()))
	}
	for _, key := range keys {
		native.Check(list.Delete(key))
	}
	return list
}
