package innards

import (
	"reflect"

	"github.com/dop251/goja"
)

// Stack keeps a runtime's stack of values from one entry to the next. goja drops it whenever
// its last call returns, and a realm is entered several times for each hook.
type Stack struct {
	live  *[]goja.Value // goja's own field
	spare []goja.Value
}

// StackOf returns the keeper of a runtime's stack.
func StackOf(vm *goja.Runtime) Stack {
	field := reflect.ValueOf(vm).Elem().FieldByName("vm").Elem().FieldByName("stack")
	return Stack{live: (*[]goja.Value)(field.Addr().UnsafePointer())}
}

// Save notes the stack before goja drops it, unless it has grown too large to clear cheaply.
func (s *Stack) Save() {
	const largest = 256
	if cap(*s.live) <= largest {
		s.spare = *s.live
	}
}

// Restore gives goja the saved stack, emptied, if it has none.
func (s *Stack) Restore() {
	if *s.live == nil {
		clear(s.spare[:cap(s.spare)])
		*s.live = s.spare[:0]
	}
}

// JobsOf returns the list in which a runtime keeps its waiting promise jobs.
//
// goja runs them all as soon as its stack empties, and has no call that runs only some. But under Claude Code the
// jobs of all realms take turns in one queue, and tests depend on that order. So a realm keeps a frame on goja's
// stack while it runs, and moves the jobs from this list to its loop.
func JobsOf(vm *goja.Runtime) *[]func() {
	field := reflect.ValueOf(vm).Elem().FieldByName("jobQueue")
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Interface().(*[]func())
}
