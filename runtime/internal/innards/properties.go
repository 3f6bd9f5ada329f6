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

// Put defines a writable, enumerable and configurable property.
func (r Record) Put(key string, value goja.Value) {
	name, before := unistring.NewFromString(key), len(r.own.Values)
	r.own.Values[name] = value
	if len(r.own.Values) > before {
		r.own.PropNames = append(r.own.PropNames, name)
	}
}

// Freeze is Object.freeze for an ordinary object with no symbol for a key. It reports false for any other.
func Freeze(object *goja.Object) bool {
	own := ordinary(object)
	if own == nil || own.SymValues != nil {
		return false
	}
	own.Extensible = false
	var fresh []Descriptor
	for i, name := range own.PropNames {
		held := own.Values[name]
		if d := DescriptorOf(held); d != nil {
			d.Configurable, d.Writable = false, d.Writable && d.Accessor
			continue
		}
		if fresh == nil {
			fresh = make([]Descriptor, 0, len(own.PropNames)-i)
		}
		fresh = append(fresh, Descriptor{Value: held, Enumerable: true})
		own.Values[name] = fresh[len(fresh)-1].held()
	}
	return true
}
