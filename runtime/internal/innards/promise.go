package innards

import (
	_ "unsafe" // for go:linkname

	"github.com/dop251/goja"

	"modrun/runtime/internal/globals/native"
)

// NewPromise is vm.NewPromise without the two functions that settle it, which are five sixths of its cost.
func NewPromise(vm *goja.Runtime) *goja.Promise { return newPromise(vm, getPromisePrototype(vm)) }

// Resolve is the resolve function of a pending promise, to be called once, with a frame on goja's stack.
func Resolve(vm *goja.Runtime, promise *goja.Promise, value goja.Value) {
	if object, ok := value.(*goja.Object); ok && mayBeThenable(vm, object) {
		resolve, _ := createResolvingFunctions(promise)
		native.Unwrap(resolve)(goja.FunctionCall{Arguments: []goja.Value{value}})
		return
	}
	fulfill(promise, value)
}

// Reject is the reject function of a pending promise, on the same terms.
func Reject(promise *goja.Promise, reason goja.Value) { reject(promise, reason) }

// mayBeThenable runs no code of the object's.
func mayBeThenable(vm *goja.Runtime, object *goja.Object) bool {
	own := ordinary(object)
	if own == nil || own.Values["then"] != nil {
		return true
	}
	objectPrototype := getPromisePrototype(vm).Prototype() // frozen in every realm, with no then
	return own.Prototype != objectPrototype
}

//go:linkname getPromisePrototype github.com/dop251/goja.(*Runtime).getPromisePrototype
func getPromisePrototype(*goja.Runtime) *goja.Object

//go:linkname newPromise github.com/dop251/goja.(*Runtime).newPromise
func newPromise(vm *goja.Runtime, prototype *goja.Object) *goja.Promise

//go:linkname createResolvingFunctions github.com/dop251/goja.(*Promise).createResolvingFunctions
func createResolvingFunctions(*goja.Promise) (resolve, reject *goja.Object)

//go:linkname fulfill github.com/dop251/goja.(*Promise).fulfill
func fulfill(*goja.Promise, goja.Value) goja.Value

//go:linkname reject github.com/dop251/goja.(*Promise).reject
func reject(*goja.Promise, goja.Value) goja.Value
