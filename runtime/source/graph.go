package source

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/grafana/sobek/ast"

	"modrun/runtime/diag"
)

// Graph is a module's files, parsed.
type Graph struct {
	Entry *File
	// Files holds the entry and then what it imports, depth first.
	Files []*File

	tree   *tree            // nil for an inline plugin
	byPath map[string]*File // nil for a file that does not parse
}

// Read parses the module that starts at entry. Its error is a diag.List of every problem found.
func Read(root, entry string) (*Graph, error) {
	files, err := newTree(root, false)
	if err != nil {
		return nil, err
	}
	if entry, err = files.entry(entry); err != nil {
		return nil, err
	}
	return readGraph(files, entry)
}

func readGraph(files *tree, entry string) (*Graph, error) {
	g := &Graph{tree: files, byPath: map[string]*File{}}
	var problems diag.List
	if g.Entry = g.add(entry, &problems); len(problems) > 0 {
		return nil, problems
	}
	return g, nil
}

// Name is a path as seen from the plugin's folder.
func (g *Graph) Name(path string) string {
	if g.tree == nil {
		return path
	}
	return g.tree.name(path)
}

func (g *Graph) add(path string, problems *diag.List) *File {
	if f, isKnown := g.byPath[path]; isKnown {
		return f
	}
	g.byPath[path] = nil
	text, failure := g.tree.read(path)
	if failure != nil {
		*problems = append(*problems, failure)
		return nil
	}
	f, failures := parse(path, text)
	if *problems = append(*problems, failures...); f == nil {
		return nil
	}
	if f.Program.HasTLA && len(g.Files) > 0 {
		*problems = append(*problems, refusal(f.firstAwait(), "export an async function, and await it in the entry", "a top-level await in a file the entry imports"))
	}
	g.byPath[path], g.Files = f, append(g.Files, f)
	for _, statement := range f.Program.Body {
		specifier, isImport := specifierOf(statement)
		if !isImport || g.tree.isProvided(specifier) {
			continue
		}
		if imported, failure := g.tree.resolve(path, specifier); failure != nil {
			failure.Pos = f.placeIn(statement, specifier)
			*problems = append(*problems, failure)
		} else {
			f.Imports[specifier] = g.add(imported, problems)
		}
	}
	return f
}

func specifierOf(statement ast.Statement) (string, bool) {
	switch s := statement.(type) {
	case *ast.ImportDeclaration:
		if s.FromClause != nil {
			return s.FromClause.ModuleSpecifier.String(), true
		}
		return s.ModuleSpecifier.String(), true
	case *ast.ExportDeclaration:
		if s.FromClause != nil {
			return s.FromClause.ModuleSpecifier.String(), true
		}
	}
	return "", false
}

// placeIn is where a name or a specifier stands in an import or export statement.
func (f *File) placeIn(statement ast.Statement, word string) diag.Pos {
	start := f.Pos(statement.Idx0()).Offset(f.Text)
	pattern := regexp.MustCompile(`[^\w$](` + regexp.QuoteMeta(strings.ToValidUTF8(word, "")) + `)(?:[^\w$]|$)`)
	if match := pattern.FindStringSubmatchIndex(f.Text[start:]); match != nil {
		start += match[2]
	}
	return diag.At(f.Path, f.Text, start)
}

func (f *File) firstAwait() diag.Pos {
	var pos diag.Pos
	Walk(f.Program, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
			return false
		case *ast.AwaitExpression:
			pos = cmp.Or(pos, f.Pos(node.Idx0()))
		}
		return pos.File == ""
	})
	return cmp.Or(pos, diag.Pos{File: f.Path})
}

// Bundle makes the module's script.
func (g *Graph) Bundle() (*Bundle, error) {
	if g.tree == nil {
		return inlineBundle(g.Entry), nil
	}
	if problems := g.Unlinked(); len(problems) > 0 {
		return nil, problems
	}
	return g.tree.bundle(g.Entry.Path)
}

// FirstEffect is where the file first does something when it runs, if it does: a file of types does not.
func (f *File) FirstEffect() (diag.Pos, bool) {
	for _, statement := range f.Program.Body {
		if export, isExport := statement.(*ast.ExportDeclaration); !isExport || export.NamedExports == nil {
			return f.Pos(statement.Idx0()), true
		}
	}
	return diag.Pos{}, false
}
