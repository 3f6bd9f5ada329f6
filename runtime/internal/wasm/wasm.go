// Package wasm is the global WebAssembly of a realm, on wazero. The classes are in TypeScript; Go compiles, links
// and calls.
//
// It uses wazero's interpreter. That is Go code, so the garbage collector and the watchdog go on beside it, and
// its memory counts toward the limit. wazero's compiled code gives neither.
package wasm

import (
	"context"
	_ "embed"
	"sync"
	"weak"

	"github.com/dop251/goja"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"modrun/internal/base/wasmfile"
	"modrun/runtime/internal/globals/native"
	"modrun/runtime/internal/shipped"
)

//go:generate go run modrun/runtime/internal/shipped/gen wasm.ts

//go:embed wasm.gen.js
var wasmJS string

var script = shipped.New("wasm", wasmJS)

// Engine is WebAssembly in one realm. Nothing is built until it is first used.
type Engine struct {
	js      *native.Realm
	onClose func(cleanUp func())
	classes *goja.Object // what wasm.ts gives

	config    wazero.RuntimeConfig
	compiler  wazero.Runtime
	functions functions
	externs   externs
	memories  []weak.Pointer[memory] // those whose buffer JavaScript has
	hasTags   bool
	suspended map[*coroutine]bool

	mu     sync.Mutex
	ctx    context.Context // of every call since the last interrupt
	cancel context.CancelFunc
}

// New returns the engine of a realm. onClose arranges for a function to be called when the realm is done with.
func New(js *native.Realm, onClose func(cleanUp func())) *Engine {
	return &Engine{js: js, onClose: onClose}
}

// Namespace returns the global.
func (e *Engine) Namespace() goja.Value { return e.load().Get("namespace") }

// Compile returns a promise of the Module of a binary.
func (e *Engine) Compile(binary []byte) goja.Value {
	return e.js.Call(e.load().Get("compile"), nil, e.js.VM.ToValue(e.js.VM.NewArrayBuffer(binary)))
}

// Bytes returns what an ArrayBuffer or a view of one holds, without a copy.
func (e *Engine) Bytes(source goja.Value) []byte {
	return e.bytesOf(e.js.Call(e.load().Get("bytesOf"), nil, source))
}

func (e *Engine) bytesOf(view goja.Value) (content []byte) {
	native.Check(e.js.VM.ExportTo(view, &content))
	return content
}

// Interrupt stops the calls under way at their next turn of a loop. Their instances cannot be called again.
// Any goroutine may call it.
func (e *Engine) Interrupt() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.cancel != nil {
		e.cancel()
	}
	e.ctx, e.cancel = nil, nil
}

func (e *Engine) context() context.Context {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.ctx == nil {
		e.ctx, e.cancel = context.WithCancel(context.Background())
	}
	return e.ctx
}

func (e *Engine) load() *goja.Object {
	if e.classes != nil {
		return e.classes
	}
	const features = api.CoreFeaturesV2 | experimental.CoreFeaturesTailCall |
		experimental.CoreFeaturesExtendedConst | experimental.CoreFeaturesExceptionHandling
	e.config = wazero.NewRuntimeConfigInterpreter().WithCoreFeatures(features).WithCloseOnContextDone(true).
		WithDebugInfoEnabled(false).WithCompilationCache(wazero.NewCompilationCache())
	e.compiler = wazero.NewRuntimeWithConfig(context.Background(), e.config)
	e.js.Builtin("ArrayBuffer") // which freezes the prototype of those made here
	e.classes = e.js.Module(script, e.host)
	return e.classes
}

// host is the Host of wasm.ts.
func (e *Engine) host() map[string]native.Func {
	return map[string]native.Func{
		"compile": e.compile, "outline": e.outline, "customSections": e.customSections, "instantiate": e.instantiate,
		"newMemory": e.newMemory, "buffer": e.buffer, "growMemory": e.growMemory,
		"newTable": e.newTable, "table": e.table,
		"newGlobal": e.newGlobal, "getGlobal": e.getGlobal, "setGlobal": e.setGlobal,
		"newTag": e.newTag, "isExported": e.isExported, "start": e.start, "resume": e.resume,
	}
}

// newError makes a CompileError, a LinkError, a RuntimeError or a SuspendError.
func (e *Engine) newError(class, message string) *goja.Object {
	constructor := e.Namespace().(*goja.Object).Get(class)
	return native.Must(e.js.VM.New(constructor, e.js.VM.ToValue(message)))
}

// asLimit tells the host that an error may be modrun's alone.
func (e *Engine) asLimit(thrown *goja.Object) *goja.Object {
	e.js.OnLimit("what modrun's WebAssembly can do", thrown)
	return thrown
}

// A handle carries a Go value through wasm.ts, which can see nothing in it.
type handle struct {
	native.Opaque
	value any
}

func (e *Engine) wrap(value any) goja.Value { return e.js.VM.NewDynamicObject(&handle{value: value}) }

func unwrap[T any](wrapped goja.Value) T { return wrapped.Export().(*handle).value.(T) }

// An export is a function, table, memory, global or tag, by the name under which some instance offers it.
type export struct {
	instance api.Module
	name     string
}

// An entity is what an instance can import.
type entity interface{ exported() export }

func (x export) exported() export { return x }

func (e *Engine) entityOf(kind wasmfile.Kind, from export) entity {
	switch kind {
	case wasmfile.Memory:
		return &memory{export: from, Memory: from.instance.ExportedMemory(from.name)}
	case wasmfile.Table:
		return &table{export: from}
	}
	return from
}
