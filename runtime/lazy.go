package runtime

import (
	"github.com/dop251/goja"

	"modrun/runtime/internal/globals/native"
)

// LazyObject returns a read-only object whose members are built when first read.
// build returns nil for a name that is not one of keys.
func (r *Realm) LazyObject(keys func() []string, build func(name string) goja.Value) *goja.Object {
	return r.VM.NewDynamicObject(&lazyObject{keys: keys, build: build, built: map[string]goja.Value{}})
}

type lazyObject struct {
	native.ReadOnly
	keys  func() []string
	build func(name string) goja.Value
	built map[string]goja.Value
}

func (o *lazyObject) Get(name string) goja.Value {
	if o.built[name] == nil {
		o.built[name] = o.build(name)
	}
	return o.built[name]
}

func (o *lazyObject) Has(name string) bool { return o.Get(name) != nil }
func (o *lazyObject) Keys() []string       { return o.keys() }
