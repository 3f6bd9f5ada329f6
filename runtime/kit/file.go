// Package kit is the module "claude-code/testing": a test file's declarations,
// and for each test an engine whose bottom answers next to nothing.
//
// A test file has one realm, which outlives its tests. Every plugin is loaded
// afresh for each test, at its first call on $.
package kit

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dop251/goja"

	"modrun/api"
	"modrun/chain"
	"modrun/chain/data"
	"modrun/chain/loop"
	"modrun/internal/base/stack"
	"modrun/runtime"
	"modrun/runtime/coverage"
	"modrun/runtime/internal/expect"
	"modrun/runtime/internal/shipped"
	"modrun/runtime/internal/standin"
	"modrun/runtime/source"
)

//go:generate go run modrun/runtime/internal/shipped/gen mock.ts

var (
	//go:embed mock.gen.js
	mockJS     string
	mockScript = shipped.New("mock", mockJS)
)

// Warm does ahead what the first test file would wait for.
func Warm() {
	stack.Reserve()
	expect.Warm()
	mockScript.Warm()
	api.LookupEvent("") // which builds the tables
}

// Config is what a test file runs against.
type Config struct {
	// Mod gives the plugin in a folder. It is not called until a test needs it.
	Mod func(root string) *runtime.Mod
	// Root is the folder of the plugin under test.
	Root string
	// Timeout is the limit of the file's top level, and of a test that sets none.
	Timeout time.Duration
	// Budget is a hook's own time.
	Budget time.Duration
	// OnEngine is given each test's engine before a plugin loads, and returns what to call when the test ends.
	OnEngine func(*api.Engine) (ended func())
	// Limits is what else the file's code is held to.
	Limits runtime.Limits
	// Spares has realms built ahead, if it is not nil.
	Spares *runtime.Spares
	// Log receives each console call. The plugin is "" for the test file.
	Log func(plugin, text string)
	// Coverage counts what runs, if it is not nil.
	Coverage *coverage.Meter
	// Snapshot returns the text stored under a key, which may be the one given.
	Snapshot func(key, text string) (string, error)
	// Session prepares a real session of the plugin under test, which has these options.
	Session func(description, options *data.Object) (Session, error)
	// World puts a world beneath the hooks of a test.
	World func(test WorldTest, description *data.Object) (World, error)
	// Paint draws a tree as a terminal of that width shows it.
	Paint func(tree any, columns int) string
	// Story, if it is not nil, looks on at the one test that is run.
	Story *Story
}

// File is a loaded test file.
type File struct {
	Tests []*Test
	// TimerErrors and Rejections are what went wrong outside any test's body.
	TimerErrors, Rejections []error

	config   Config
	loop     *loop.Loop
	engines  standin.File
	realm    *runtime.Realm
	watchdog *runtime.Watchdog
	waiting  *loop.Future // what within waits for
	tier     *chain.Tier
	groups   []string
	hasOnly  bool
	running  *run // the latest test; nil while the file declares
	inline   map[inlineKey]*runtime.Mod
	testMod  *runtime.Mod      // stands for each test's own hooks
	recycler *runtime.Recycler // nil if the file has too few tests to gain by it
}

// worthRecycling is how many tests it takes to win back the cost of making a realm fit to be used again.
const worthRecycling = 4

