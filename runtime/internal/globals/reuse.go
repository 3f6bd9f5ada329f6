package globals

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"modrun/runtime/internal/globals/native"
	"modrun/runtime/internal/innards"
)

// The built-ins are most of the cost of a realm, so a realm whose code is over can be opened again for other code.
// They are frozen, but their methods are not: code may set Math.max.seen. So each object that it could change is
// noted as it is made, and a realm in which one has changed is not used again.

// scriptedNames are the built-ins that a shipped script makes. They are made anew for each use of a realm.
var scriptedNames = []string{"Intl", "SuppressedError", "DisposableStack", "AsyncDisposableStack"}

// inventory is every object that outlives one use of a realm.
type inventory struct {
	seen       map[*goja.Object]bool
	unfrozen   []imprint
	hasUnknown bool // an object whose change would go unseen

	symbolsOf, descriptorOf native.Func
}

// imprint is an object as it was made.
type imprint struct {
	now       *innards.Object
	prototype *goja.Object
	members   []member
}

type member struct {
	name unistring.String
	held goja.Value
	now  *innards.Descriptor // nil for a plain value
	then innards.Descriptor
}

// AllowReuse prepares for Reopen. Call it before any code has run.
func (r *Realm) AllowReuse() {
	if r.inventory != nil {
		return
	}
	// What goja builds at first use would look like a change.
	for _, name := range guardedNames {
		r.builtin(name)
	}
	for _, prototype := range r.lateIteratorPrototypes() {
		r.finishHidden(prototype)
	}
	object := r.builtin("Object")
	r.inventory = &inventory{
		seen:         make(map[*goja.Object]bool, 1024),
		symbolsOf:    native.Unwrap(object.Get("getOwnPropertySymbols")),
		descriptorOf: native.Unwrap(object.Get("getOwnPropertyDescriptor")),
	}
	for _, name := range plainGlobals {
		r.inventory.add(r.stock.Get(name))
	}
	r.takeInventory()
}

// lateIteratorPrototypes are those that secureHidden leaves until code reaches them.
func (r *Realm) lateIteratorPrototypes() []*goja.Object {
	call := func(method goja.Value, this goja.Value, args ...goja.Value) *goja.Object {
		return native.Unwrap(method)(goja.FunctionCall{This: this, Arguments: args}).(*goja.Object)
	}
	array, regexp := r.VM.NewArray(), native.Must(r.VM.New(r.stockObject("RegExp")))
	iterator := call(array.Get("values"), array)
	return []*goja.Object{
		call(iterator.Get("take"), iterator, r.VM.ToValue(0)).Prototype(),
		call(r.builtin("Iterator").Get("from"), goja.Undefined(), r.VM.NewObject()).Prototype(),
		call(regexp.GetSymbol(goja.SymMatchAll), regexp, r.VM.ToValue("")).Prototype(),
	}
}

// takeInventory notes what has been finished since it last did.
func (r *Realm) takeInventory() {
	if r.inventory == nil || r.finishing > 0 {
		return
	}
	r.finishing++
	for _, part := range r.finishedParts {
		r.inventory.add(part)
	}
	r.finishedParts = nil
	r.finishing--
}

// Reopen gives a realm whose code will never run again a new host and a new global object.
// It reports false, and does nothing, if that code may have left a trace.
func (r *Realm) Reopen(host Host) bool {
	if r.inventory == nil || r.finishing > 0 || !r.inventory.isUnchanged() {
		return false
	}
	r.host, r.headroom = host, innards.Headroom{}
	clear(r.helpers)
	for _, name := range scriptedNames {
		delete(r.finished, name)
	}
	r.js.ForgetModules()
	r.regexps.ForgetLastMatch()
	r.VM.ClearInterrupt()
	r.openScope()
	return true
}

// add notes an object, and all that it leads to.
func (v *inventory) add(value goja.Value) {
	object, _ := value.(*goja.Object)
	if object == nil || v.seen[object] {
		return
	}
	v.seen[object] = true
	prototype, now := object.Prototype(), innards.Of(object)
	if now == nil || now.Extensible && now.SymValues != nil {
		v.hasUnknown = true
		return
	}
	members := make([]member, 0, len(now.Values))
	for name, held := range now.Values {
		m := member{name: name, held: held, now: innards.DescriptorOf(held)}
		if m.now != nil {
			m.then = *m.now
		}
		members = append(members, m)
	}
	if now.Extensible {
		v.unfrozen = append(v.unfrozen, imprint{now, prototype, members})
	}
	v.add(prototype)
	for _, m := range members {
		for _, next := range [...]goja.Value{m.held, m.then.Value, m.then.GetterFunc, m.then.SetterFunc} {
			v.add(next)
		}
	}
	if now.SymValues != nil {
		v.addSymbolsOf(object)
	}
}

func (v *inventory) addSymbolsOf(object *goja.Object) {
	symbols := v.symbolsOf(goja.FunctionCall{Arguments: []goja.Value{object}}).(*goja.Object)
	for i := range symbols.Get("length").ToInteger() {
		property := v.descriptorOf(goja.FunctionCall{Arguments: []goja.Value{object, symbols.GetIdx(i)}})
		for _, part := range []string{"value", "get", "set"} {
			v.add(property.(*goja.Object).Get(part))
		}
	}
}

func (v *inventory) isUnchanged() bool {
	return !v.hasUnknown && !slices.ContainsFunc(v.unfrozen, imprint.hasChanged)
}

func (i imprint) hasChanged() bool {
	now := i.now
	if !now.Extensible || now.Prototype != i.prototype || now.SymValues != nil || len(now.Values) != len(i.members) {
		return true
	}
	for _, m := range i.members {
		if now.Values[m.name] != m.held || m.now != nil && *m.now != m.then {
			return true
		}
	}
	return false
}
