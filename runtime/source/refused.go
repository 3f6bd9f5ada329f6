package source

import (
	"regexp"
	"strings"
	"sync"

	"github.com/grafana/sobek/ast"
	"github.com/grafana/sobek/token"
	"github.com/grafana/sobek/unistring"

	"modrun/internal/base/diag"
)

// The helpers that esbuild defines to lower syntax which Claude Code does not load.
const (
	decoratorHelper = "__decoratorStart"
	usingHelper     = "__using"
)

// definesHelper reports whether esbuild's output, which has its helpers first, has this one.
func definesHelper(code, helper string) bool {
	return strings.HasPrefix(code, "var __") && strings.Contains(code, "\nvar "+helper+" = ")
}

// refusedSyntax finds what esbuild takes and Claude Code's compiler does not.
func (f *File) refusedSyntax() *diag.Diagnostic {
	refuse := func(what, hint string, offset int) *diag.Diagnostic {
		const why = `%s does not load in Claude Code (cannot import "bun:wrap")`
		return refusal(diag.At(f.Path, f.Text, offset), hint, why, what)
	}
	first := func(pattern string) int {
		if match := regexp.MustCompile(pattern).FindStringSubmatchIndex(f.Text); match != nil {
			return match[2]
		}
		return 0
	}
	switch {
	case definesHelper(f.code, decoratorHelper):
		return refuse("a decorator", "call the function by hand", first(`(?m)(?:^|[{;=]|export)\s*(@\w)`))
	case definesHelper(f.code, usingHelper) && f.IsTypeScript():
		return refuse("a using declaration", "use try and finally", first(`\b(using)\s+[\w$]+\s*(?:[=:]|of\b)`))
	case strings.Contains(f.Text, "accessor "):
		for _, match := range accessorField().FindAllStringSubmatchIndex(f.Text, diag.MaxList) {
			if strings.Contains(f.code, " get "+f.Text[match[2]:match[3]]+"() {") {
				return refuse("an accessor field", "write a getter and a setter", match[0])
			}
		}
	}
	return nil
}

var accessorField = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\baccessor +([\w$#]+)[ \t]*[=:;!?}\r\n]`)
})

func (f *File) dynamicImports() diag.List {
	if !strings.Contains(f.code, "import(") {
		return nil
	}
	var problems diag.List
	Walk(f.Program, func(node ast.Node) bool {
		call, _ := node.(*ast.CallExpression)
		if call == nil {
			return true
		}
		if _, ok := call.Callee.(*ast.DynamicImportExpression); ok && len(problems) < diag.MaxList {
			const hint = `use an import declaration: import { name } from "./file"`
			problems = append(problems, refusal(f.Pos(call.LeftParenthesis), hint, "a dynamic import()"))
		}
		return true
	})
	return problems
}

// misplacedKeys finds a JSX key that stands after a spread, which Claude Code's compiler refuses.
func (f *File) misplacedKeys() diag.List {
	if !mayMisplaceKey(f.Path, f.Text) {
		return nil
	}
	var problems diag.List
	Walk(f.Program, func(node ast.Node) bool {
		call, _ := node.(*ast.CallExpression)
		if call == nil || len(call.ArgumentList) < 2 || len(problems) >= diag.MaxList {
			return true
		}
		if key := keyAfterSpread(call.ArgumentList[1]); key != nil && strings.HasPrefix(f.Written(call.Idx0()), "<") {
			const why = `does not parse: "key" prop after a {...spread}`
			problems = append(problems, refusal(f.Pos(key.Idx0()), "write key before the spread", why))
		}
		return true
	})
	return problems
}

func mayMisplaceKey(path, text string) bool {
	return hasJSX(path) && strings.Contains(text, "{...") && strings.Contains(text, "key=")
}

func keyAfterSpread(props ast.Node) ast.Node {
	literal, _ := props.(*ast.ObjectLiteral)
	if literal == nil {
		return nil
	}
	isAfterSpread := false
	for _, property := range literal.Value {
		var name unistring.String
		switch p := property.(type) {
		case *ast.SpreadElement:
			isAfterSpread = true
		case *ast.PropertyShort:
			name = p.Name.Name
		case *ast.PropertyKeyed:
			if key, ok := p.Key.(*ast.StringLiteral); ok {
				name = key.Value
			}
		}
		if isAfterSpread && name == "key" {
			return property
		}
	}
	return nil
}

// The files of a test or a draft are bundled without being scanned, so they are parsed only on a sign of trouble.

// screen looks for such a sign in a file's text.
func screen(path, text string) diag.List {
	if !mayFollowImport(text, "(") && !strings.Contains(text, "accessor ") && !mayMisplaceKey(path, text) {
		return nil
	}
	_, problems := parse(path, text)
	return problems
}

// refusedIn looks for one in a bundle's helpers.
func (t *tree) refusedIn(code string) diag.List {
	if !t.isUnscanned || !definesHelper(code, decoratorHelper) && !definesHelper(code, usingHelper) {
		return nil
	}
	for _, path := range t.paths() {
		text, _ := t.read(path) // it has been read before
		if _, problems := parse(path, text); problems != nil {
			return problems
		}
	}
	return nil
}

// mayFollowImport reports whether a token follows the word import. It errs only by saying yes.
func mayFollowImport(text, token string) bool {
	for _, after := range strings.Split(text, "import")[1:] {
		after = strings.TrimSpace(after)
		if strings.HasPrefix(after, token) || strings.HasPrefix(after, "/") {
			return true
		}
	}
	return false
}

// useOfImports is a statement that mentions each name in the braces of a file's
// imports. Without it esbuild drops an unused one before it sees that nothing
// exports it, where Claude Code refuses the file. A name taken from a comment
// or a string does no harm: the function is never called.
func useOfImports(text string) string {
	var names []string
	for _, after := range strings.Split("\n"+text, "\nimport {")[1:] {
		list, rest, _ := strings.Cut(after, "}")
		if !strings.HasPrefix(strings.TrimSpace(rest), "from") || strings.Contains(list, "/") {
			continue
		}
		for item := range strings.SplitSeq(list, ",") {
			if words := strings.Fields(item); len(words)%2 == 1 && isPlainName(words[len(words)-1]) {
				names = append(names, words[len(words)-1])
			}
		}
	}
	return "\n;() => [" + strings.Join(names, ", ") + "]"
}

func isPlainName(word string) bool {
	for i := range len(word) {
		if !isWordByte(word[i]) || word[i] >= 0x80 {
			return false
		}
	}
	return word[0] > '9' && !isReserved(word)
}

func isReserved(word string) bool {
	keyword, _ := token.IsKeyword(word)
	return keyword != 0
}
