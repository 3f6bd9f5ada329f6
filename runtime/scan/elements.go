package scan

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/grafana/sobek/ast"

	"modrun/runtime/source"
)

// readElements finds the files that a file's Client and Shader elements name, whether or not a hook reaches them.
func (s *scanner) readElements(f *file) {
	for _, call := range f.calls {
		element, props := call.Callee, f.argument(call, 0)
		if nameOf(call.Callee) == "h" && len(call.ArgumentList) > 0 {
			element, props = call.ArgumentList[0], f.argument(call, 1)
		}
		switch {
		case f.isElement(element, "Client"):
			s.readClient(props, call)
		case f.isElement(element, "Shader"):
			if path, at, ok := modulePath(props); ok {
				s.Shaders.add(s.assetName(f, path), at)
			}
		}
	}
	for _, literal := range f.objects {
		s.BreaksPromptCache = s.BreaksPromptCache || slices.ContainsFunc(literal.Value, func(property ast.Property) bool {
			key, _, _ := propertyOf(property)
			return key == "breakPromptCache"
		})
	}
}

func (f *file) isElement(node ast.Node, name string) bool {
	switch n := node.(type) {
	case *ast.Identifier:
		return stem(nameOf(n)) == name && f.written(n) == name
	case *ast.DotExpression:
		return n.Identifier.Name.String() == name
	}
	return false
}

func modulePath(props value) (path string, at Site, ok bool) {
	if o := props.object(); o != nil {
		path, ok = o.get("module").text()
		at = Site(o.get("module"))
	}
	return path, at, ok
}

func (s *scanner) readClient(props value, call *ast.CallExpression) {
	const hint = `write module="./board.tsx"`
	switch path, at, ok := modulePath(props); {
	case !ok:
		s.refuse(props.file.at(call), hint, "a Client must name its module by a string literal")
	case !source.IsCode(path):
		s.refuse(at, "spell the file's name with its ending", "the Client module %q is not named like code", path)
	default:
		s.Clients.add(s.assetName(props.file, path), at)
	}
}

func (s *scanner) readWasm(given value) {
	if path, ok := given.text(); ok && strings.HasSuffix(path, ".wasm") {
		s.Wasm.add(s.assetName(given.file, path), Site(given))
	}
}

// assetName is the path within the plugin of a file that f names relative to itself.
func (s *scanner) assetName(f *file, path string) string {
	return s.Graph.Name(filepath.Join(filepath.Dir(f.Path), path))
}
