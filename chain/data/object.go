package data

import (
	"iter"
	"slices"
)

// Object is an object whose keys keep their order. A nil *Object reads as an
// empty one, so a path such as e.Object("a").String("b") never panics.
type Object struct {
	fields []field
	index  map[string]int // only once a linear search would be slow
}

type field struct {
	key   string
	value any
}

const indexFrom = 16

// Of builds an object from keys and values in turn, leaving out undefined values.
func Of(pairs ...any) *Object {
	o := NewObject(len(pairs) / 2)
	for i := 0; i < len(pairs); i += 2 {
		if value := normal(pairs[i+1]); value != nil {
			o.Set(pairs[i].(string), value)
		}
	}
	return o
}

// NewObject returns an empty object with room for size keys.
func NewObject(size int) *Object { return &Object{fields: make([]field, 0, size)} }

// AsObject returns v if it is an object, else nil.
func AsObject(v any) *Object {
	o, _ := v.(*Object)
	return o
}

func (o *Object) find(key string) int {
	if o == nil {
		return -1
	}
	if o.index != nil {
		if i, ok := o.index[key]; ok {
			return i
		}
		return -1
	}
	for i := range o.fields {
		if o.fields[i].key == key {
			return i
		}
	}
	return -1
}

// Len is the number of keys.
func (o *Object) Len() int {
	if o == nil {
		return 0
	}
	return len(o.fields)
}

// Has reports whether key is present, even if it holds undefined.
func (o *Object) Has(key string) bool { return o.find(key) >= 0 }

// Get returns the value at key, or nil.
func (o *Object) Get(key string) any {
	if i := o.find(key); i >= 0 {
		return o.fields[i].value
	}
	return nil
}

// String returns the string at key, or "".
func (o *Object) String(key string) string {
	text, _ := o.Get(key).(string)
	return text
}

// Bool reports whether the value at key is true.
func (o *Object) Bool(key string) bool { return o.Get(key) == true }

// Number returns the number at key, or 0.
func (o *Object) Number(key string) float64 {
	n, _ := o.Get(key).(float64)
	return n
}

// Object returns the object at key, or nil.
func (o *Object) Object(key string) *Object { return AsObject(o.Get(key)) }

// List returns the array at key, or nil.
func (o *Object) List(key string) []any {
	list, _ := o.Get(key).([]any)
	return list
}

// All yields the keys and values in order.
func (o *Object) All() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for i := range o.Len() {
			if !yield(o.fields[i].key, o.fields[i].value) {
				return
			}
		}
	}
}

// Keys lists the keys in order.
func (o *Object) Keys() []string {
	keys := make([]string, o.Len())
	for i := range keys {
		keys[i] = o.fields[i].key
	}
	return keys
}

// Set changes o in place, and returns it. It is for an object still being built.
func (o *Object) Set(key string, value any) *Object {
	value = normal(value)
	if i := o.find(key); i >= 0 {
		o.fields[i].value = value
		return o
	}
	o.fields = append(o.fields, field{key, value})
	if o.index != nil {
		o.index[key] = len(o.fields) - 1
	} else if len(o.fields) > indexFrom {
		o.index = make(map[string]int, cap(o.fields))
		for i, f := range o.fields {
			o.index[f.key] = i
		}
	}
	return o
}

// With returns a copy of o with keys and values, given in turn, set.
func (o *Object) With(pairs ...any) *Object {
	copied := NewObject(o.Len() + len(pairs)/2)
	for key, value := range o.All() {
		copied.Set(key, value)
	}
	for i := 0; i < len(pairs); i += 2 {
		copied.Set(pairs[i].(string), pairs[i+1])
	}
	return copied
}

// Merge returns a copy of o with every key of other set: { ...o, ...other }.
func (o *Object) Merge(other *Object) *Object {
	merged := o.With()
	for key, value := range other.All() {
		merged.Set(key, value)
	}
	return merged
}

// Without returns o less keys: o itself if it has none of them.
func (o *Object) Without(keys ...string) *Object {
	if !slices.ContainsFunc(keys, o.Has) {
		return o
	}
	rest := NewObject(o.Len())
	for key, value := range o.All() {
		if !slices.Contains(keys, key) {
			rest.Set(key, value)
		}
	}
	return rest
}

// Pick returns an object of those of keys that o defines, in the order given.
func (o *Object) Pick(keys ...string) *Object {
	picked := NewObject(len(keys))
	for _, key := range keys {
		if value := o.Get(key); value != nil {
			picked.Set(key, value)
		}
	}
	return picked
}
