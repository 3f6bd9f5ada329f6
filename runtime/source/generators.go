package source

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"modrun/runtime/internal/jstree"
)

// This file makes what esbuild lowers async generators and `for await` to behave as the real ones do.

func generatorHelpers() []string {
	return []string{"__await", "__asyncGenerator", "__yieldStar", "__forAwait"}
}

// replaceHelpers puts the realm's helpers in place of esbuild's, and says which the module has.
// A function of the author's that has such a name stands after helpersEnd.
func replaceHelpers(module *ast.ArrowFunctionLiteral, helpersEnd file.Idx) map[string]bool {
	replaced := map[string]bool{}
	for _, declaration := range module.DeclarationList {
		if declaration.Var >= helpersEnd {
			break
		}
		for _, binding := range declaration.List {
			name, ok := binding.Target.(*ast.Identifier)
			if ok && slices.Contains(generatorHelpers(), name.Name.String()) {
				binding.Initializer = helper(name.Name.String(), name.Idx)
				replaced[name.Name.String()] = true
			}
		}
	}
	return replaced
}

// resetForAwait clears the variables of a lowered `for await` each time that it starts.
// esbuild does not, so a loop that has thrown once would throw the same again when it is retried.
func resetForAwait(loop *ast.ForStatement) {
	vars := jstree.LoweredForAwait(loop)
	if vars == nil {
		return
	}
	for _, binding := range vars.List[1:] {
		binding.Initializer = &ast.NullLiteral{Idx: loop.For}
	}
	vars.List = slices.Concat(vars.List[1:], vars.List[:1]) // the iterable comes last, as it may throw
}

// restoreDelegation makes `yield* x` of each `yield* __yieldStar(x)` in a plain generator.
// esbuild lowers those too, and the realm's helper serves only async ones.
func restoreDelegation(node ast.Node, isAsync bool) {
	lowered := jstree.LoweredGenerator(node)
	if yield, ok := node.(*ast.YieldExpression); ok && yield.Delegate && !isAsync {
		if helper := jstree.CallOf(yield.Argument, "__yieldStar"); helper != nil {
			yield.Argument = helper.ArgumentList[0]
		}
	}
	jstree.EditChildren(node, func(child ast.Node) ast.Node {
		if function, ok := child.(*ast.FunctionLiteral); ok {
			restoreDelegation(function, function == lowered)
		} else {
			restoreDelegation(child, isAsync)
		}
		return child
	})
}

// adaptGenerators deals with the async generators directly inside node.
func adaptGenerators(node ast.Node) {
	switch n := node.(type) {
	case *ast.PropertyKeyed, *ast.MethodDefinition, *ast.FunctionDeclaration:
		return // no call can stand in the place of these functions
	case *ast.BlockStatement:
		markDeclared(n)
		return
	case *ast.CallExpression:
		if generator := jstree.LoweredGenerator(n); generator != nil {
			awaitReturns(generator.Body)
		}
	}
	jstree.EditChildren(node, func(child ast.Node) ast.Node {
		if function, ok := child.(*ast.FunctionLiteral); ok && isAsyncGenerator(function) {
			return marked(function)
		}
		return child
	})
}

func isAsyncGenerator(function *ast.FunctionLiteral) bool {
	body := function.Body.List
	if len(body) == 0 {
		return false
	}
	last, ok := body[len(body)-1].(*ast.ReturnStatement)
	return ok && jstree.LoweredGenerator(last.Argument) != nil
}

// marked gives a function the prototype of async generator functions, by which code recognizes one.
func marked(function ast.Expression) ast.Expression {
	return call(helper("__asyncGeneratorFunction", function.Idx0()), function)
}

func markDeclared(block *ast.BlockStatement) {
	var marks []ast.Statement
	for _, statement := range block.List {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok && isAsyncGenerator(declaration.Function) {
			marks = append(marks, &ast.ExpressionStatement{Expression: marked(declaration.Function.Name)})
		}
	}
	block.List = slices.Insert(block.List, 0, marks...)
}

// awaitReturns has each `return value` await its value, as it does in an async generator.
func awaitReturns(node ast.Node) ast.Node {
	switch n := node.(type) {
	case ast.Expression, *ast.FunctionDeclaration, *ast.ClassDeclaration:
	case *ast.ReturnStatement:
		if n.Argument != nil && !isUndefined(n.Argument) {
			awaited := &ast.NewExpression{
				New: n.Return, Callee: identifier("__await", n.Return), ArgumentList: []ast.Expression{n.Argument},
			}
			n.Argument = &ast.YieldExpression{Yield: n.Return, Argument: awaited}
		}
	default:
		jstree.EditChildren(node, awaitReturns)
	}
	return node
}

// isUndefined recognizes esbuild's spelling of undefined, which Claude Code returns without an await.
func isUndefined(value ast.Expression) bool {
	void, ok := value.(*ast.UnaryExpression)
	if !ok || void.Operator != token.VOID {
		return false
	}
	_, isNumber := void.Operand.(*ast.NumberLiteral)
	return isNumber
}
