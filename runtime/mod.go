package runtime

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"
	"time"

	"github.com/dop251/goja"

	"modrun/api"
	"modrun/chain"
	"modrun/chain/data"
	"modrun/chain/loop"
	"modrun/internal/base/manifest"
	"modrun/internal/base/stack"
	"modrun/runtime/scan"
	"modrun/runtime/source"
)

// Mod is a plugin read, scanned and compiled, ready to be loaded any number of times.
type Mod struct {
	Manifest *manifest.Folder
	// Report and Program are nil if it has no hooks module, or if Err says why that cannot load.
	Report  *scan.Report
	Program *Program
	Err     error

	isEmbedded bool
	parts      parts
	views      sync.Map // the *Program of each Client module drawn so far
}

// Compile prepares the plugin that a manifest describes. What is wrong with its module shows when it is loaded.
func Compile(plugin *manifest.Folder) *Mod {
	m := &Mod{Manifest: plugin}
	if plugin.Module == "" {
		return m
	}
	drafted := make(chan *Program, 1)
	go func() { drafted <- draft(plugin) }() // beside the scan, which takes as long
	report, err := scan.Load(plugin.Root, plugin.Module)
	if err == nil {
		if program := <-drafted; program != nil && report.Graph.Confirms(program.Bundle) {
			m.Report, m.Program = report, program
			return m
		}
	}
	m.compile(report, err)
	return m
}

// draft compiles a module that has not been scanned. It returns nil on any error, which compile will meet too.
func draft(plugin *manifest.Folder) *Program {
	stack.Reserve()
	bundle := source.Draft(plugin.Root, plugin.Module)
	if bundle == nil {
		return nil
	}
	program, _ := NewProgram(bundle)
	return program
}

// CompileInline prepares a plugin that is only the text of its register.
func CompileInline(name, root, functionText string) *Mod {
	module := filepath.Join(root, "hooks", "register.js")
	m := &Mod{Manifest: &manifest.Folder{Name: name, Root: root, Module: module, Manifest: &manifest.Document{}}}
	m.compile(scan.Inline(name, functionText))
	return m
}

// CompileEmbedded prepares a plugin that is built into the program: the files of its hooks folder.
func CompileEmbedded(name string, hooks fs.FS) *Mod {
	entry := "register.ts"
	if _, err := fs.Stat(hooks, entry); err != nil {
		entry += "x"
	}
	root, _ := filepath.Abs(filepath.Join(string(filepath.Separator), "builtin", name)) // it only names the files
	module := filepath.Join(root, entry)
	m := &Mod{Manifest: &manifest.Folder{Name: name, Root: "builtin", Module: module, Manifest: &manifest.Document{}}}
	m.isEmbedded = true
	m.compile(scan.Embedded(root, hooks, entry))
	return m
}

func (m *Mod) compile(report *scan.Report, err error) {
	var bundle *source.Bundle
	if err == nil {
		bundle, err = report.Graph.Bundle()
	}
	if err == nil {
		m.Program, err = NewProgram(bundle)
	}
	m.Err = err
	if err == nil {
		m.Report = report
	}
}

// Placement is where, and with what, a mod is loaded.
type Placement struct {
	ID      string
	Tier    chain.Tier
	Options *data.Object // as stored
}

// Plugin returns the mod for an engine to load, in a fresh realm.
func (m *Mod) Plugin(placement Placement, host Host) *api.Instance {
	p := &api.Instance{
		Plugin:      chain.Plugin{Name: m.Manifest.Name, ID: placement.ID, Tier: placement.Tier},
		Root:        m.Manifest.Root,
		Description: m.describe(placement),
	}
	if m.Report != nil {
		p.RowNames = m.Report.Rows.Sorted()
	}
	if m.Manifest.Module != "" {
		p.Start = func(p *api.Instance) *loop.Future { return m.start(p, placement.Options, host) }
	}
	return p
}

func (m *Mod) start(p *api.Instance, stored *data.Object, host Host) *loop.Future {
	if err := m.check(p.Tier); err != nil {
		return loop.Rejected(err)
	}
	options, err := m.options(stored)
	if err != nil {
		return loop.Rejected(err)
	}
	host.budget = p.Engine.Chain.Budget
	r := NewRealm(p.Loop, p.Name, host)
	r.jsx.locate, p.OpenView = m.locator(r), (&views{mod: m, plugin: p, host: host}).open
	m.addWebAssembly(r)
	hooks := r.NewHooks(p)
	registered := r.Evaluate(m.Program, nil).FlatMap(func(exports any) *loop.Future {
		return r.Start(nil, func() goja.Value {
			register := r.Import(exports).ToObject(r.VM).Get("register")
			if _, ok := goja.AssertFunction(register); !ok {
				panic(r.ErrorValue(errors.New("no export named register")))
			}
			on := hooks.On(func(err error) { panic(r.ErrorValue(err)) })
			return r.Call(register, goja.Undefined(), on, r.importFrozen(options))
		})
	})
	deadline := p.Loop.After(p.Engine.Chain.Budget, func() {
		overrun := chain.Overrun(&chain.BudgetError{Budget: host.budget}, time.Duration(r.computing.Load()))
		registered.Reject(fmt.Errorf("its top level and register %w", overrun))
	})
	loaded := new(loop.Future)
	registered.Then(func(result any, err error) {
		deadline.Stop()
		hooks.isClosed, r.limits.isLoaded = true, true
		loaded.Settle(result, r.limits.loading.Blame(err))
	})
	return loaded
}

// options is what register receives. A built-in mod takes what is stored as it is, since a misfit must not turn it off.
func (m *Mod) options(stored *data.Object) (*data.Object, error) {
	if m.isEmbedded {
		return data.Of().Merge(stored), nil
	}
	return m.Manifest.Options(stored)
}

// check refuses a module that cannot be read, or that may not stand in a tier.
func (m *Mod) check(tier chain.Tier) error {
	if m.Err != nil {
		return m.Err
	}
	for _, name := range m.Report.NextTo.Sorted() {
		if target, _ := chain.ParseTier(name); !tier.MayJumpTo(target) {
			return m.Report.NextTo[name].Problem("call next(e)",
				"it calls next.to(e, %q), which a plugin in %s may not", name, tier)
		}
	}
	if site, ok := m.Report.Telemetry["anthropic"]; ok && tier != chain.Builtin {
		return site.Problem("give the hook the matcher { to: 'collector' }",
			"it hooks the anthropic telemetry stream, which only a built-in plugin may")
	}
	return nil
}
