// Package coverage counts what runs of a compiled bundle.
//
// The counters go into the syntax tree, not the text, so positions, stacks and
// the source of a function are what they would be without them.
package coverage

import (
	"github.com/dop251/goja"

	"modrun/runtime/diag"
)

// counterName is a global that no identifier can spell.
const counterName = "modrun:count"

// Kind says what a point counts.
type Kind string

// The kinds of point.
const (
	Statement Kind = "statement"
	Function  Kind = "function"
	Branch    Kind = "branch"
	Hook      Kind = "hook"
)

// A Point is a place in the author's source. The same place is the same point in every bundle.
type Point struct {
	diag.Pos
	Kind Kind   `json:"kind"`
	Name string `json:"name,omitempty"` // of a function, or a hook's event
	Arm  int    `json:"arm,omitempty"`  // which way a branch goes
}

// A Count says how often a point was reached.
type Count struct {
	Point
	Hits int `json:"hits"`
}

// Counts are the counters of one instrumented program, shared by the runtimes of one goroutine.
type Counts []Count

// New returns counters at zero for the points that Compile returned.
func New(points []Point) Counts {
	counts := make(Counts, len(points))
	for i, point := range points {
		counts[i].Point = point
	}
	return counts
}

// Install prepares a runtime to run the program.
func (c Counts) Install(vm *goja.Runtime) error {
	count := vm.ToValue(func(call goja.FunctionCall) goja.Value {
		if i := call.Argument(0).ToInteger(); i >= 0 && i < int64(len(c)) {
			c[i].Hits++
		}
		return goja.Undefined()
	})
	return vm.GlobalObject().DefineDataProperty(counterName, count, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
}
