package job

import (
	"cmp"
	"fmt"
	"path/filepath"
	"sync"

	"modrun/api"
	"modrun/chain"
	"modrun/chain/data"
	"modrun/chain/loop"
	"modrun/host/world"
	"modrun/internal/base/manifest"
	"modrun/internal/base/stack"
	"modrun/internal/inspect/trace"
	"modrun/internal/live/paint"
	"modrun/internal/test/snapshot"
	"modrun/runtime"
	"modrun/runtime/coverage"
	"modrun/runtime/kit"
)

// NewRunner returns a Runner that runs files in this process, and compiles each mod once.
func NewRunner(limits runtime.Limits) Runner {
	modIn := compileOnce(new(sync.Map))
	go kit.Warm()
	spares := runtime.NewSpares()
	return func(spec Spec, emit func(Event)) { runFile(spec, limits, spares, modIn, emit) }
}

// compileOnce returns a function that keeps each mod that it compiles in a map, by its root.
func compileOnce(mods *sync.Map) func(root string) *runtime.Mod {
	return func(root string) *runtime.Mod {
		mod, _ := mods.LoadOrStore(root, sync.OnceValue(func() *runtime.Mod { return compile(root) }))
		return mod.(func() *runtime.Mod)()
	}
}

func compile(root string) *runtime.Mod {
	stack.Reserve()
	plugin, err := manifest.Load(root)
	if err != nil {
		folder := &manifest.Folder{Name: filepath.Base(root), Root: root, Module: root, Manifest: &manifest.Document{}}
		return &runtime.Mod{Manifest: folder, Err: err}
	}
	return runtime.Compile(plugin)
}

// kitConfig is what every run of a test file is given.
func kitConfig(
	spec Spec, limits runtime.Limits, mod func(root string) *runtime.Mod, snapshots *snapshot.File,
	log func(plugin, text string),
) kit.Config {
	return kit.Config{
		Mod:      mod,
		Root:     spec.Root,
		Timeout:  cmp.Or(spec.Timeout, DefaultTimeout),
		Budget:   cmp.Or(spec.Budget, chain.DefaultBudget),
		Limits:   limits,
		Log:      log,
		Snapshot: snapshots.Match,
		World:    world.Open,
		Paint:    paint.Text,
		Session: func(description, options *data.Object) (kit.Session, error) {
			name := mod(spec.Root).Manifest.Name
			return newSession(spec, limits, name, description, options, func(text string) { log("session", text) })
		},
	}
}

func runFile(
	spec Spec, limits runtime.Limits, spares *runtime.Spares, mod func(root string) *runtime.Mod, emit func(Event),
) {
	stack.Reserve()
	go mod(spec.Root) // beside the test file's own compilation
	var meter *coverage.Meter
	if spec.Coverage {
		meter = newMeter(mod(spec.Root))
		if meter != nil {
			defer func() { emit(Event{Covered: new(meter.Counts())}) }()
		}
	}
	snapshots := snapshot.Of(spec.Root, spec.File, spec.Snapshots)
	config := kitConfig(spec, limits, mod, snapshots, limitLogs(emit))
	config.Spares, config.Coverage = spares, meter
	config.OnEngine = func(engine *api.Engine) func() {
		if !spec.Trace {
			return func() {}
		}
		recorder := trace.NewRecorder(func(tree *trace.Node) { emit(Event{Traced: tree}) })
		recorder.Attach(engine)
		return recorder.Flush
	}
	file, err := kit.Load(spec.path(), config)
	allPassed := false
	if err == nil {
		allPassed, err = runTests(spec, file, emit)
		file.Close()
	}
	if err != nil {
		emit(Event{Ended: &Result{Title: TitleDidNotLoad, Verdict: Fail, Failures: []Failure{bare("", err)}}})
		return
	}
	if err := snapshots.Save(allPassed); err != nil {
		emitStrays("its snapshots were not saved: ", []error{err}, emit)
	}
	emitStrays("a timer callback threw: ", file.TimerErrors, emit)
	emitStrays("a rejection nothing handled: ", file.Rejections, emit)
}

func titlesOf(file *kit.File) []string {
	titles := make([]string, len(file.Tests))
	for i, test := range file.Tests {
		titles[i] = test.Title
	}
	return titles
}

// runTests reports whether every test of the file ran and passed.
func runTests(spec Spec, file *kit.File, emit func(Event)) (allPassed bool, err error) {
	titles := titlesOf(file)
	plan, err := spec.Plan(titles)
	if err != nil {
		return false, err
	}
	planned := make([]string, len(plan))
	for step, i := range plan {
		planned[step] = titles[i]
	}
	emit(Event{Declared: &Declared{planned}})
	failed, passed := 0, map[int]bool{}
	for _, i := range plan {
		test := file.Tests[i]
		emit(Event{Started: &Started{test.Title, test.Timeout}})
		if file.Skips(test) {
			emit(Event{Ended: &Result{Title: test.Title, Verdict: Skip}})
			continue
		}
		start := loop.Time()
		outcome := file.Run(test)
		result := newResult(test, outcome, loop.Time().Sub(start))
		emit(Event{Ended: result})
		if result.Verdict == Pass {
			passed[i] = true
			continue
		}
		failed++
		if failed == spec.Bail {
			break
		}
	}
	return failed == 0 && len(passed) == len(titles), nil
}

func emitStrays(lead string, errs []error, emit func(Event)) {
	if len(errs) == 0 {
		return
	}
	result := &Result{Title: TitleRanToEnd, Verdict: Fail}
	for _, err := range errs {
		result.Failures = append(result.Failures, bare(lead, err))
	}
	emit(Event{Ended: result})
}

// What one test file may print. Past either limit its console falls silent.
const (
	maxLogs     = 100_000
	maxLogBytes = 16 << 20
)

func limitLogs(emit func(Event)) func(plugin, text string) {
	logs, bytes := 0, 0
	return func(plugin, text string) {
		if logs > maxLogs || bytes > maxLogBytes {
			return
		}
		logs, bytes = logs+1, bytes+len(text)
		if logs > maxLogs || bytes > maxLogBytes {
			text = fmt.Sprintf("(over %d lines or %d MiB of console output: the rest of this file's is dropped)",
				maxLogs, maxLogBytes>>20)
		}
		emit(Event{Log: &Log{plugin, text}})
	}
}
