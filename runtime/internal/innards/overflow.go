package innards

import (
	"reflect"
	"runtime"
	"strings"

	"github.com/dop251/goja"
)

// CatchableOverflow has the call past a runtime's limit throw a value. goja would end the code outright instead, but
// first asks each Go function on the stack for its name. So the name of one, which must lie at the bottom of every
// stack, becomes a getter that throws.
func CatchableOverflow(vm *goja.Runtime, limit int, bottom *goja.Object, thrown func() *goja.Object) {
	const roomToThrow = 100
	calls := reflect.ValueOf(vm).Elem().FieldByName("vm").Elem().FieldByName("callStack")
	name := func(goja.FunctionCall) goja.Value {
		if calls.Len() > limit && isPushingACall() {
			vm.SetMaxCallStackSize(limit + roomToThrow)
			defer vm.SetMaxCallStackSize(limit)
			panic(thrown())
		}
		return vm.ToValue("")
	}
	// A function's name is configurable, so this cannot fail.
	_ = bottom.DefineAccessorProperty("name", vm.ToValue(name), nil, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// isPushingACall tells an overflow from the other reasons to list a full stack, such as an interrupt or a new Error.
func isPushingACall() bool {
	var callers [12]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers[:])])
	for frame, hasMore := frames.Next(); hasMore; frame, hasMore = frames.Next() {
		if strings.HasSuffix(frame.Function, "goja.(*vm).captureStack") {
			frame, _ = frames.Next()
			return strings.HasSuffix(frame.Function, "goja.(*vm).pushCtx")
		}
	}
	return false
}
