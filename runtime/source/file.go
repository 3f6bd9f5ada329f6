package source

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"
	"github.com/grafana/sobek/ast"
	"github.com/grafana/sobek/file"
	"github.com/grafana/sobek/parser"

	"modrun/internal/base/diag"
	"modrun/internal/base/stack"
)

// File is one file of a module, parsed. Its Program is what esbuild makes of
// Text: types and JSX are gone, async generators are lowered, and a name that
// hides another ends in a number.
type File struct {
	Path    string
	Text    string
	Program *ast.Program
	// imports holds the file that each specifier means; a provided module has no entry.
	imports map[string]*File

	code    string
	places  func() *sourcemap.Consumer
	lines   func() *oddLines
	exports map[string]export
	stars   []string // the specifiers of its `export * from`
	aliases map[string]export
}

// IsTypeScript reports whether Claude Code compiles the file before it scans it: all but plain JavaScript.
func (f *File) IsTypeScript() bool { return isCompiled(f.Path) }

// IsInline reports whether the file is an inline plugin's register, whose text is not the author's.
func (f *File) IsInline() bool { return f.places == nil }

// Code is the text of a node of the Program.
func (f *File) Code(node ast.Node) string {
	end := min(max(int(node.Idx1())-1, 0), len(f.code))
	return f.code[min(max(int(node.Idx0())-1, 0), end):end]
}

// Pos is where the author wrote what stands at an index of the Program. The
// first call compiles the file again, this time with a source map.
func (f *File) Pos(index file.Idx) diag.Pos {
	if f.IsInline() {
		return diag.Pos{}
	}
	compiled := diag.At("", f.code, int(index)-1)
	if _, line, column, ok := lookUp(f.places(), compiled.Line, compiled.Column); ok {
		return f.lines().place(diag.Pos{File: f.Path, Line: line, Column: column})
	}
	return diag.Pos{File: f.Path}
}

// Written is the author's text from an index of the Program to the end of the file.
func (f *File) Written(index file.Idx) string {
	if f.IsInline() {
		return f.Text[index-1:]
	}
	return f.Text[f.Pos(index).Offset(f.Text):]
}

func compile(path, text string, withMap bool) api.TransformResult {
	options := api.TransformOptions{
		Loader:      loaderOf(filepath.Ext(path)),
		Sourcefile:  "module.mjs", // always a module, whatever the file exports
		Supported:   lowered(),
		TsconfigRaw: keepImports,
		JSXFactory:  "h", JSXFragment: "Fragment", JSXSideEffects: true,
		Platform:      api.PlatformNeutral,
		LegalComments: api.LegalCommentsNone,
	}
	if isCompiled(path) {
		options.LogOverride = map[string]api.LogLevel{"assign-to-constant": api.LogLevelError}
	}
	if withMap {
		options.Sourcemap, options.SourcesContent = api.SourceMapExternal, api.SourcesContentExclude
		text = withoutMapLinks(text)
	}
	Warm()
	return api.Transform(text, options)
}

// withoutMapLinks keeps esbuild from following a file's own source map, and moves nothing in it.
func withoutMapLinks(text string) string {
	return strings.ReplaceAll(text, "sourceMappingURL=", "sourceMappingURL:")
}

// parse returns no file if its problems leave none to read.
func parse(path, text string) (*File, diag.List) {
	stack.Reserve()
	compiled := compile(path, text, false)
	if len(compiled.Errors) > 0 {
		var problems diag.List
		for _, message := range compiled.Errors {
			problems = append(problems, syntaxError(path, text, message))
		}
		return nil, problems
	}
	f := &File{Path: path, Text: text, imports: map[string]*File{}, code: string(compiled.Code)}
	f.lines = sync.OnceValue(func() *oddLines { return oddLinesOf(text) })
	if refused := f.refusedSyntax(); refused != nil {
		return nil, diag.List{refused}
	}
	f.places = sync.OnceValue(func() *sourcemap.Consumer { return parseMap(compile(path, text, true).Map) })
	program, err := parseModule(f.code)
	if list, ok := errors.AsType[parser.ErrorList](err); ok {
		return nil, diag.List{refusal(f.Pos(file.Idx(list[0].Offset+1)), "", "does not parse: %s", list[0].Message)}
	}
	f.Program = program
	f.indexExports()
	return f, append(f.dynamicImports(), f.misplacedKeys()...)
}

func parseModule(code string) (*ast.Program, error) {
	return parser.ParseFile(nil, "", code, parser.IgnoreRegExpErrors, parser.IsModule, parser.WithDisableSourceMaps)
}

func syntaxError(path, text string, message api.Message) *diag.Diagnostic {
	problem := refusal(placeOf(path, text, message), "", "does not parse: %s", message.Text)
	if message.Location == nil {
		return problem
	}
	line := message.Location.LineText
	hasTag := strings.Contains(line, "</") || strings.Contains(line, "/>")
	speaksOfJSX := strings.Contains(message.Text, "JSX") || strings.HasPrefix(message.Text, `Expected ">"`)
	if !hasJSX(path) && (hasTag || speaksOfJSX) {
		problem.Hint = "JSX needs a file named .tsx or .jsx"
	} else if message.Location.Suggestion != "" {
		problem.Hint = "try " + message.Location.Suggestion
	}
	return problem
}

func placeOf(path, text string, message api.Message) diag.Pos {
	at := message.Location
	if at == nil {
		return diag.Pos{File: path}
	}
	start := oddLinesOf(text).place(diag.Pos{Line: at.Line, Column: 1})
	return diag.At(path, text, start.Offset(text)+at.Column)
}

// parseMap returns nil for the map of a file with no code.
func parseMap(text []byte) *sourcemap.Consumer {
	places, _ := sourcemap.Parse("", text)
	return places
}

// lookUp maps a place in compiled code. Lines and columns count from 1.
func lookUp(places *sourcemap.Consumer, line, column int) (source string, atLine, atColumn int, ok bool) {
	if places == nil {
		return "", 0, 0, false
	}
	source, _, atLine, atColumn, ok = places.Source(line, cmp.Or(column, 1)-1)
	return source, atLine, atColumn + 1, ok
}
