package globals

import (
	"maps"
	"slices"

	"github.com/dop251/goja"

	"modrun/runtime/internal/globals/native"
	"modrun/runtime/internal/globals/temporal"
	"modrun/runtime/internal/globals/web"
)

// A scope makes globals on first use without paying for a getter apiece. It is
// the prototype of the global object, so it hears of every name that is not
// there yet. Strict code could only tell through globalThis, and reading that
// swaps the scope for real accessors.
type scope struct {
	native.ReadOnly
	realm   *Realm
	added   map[string]func() goja.Value
	exposed bool
}

// plainGlobals are taken from goja as they are.
var plainGlobals = []string{
	"isNaN", "isFinite", "parseInt", "parseFloat", "escape", "unescape",
	"decodeURI", "decodeURIComponent", "encodeURI", "encodeURIComponent",
}

// Lazy adds a global that is built when code first reads it. Before any code has
// run, a nil build takes back a global added this way.
func (r *Realm) Lazy(name string, build func() goja.Value) {
	if build == nil {
		delete(r.scope.added, name)
		return
	}
	r.scope.added[name] = build
	if r.scope.exposed {
		r.scope.defineAccessor(name)
	}
}

func (r *Realm) openScope() {
	r.scope = scope{realm: r, added: map[string]func() goja.Value{}}
	global := r.VM.CreateObject(r.VM.NewDynamicObject(&r.scope))
	r.VM.SetGlobalObject(global)
	fix(global, "undefined", goja.Undefined())
	fix(global, "NaN", goja.NaN())
	fix(global, "Infinity", goja.PositiveInf())
	fix(global, "then", goja.Undefined())
}

func fix(object *goja.Object, key string, value goja.Value) {
	native.Check(object.DefineDataProperty(key, value, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
}

// builder returns the function that makes a global, or nil for an unknown name.
func (s *scope) builder(name string) func() goja.Value {
	r := s.realm
	switch {
	case s.added[name] != nil:
		return s.added[name]
	case name == "globalThis":
		return s.expose
	case name == "console":
		return r.newConsole
	case name == "Temporal":
		return func() goja.Value { return temporal.Namespace(r.js) }
	case name == "eval":
		return r.newEval
	case slices.Contains(builtinNames, name):
		return func() goja.Value { return r.builtin(name) }
	case slices.Contains(plainGlobals, name):
		return func() goja.Value { return r.stock.Get(name) }
	case slices.Contains(web.Names, name):
		return func() goja.Value { return r.web.Build(name) }
	}
	return nil
}

// Get builds a global and stores it, so that the next read finds it at once.
func (s *scope) Get(name string) goja.Value {
	build := s.builder(name)
	if build == nil {
		return nil
	}
	value := build()
	s.store(name, value)
	return value
}

// Has is asked before an assignment, which goja allows only to an own property.
func (s *scope) Has(name string) bool {
	return s.Get(name) != nil
}

func (*scope) Keys() []string { return nil }

func (s *scope) store(name string, value goja.Value) {
	global := s.realm.VM.GlobalObject()
	if name == "Error" {
		fix(global, name, value)
		return
	}
	// This fails only when a mod froze globalThis, and then the accessor stays.
	_ = global.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, s.enumerable(name))
}

func (*scope) enumerable(name string) goja.Flag {
	listed := []string{"console", "setTimeout", "setInterval", "clearTimeout", "clearInterval"}
	return goja.ToFlag(slices.Contains(listed, name))
}

// expose turns the global object into an ordinary one and returns it.
func (s *scope) expose() goja.Value {
	global := s.realm.VM.GlobalObject()
	s.Get("Error")
	present := global.GetOwnPropertyNames()
	others, added := []string{"eval", "console", "Temporal"}, slices.Sorted(maps.Keys(s.added))
	for _, name := range slices.Concat(builtinNames, plainGlobals, web.Names, others, added) {
		if !slices.Contains(present, name) {
			s.defineAccessor(name)
		}
	}
	native.Check(global.SetPrototype(native.Prototype(s.realm.builtin("Object"))))
	s.exposed = true
	return global
}

func (s *scope) defineAccessor(name string) {
	vm := s.realm.VM
	build := native.Once(s.builder(name))
	get := func(goja.FunctionCall) goja.Value {
		s.store(name, build())
		return build()
	}
	set := func(call goja.FunctionCall) goja.Value {
		s.store(name, call.Argument(0))
		return goja.Undefined()
	}
	getter, setter := vm.ToValue(get), vm.ToValue(set)
	native.Check(vm.GlobalObject().DefineAccessorProperty(name, getter, setter, goja.FLAG_TRUE, s.enumerable(name)))
}
