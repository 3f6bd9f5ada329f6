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
		reflect.TypeFor[Object]():     selfOf(object).Type().Elem(),
		reflect.TypeFor[Descriptor](): reflect.TypeOf(held).Elem(),
	} {
		for field := range ours.Fields() {
			other := theirs.Field(field.Index[0])
			isSameName := field.Name == "_" || strings.EqualFold(field.Name, other.Name)
			isSameType := field.Type == other.Type || field.Name == "SymValues" && other.Type.Kind() == reflect.Pointer
			if !isSameName || field.Offset != other.Offset || !isSameType {
				t.Errorf("%v has %+v where %v has %+v", theirs, other, ours, field)
			}
		}
		// Private members, which goja keeps last, are named by a class, and so die with the code that added them.
		if more := theirs.NumField() - ours.NumField(); more != 0 && (more != 1 || theirs.Name() != "baseObject") {
			t.Errorf("%v has %d more fields", theirs, more)
		}
	}
	if got := DescriptorOf(held); *got != (Descriptor{Value: object, Configurable: true}) || got.held() != held {
		t.Errorf("got %+v", got)
	}
}
