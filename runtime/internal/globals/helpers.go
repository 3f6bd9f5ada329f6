package globals

import (
	"github.com/dop251/goja"

	"modrun/runtime/internal/globals/native"
	"modrun/runtime/internal/innards"
	"modrun/runtime/internal/jstree"
)

// Helper returns a function that a compiled bundle calls in place of syntax, or nil if the name is no helper's.
func (r *Realm) Helper(name string) goja.Value {
	var body native.Func
	switch name {
	case "__await", "__asyncGenerator", "__asyncGeneratorFunction", "__yieldStar", "__forAwait":
		return r.js.Module(generatorsScript, nil).Get(name)
	case jstree.DenseHelper:
		body = r.makeDense
	case jstree.SpreadHelper:
		body = r.spread
	case jstree.PutHelper:
		body = put
	default:
		return nil
	}
	if r.helpers[name] == nil {
		r.helpers[name] = r.VM.ToValue(body)
	}
	return r.helpers[name]
}

// spread takes an object whose literal is under way, and what to spread into it.
func (r *Realm) spread(call goja.FunctionCall) goja.Value {
	made := call.Arguments[0].(*goja.Object)
	innards.Spread(r.VM, made, call.Arguments[1])
	return made
}

// put takes such an object, and keys and values in turn.
func put(call goja.FunctionCall) goja.Value {
	made := innards.RecordOf(call.Arguments[0].(*goja.Object))
	for pairs := call.Arguments[1:]; len(pairs) > 0; pairs = pairs[2:] {
		made.Put(pairs[0].String(), pairs[1])
	}
	return made.Object
}
