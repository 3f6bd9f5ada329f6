package source

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/unistring"

	"modrun/runtime/internal/globals/regex"
	"modrun/runtime/internal/jstree"
)

// Parse returns a fresh tree of the bundle's code, for goja to compile. name is that of its frames in a stack.
func (b *Bundle) Parse(name string) (*ast.Program, error) {
	return b.ParseWith(name, func(*ast.Program) {})
}

// ParseWith is Parse with an edit, which gets the tree as Code spells it.
//
// The tree is then adapted to goja. That is done here and not in the text, so that
// positions and the source of each function stay as they are.
func (b *Bundle) ParseWith(name string, edit func(*ast.Program)) (*ast.Program, error) {
	tree, err := parseScript(name, b.Code)
	if err != nil {
		return nil, err
	}
	edit(tree)
	module := tree.Body[0].(*ast.ExpressionStatement).Expression.(*ast.ArrowFunctionLiteral)
	helpersEnd := tree.File.Base() + len(opening) + b.helpersLength
	a := adapter{helpers: replaceHelpers(module, file.Idx(helpersEnd))}
	a.edit = a.adapt
	if b.vars != nil {
		restoreLexical(module, file.Idx(helpersEnd), b.vars)
	}
	if a.helpers["__yieldStar"] {
		restoreDelegation(module, false)
	}
	jstree.EditChildren(module, a.edit)
	if a.hasSpread {
		declareSpreadHelpers(module)
	}
	return tree, nil
}

func parseScript(name, code string) (*ast.Program, error) {
	// A sourceMappingURL comment would otherwise have goja read any file that it names.
	return goja.Parse(name, code, parser.WithDisableSourceMaps)
}

type adapter struct {
	edit    func(ast.Node) ast.Node // adapt, bound once
	helpers map[string]bool         // those of esbuild's that the bundle has, and that were replaced
	// growing is the variable that the code being visited computes the next value of, if there is one.
	growing   ast.Expression
	hasSpread bool
}

func (a *adapter) adapt(node ast.Node) ast.Node {
	if variable := grownBy(node); variable != nil {
		outer := a.growing
		a.growing = variable
		defer func() { a.growing = outer }()
	}
	jstree.EditChildren(node, a.edit)
	if a.helpers["__asyncGenerator"] {
		adaptGenerators(node)
	}
	switch n := node.(type) {
	case *ast.RegExpLiteral:
		regex.AdaptLiteral(n)
	case *ast.TemplateLiteral:
		return joinLazily(n, a.growing)
	case *ast.ObjectLiteral:
		if rewritten := spreadByHelpers(n); rewritten != nil {
			a.hasSpread = true
			return rewritten
		}
	case *ast.NewExpression:
		return keepDense(n, n.Callee, n.ArgumentList)
	case *ast.CallExpression:
		return keepDense(n, n.Callee, n.ArgumentList)
	case *ast.DotExpression:
		n.Left = withoutDense(n.Left)
	case *ast.ForStatement:
		if a.helpers["__forAwait"] {
			resetForAwait(n)
		}
	}
	return node
}

func identifier(name string, at file.Idx) *ast.Identifier {
	return &ast.Identifier{Name: unistring.String(name), Idx: at}
}

func call(callee ast.Expression, args ...ast.Expression) *ast.CallExpression {
	at := callee.Idx0()
	return &ast.CallExpression{Callee: callee, LeftParenthesis: at, ArgumentList: args, RightParenthesis: at}
}

// helper is an expression for one of the functions that a realm's Helper gives.
func helper(name string, at file.Idx) ast.Expression {
	return call(identifier(importsName, at), &ast.StringLiteral{Idx: at, Value: unistring.String(name)})
}
