package innards

import "github.com/dop251/goja"

// array is goja's arrayObject: an array that is not sparse.
type array struct {
	Object
	values                   []goja.Value
	length                   uint32
	objCount, propValueCount int
	lengthProp               Descriptor
}

// dense returns nil for any other value.
func dense(value goja.Value) *array {
	if object, ok := value.(*goja.Object); ok {
		if self := selfOf(object); self.Type() == types().array {
			return (*array)(self.UnsafePointer())
		}
	}
	return nil
}

func (a *array) mayGrow() bool { return a.Extensible && a.lengthProp.Writable }

// Fill gives a new, empty array its items, and keeps the slice.
func Fill(empty *goja.Object, items []goja.Value) {
	a := dense(empty)
	a.values, a.length, a.objCount = items, uint32(len(items)), len(items)
}

// freezeItems is the part of Freeze that only an array has.
func (a *array) freezeItems() {
	a.lengthProp.Writable = false
	var fresh descriptors
	for i, held := range a.values {
		if held == nil {
			continue // a hole
		}
		if frozen := fresh.freeze(held, len(a.values)-i); frozen != nil {
			a.values[i] = frozen
			a.propValueCount++
		}
	}
}
