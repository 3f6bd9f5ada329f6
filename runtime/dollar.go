package runtime

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"modrun/api"
	"modrun/chain"
	"modrun/runtime/internal/globals/native"
)

// dollarObject is the $ of one hook call. Its members are made as they are
// read, so a hook pays only for the calls it makes.
type dollarObject struct {
	native.ReadOnly
	realm  *Realm
	caller api.Caller
}

func (d *dollarObject) Get(name string) goja.Value {
	noun := d.caller.Noun(name)
	switch {
	case noun != nil:
		return d.realm.VM.NewDynamicObject(&nounObject{realm: d.realm, caller: d.caller, noun: noun})
	case d.caller.Plugin.IsMute || name == "then":
		return nil
	}
	// The scan lets a plugin do nothing with a noun but call its method. Mods tell
	// that a neighbour is absent by this message, which goja's own would not name.
	return d.realm.LazyObject(func() []string { return nil }, func(method string) goja.Value {
		panic(d.realm.VM.NewTypeError("undefined is not an object (evaluating '$.%s.%s')", name, method))
	})
}

func (d *dollarObject) Has(name string) bool { return d.caller.Noun(name) != nil }

func (d *dollarObject) Keys() (names []string) {
	for _, noun := range d.caller.Nouns() {
		names = append(names, noun.Name)
	}
	return names
}

type nounObject struct {
	native.ReadOnly
	realm  *Realm
	caller api.Caller
	noun   *api.Noun
}

// nounBeneath is a member of the $ that an engine.create step gets from next. It outlives that hook call.
func (r *Realm) nounBeneath(noun *api.Noun) goja.Value {
	caller := api.Caller{Plugin: r.plugin, IsBeneath: true}
	return r.VM.NewDynamicObject(&nounObject{realm: r, caller: caller, noun: noun})
}

func (n *nounObject) Get(name string) goja.Value {
	if method := n.noun.Method(name); method != nil {
		return n.realm.Native(func(call goja.FunctionCall) goja.Value { return n.call(method, call.Arguments) })
	}
	if value := n.noun.Values(n.caller.Plugin).Get(name); value != nil {
		return n.realm.Import(value)
	}
	return nil
}

func (n *nounObject) Has(name string) bool { return slices.Contains(n.Keys(), name) }

func (n *nounObject) Keys() []string {
	names := n.noun.Values(n.caller.Plugin).Keys()
	for _, method := range n.noun.Methods {
		names = append(names, strings.TrimPrefix(method.Name, n.noun.Name+"."))
	}
	return names
}

func (n *nounObject) call(method *api.Method, args []goja.Value) goja.Value {
	r := n.realm
	call := &api.Call{Caller: n.caller, Method: method}
	if during := r.during(); during != nil {
		call.Hook = during // a $ kept from an earlier hook acts for the one that runs now
	}
	call.Originals = &originals{r, slices.Clone(args)} // goja lends its stack
	if err := r.Try(func() { call.Args = r.exportCall(method, args) }); err != nil {
		call.Method = &api.Method{Throws: method.Throws, Run: func(*api.Call) (any, error) { return nil, err }}
	}
	call.Where = r.Here
	result, err := call.Invoke()
	if result == nil {
		r.forgotten++
		r.checkFlood(r.forgotten, "calls in flight")
	}
	if stream, ok := result.(*chain.Stream); ok {
		return r.Stream(stream, call.Hold)
	}
	return r.Result(result, err)
}