// Load runs a test file's top level. Close the file when its tests have run.
func Load(path string, config Config) (*File, error) {
	bundle, err := source.Test(config.Root, path)
	if err != nil {
		return nil, err
	}
	program, err := runtime.NewProgram(bundle)
	if err != nil {
		return nil, err
	}
	f := &File{config: config, loop: loop.New(), inline: map[inlineKey]*runtime.Mod{}}
	f.watchdog = runtime.NewWatchdog(config.Limits)
	f.realm = runtime.NewRealm(f.loop, TestPlugin, f.host())
	f.realm.IsTestFile = true
	_, err = f.within(config.Timeout, f.realm.Evaluate(program, f.module))
	if err == nil {
		_, err = f.within(config.Timeout, f.loop.Drained()) // an async describe may still declare tests
	}
	if err == nil && len(f.Tests) == 0 {
		err = errors.New("it declares no test(): nothing ran")
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	if len(f.Tests) >= worthRecycling {
		f.recycler = new(runtime.Recycler)
	}
	return f, nil
}

// Close drops the file's timers, once what is ready has run and its stray rejections are known.
func (f *File) Close() {
	f.settle()
	f.loop.Close()
	f.watchdog.Close()
}

func (f *File) settle() { f.waitFor(f.loop.Settled()) }

// waitFor runs the loop between tests, where running out of time fails nothing.
func (f *File) waitFor(work *loop.Future) { _, _ = f.within(f.config.Timeout, work) }

// TimeoutError is a test, or a file's top level, that outlasted its limit.
type TimeoutError struct {
	limit time.Duration
	// WasComputing is true if the time went on code that never yielded.
	WasComputing bool
}

func (e *TimeoutError) Error() string {
	return fmt.Sprintf("timed out after %v ms", float64(e.limit)/float64(time.Millisecond))
}

// within runs the loop until work settles. Work that never yields is judged when it returns.
func (f *File) within(limit time.Duration, work *loop.Future) (any, error) {
	start := f.loop.Now()
	f.waiting = work
	f.watchdog.Limit(limit, &TimeoutError{limit, true})
	timer := f.loop.After(limit, func() { work.Reject(&TimeoutError{limit: limit}) })
	defer timer.Stop()
	result, err := f.loop.Run(context.Background(), work)
	if err == nil && f.loop.Now()-start > limit {
		err = &TimeoutError{limit, true}
	}
	return result, err
}

// endIfOutOfTime ends the test at once if err is code interrupted at the test's limit, whoever's it was.
func (f *File) endIfOutOfTime(err error) bool {
	_, isOut := errors.AsType[*TimeoutError](err)
	if isOut {
		f.waiting.Reject(err)
	}
	return isOut
}

func (f *File) host() runtime.Host {
	return runtime.Host{
		Watchdog: f.watchdog,
		Spares:   f.config.Spares,
		Recycler: f.recycler,
		Coverage: f.config.Coverage,
		Log: func(plugin, _, text string) {
			if plugin == TestPlugin {
				plugin = ""
			}
			f.config.Log(plugin, text)
		},
		Threw: func(plugin string, err error) {
			if f.endIfOutOfTime(err) {
				return
			}
			if plugin == TestPlugin {
				f.TimerErrors = keep(f.TimerErrors, err)
			} else {
				text := plugin + ": a timer callback threw: " + err.Error()
				f.running.note(Note{Kind: TimerThrew, Plugin: plugin, Text: text, Err: err})
			}
		},
		Rejected: func(_ string, err error) {
			if !strings.Contains(err.Error(), api.NoTimers) {
				f.Rejections = keep(f.Rejections, err)
			}
		},
	}
}

func (f *File) module(name string) goja.Value {
	r := f.realm
	kit := r.LazyObject(func() []string { return []string{"describe", "expect", "mock", "test", "tier"} }, f.export)
	if name == source.OwnKit {
		return f.extras(kit)
	}
	return kit
}

func (f *File) export(name string) goja.Value {
	r := f.realm
	switch name {
	case "describe":
		return r.Native(f.describe)
	case "test":
		return r.Native(f.declare)
	case "tier":
		return r.Native(f.setTier)
	case "mock":
		return f.watchClocks(f.mock())
	case "expect":
		return expect.Load(r.VM, func(text string) {
			f.running.note(Note{Kind: VacuousCheck, Text: text, Where: r.Here()})
		})
	}
	return nil
}

func (f *File) mock() goja.Value {
	r := f.realm
	build, err := mockScript.Load(r.VM)
	if err != nil {
		panic(err)
	}
	catchUp := r.Native(func(goja.FunctionCall) goja.Value { return r.Promise(f.catchUp()) })
	settled := r.Native(func(goja.FunctionCall) goja.Value { return r.Promise(f.loop.Settled()) })
	onAbort := r.Native(func(call goja.FunctionCall) goja.Value {
		r.OnAbort(call.Argument(0))
		return nil
	})
	mock, err := build(goja.Undefined(), catchUp, settled, onAbort)
	if err != nil {
		panic(err)
	}
	return mock
}
