package source

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"modrun/runtime/internal/jstree"
)

// Mods copy objects with `...` all the time, and goja's own way costs three times the helpers'.

// spreadByHelpers turns { a, ...b, c: 1 } into put(spread({ a }, b), "c", 1), which evaluates in the same order.
// It returns nil for a literal with no spread, or with more than names and values after its first.
func spreadByHelpers(literal *ast.ObjectLiteral) ast.Expression {
	first := slices.IndexFunc(literal.Value, func(property ast.Property) bool {
		_, isSpread := property.(*ast.SpreadElement)
		return isSpread
	})
	if first < 0 {
		return nil
	}
	head := *literal
	head.Value = literal.Value[:first]
	var made ast.Expression = &head
	var putting *ast.CallExpression
	for _, property := range literal.Value[first:] {
		if spread, ok := property.(*ast.SpreadElement); ok {
			made, putting = call(identifier(jstree.SpreadHelper, spread.Idx0()), made, spread.Expression), nil
			continue
		}
		key, value := nameAndValue(property)
		if key == nil || key.Value == "__proto__" {
			return nil
		}
		if putting == nil {
			putting = call(identifier(jstree.PutHelper, literal.LeftBrace), made)
			made = putting
		}
		putting.ArgumentList = append(putting.ArgumentList, key, value)
	}
	return made
}

// nameAndValue returns nil for a property whose key is not plain ASCII, or whose value takes its name from the key.
func nameAndValue(property ast.Property) (*ast.StringLiteral, ast.Expression) {
	switch p := property.(type) {
	case *ast.PropertyShort:
		return &ast.StringLiteral{Idx: p.Name.Idx, Value: p.Name.Name}, &p.Name
	case *ast.PropertyKeyed:
		switch p.Value.(type) {
		case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral:
			return nil, nil
		}
		if key, ok := p.Key.(*ast.StringLiteral); ok && !p.Computed && key.Value.AsUtf16() == nil {
			return key, p.Value
		}
	}
	return nil, nil
}

// declareSpreadHelpers binds them at the top of a module, so that no use has to ask for them.
func declareSpreadHelpers(module *ast.ArrowFunctionLiteral) {
	at := module.Idx0()
	declaration := &ast.LexicalDeclaration{Idx: at, Token: token.CONST}
	for _, name := range []string{jstree.SpreadHelper, jstree.PutHelper} {
		binding := &ast.Binding{Target: identifier(name, at), Initializer: helper(name, at)}
		declaration.List = append(declaration.List, binding)
	}
	body := module.Body.(*ast.BlockStatement)
	body.List = slices.Insert(body.List, 1, ast.Statement(declaration)) // after "use strict"
}
