package source

import (
	"slices"

	"github.com/dop251/goja/ast"

	"modrun/runtime/internal/jstree"
)

// This file rewrites ordinary code that is quadratic on goja.

// grownBy is the variable whose next value node computes: the target of an assignment, or what a reduce carries along.
func grownBy(node ast.Node) ast.Expression {
	switch n := node.(type) {
	case *ast.AssignExpression:
		return n.Left
	case *ast.CallExpression:
		method, ok := n.Callee.(*ast.DotExpression)
		isReduce := ok && (method.Identifier.Name == "reduce" || method.Identifier.Name == "reduceRight")
		if isReduce && len(n.ArgumentList) > 0 {
			return firstParameter(n.ArgumentList[0])
		}
	}
	return nil
}

func firstParameter(function ast.Expression) ast.Expression {
	var parameters []*ast.Binding
	switch function := function.(type) {
	case *ast.ArrowFunctionLiteral:
		parameters = function.ParameterList.List
	case *ast.FunctionLiteral:
		parameters = function.ParameterList.List
	}
	if len(parameters) == 0 {
		return nil
	}
	return parameters[0].Target
}

// looksLike guesses whether two expressions name one variable. A wrong guess only costs a little time.
func looksLike(a, b ast.Expression) bool {
	switch a := a.(type) {
	case *ast.Identifier:
		return jstree.IsName(b, string(a.Name))
	case *ast.DotExpression:
		b, ok := b.(*ast.DotExpression)
		return ok && a.Identifier.Name == b.Identifier.Name
	case *ast.PrivateDotExpression:
		b, ok := b.(*ast.PrivateDotExpression)
		return ok && a.Identifier.Name == b.Identifier.Name
	case *ast.BracketExpression:
		b, ok := b.(*ast.BracketExpression)
		return ok && looksLike(a.Left, b.Left)
	}
	return false
}

// joinLazily turns `a${growing}b` into `a`.concat(growing).concat(`b`), since goja copies all that a template holds.
func joinLazily(template *ast.TemplateLiteral, growing ast.Expression) ast.Expression {
	at := slices.IndexFunc(template.Expressions, func(part ast.Expression) bool { return looksLike(growing, part) })
	if at < 0 || template.Tag != nil {
		return template
	}
	before, after := *template, *template
	before.Elements, before.Expressions = template.Elements[:at+1], template.Expressions[:at]
	after.Elements, after.Expressions = template.Elements[at+1:], template.Expressions[at+1:]
	concat := func(text, more ast.Expression) ast.Expression {
		return call(&ast.DotExpression{Left: text, Identifier: *identifier("concat", template.OpenQuote)}, more)
	}
	return concat(concat(&before, template.Expressions[at]), &after)
}

// keepDense passes what `new Array(length)` makes through a helper, so that it can be filled in any order.
func keepDense(made, callee ast.Expression, args []ast.Expression) ast.Expression {
	if len(args) != 1 || !jstree.IsName(callee, "Array") {
		return made
	}
	if literal, ok := args[0].(*ast.NumberLiteral); ok {
		if length, isWhole := literal.Value.(int64); isWhole && length < 1000 {
			return made // too short to need it
		}
	}
	return call(helper(jstree.DenseHelper, made.Idx0()), made)
}

// withoutDense undoes keepDense, for an array that goes straight to a method such as fill.
func withoutDense(node ast.Expression) ast.Expression {
	if outer, ok := node.(*ast.CallExpression); ok {
		if inner := jstree.CallOf(outer.Callee, importsName); inner != nil {
			if name, ok := inner.ArgumentList[0].(*ast.StringLiteral); ok && name.Value == jstree.DenseHelper {
				return outer.ArgumentList[0]
			}
		}
	}
	return node
}
