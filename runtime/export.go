package runtime

import (
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja"

	"modrun/chain"
	"modrun/chain/data"
	"modrun/runtime/internal/innards"
)

// maxValues is the most values, at all depths, that one event, result or argument may hold.
const maxValues = 5_000_000

var (
	sealedType = reflect.TypeFor[*sealed]()
	nounType   = reflect.TypeFor[*nounObject]()
)

// Local is a value of a realm, on its way to that plugin's next hook or to its edge.
type Local struct {
	Value goja.Value

	realm     *Realm
	known     any // its data, if it is the frozen copy of an event
	isDrawing bool
}

// local is nil for undefined, and otherwise a *Local.
func (r *Realm) local(value goja.Value) any {
	if value == nil || goja.IsUndefined(value) {
		return nil
	}
	return &Local{Value: value, realm: r}
}

// Data implements chain.Local.
func (l *Local) Data(use chain.Use) (exported any, err error) {
	if l.known != nil {
		return l.known, nil
	}
	err = l.realm.Try(func() {
		x := exporter{realm: l.realm, isPassed: use == chain.Pass, isDrawing: l.isDrawing && use == chain.Answer}
		exported = x.export(l.Value, 0)
	})
	return exported, err
}

// IsFalsy implements chain.Local.
func (l *Local) IsFalsy() bool { return !l.Value.ToBoolean() }

// Export makes data of a value, from inside Try or Start. A function stays as a data.Opaque.
func (r *Realm) Export(value goja.Value) any {
	x := exporter{realm: r}
	return x.export(value, 0)
}

// ExportArgs is Export for the arguments of a call, whose options may hold an AbortSignal.
func (r *Realm) ExportArgs(values []goja.Value) []any {
	x := exporter{realm: r, takesSignals: true}
	args := make([]any, len(values))
	for i, value := range values {
		args[i] = x.export(value, 0)
	}
	return args
}

// exporter copies a value out by a walk over own enumerable string keys.
type exporter struct {
	realm        *Realm
	isPassed     bool // freeze it in place, and drop its functions
	takesSignals bool
	isDrawing    bool // refuse what is not a plain object or an array
	values       int64
	seen         memo[*goja.Object, any]
}

func (x *exporter) export(value goja.Value, depth int) any {
	switch value := value.(type) {
	case nil:
		return nil
	case goja.String:
		return exportString(value)
	case *goja.Object:
		return x.exportObject(value, depth)
	case *goja.Symbol:
		return data.Opaque{Ref: value}
	}
	switch {
	case goja.IsUndefined(value):
		return nil
	case goja.IsNull(value):
		return data.Null
	case goja.IsNumber(value):
		return value.ToFloat()
	}
	return value.Export()
}

func exportString(value goja.String) string {
	text := value.String()
	if !strings.Contains(text, string(utf8.RuneError)) {
		return text
	}
	// goja may have put that in place of a lone surrogate.
	units := make([]uint16, value.Length())
	for i := range units {
		units[i] = value.CharAt(i)
	}
	return data.FromUnits(units)
}

func (x *exporter) exportObject(object *goja.Object, depth int) any {
	if earlier, ok := x.seen.get(object); ok {
		return earlier
	}
	if callable, ok := goja.AssertFunction(object); ok {
		if x.isPassed {
			return nil
		}
		return data.Opaque{IsFunction: true, Ref: &function{x.realm, object, callable}}
	}
	if depth >= data.MaxDepth {
		x.refuse("nested more than %d deep", data.MaxDepth)
	}
	var exported any
	switch class := object.ClassName(); {
	case class == "Array":
		exported = x.exportItems(object, depth)
	case x.isDrawing && !isPlain(object):
		panic(x.realm.ErrorValue(errNotPlainDrawing))
	case class == "Date":
		toJSON := x.realm.Builtin("Date").Get("prototype").(*goja.Object).Get("toJSON")
		return x.export(x.realm.Call(toJSON, object), depth)
	case object.ExportType() == nounType:
		return data.Opaque{Ref: object.Export().(*nounObject).noun}
	default:
		exported = x.exportFields(object, depth)
		if class != "Object" || object.ExportType().Kind() == reflect.Slice {
			return exported // bytes cannot be frozen
		}
	}
	if x.isPassed {
		x.realm.Freeze(object)
	}
	return exported
}

func (x *exporter) exportItems(array *goja.Object, depth int) []any {
	length := array.Get("length").ToInteger()
	x.count(length)
	items := make([]any, length)
	x.seen.set(array, items)
	for i := range items {
		items[i] = x.export(array.GetIdx(int64(i)), depth+1)
	}
	return items
}

func (x *exporter) exportFields(object *goja.Object, depth int) *data.Object {
	keys := innards.Keys(object)
	x.count(int64(len(keys)))
	fields := data.NewObject(len(keys))
	x.seen.set(object, fields)
	for _, key := range keys {
		value := object.Get(key)
		if x.takesSignals && key == "signal" && isAbortSignal(value) {
			fields.Set(key, data.Opaque{Ref: x.realm.exportSignal(value.(*goja.Object))})
			continue
		}
		exported := x.export(value, depth+1)
		if _, isDropped := value.(*goja.Object); exported != nil || !isDropped {
			fields.Set(key, exported)
		}
	}
	return fields
}

func (x *exporter) count(values int64) {
	x.values += values
	if x.values > maxValues {
		x.refuse("made of more than %d values", maxValues)
	}
}

func (x *exporter) refuse(format string, limit int) {
	err := fmt.Errorf("a value "+format+" cannot leave a plugin; pass a smaller one", limit)
	panic(x.realm.ErrorValue(&chain.LimitError{Limit: "the limit on the size of a value", Err: err}))
}

// memo is a map that costs no allocation while it is small.
type memo[K comparable, V any] struct {
	size   int
	keys   [8]K
	values [8]V
	rest   map[K]V
}

func (m *memo[K, V]) get(key K) (V, bool) {
	for i := range m.size {
		if m.keys[i] == key {
			return m.values[i], true
		}
	}
	value, ok := m.rest[key]
	return value, ok
}

func (m *memo[K, V]) set(key K, value V) {
	if m.size < len(m.keys) {
		m.keys[m.size], m.values[m.size] = key, value
		m.size++
		return
	}
	if m.rest == nil {
		m.rest = map[K]V{}
	}
	m.rest[key] = value
}
