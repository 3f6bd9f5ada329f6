package runtime

import (
	"errors"

	"github.com/dop251/goja"

	"modrun/api/ui"
	"modrun/chain/data"
	"modrun/runtime/internal/innards"
)

// jsx is what a realm has built of h, Fragment and the element constructors.
type jsx struct {
	constructors map[*ui.Element]*goja.Object // Fragment is under nil
	elements     map[*goja.Object]*ui.Element // the reverse
	tables       map[*data.Object]goja.Value
	lastHandle   int64
	// locate turns a Client's or a Shader's module, as its file spells it, into a path under the plugin.
	locate func(specifier string) string
}

func (r *Realm) addJSX() {
	r.Lazy("h", func() goja.Value { return r.Native(r.h) })
	r.Lazy("Fragment", func() goja.Value { return r.constructor(nil) })
}

// constructor returns the function that builds an element, or Fragment for nil.
func (r *Realm) constructor(element *ui.Element) *goja.Object {
	if made := r.jsx.constructors[element]; made != nil {
		return made
	}
	made := r.Native(func(call goja.FunctionCall) goja.Value {
		props := r.propsOf(call.Argument(0))
		var children []any
		if props != nil {
			children = r.flatten(nil, props.Get("children"), 0)
		}
		return r.build(element, props, children)
	})
	if r.jsx.constructors == nil {
		r.jsx.constructors, r.jsx.elements = map[*ui.Element]*goja.Object{}, map[*goja.Object]*ui.Element{}
	}
	r.jsx.constructors[element], r.jsx.elements[made] = made, element
	return made
}

func isNullish(value goja.Value) bool {
	return value == nil || goja.IsUndefined(value) || goja.IsNull(value)
}

func (r *Realm) propsOf(value goja.Value) *goja.Object {
	if isNullish(value) {
		return nil
	}
	return value.ToObject(r.VM)
}

// keysOf is the own keys of props, which may be nil.
func keysOf(props *goja.Object) []string {
	if props == nil {
		return nil
	}
	return innards.Keys(props)
}

func (r *Realm) h(call goja.FunctionCall) goja.Value {
	tag, props := call.Argument(0), r.propsOf(call.Argument(1))
	var children []any
	for _, child := range call.Arguments[min(2, len(call.Arguments)):] {
		children = r.flatten(children, child, 0)
	}
	function, _ := tag.(*goja.Object)
	if element, isOwn := r.jsx.elements[function]; isOwn {
		return r.build(element, props, children)
	}
	if _, isComponent := goja.AssertFunction(tag); isComponent {
		keys := keysOf(props)
		given := innards.NewRecord(r.VM, len(keys)+1)
		for _, key := range keys {
			given.Put(key, props.Get(key))
		}
		given.Put("children", r.VM.NewArray(children...))
		return r.Call(tag, goja.Undefined(), given.Object)
	}
	element := ui.FindElement(tag.String())
	if element == nil {
		r.throw("JSX element <" + tag.String() +
			"> is not an element; take Box, Text and the others from $.ui.resolve(e)")
	}
	return r.build(element, props, children)
}

func (r *Realm) throw(message string) {
	made, err := r.VM.New(r.Builtin("Error"), r.importString(message))
	must(err)
	panic(made)
}

// flatten appends a child, or the children in a list at any depth, as an element holds them.
func (r *Realm) flatten(children []any, child goja.Value, depth int) []any {
	object, isObject := child.(*goja.Object)
	switch {
	case isNullish(child):
		return children
	case isObject && object.ClassName() == "Array":
		length := object.Get("length").ToInteger()
		if depth > data.MaxDepth || length+int64(len(children)) > maxValues {
			r.throw("an element's children are too many, or nested too deep")
		}
		for i := range length {
			children = r.flatten(children, object.GetIdx(i), depth+1)
		}
		return children
	case isObject || goja.IsString(child):
	case goja.IsNumber(child):
		child = r.VM.ToValue(child.String())
	case child.ExportType().Name() == "bool":
		return children
	}
	return append(children, child)
}

// frozen freezes an object that was just built.
func (r *Realm) frozen(object *goja.Object) *goja.Object {
	r.Freeze(object)
	return object
}

