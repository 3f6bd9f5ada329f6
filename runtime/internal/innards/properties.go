package innards

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// Keys is object.Keys(), and quicker for an ordinary object.
func Keys(object *goja.Object) []string {
	own := ordinary(object)
	if own == nil {
		return object.Keys()
	}
	keys := make([]string, 0, len(own.PropNames))
	for _, name := range own.PropNames {
		if name != "" && '0' <= name[0] && name[0] <= '9' {
			return object.Keys() // which puts indexes first
		}
		if d := DescriptorOf(own.Values[name]); d == nil || d.Enumerable {
			keys = append(keys, name.String())
		}
	}
	return keys
}

// Record is an ordinary object while it is being built, before any code has seen it.
type Record struct {
	Object *goja.Object
	own    *Object
}

// NewRecord starts an object with room for some keys.
func NewRecord(vm *goja.Runtime, size int) Record {
	object := vm.NewObject()
	own := ordinary(object)
	if size > 0 {
		own.PropNames = make([]unistring.String, 0, size+1) // goja marks the spare place, or copies, as it lists keys
	}
	return Record{object, own}
}

// RecordOf goes on with an ordinary object that is still being built.
func RecordOf(object *goja.Object) Record { return Record{object, ordinary(object)} }

// Put defines a writable, enumerable and configurable property.
func (r Record) Put(key string, value goja.Value) { r.put(unistring.NewFromString(key), value) }

func (r Record) put(name unistring.String, value goja.Value) {
	before := len(r.own.Values)
	r.own.Values[name] = value
	if len(r.own.Values) > before {
		r.own.PropNames = append(r.own.PropNames, name)
	}
}

// Freeze is Object.freeze for an ordinary object or array with no symbol for a key. It reports false for any other.
func Freeze(object *goja.Object) bool {
	own, items := ordinary(object), dense(object)
	if items != nil {
		own = &items.Object
	}
	if own == nil || own.SymValues != nil {
		return false
	}
	own.Extensible = false
	if items != nil {
		items.freezeItems()
	}
	var fresh descriptors
	for i, name := range own.PropNames {
		if frozen := fresh.freeze(own.Values[name], len(own.PropNames)-i); frozen != nil {
			own.Values[name] = frozen
		}
	}
	return true
}

// descriptors is those of one object, which share an allocation.
type descriptors []Descriptor

// freeze returns what is to be held in place of a plain value, with some left to come. It changes any other in place.
func (all *descriptors) freeze(held goja.Value, left int) goja.Value {
	if d := DescriptorOf(held); d != nil {
		d.Configurable, d.Writable = false, d.Writable && d.Accessor
		return nil
	}
	if *all == nil {
		*all = make(descriptors, 0, left)
	}
	*all = append(*all, Descriptor{Value: held, Enumerable: true})
	return (*all)[len(*all)-1].held()
}
