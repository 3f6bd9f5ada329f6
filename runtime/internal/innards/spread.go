package innards

import (
	"slices"
	_ "unsafe" // for go:linkname

	"github.com/dop251/goja"
)

// Spread does what `...source` does in the literal of an object, which no code has seen yet.
func Spread(vm *goja.Runtime, target *goja.Object, source goja.Value) {
	if object, ok := source.(*goja.Object); !ok || !spreadPlain(RecordOf(target), ordinary(object)) {
		copyDataProperties(vm, target, source)
	}
}

// spreadPlain gives up, perhaps halfway, on a source that may run code or has symbols.
func spreadPlain(target Record, source *Object) bool {
	const usualAdditions = 2
	if source == nil || source.SymValues != nil {
		return false
	}
	target.own.PropNames = slices.Grow(target.own.PropNames, len(source.PropNames)+usualAdditions)
	for _, name := range source.PropNames {
		held := source.Values[name]
		switch d := DescriptorOf(held); {
		case d == nil:
			target.put(name, held)
		case d.Accessor || d.Value == nil:
			return false
		case d.Enumerable:
			target.put(name, d.Value)
		}
	}
	return true
}

//go:linkname copyDataProperties github.com/dop251/goja.(*Runtime).copyDataProperties
func copyDataProperties(vm *goja.Runtime, target, source goja.Value)
