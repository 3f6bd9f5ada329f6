package source

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/grafana/sobek/ast"

	"modrun/internal/base/diag"
)

const (
	inlineHint   = "write it as register(on) { ... }"
	inlineExport = "export "
	inlineStart  = inlineExport + "const register = "
)

var methodHead = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(async\s+)?([\w$]+|"[^"]*")\s*\(`)
})

// ReadInline parses an inline plugin's register as a module of one file.
func ReadInline(name, functionText string) (*Graph, error) {
	if head := methodHead().FindStringSubmatch(functionText); head != nil && head[2] != "async" {
		if name := strings.Trim(head[2], `"`); name != "register" && name != "function" {
			return nil, refusal(diag.Pos{}, inlineHint, "an inline plugin's register is a method named %s", name)
		}
		functionText = head[1] + "function (" + functionText[len(head[0]):]
	}
	text := inlineStart + functionText
	if failure := checkNesting(name, text); failure != nil {
		return nil, failure
	}
	program, err := parseModule(text)
	if err != nil || len(program.Body) != 1 || !isBlockFunction(program.ExportEntries[0].LexicalDeclaration.List) {
		const why = "an inline plugin's register must be a function with a body in braces"
		return nil, refusal(diag.Pos{}, inlineHint, why)
	}
	f := &File{Path: name + ".ts", Text: text, Program: program, code: text}
	if problems := f.dynamicImports(); problems != nil {
		return nil, problems
	}
	f.indexExports()
	return &Graph{Entry: f, Files: []*File{f}}, nil
}

func isBlockFunction(bindings []*ast.Binding) bool {
	switch function := bindings[len(bindings)-1].Initializer.(type) {
	case *ast.FunctionLiteral:
		return len(bindings) == 1
	case *ast.ArrowFunctionLiteral:
		_, isBlock := function.Body.(*ast.BlockStatement)
		return isBlock && len(bindings) == 1
	}
	return false
}

// nameHelper is the code of the helper with which esbuild keeps a function's name.
var nameHelper = sync.OnceValue(func() string {
	const mark = "endOfHelpers;"
	options := api.TransformOptions{Supported: lowered(), KeepNames: true, Platform: api.PlatformNeutral}
	helpers, _, _ := strings.Cut(string(api.Transform(mark+"const named = () => {}", options).Code), mark)
	return helpers
})

// inlineBundle declares the helpers that a function of a Test bundle may call.
func inlineBundle(f *File) *Bundle {
	var helpers string
	if strings.Contains(f.Text, "__name(") {
		helpers = nameHelper()
	}
	if slices.ContainsFunc(generatorHelpers(), func(name string) bool { return strings.Contains(f.Text, name+"(") }) {
		helpers += "var " + strings.Join(generatorHelpers(), ", ") + ";\n" // Parse gives them their values
	}
	code := strings.TrimPrefix(f.Text, inlineExport) + "\n__exports = { register }"
	return &Bundle{Code: opening + helpers + code + closing, helpersLength: len(helpers)}
}