func (r *Realm) build(element *ui.Element, props *goja.Object, children []any) goja.Value {
	if element == nil {
		fragment := r.Import(ui.Column()).(*goja.Object)
		must(fragment.Set("children", r.VM.NewArray(children...)))
		return fragment
	}
	node := innards.NewRecord(r.VM, 3)
	node.Put("type", r.VM.ToValue(element.Name))
	if element.IsStyled {
		r.putStyle(node, element, props)
	} else if !r.putProps(node, element, props, children) {
		children = nil
	}
	if element.Hovers && props != nil {
		if hover := props.Get("hover"); !isNullish(hover) {
			if object, ok := hover.(*goja.Object); !ok || object.ClassName() != "Object" {
				r.throw("JSX element <" + element.Name +
					"> hover is an object of style props, such as { color: 'red' }")
			}
			node.Put("hover", hover)
		}
	}
	if len(children) > 0 {
		node.Put("children", r.frozen(r.VM.NewArray(children...)))
	}
	return r.frozen(node.Object)
}

func (r *Realm) putStyle(node innards.Record, element *ui.Element, props *goja.Object) {
	var style innards.Record
	keys := keysOf(props)
	for _, key := range keys {
		value := props.Get(key)
		if key == "key" && element.Name == "Box" && goja.IsNumber(value) {
			value = r.VM.ToValue(value.String())
		}
		if key == "children" || key == "hover" || isNullish(value) ||
			key == "key" && (element.Name != "Box" || !goja.IsString(value)) {
			continue
		}
		if style.Object == nil {
			style = innards.NewRecord(r.VM, len(keys))
		}
		style.Put(key, value)
	}
	if style.Object != nil {
		node.Put("props", r.frozen(style.Object))
	}
}

// putProps gives an element that is not styled its props, its handler and its stamp,
// and reports whether it keeps its children.
func (r *Realm) putProps(node innards.Record, element *ui.Element, props *goja.Object, children []any) bool {
	given := data.Of()
	for _, key := range keysOf(props) {
		if element.Reads(key) {
			given.Set(key, r.Export(props.Get(key)))
		}
	}
	exported := make([]any, len(children))
	for i, child := range children {
		exported[i] = r.Export(child.(goja.Value))
	}
	built, err := element.Build(given, exported)
	if err != nil {
		r.throw(err.Error())
	}
	kept := innards.NewRecord(r.VM, built.Props.Len())
	for key, value := range built.Props.All() {
		switch specifier, isText := value.(string); {
		case key == "module" && isText && r.jsx.locate != nil:
			kept.Put(key, r.importString(r.jsx.locate(specifier)))
		case key == "options" || data.IsNullish(given.Get(key)):
			kept.Put(key, r.Import(value))
		default:
			kept.Put(key, props.Get(key)) // not the copy, so that the tree's own checks see what was given
		}
	}
	node.Put("props", r.frozen(kept.Object))
	if element.Stamp != "" {
		node.Put(element.Stamp, r.Import(data.Of("plugin", "")))
	}
	if built.IsPressed {
		r.jsx.lastHandle++
		node.Put("press", r.Import(data.Of("plugin", "", "handle", r.jsx.lastHandle)))
		r.putHandler(node, element, props)
	}
	return built.KeepsChildren
}

// putHandler leaves on a control one function that takes its event. A control with none is left for its tree to fail.
func (r *Realm) putHandler(node innards.Record, element *ui.Element, props *goja.Object) {
	handler, onChange := props.Get(element.Handler), props.Get("onInput")
	if _, ok := goja.AssertFunction(handler); !ok {
		return
	}
	if element.Name == "Button" {
		node.Put(ui.PressKey, handler)
		return
	}
	subject := "value"
	if element.Name == "Markdown" {
		subject = "link"
	}
	node.Put(ui.EventKey, r.Native(func(call goja.FunctionCall) goja.Value {
		e, called := call.Argument(0).ToObject(r.VM), handler
		if kind := e.Get("kind"); kind != nil && kind.String() == "change" {
			called = onChange
		}
		if isNullish(called) {
			return nil
		}
		return r.Call(called, goja.Undefined(), e.Get(subject), e)
	}))
}

var errNotPlainDrawing = errors.New(
	"returned a drawing that holds a promise, a date or another instance of a class; await it, or turn it into text")

// asDrawing marks what a ui.render hook returned, so that the plugin's edge holds it to plain data.
func asDrawing(result any) (any, error) {
	if local, ok := result.(*Local); ok {
		local.isDrawing = true
	}
	return result, nil
}

func isPlain(object *goja.Object) bool {
	prototype := object.Prototype()
	return prototype == nil || prototype.Prototype() == nil
}
