// Package scan reads what a hooks module hooks and calls from its source, without running it.
//
// It starts at register and follows on, $ and next by parameter position. A
// module that uses them in a way that cannot be followed is unreadable and does
// not load, so every refusal here must be one that Claude Code makes too.
package scan

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/grafana/sobek/ast"

	"modrun/chain"
	"modrun/internal/base/diag"
	"modrun/runtime/source"
)

// Module scans the hooks module at entry. If it is unreadable, the error is a
// diag.List of every reason.
func Module(root, entry string) (*Report, error) {
	graph, err := source.Read(root, entry)
	if err != nil {
		return nil, err
	}
	return scan(graph)
}

// Inline scans an inline plugin's register, given as text.
func Inline(name, functionText string) (*Report, error) {
	graph, err := source.ReadInline(name, functionText)
	if err != nil {
		return nil, err
	}
	return scan(graph)
}

// Load is Module, and also checks the module's Client modules.
func Load(root, entry string) (*Report, error) {
	report, err := Module(root, entry)
	if err != nil {
		return nil, err
	}
	if problems := report.BrokenClients(root); problems != nil {
		return nil, problems
	}
	return report, nil
}

// Embedded scans a module that is built into the program.
func Embedded(root string, files fs.FS, entry string) (*Report, error) {
	graph, err := source.ReadEmbedded(root, files, entry)
	if err != nil {
		return nil, err
	}
	return scan(graph)
}

// BrokenClients lists what keeps the module's Client modules, and so the module, from loading.
func (r *Report) BrokenClients(root string) diag.List {
	var problems diag.List
	for _, path := range r.Clients.Sorted() {
		graph, err := source.Read(root, path)
		if list, ok := errors.AsType[diag.List](err); ok {
			problems = append(problems, list...)
		} else if problem, ok := errors.AsType[*diag.Diagnostic](err); ok {
			problems = append(problems, r.Clients[path].Problem(problem.Hint,
				"the Client module %s: %s", path, problem.Message))
		} else if err == nil && !graph.Entry.HasComponent() {
			problems = append(problems, r.Clients[path].Problem("give it a default export, or a single capitalized one",
				"the Client module %s exports no component", path))
		}
	}
	return problems
}

type scanner struct {
	*Report
	files    map[*source.File]*file
	followed map[task]bool
	// hookParameters holds the position of each hook's $ and next, which may reuse the names of those around them.
	hookParameters     map[*binding]int
	references         map[ast.Node]bool // the names that were read as a state reference
	matchers           map[ast.Node]bool // the arguments of on that are matchers
	commands           map[string]bool   // registered under a name that is certain
	problems           diag.List
	refusedAt          map[Site]bool
	onlyMatchers       map[*binding]bool
	matcherParts       int
	referenceConstants map[*binding]bool
	sources            map[*binding][]StateName // what each const of the state library stands for
	unmatched          map[chain.Pattern]Site   // where each pattern is first hooked with no matcher
}

func scan(graph *source.Graph) (*Report, error) {
	s := &scanner{
		Report: newReport(graph), files: map[*source.File]*file{}, followed: map[task]bool{},
		refusedAt: map[Site]bool{}, hookParameters: map[*binding]int{}, references: map[ast.Node]bool{},
		referenceConstants: map[*binding]bool{}, matchers: map[ast.Node]bool{}, commands: map[string]bool{},
		onlyMatchers: map[*binding]bool{}, sources: map[*binding][]StateName{}, unmatched: map[chain.Pattern]Site{},
	}
	for _, f := range graph.Files {
		s.files[f] = analyze(f)
	}
	if register := s.findRegister(s.files[graph.Entry]); register != nil {
		s.followOn(register, 0)
	}
	s.checkShadowedOn()
	for _, hook := range s.Hooks {
		s.readHook(hook)
	}
	for _, f := range graph.Files {
		s.readLibrary(s.files[f])
		s.readElements(s.files[f])
	}
	s.checkReferences()
	s.readEngineState()
	s.readNouns()
	s.implyFork()
	s.markGates()
	s.markRenamers()
	if len(s.problems) > 0 {
		slices.SortStableFunc(s.problems, func(a, b *diag.Diagnostic) int {
			return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
		})
		return nil, s.problems
	}
	return s.Report, nil
}

// refuse makes the module unreadable. One place is refused once.
func (s *scanner) refuse(at Site, hint, format string, args ...any) {
	if !s.refusedAt[at] && len(s.problems) < diag.MaxList {
		s.refusedAt[at] = true
		s.problems = append(s.problems, at.Problem(hint, format, args...))
	}
}

func (s *scanner) warn(at Site, hint, format string, args ...any) {
	if len(s.Warnings) < diag.MaxList {
		s.Warnings = append(s.Warnings, at.Problem(hint, format, args...))
	}
}

func (s *scanner) findRegister(entry *file) *function {
	const hint = "write: export function register(on, options) { ... }"
	origin, found := entry.Export("register")
	statement := entry.ExportedBy("register")
	switch {
	case !found || statement == nil:
		s.problems = append(s.problems, &diag.Diagnostic{
			Pos: diag.Pos{File: entry.Path}, Message: "no export named register", Hint: hint,
		})
	case origin.File != entry.File:
		s.refuse(entry.at(statement), "declare register here, and hand on to a function of the other file",
			"register is re-exported from another file")
	default:
		if register := entry.top.names[origin.Name].function(); register != nil {
			return register
		}
		s.refuse(entry.at(statement), hint,
			"register is something other than a const function or a function declaration")
	}
	return nil
}

// Site is a place in a module. Its line is worked out only when asked for.
type Site struct {
	file *file
	node ast.Node
}

// Pos is the place in the author's file; it is empty in an inline plugin.
func (s Site) Pos() diag.Pos { return s.file.Pos(s.node.Idx0()) }

// Problem describes something wrong at the site.
func (s Site) Problem(hint, format string, args ...any) *diag.Diagnostic {
	return &diag.Diagnostic{Pos: s.Pos(), Message: fmt.Sprintf(format, args...), Hint: hint}
}
