package source

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja/ast"
	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"

	"modrun/internal/base/diag"
	"modrun/internal/base/paths"
	"modrun/internal/base/stack"
	"modrun/runtime/internal/jstree"
)

// Bundle is a module as one script.
type Bundle struct {
	// Code is a script whose value is a strict function (imports) => Promise<exports>,
	// where imports("claude-code") gives that module's object. Run what Parse makes
	// of it, which also asks imports for the realm's helpers.
	Code string
	// Files are the absolute paths of the source files, sorted.
	Files []string

	root   string
	tree   *tree
	places func() *sourcemap.Consumer // nil for an inline plugin
	lines  map[string]*oddLines       // by file, once there are places

	helpersLength int      // of esbuild's helpers, which follow the opening
	vars          varNames // nil if every var is to stay one
}

// Text is what one of Files held when it was bundled.
func (b *Bundle) Text(path string) string {
	b.tree.mu.Lock()
	defer b.tree.mu.Unlock()
	return b.tree.texts[path]
}

// Position maps a line and a column of Code, counted from 1, to the author's
// file. The first call builds the source map.
func (b *Bundle) Position(line, column int) (diag.Pos, bool) {
	if b.places == nil {
		return diag.Pos{}, false
	}
	source, line, column, ok := lookUp(b.places(), line-strings.Count(opening, "\n"), column)
	source, err := url.PathUnescape(source)
	path, isOwn := pathOf(b.root, source)
	if !ok || !isOwn || err != nil {
		return diag.Pos{}, false
	}
	return b.lines[path].place(diag.Pos{File: path, Line: line, Column: column}), true
}

// What stands around a module's code.
const (
	importsName = "__imports"
	opening     = "(async (" + importsName + ") => { \"use strict\"; let __exports;\n"
	closing     = "\nreturn __exports })"
)

const (
	// hiddenRequire is what `require` is called while esbuild looks, or it would
	// bundle and wrap it. It is as long, so putting it back moves nothing.
	hiddenRequire = "rEqUiRe"
	// In TypeScript, Claude Code has `typeof require` read "function".
	requireStub = "\nfunction require() { throw new ReferenceError(\"require is not defined\") }"
	// metaName stands for import.meta, and is imported by each file that reads it.
	metaName = "__importMeta"
)

// restoreRequire gives require its name back. Only identifiers change, not a string that spells the same.
func restoreRequire(script string) string {
	if !strings.Contains(script, hiddenRequire) {
		return script
	}
	tree, err := parseScript("", script)
	if err != nil {
		return script // Parse reports it
	}
	restored := []byte(script)
	jstree.Walk(tree, func(node ast.Node) {
		if jstree.IsName(node, hiddenRequire) {
			copy(restored[int(node.(*ast.Identifier).Idx)-tree.File.Base():], "require")
		}
	})
	return string(restored)
}

// The namespaces of what esbuild loads. None is "file", so it reads no folder and no configuration.
const (
	ownSpace      = "own"
	providedSpace = "provided"
	metaSpace     = "meta"
	// moduleSuffix makes esbuild take every file for an ES module.
	moduleSuffix = ".mjs"
)

// pathOf is the file that esbuild knows by a name.
func pathOf(root, name string) (string, bool) {
	name, isOwn := strings.CutPrefix(name, ownSpace+":")
	return filepath.Join(root, strings.TrimSuffix(name, moduleSuffix)), isOwn
}

// bundle makes the script. parsed holds those of its files that have been parsed already.
func (t *tree) bundle(entry string, parsed []*File) (*Bundle, error) {
	result := t.build(nil, entry, false)
	first := startOrder(entry, t.imports)
	if t.noteConstAssignments(result.Errors) || first != nil {
		result = t.build(first, entry, false)
	}
	if len(result.Errors) > 0 {
		return nil, t.explain(result.Errors)
	}
	b := &Bundle{Files: t.paths(), root: t.root, tree: t}
	code := string(result.OutputFiles[0].Contents)
	helpers, _, _ := strings.Cut("\n"+code, "\n// ") // a comment names each file
	if problems := t.refusedIn(code[:len(helpers)]); problems != nil {
		return nil, problems
	}
	b.helpersLength, b.vars = len(helpers), t.varsIn(b.Files, parsed)
	if slices.ContainsFunc(b.Files, t.asksForRequire) {
		code += requireStub
	}
	b.Code = restoreRequire(opening + code + closing)
	b.places = sync.OnceValue(func() *sourcemap.Consumer {
		b.lines = map[string]*oddLines{}
		for _, path := range b.Files {
			b.lines[path] = oddLinesOf(b.Text(path))
		}
		for _, output := range t.build(first, entry, true).OutputFiles {
			if filepath.Ext(output.Path) == ".map" {
				return parseMap(output.Contents)
			}
		}
		return nil
	})
	return b, nil
}

func (t *tree) asksForRequire(path string) bool {
	text, _ := t.read(path)
	return isCompiled(path) && strings.Contains(text, "typeof require")
}

