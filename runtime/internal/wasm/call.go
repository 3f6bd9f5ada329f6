package wasm

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/sys"
)

// An activation is one call from JavaScript into WebAssembly.
type activation struct {
	// thrown is what an import panicked with. wazero would keep only its text.
	thrown any
	// coroutine is nil unless the call was made through WebAssembly.promising.
	coroutine *coroutine
}

type activationKey struct{}

var errThrown = errors.New("an import threw")

// run makes a call into WebAssembly, and throws what it fails with.
func (e *Engine) run(a *activation, call func(context.Context) error) {
	err := call(context.WithValue(e.context(), activationKey{}, a))
	e.detachGrown()
	if a.thrown != nil {
		panic(a.thrown)
	}
	if err != nil {
		panic(e.trap(err))
	}
}

// trap is the error of a failed call. wazero's errors can be told apart only by their text.
func (e *Engine) trap(err error) *goja.Object {
	if _, isStopped := errors.AsType[*sys.ExitError](err); isStopped {
		return e.asLimit(e.newError("RuntimeError", "the instance was stopped for running too long; make a new one"))
	}
	line, _, _ := strings.Cut(err.Error(), "\n")
	if _, reason, found := strings.Cut(line, "wasm error: "); found {
		line = reason
	}
	switch line {
	case "stack overflow":
		return e.js.OverflowError()
	case "uncaught exception":
		return e.asLimit(e.newError("RuntimeError", "modrun's WebAssembly lacks exceptions that reach JavaScript"))
	}
	return e.newError("RuntimeError", line)
}

// hostFunction is the body of an import. callee is a function, or a list of one that was wrapped in Suspending.
func (e *Engine) hostFunction(callee *goja.Object, params, results []api.ValueType) api.GoFunc {
	suspends := callee.ClassName() == "Array"
	if suspends {
		callee = callee.Get("0").(*goja.Object)
	}
	return func(ctx context.Context, stack []uint64) {
		a := ctx.Value(activationKey{}).(*activation)
		defer func() {
			a.thrown = recover()
			if a.thrown == nil {
				return
			}
			if _, isThrow := a.thrown.(*goja.Exception); isThrow && e.hasTags {
				e.asLimit(e.newError("RuntimeError", "modrun's WebAssembly cannot catch what an import throws"))
			}
			panic(errThrown)
		}()
		if suspends && a.coroutine == nil {
			panic(e.newError("SuspendError", "a Suspending import needs an export wrapped in WebAssembly.promising"))
		}
		e.detachGrown()
		result := e.js.Call(callee, goja.Undefined(), e.toJSAll(params, stack)...)
		if suspends {
			result = a.coroutine.await(result)
		}
		for i, value := range e.spread(result, len(results)) {
			stack[i] = e.fromJS(results[i], value)
		}
	}
}

// spread reads what an import returned as so many results.
func (e *Engine) spread(result goja.Value, count int) []goja.Value {
	if count <= 1 {
		return []goja.Value{result}[:count]
	}
	var values []goja.Value
	e.js.VM.ForOf(result, func(value goja.Value) bool {
		values = append(values, value)
		return len(values) <= count
	})
	if len(values) != count {
		panic(e.js.Error("TypeError", "an import must return %d values", count))
	}
	return values
}

// A coroutine is a call that can wait for a promise. It has a goroutine of its own, which takes turns with the realm's.
type coroutine struct {
	next  func() (goja.Value, bool)
	stop  func()
	yield func(promise goja.Value) bool

	sent       goja.Value // what the promise settled with
	isRejected bool
	result     goja.Value
}

// abandoned is the panic that unwinds a coroutine whose realm is done with.
type abandoned struct{}

func (c *coroutine) await(promise goja.Value) goja.Value {
	if !c.yield(promise) {
		panic(abandoned{})
	}
	if c.isRejected {
		panic(c.sent)
	}
	return c.sent
}

// start prepares a call of an exported function, with the arguments that follow it, as a coroutine.
func (e *Engine) start(call goja.FunctionCall) goja.Value {
	f, args, c := functionOf(call.Argument(0)), slices.Clone(call.Arguments[1:]), new(coroutine)
	c.next, c.stop = iter.Pull(func(yield func(goja.Value) bool) {
		defer func() {
			delete(e.suspended, c)
			if thrown := recover(); thrown != nil && thrown != (abandoned{}) {
				panic(thrown) // which comes out of next
			}
		}()
		c.yield = yield
		c.result = e.call(f, &activation{coroutine: c}, args)
	})
	if e.suspended == nil {
		e.suspended = map[*coroutine]bool{}
		e.onClose(func() {
			for c := range e.suspended {
				c.stop()
			}
		})
	}
	e.suspended[c] = true
	return e.wrap(c)
}

// resume runs a coroutine on, and returns [false, the promise that it waits for] or [true, its result].
func (e *Engine) resume(call goja.FunctionCall) goja.Value {
	c := unwrap[*coroutine](call.Argument(0))
	c.isRejected, c.sent = call.Argument(1).ToBoolean(), call.Argument(2)
	if promise, isWaiting := c.next(); isWaiting {
		return e.js.VM.NewArray(false, promise)
	}
	return e.js.VM.NewArray(true, c.result)
}

func (e *Engine) call(f *function, a *activation, args []goja.Value) goja.Value {
	stack := make([]uint64, max(len(f.params), len(f.results)))
	for i, valueType := range f.params {
		stack[i] = e.fromJS(valueType, goja.FunctionCall{Arguments: args}.Argument(i))
	}
	caller := f.take()
	e.run(a, func(ctx context.Context) error { return caller.CallWithStack(ctx, stack) })
	f.idle = caller
	switch results := e.toJSAll(f.results, stack); len(results) {
	case 0:
		return goja.Undefined()
	case 1:
		return results[0]
	default:
		return e.js.Array(results)
	}
}
