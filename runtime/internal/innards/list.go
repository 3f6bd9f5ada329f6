package innards

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"
)

// A List is an array whose items can be moved about without any code noticing.
type List struct{ *array }

// ListOf reports false for any other value. prototype is Array.prototype, which has no items and is frozen.
func ListOf(value goja.Value, prototype *goja.Object) (List, bool) {
	a := dense(value)
	isPlain := a != nil && a.Prototype == prototype && a.propValueCount == 0 && int(a.length) == len(a.values)
	return List{a}, isPlain && a.mayGrow()
}

// Pop is pop. goja's own goes on counting the item, and may then take an array with a hole for one without.
func (l List) Pop() goja.Value {
	if l.length == 0 {
		return goja.Undefined()
	}
	return l.take(len(l.values)-1, l.values[:len(l.values)-1])
}

// Shift is shift, and moves nothing.
func (l List) Shift() goja.Value {
	if l.length == 0 {
		return goja.Undefined()
	}
	return l.take(0, l.values[1:])
}

func (l List) take(at int, rest []goja.Value) goja.Value {
	item := l.values[at]
	if item != nil {
		l.objCount--
	}
	l.values[at] = nil
	l.values, l.length = rest, uint32(len(rest))
	return cmp.Or(item, goja.Undefined())
}

// PrepareSplice readies any value for goja's splice of some new items. On an array with no hole that takes a short cut,
// which asks nobody whether the array may grow, and copies it whole each time that it is full.
func PrepareSplice(value goja.Value, count int) {
	switch a := dense(value); {
	case a == nil:
	case a.mayGrow():
		a.values = slices.Grow(a.values, count)
	default:
		a.objCount = min(a.objCount, int(a.length)-1) // as if it had a hole
	}
}

// Headroom keeps room before the first item of one list: the last to be added to at its start twice running.
type Headroom struct {
	owner List
	all   []goja.Value // the room, the items, and room after them
}

// Unshift is unshift, and returns the new length.
func (h *Headroom) Unshift(l List, items []goja.Value) int {
	const worthRoom = 64
	isLong := len(l.values) >= worthRoom
	if isLong && l == h.owner {
		start := h.makeRoom(len(items))
		l.values = h.all[start-len(items) : start+len(l.values)]
		copy(l.values, items)
	} else {
		l.values = slices.Insert(l.values, 0, items...)
		if isLong {
			*h = Headroom{owner: l}
		}
	}
	l.length, l.objCount = uint32(len(l.values)), l.objCount+len(items)
	return len(l.values)
}

// makeRoom has the owner's items stand in all, after at least count free places, and returns where they start.
func (h *Headroom) makeRoom(count int) (start int) {
	items := h.owner.values
	if start = len(h.all) - cap(items); start >= count && &h.all[start] == &items[0] {
		return start
	}
	start = count + len(items)/2
	h.all = make([]goja.Value, count+2*len(items))
	copy(h.all[start:], items)
	return start
}