// build bundles entry, after the files of first. Its opening module imports each by its number.
func (t *tree) build(first []string, entry string, withMap bool) api.BuildResult {
	var start strings.Builder
	for i := range first {
		fmt.Fprintf(&start, "import \"%d\"\n", i)
	}
	fmt.Fprintf(&start, `import * as entry from "%d"; __exports = entry`, len(first))
	starts := slices.Concat(first, []string{entry})
	options := api.BuildOptions{
		Stdin:         &api.StdinOptions{Contents: start.String()},
		AbsWorkingDir: t.realRoot,
		Outfile:       "bundle.js",
		Bundle:        true,
		Format:        api.FormatESModule,
		Platform:      api.PlatformNeutral,
		Supported:     lowered(),
		TsconfigRaw:   keepImports,
		JSXFactory:    "h", JSXFragment: "Fragment", JSXSideEffects: true,
		KeepNames:         true,
		TreeShaking:       api.TreeShakingFalse,
		IgnoreAnnotations: true,
		LegalComments:     api.LegalCommentsNone,
		Define:            map[string]string{"import.meta": metaName, "require": hiddenRequire},
		Plugins: []api.Plugin{{Name: "modrun", Setup: func(build api.PluginBuild) {
			everything := api.OnResolveOptions{Filter: "^"}
			build.OnResolve(everything, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
				return t.onResolve(starts, args), nil
			})
			build.OnLoad(api.OnLoadOptions{Filter: "^"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
				return t.onLoad(args, withMap), nil
			})
		}}},
	}
	if t.isTest || slices.ContainsFunc(t.paths(), isCompiled) {
		// Claude Code's compiler leaves these behind.
		maps.Copy(options.Define, map[string]string{
			"process.env.NODE_ENV": `"development"`, "__dirname": `""`, "__filename": `"input.ts"`,
		})
	}
	if withMap {
		options.Sourcemap, options.SourcesContent = api.SourceMapExternal, api.SourcesContentExclude
	}
	Warm()
	return api.Build(options)
}

func failed(problem *diag.Diagnostic) []api.Message {
	return []api.Message{{Text: problem.Message, Detail: problem}}
}

func (t *tree) onResolve(starts []string, args api.OnResolveArgs) api.OnResolveResult {
	from, isOwn := pathOf(t.root, args.Namespace+":"+args.Importer)
	var path string
	switch {
	case !isOwn:
		number, _ := strconv.Atoi(args.Path)
		path = starts[number]
	case args.Path == metaName:
		return api.OnResolveResult{Namespace: metaSpace, Path: t.name(from)}
	case t.isProvided(args.Path):
		return api.OnResolveResult{Namespace: providedSpace, Path: args.Path}
	default:
		var failure *diag.Diagnostic
		path, failure = t.resolve(from, args.Path)
		if failure != nil {
			return api.OnResolveResult{Errors: failed(failure)}
		}
		t.noteImport(from, path)
	}
	return api.OnResolveResult{Namespace: ownSpace, Path: t.name(path) + moduleSuffix}
}

func (t *tree) onLoad(args api.OnLoadArgs, withMap bool) api.OnLoadResult {
	stack.Reserve()
	switch args.Namespace {
	case providedSpace:
		names := strings.Join(provided[args.Path], ", ")
		text := fmt.Sprintf("export const { %s } = %s(%q)", names, importsName, args.Path)
		return api.OnLoadResult{Contents: &text}
	case metaSpace:
		text := metaModule(filepath.Join(t.root, args.Path))
		return api.OnLoadResult{Contents: &text}
	}
	path, _ := pathOf(t.root, args.Path)
	text, failure := t.read(path)
	if failure != nil {
		return api.OnLoadResult{Errors: failed(failure)}
	}
	text = withReadOnlyTargets(text, t.constAssignments[path])
	if t.isUnscanned {
		if problems := screen(path, text); problems != nil {
			return api.OnLoadResult{Errors: failed(problems[0])}
		}
	}
	if t.isTest {
		text += useOfImports(text)
	}
	if withMap {
		text = withoutMapLinks(text)
	}
	if mayFollowImport(text, ".") {
		text += fmt.Sprintf("\n;import %s from %[1]q", metaName)
	}
	return api.OnLoadResult{Contents: &text, Loader: loaderOf(filepath.Ext(path))}
}

func metaModule(path string) string {
	meta, _ := json.Marshal(struct { // strings always encode
		URL  string `json:"url"`
		Dir  string `json:"dir"`
		File string `json:"file"`
	}{paths.FileURL(path), filepath.Dir(path), path})
	return "export default " + string(meta)
}

// explain words esbuild's errors as ours.
func (t *tree) explain(messages []api.Message) diag.List {
	const noSuchExport = "No matching export in %q for import %q"
	var problems diag.List
	for _, message := range messages[:min(len(messages), diag.MaxList)] {
		var path, text string
		if message.Location != nil {
			if found, isOwn := pathOf(t.root, message.Location.File); isOwn {
				path = found
				text, _ = t.read(path)
			}
		}
		pos := placeOf(path, text, message)
		var from, name string
		if problem, isOurs := message.Detail.(*diag.Diagnostic); isOurs {
			if problem.File == path && problem.Line == 0 {
				problem.Pos = pos
			}
			problems = append(problems, problem)
		} else if _, err := fmt.Sscanf(message.Text, noSuchExport, &from, &name); err == nil {
			_, from, _ = strings.Cut(strings.TrimSuffix(from, moduleSuffix), ":")
			problems = append(problems, missingExport(pos, name, from, provided[from]))
		} else {
			problems = append(problems, syntaxError(cmp.Or(path, t.root), text, message))
		}
	}
	return problems
}
