// Package innards reaches what goja keeps private, where it offers no way, or where asking would cost as much as the
// work itself. The tests here hold each assumption to goja, and fail when an upgrade breaks one.
package innards

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// Object is goja's baseObject.
type Object struct {
	_          string
	_          *goja.Object
	Prototype  *goja.Object
	Extensible bool
	Values     map[unistring.String]goja.Value
	PropNames  []unistring.String
	_, _       int
	SymValues  *struct{}
	_          *struct{} // private members are named by a class, and so die with the code that added them
}

// Descriptor is goja's valueProperty: a property that is more than a plain value.
type Descriptor struct {
	Value                                        goja.Value
	Writable, Configurable, Enumerable, Accessor bool
	GetterFunc, SetterFunc                       *goja.Object
}

type privateTypes struct{ ordinary, array, descriptor reflect.Type }

// types are the pointers to baseObject, arrayObject and valueProperty, learnt from samples.
var types = sync.OnceValue(func() privateTypes {
	vm := goja.New()
	sample := vm.CreateObject(nil)
	_ = sample.DefineDataProperty("a", sample, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE) // a new key
	return privateTypes{selfOf(sample).Type(), selfOf(vm.NewArray()).Type(), reflect.TypeOf(Of(sample).Values["a"])}
})

// selfOf is the pointer to whichever of goja's types stands behind an object.
func selfOf(object *goja.Object) reflect.Value { return reflect.ValueOf(object).Elem().Field(0).Elem() }

// Of returns nil for an exotic object, which is not built on a baseObject.
func Of(object *goja.Object) *Object {
	self := selfOf(object)
	for outer := self.Type().Elem(); outer.Name() != "baseObject"; outer = outer.Field(0).Type {
		if outer.Kind() != reflect.Struct || !outer.Field(0).Anonymous {
			return nil
		}
	}
	return (*Object)(self.UnsafePointer())
}

// ordinary returns nil for an object that is more than a baseObject, such as an array or a function.
func ordinary(object *goja.Object) *Object {
	if self := selfOf(object); self.Type() == types().ordinary {
		return (*Object)(self.UnsafePointer())
	}
	return nil
}

// DescriptorOf takes one of an object's Values, and returns nil if that is a plain one.
func DescriptorOf(held goja.Value) *Descriptor {
	if reflect.TypeOf(held) != types().descriptor {
		return nil
	}
	return (*Descriptor)(reflect.ValueOf(held).UnsafePointer())
}

// held is a descriptor as one of an object's Values.
func (d *Descriptor) held() goja.Value {
	return reflect.NewAt(types().descriptor.Elem(), unsafe.Pointer(d)).Interface().(goja.Value)
}
