package runtime

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"modrun/api"
	"modrun/api/ui"
	"modrun/chain/loop"
	"modrun/runtime/internal/innards"
	"modrun/runtime/source"
)

// locator returns the jsx.locate of the realm that runs the mod's hooks module.
func (m *Mod) locator(r *Realm) func(string) string {
	return func(specifier string) string {
		tail := "/" + strings.TrimLeft(path.Clean("/"+specifier), "/")
		all := slices.Concat(m.Report.Clients.Sorted(), m.Report.Shaders.Sorted(), m.Report.Wasm.Sorted())
		named := slices.DeleteFunc(all, func(name string) bool {
			return !strings.HasSuffix("/"+name, tail)
		})
		if len(named) == 1 {
			return named[0]
		}
		// Only where the element is written tells files of one name apart, and asking that costs a source map.
		path := filepath.Join(filepath.Dir(r.Here()().File), specifier)
		if name, err := filepath.Rel(m.Manifest.Root, path); err == nil {
			return filepath.ToSlash(name)
		}
		return specifier
	}
}

// viewProgram compiles a Client module when it is first drawn, once.
func (m *Mod) viewProgram(module string) (*Program, error) {
	if !m.Report.Clients.Has(module) {
		return nil, errors.New("no Client element in the plugin's source names it")
	}
	if compiled, ok := m.views.Load(module); ok {
		return compiled.(*Program), nil
	}
	bundle, err := source.Module(m.Manifest.Root, module)
	if err != nil {
		return nil, err
	}
	program, err := NewProgram(bundle)
	if err == nil {
		m.views.Store(module, program)
	}
	return program, err
}

// views is the realm in which a plugin's Client modules run, apart from its hooks.
type views struct {
	mod     *Mod
	plugin  *api.Instance
	host    Host
	realm   *Realm
	modules map[string]*loop.Future // of their exports
}

// open is the plugin's OpenView.
func (v *views) open(module string, region *api.Region) *loop.Future {
	if v.realm == nil {
		v.realm, v.modules = NewRealm(v.plugin.Loop, v.plugin.Name, v.host), map[string]*loop.Future{}
		for _, timer := range []string{"setTimeout", "setInterval", "clearTimeout", "clearInterval"} {
			v.realm.Lazy(timer, nil) // a module's only clock is surface.every
		}
	}
	r := v.realm
	if v.modules[module] == nil {
		v.modules[module] = loop.Of(v.mod.viewProgram(module)).FlatMap(func(program any) *loop.Future {
			return r.Evaluate(program.(*Program), nil)
		})
	}
	return v.modules[module].Map(func(exports any) (any, error) {
		var component, surface goja.Value
		err := r.Try(func() {
			component, surface = r.componentOf(r.Import(exports).ToObject(r.VM)), r.newSurface(region)
		})
		return api.View(func(props any) *loop.Future {
			var tree any
			return r.Start(nil, func() goja.Value {
				tree = r.Export(r.Call(component, goja.Undefined(), r.importFrozen(props), surface))
				return goja.Undefined()
			}).Map(func(any) (any, error) { return tree, nil })
		}), err
	})
}

// componentOf is a Client module's default export, or else its one function whose name starts with a capital.
func (r *Realm) componentOf(exports *goja.Object) goja.Value {
	isFunction := func(name string) bool {
		_, ok := goja.AssertFunction(exports.Get(name))
		return ok
	}
	names := []string{"default"}
	if !isFunction("default") {
		names = slices.DeleteFunc(exports.Keys(), func(name string) bool {
			return !source.IsComponentName(name) || !isFunction(name)
		})
	}
	if len(names) != 1 {
		r.throw("it exports no component; give it a default export, or a single capitalized one")
	}
	return exports.Get(names[0])
}

func (r *Realm) newSurface(region *api.Region) goja.Value {
	surface, elements, state := innards.NewRecord(r.VM, 0), innards.NewRecord(r.VM, 0), goja.Undefined()
	getter := func(name string, get func() goja.Value) {
		function := r.Native(func(goja.FunctionCall) goja.Value { return get() })
		must(surface.Object.DefineAccessorProperty(name, function, nil, goja.FLAG_FALSE, goja.FLAG_TRUE))
	}
	for _, name := range ui.InClient.Takes() {
		elements.Put(name, r.constructor(ui.FindElement(name)))
	}
	surface.Put("elements", r.frozen(elements.Object))
	getter("state", func() goja.Value { return state })
	for name := range region.Facts().All() {
		getter(name, func() goja.Value { return r.importFrozen(region.Facts().Get(name)) })
	}
	surface.Put("setState", r.Native(func(call goja.FunctionCall) goja.Value {
		state = call.Argument(0)
		region.Changed()
		return nil
	}))
	for name, method := range region.Methods.All() {
		surface.Put(name, r.Import(method))
	}
	return r.frozen(surface.Object)
}
