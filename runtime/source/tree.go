package source

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"modrun/internal/base/diag"
	"modrun/internal/base/paths"
)

// tree is the part of a plugin's folder that one module loads. Each file is
// read once, so the scan and the bundle see the same text.
type tree struct {
	root, realRoot string
	isTest         bool
	isUnscanned    bool // no graph is read first, which would refuse what must not be bundled

	mu       sync.Mutex // esbuild calls in from many goroutines
	texts    map[string]string
	size     int
	resolved map[string]string   // by the path an import spells
	linked   map[string]string   // the path that each real file was first found by
	imports  map[string][]string // what each file imports, in order

	constAssignments map[string][]span // by file; it changes only between builds
}

func newTree(root string, isTest bool) (*tree, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	realRoot, err := filepath.EvalSymlinks(root)
	if err != nil {
		return nil, refusal(diag.Pos{File: root}, "", "no such plugin folder")
	}
	return &tree{
		root:        root,
		realRoot:    realRoot,
		isTest:      isTest,
		isUnscanned: isTest,
		texts:       map[string]string{},
		resolved:    map[string]string{},
		linked:      map[string]string{},
	}, nil
}

func refusal(pos diag.Pos, hint, format string, args ...any) *diag.Diagnostic {
	return &diag.Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...), Hint: hint}
}

// name is a file's path within the plugin.
func (t *tree) name(path string) string {
	relative, _ := filepath.Rel(t.root, path) // only paths inside get here
	return filepath.ToSlash(relative)
}

// entry checks the file that a module starts at. A relative one is taken from the root.
func (t *tree) entry(path string) (string, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(t.root, path)
	}
	found, why, hint := t.admit(filepath.Clean(path))
	if why != "" {
		return "", refusal(diag.Pos{File: path}, hint, "%s", why)
	}
	return found, nil
}

func (t *tree) isProvided(specifier string) bool {
	return specifier == Library || t.isTest && (specifier == testKit || specifier == OwnKit)
}

// resolve finds the file that an import in the file from means. The error has no place yet.
func (t *tree) resolve(from, specifier string) (string, *diag.Diagnostic) {
	refuse := func(why, hint string) (string, *diag.Diagnostic) {
		return "", refusal(diag.Pos{File: from}, hint, "cannot import %q (from %s): %s", specifier, t.name(from), why)
	}
	if first, _, _ := strings.Cut(specifier, "/"); first != "." && first != ".." {
		const why = `a hooks module imports its own files by relative path and "claude-code", nothing else`
		return refuse(why, packageHint(specifier))
	}
	spelled := filepath.Join(filepath.Dir(from), specifier)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.resolved[spelled] == "" {
		found, why, hint := t.admit(t.guess(spelled))
		if why != "" {
			return refuse(why, hint)
		}
		t.resolved[spelled] = found
	}
	return t.resolved[spelled], nil
}

func packageHint(specifier string) string {
	nodeModules := []string{"fs", "child_process", "http", "https", "os", "path"}
	switch {
	case specifier == testKit || specifier == OwnKit:
		return "only a test file may import the test kit"
	case strings.HasPrefix(specifier, "node:") || slices.Contains(nodeModules, specifier):
		return "there is no Node here: use $.fs, $.process, $.http or $.env"
	}
	return "copy the code into the plugin's folder, or use `import type` if only types are needed"
}

// guess returns the file that a path stands for, or the path if there is none.
func (t *tree) guess(spelled string) string {
	if !paths.IsSpelledUnder(t.root, spelled) {
		return spelled
	}
	candidates := []string{spelled}
	if suffix := filepath.Ext(spelled); IsCode(spelled) && strings.Contains(suffix, "js") {
		typed := strings.TrimSuffix(spelled, suffix) + strings.Replace(suffix, "js", "ts", 1)
		candidates = append(candidates, typed)
		if suffix == ".js" {
			candidates = append(candidates, typed+"x")
		}
	}
	for _, suffix := range suffixes {
		candidates = append(candidates, spelled+suffix, filepath.Join(spelled, "index"+suffix))
	}
	if i := slices.IndexFunc(candidates, isFile); i >= 0 {
		return candidates[i]
	}
	return spelled
}

// admit checks that path is code of the plugin's own, or says why not.
func (t *tree) admit(path string) (found, why, hint string) {
	if !paths.IsSpelledUnder(t.root, path) {
		return "", "it is outside the plugin's folder", "move the file into the plugin"
	}
	target, err := filepath.EvalSymlinks(path)
	switch {
	case err != nil || !isFile(path):
		return "", "no such file", missingHint(path)
	case !paths.IsSpelledUnder(t.realRoot, target):
		return "", "it is a link that leads outside the plugin's folder", "put the file itself in the plugin"
	case !IsCode(path):
		why = "it is not named like code (" + strings.Join(suffixes, ", ") + ")"
		return "", why, "export the data from a .ts file, or read it with $.fs.read"
	}
	t.linked[target] = cmp.Or(t.linked[target], path)
	return t.linked[target], "", ""
}

func missingHint(path string) string {
	if isFile(path+".d.ts") || isFile(filepath.Join(path, "index.d.ts")) {
		return "a .d.ts file holds only types: use `import type`"
	}
	stem := func(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }
	entries, _ := os.ReadDir(filepath.Dir(path)) // with none, there is no hint
	var beside []string
	for _, entry := range entries {
		beside = append(beside, stem(entry.Name()))
	}
	return diag.DidYouMean(stem(filepath.Base(path)), beside)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// read returns a file's text, less any byte-order mark, if it is within the limits.
func (t *tree) read(path string) (string, *diag.Diagnostic) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if text, ok := t.texts[path]; ok {
		return text, nil
	}
	text, failure := diag.ReadFile(path, MaxFile)
	if failure != nil {
		failure.Message = "does not parse: the file " + failure.Message
		return "", failure
	}
	t.size += len(text)
	if t.size > maxModule {
		const why = "with this file the module is over the limit of %d MiB"
		return "", refusal(diag.Pos{File: path}, "read large data with $.fs.read", why, maxModule>>20)
	}
	text = strings.ToValidUTF8(strings.TrimPrefix(text, diag.ByteOrderMark), "\ufffd")
	if hasJSX(path) { // Claude Code always compiles JSX to h, whatever a pragma asks
		text = withClassicJSX(text)
	}
	if isCompiled(path) {
		text = withEmptyImports(text)
	}
	if failure := checkNesting(path, text); failure != nil {
		return "", failure
	}
	t.texts[path] = text
	return text, nil
}

// withClassicJSX overrules a comment that asks for another runtime, and moves nothing.
func withClassicJSX(text string) string {
	before, after, found := strings.Cut(text, "@jsxRuntime automatic")
	line := strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:])
	isComment := line == "" || line[0] == '*' || strings.Contains(line, "/*") || strings.Contains(line, "//")
	if !found || !isComment {
		return text
	}
	return before + "@jsxRuntime classic  " + after
}

var emptyImport = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^import \{ ?\} from`) })

// withEmptyImports spells `import {} from "x"`, which esbuild drops from TypeScript, as `import "x"`.
// It moves nothing, and stops at the first backquote, past which a line may be part of a string.
func withEmptyImports(text string) string {
	head, _, _ := strings.Cut(text, "`")
	if !strings.Contains(head, "import {}") && !strings.Contains(head, "import { }") {
		return text
	}
	blanked := func(found string) string { return fmt.Sprintf("%-*s", len(found), "import") }
	return emptyImport().ReplaceAllStringFunc(head, blanked) + text[len(head):]
}

func (t *tree) paths() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Sorted(maps.Keys(t.texts))
}
