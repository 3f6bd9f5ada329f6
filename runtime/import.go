package runtime

import (
	"fmt"
	"math/big"
	"unicode/utf8"

	"github.com/dop251/goja"

	"modrun/api"
	"modrun/chain/data"
	"modrun/runtime/internal/innards"
)

// Import makes a writable copy of data in this realm, from inside Try or Start.
// Another plugin's function is dropped; an api.Func can be called.
func (r *Realm) Import(v any) goja.Value { return r.importValue(v, false) }

// importFrozen is Import with every object and array frozen.
func (r *Realm) importFrozen(v any) goja.Value { return r.importValue(v, true) }

func (r *Realm) importValue(v any, isFrozen bool) goja.Value {
	if local, ok := v.(*Local); ok {
		return local.Value
	}
	i := importer{realm: r, isFrozen: isFrozen}
	return i.copy(v)
}

func (r *Realm) importString(text string) goja.Value {
	if utf8.ValidString(text) {
		return r.VM.ToValue(text)
	}
	return goja.StringFromUTF16(data.Units(text))
}

type importer struct {
	realm    *Realm
	isFrozen bool
	borrows  bool // functions are kept, as borrow makes them
	seen     memo[any, *goja.Object]
}

func (i *importer) copy(v any) goja.Value {
	r := i.realm
	switch v := v.(type) {
	case nil:
		return goja.Undefined()
	case string:
		return r.importString(v)
	case bool, float64, *big.Int:
		return r.VM.ToValue(v)
	case *data.Object:
		return i.copyObject(v)
	case []any:
		return i.copyArray(v)
	case data.Opaque:
		return i.copyOpaque(v)
	case api.Func:
		return r.Native(func(call goja.FunctionCall) goja.Value { return r.Result(v(r.ExportArgs(call.Arguments))) })
	}
	if v != data.Null {
		// Never a reflected Go value: that would be a way out of the sandbox.
		panic(r.ErrorValue(fmt.Errorf("modrun cannot hand a plugin a Go %T", v)))
	}
	return goja.Null()
}

func (i *importer) copyOpaque(v data.Opaque) goja.Value {
	switch ref := v.Ref.(type) {
	case *goja.Symbol:
		return ref
	case *api.Noun:
		return i.realm.nounBeneath(ref)
	case *api.WasmBinary:
		return i.realm.wasm.Compile(ref.Bytes)
	case api.Table:
		return i.realm.importTable(ref)
	case api.Constructor:
		return i.realm.importConstructor(ref)
	case *function:
		if i.borrows {
			return i.realm.borrow(ref)
		}
	}
	return goja.Undefined()
}

func (i *importer) copyObject(fields *data.Object) goja.Value {
	if earlier, ok := i.seen.get(fields); ok {
		return earlier
	}
	record := innards.NewRecord(i.realm.VM, fields.Len())
	object := record.Object
	i.seen.set(fields, object)
	for key, value := range fields.All() {
		if hidden, ok := value.(api.Hidden); ok {
			must(object.DefineDataProperty(key, i.copy(api.Func(hidden)),
				goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
		} else if opaque, ok := value.(data.Opaque); !ok || !opaque.IsFunction || i.borrows {
			record.Put(key, i.copy(value))
		}
	}
	if i.isFrozen {
		i.realm.Freeze(object)
	}
	return object
}

func (i *importer) copyArray(items []any) goja.Value {
	identity := data.Identity(items)
	if earlier, ok := i.seen.get(identity); ok && identity != nil {
		return earlier
	}
	array := i.realm.VM.NewArray()
	i.seen.set(identity, array)
	copies := make([]goja.Value, len(items))
	for index, item := range items {
		copies[index] = i.copy(item)
	}
	innards.Fill(array, copies)
	if i.isFrozen {
		i.realm.Freeze(array)
	}
	return array
}
