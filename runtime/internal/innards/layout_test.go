package innards

import (
	"reflect"
	"strings"
	"testing"

	"github.com/dop251/goja"
)

func TestGojaLaysOutItsObjectsAsWeThink(t *testing.T) {
	object := goja.New().NewObject()
	if err := object.DefineDataProperty("a", object, goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE); err != nil {
		t.Fatal(err)
	}
	held := Of(object).Values["a"]
	for ours, theirs := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[Object]():     types().ordinary.Elem(),
		reflect.TypeFor[array]():      types().array.Elem(),
		reflect.TypeFor[Descriptor](): types().descriptor.Elem(),
	} {
		if theirs.NumField() != ours.NumField() || theirs.Size() != ours.Size() {
			t.Fatalf("%v is not of the size of %v", theirs, ours)
		}
		for field := range ours.Fields() {
			other := theirs.Field(field.Index[0])
			isSameName := field.Name == "_" || field.Anonymous || strings.EqualFold(field.Name, other.Name)
			isMirrored := field.Type.Kind() == reflect.Struct || field.Type == reflect.TypeFor[*struct{}]()
			isSameType := field.Type == other.Type || isMirrored && field.Type.Size() == other.Type.Size()
			if !isSameName || field.Offset != other.Offset || !isSameType {
				t.Errorf("%v has %+v where %v has %+v", theirs, other, ours, field)
			}
		}
	}
	if got := DescriptorOf(held); *got != (Descriptor{Value: object, Configurable: true}) || got.held() != held {
		t.Errorf("got %+v", got)
	}
}
