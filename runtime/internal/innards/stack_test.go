package innards

import (
	"reflect"
	"testing"

	"github.com/dop251/goja"
)

func TestGojaKeepsItsJobsAndItsStackWhereWeLook(t *testing.T) {
	vm := goja.New()
	field := reflect.ValueOf(vm).Elem().FieldByName("vm").Elem().FieldByName("stack")
	if !field.Type().ConvertibleTo(reflect.TypeFor[[]goja.Value]()) {
		t.Fatalf("its stack is a %v", field.Type())
	}
	stack, jobs := StackOf(vm), JobsOf(vm)
	waiting := 0
	_ = vm.Set("look", func() {
		stack.Save()
		waiting = len(*jobs)
	})
	for range 2 {
		stack.Restore()
		sum, err := vm.RunString(`Promise.resolve().then(() => {}); ((a, b) => (look(), a + b))(1, 2)`)
		if err != nil || sum.ToInteger() != 3 || waiting != 1 || len(stack.spare) == 0 || *stack.live != nil {
			t.Fatalf("got %v and %v, with %d jobs and a stack of %d", sum, err, waiting, len(stack.spare))
		}
	}
}
