package scan

import (
	"slices"

	"github.com/grafana/sobek/ast"
)

// libraryName is the export of "claude-code" that node names, or "".
func (f *file) libraryName(node ast.Node) string {
	if origin, ok := f.origin(node); ok && origin.File == nil {
		return origin.Name
	}
	return ""
}

// readLibrary lists what a file's calls of the state library name, whether or not a hook reaches them.
func (s *scanner) readLibrary(f *file) {
	for _, call := range f.calls {
		at := f.at(call)
		switch name := f.libraryName(call.Callee); name {
		case "atom", "derive":
			s.StateReads.add(s.readSource(name, f.value(call), call), at)
		case "read", "update":
			names := s.readSource(name, f.argument(call, 1), call)
			s.StateReads.add(names, at)
			s.Calls.add("state.get", at)
			if name == "update" {
				s.addWrite(names, f, call, 3)
				s.Calls.add("state.set", at)
			}
		}
	}
}

func (s *scanner) addWrite(names []StateName, f *file, call *ast.CallExpression, optionsPosition int) {
	s.StateWrites.add(names, f.at(call))
	options := f.argument(call, optionsPosition).object()
	if options == nil || !options.has("lasts") {
		return
	}
	if lasts, _ := options.get("lasts").text(); lasts != "transcript" {
		s.refuse(Site(options.get("lasts")), "write it at the call, or leave it out", `lasts takes only the literal "transcript"`)
	}
	s.StateKept.add(names, f.at(call))
}

const referenceHint = `write { plugin: "name", key: "key" } at the call, or in a const of this file that is not exported, changed or handed on`

func (s *scanner) readReference(method string, given value, call *ast.CallExpression) []StateName {
	name, ok := s.reference(given)
	if !ok {
		s.refuse(given.or(call), referenceHint, "%s takes a reference whose plugin and key are string literals", method)
		return nil
	}
	return []StateName{name}
}

func (s *scanner) readSource(function string, given value, call *ast.CallExpression) []StateName {
	names := s.source(given)
	if names == nil {
		hint := referenceHint
		if _, isImported := given.file.origin(given.node); isImported {
			hint = "an imported atom is not followed: export a function that takes $ and calls " + function + " in the atom's own file"
		}
		s.refuse(given.or(call), hint, "the state library's %s takes a source the scan can read: a reference with a literal plugin and key, or an atom of one", function)
	}
	return names
}

// source lists the values that a reference, an atom, a member or a derived value stands for. It is nil if that cannot be read.
func (s *scanner) source(v value) []StateName {
	if name, ok := s.reference(v); ok {
		return []StateName{name}
	}
	if b := v.constant(); b != nil {
		if _, isKnown := s.sources[b]; !isKnown {
			s.sources[b] = nil // in a cycle
			if init := v.file.value(b.init); init.resolved().object() == nil {
				s.sources[b] = s.source(init)
			}
		}
		return s.sources[b]
	}
	call, isCall := v.node.(*ast.CallExpression)
	if !isCall {
		return nil
	}
	switch first := v.file.argument(call, 0); v.file.libraryName(call.Callee) {
	case "atom", "memberOf":
		return s.source(first)
	case "derive":
		return s.allSources(first)
	}
	return nil
}

func (s *scanner) allSources(list value) []StateName {
	items, isList := list.items()
	all := StateNames{}
	for _, item := range items {
		names := s.source(item)
		if names == nil {
			return nil
		}
		all.add(names, Site(item))
	}
	if !isList {
		return nil
	}
	return append([]StateName{}, all.Sorted()...)
}

// reference reads { plugin, key }, written in place or in a const that nothing can change.
func (s *scanner) reference(v value) (StateName, bool) {
	members := map[string]value{}
	if !gather(v, members, maxConstants) {
		return StateName{}, false
	}
	plugin, hasPlugin := members["plugin"].text()
	key, hasKey := members["key"].text()
	_, hasID := members["id"].text()
	return StateName{plugin, key}, hasPlugin && hasKey && (hasID || plugin != "engine" || key != "gate")
}

// gather collects the members of a reference, through its spreads.
func gather(v value, members map[string]value, depth int) bool {
	if b := v.constant(); b != nil {
		return depth > 0 && b.isOnlyReference() && gather(v.file.value(b.init), members, depth-1)
	}
	literal, isLiteral := v.node.(*ast.ObjectLiteral)
	if !isLiteral {
		return false
	}
	for _, property := range literal.Value {
		key, member, isPlain := propertyOf(property)
		if isPlain {
			members[key] = v.file.value(member)
		} else if !is[*ast.SpreadElement](property) || !gather(v.file.value(member), members, depth/len(literal.Value)) {
			return false
		}
	}
	return true
}

func (b *binding) isOnlyReference() bool {
	if b.isReference == nil {
		isOnly := !b.isExported && !slices.ContainsFunc(b.uses, func(use *ast.Identifier) bool { return !b.file.keepsReference(use) })
		b.isReference = &isOnly
	}
	return *b.isReference
}

// keepsReference reports whether a use of a reference can leave it as it is.
func (f *file) keepsReference(use ast.Node) bool {
	switch parent := f.parents[use].(type) {
	case *ast.SpreadElement:
		return is[*ast.ObjectLiteral](f.parents[parent])
	case *ast.DotExpression:
		return !f.isWritten(parent) && f.callOf(parent) == nil
	case *ast.ArrayLiteral:
		call, _ := f.argumentOf(parent)
		return call != nil && f.libraryName(call.Callee) == "derive"
	case *ast.CallExpression:
		return parent.Callee != use && (f.libraryName(parent.Callee) != "" || isStateCall(parent))
	}
	return false
}

func isStateCall(call *ast.CallExpression) bool {
	method, _ := call.Callee.(*ast.DotExpression)
	if method == nil {
		return false
	}
	noun, _ := method.Left.(*ast.DotExpression)
	return noun != nil && noun.Identifier.Name == "state"
}
