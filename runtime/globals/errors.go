package globals

import (
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"modrun/runtime/globals/native"
	"modrun/runtime/shipped"
)

const stackTraceLimit = 10

func isError(name string) bool {
	return strings.HasSuffix(name, "Error")
}

// patchError wraps an error constructor so that its errors have a stack in the
// shape that mods parse. They stay goja's own errors, frames included.
func (r *Realm) patchError(name string, stock *goja.Object) *goja.Object {
	construct, _ := goja.AssertConstructor(stock)
	length := int(stock.Get("length").ToInteger())
	constructor := r.js.Constructor(name, length, native.Prototype(stock), func(call goja.ConstructorCall) *goja.Object {
		err := native.Must(construct(call.NewTarget, call.Arguments...))
		frames := r.VM.CaptureCallStack(2*stackTraceLimit, nil)
		r.attachStack(err, r.skipSubclasses(frames, err, native.Prototype(stock)))
		return err
	})
	if name != "Error" {
		native.Check(constructor.SetPrototype(r.builtin("Error")))
		return constructor
	}
	native.Put(constructor, "stackTraceLimit", r.VM.ToValue(stackTraceLimit))
	native.Define(constructor, "isError", stock.Get("isError"))
	r.js.Method(constructor, "captureStackTrace", 2, func(call goja.FunctionCall) goja.Value {
		holder, ok := call.Argument(0).(*goja.Object)
		if !ok {
			panic(r.js.Error("TypeError", "captureStackTrace expects the first argument to be an object"))
		}
		r.attachStack(holder, r.VM.CaptureCallStack(2*stackTraceLimit, nil))
		return goja.Undefined()
	})
	return constructor
}

// skipSubclasses drops the frames of the constructors that led here through super.
func (*Realm) skipSubclasses(frames []goja.StackFrame, err, base *goja.Object) []goja.StackFrame {
	for class := err.Prototype(); class != nil && class != base && len(frames) > 1; class = class.Prototype() {
		frames = frames[1:]
	}
	return frames
}

// attachStack gives holder a stack that is written when first read, so that its
// first line has the name which a subclass sets after calling super.
func (r *Realm) attachStack(holder *goja.Object, frames []goja.StackFrame) {
	var stack goja.Value
	get := func(goja.FunctionCall) goja.Value {
		if stack == nil {
			stack = r.VM.ToValue("") // in case the message is a getter that reads the stack
			toString := native.Prototype(r.builtin("Error")).Get("toString")
			stack = r.VM.ToValue(r.js.Call(toString, holder).String() + formatFrames(frames))
		}
		return stack
	}
	set := func(call goja.FunctionCall) goja.Value {
		native.Define(call.This.ToObject(r.VM), "stack", call.Argument(0))
		return goja.Undefined()
	}
	native.Check(holder.DefineAccessorProperty("stack", r.VM.ToValue(get), r.VM.ToValue(set), goja.FLAG_TRUE, goja.FLAG_FALSE))
}

func formatFrames(frames []goja.StackFrame) string {
	var text strings.Builder
	shown := 0
	for _, frame := range frames {
		at := frame.Position()
		if at.Line == 0 || strings.HasPrefix(at.Filename, shipped.Prefix) {
			continue
		}
		fmt.Fprintf(&text, "\n    at %s (%s:%d:%d)", frame.FuncName(), at.Filename, at.Line, at.Column)
		if shown++; shown == stackTraceLimit {
			break
		}
	}
	return text.String()
}
