// Package runtime makes a JavaScript mod a link of the chain.
//
// Each plugin has a Realm of its own, and only data crosses between realms. A
// realm is entered for one thing at a time, from a task of its loop: next and $
// hand back a promise and never run another plugin's hook on their own stack.
package runtime

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/dop251/goja"

	"modrun/api"
	"modrun/chain"
	"modrun/chain/loop"
	"modrun/runtime/coverage"
	"modrun/runtime/internal/globals"
	"modrun/runtime/internal/innards"
	"modrun/runtime/internal/show"
)

// maxPending is the most timers, and the most calls in flight, that one realm may have.
const maxPending = 100_000

// Host watches over a realm, and hears what its code does outside any dispatch. Every field may be zero.
type Host struct {
	// Watchdog interrupts code that computes past its time.
	Watchdog *Watchdog
	// budget is the time of code that has none of its own: a top level, a timer, what a hook left running.
	budget time.Duration
	// Spares has realms built ahead.
	Spares *globals.Spares
	// Recycler has the built-ins of unloaded plugins' realms used again.
	Recycler *Recycler
	// Coverage counts what runs.
	Coverage *coverage.Meter
	// Log receives each console call.
	Log func(plugin, level, text string)
	// Threw receives what a timer or a listener threw.
	Threw func(plugin string, err error)
	// Rejected receives each rejection that nothing handled.
	Rejected func(plugin string, err error)
}

// Realm is one JavaScript runtime on a loop.
type Realm struct {
	*globals.Realm
	name string
	loop *loop.Loop
	// IsTestFile has its console fill in format strings.
	IsTestFile bool

	host     Host
	programs []*Program
	plugin   *api.Instance // the latest to live here

	inFrame    goja.Callable // calls the trampoline
	trampoline goja.Value
	inPlace    goja.Callable // the trampoline, for when a frame is there already
	stack      innards.Stack
	body       func()    // what the trampoline runs
	jobs       *[]func() // goja's queue
	busySince  time.Time // when the entry began that the running jobs come from
	depth      int
	isWatched  bool
	wasStopped bool // goja has ended some of its code outright
	isRecycled bool // its runtime is another realm's now
	forgotten  int  // calls with no promise, made in this entry
	pending    int  // promises that Go has yet to settle
	current    *work
	afterEntry []func()
	watched    [2]watch // of work with no cost, and with one
	rejections []*goja.Promise
	limits     limitsMet
	computing  atomic.Int64 // the time that it has computed outside hooks, as the watchdog saw it

	labels        context.Context // what the watchdog last labelled it with
	labelledEvent string

	timers       map[int64]*loop.Timer
	lastTimerID  int64
	timerNesting int
	nextTargets  [2]*goja.Object
	jsx          jsx
	wasm         *webAssembly // nil unless its mod calls $.wasm.compile
}

// work is a piece of JavaScript that somebody waits for. It follows the code across every await.
type work struct {
	call    *chain.Call // nil outside any hook
	done    loop.Future
	pending int       // its share of the realm's
	cost    loop.Jobs // from the end of its code to done
}

// NewRealm returns a fresh realm, which stops when its loop closes.
func NewRealm(l *loop.Loop, name string, host Host) *Realm {
	r := &Realm{name: name, loop: l, host: host}
	outside := globals.Host{OnLimit: r.builtInMetLimit, Log: func(level string, args []goja.Value) {
		write := show.Console
		if r.IsTestFile {
			write = show.FormattedConsole
		}
		if host.Log != nil {
			host.Log(name, level, write(r.VM, args))
		}
	}}
	r.Realm = host.Recycler.take(outside)
	if r.Realm == nil {
		r.Realm = host.Spares.New(outside)
	}
	host.Recycler.keep(r)
	r.jobs = innards.JobsOf(r.VM)
	r.inFrame, _ = frameScript.Load(r.VM) // nothing can have interrupted a new runtime
	r.trampoline = r.VM.ToValue(r.runBody)
	innards.CatchableOverflow(r.VM, globals.MaxCallDepth, r.trampoline.(*goja.Object), r.NativeRealm().OverflowError)
	r.inPlace, _ = goja.AssertFunction(r.trampoline)
	r.stack = innards.StackOf(r.VM)
	r.VM.SetTimeSource(func() time.Time { return time.Now().Add(l.Skipped()) })
	r.VM.SetAsyncContextTracker((*workTracker)(r))
	r.VM.SetPromiseRejectionTracker(r.trackRejection)
	r.addTimers()
	r.addJSX()
	return r
}

func (r *Realm) runBody(goja.FunctionCall) goja.Value {
	thrown := r.VM.Try(r.body)
	r.postJobs()
	r.stack.Save()
	if thrown != nil {
		panic(thrown)
	}
	return goja.Undefined()
}

// Try runs body, in which goja may panic with a throw, and returns that as an error.
func (r *Realm) Try(body func()) error {
	if r.isRecycled {
		return errRecycled
	}
	r.body = body
	r.depth++
	watchdog := r.host.Watchdog
	isOutermost := watchdog != nil && !watchdog.isInside
	if isOutermost {
		r.isWatched = true
		watchdog.enter(r, r.during())
	}
	var err error
	if r.depth > 1 {
		_, err = r.inPlace(goja.Undefined())
	} else {
		r.stack.Restore()
		_, err = r.inFrame(goja.Undefined(), r.trampoline)
	}
	if err != nil {
		err = r.asError(err)
	}
	if isOutermost {
		r.isWatched = false
		watchdog.leave()
	}
	r.depth--
	if r.depth == 0 {
		r.leave()
	}
	return err
}

// checkFlood stops code that has too many of something under way, in a way that it cannot catch.
func (r *Realm) checkFlood(count int, what string) {
	if count >= maxPending {
		err := fmt.Errorf("it has %d %s, the most allowed; wait for some before starting more", maxPending, what)
		r.VM.Interrupt(&chain.LimitError{Limit: "the limit on " + what, Err: err})
	}
}

// leave tells Go of what settled, now that no JavaScript is on the stack.
func (r *Realm) leave() {
	r.pollWatched()
	for len(r.afterEntry) > 0 {
		settled := r.afterEntry[0]
		r.afterEntry = r.afterEntry[1:]
		settled()
	}
}

// enter runs body as part of w. It has told of the error it returns.
func (r *Realm) enter(w *work, body func()) error { return r.resume(w, loop.Time(), body) }

// resume is enter for code that has been busy since some time, with no pause but for other promise jobs.
func (r *Realm) resume(w *work, since time.Time, body func()) error {
	r.current, r.forgotten, r.busySince = w, 0, since
	err := r.Try(func() {
		body()
		r.runJobsInPlace()
	})
	r.busySince = time.Time{}
	if err == nil {
		return nil
	}
	// A throw is w's. What goja stops outright may be another's job, whose promise would never settle.
	if stopped, ok := errors.AsType[*StoppedError](err); ok {
		w = stopped.work
	}
	_, isOverrun := errors.AsType[*chain.BudgetError](err)
	switch {
	case isOverrun && w != nil && w.call != nil && w.call.Hook != nil && !w.call.IsOver():
		w.call.Fail(err)
	case w != nil && !w.done.Done():
		w.done.Reject(err)
	case r.host.Threw != nil:
		r.host.Threw(r.name, err)
	}
	return err
}

// post enters the realm in a task of its own, as part of the work under way.
func (r *Realm) post(w *work, body func()) {
	r.loop.Post(func() { _ = r.enter(w, body) })
}

// Start runs body in a task of its own, during a hook call if that is not nil. The
// future holds what the returned value resolves to: nil for undefined, else a *Local.
func (r *Realm) Start(during *chain.Call, body func() goja.Value) *loop.Future {
	return r.start(&work{call: during}, body)
}

func (r *Realm) start(w *work, body func() goja.Value) *loop.Future {
	r.post(w, func() { r.await(body(), w) })
	return &w.done
}

// during is the hook call that the running code belongs to, or nil.
func (r *Realm) during() *chain.Call {
	if r.current == nil {
		return nil
	}
	return r.current.call
}

// Call calls a function from inside Try or Start, where a throw is a panic.
func (r *Realm) Call(function, this goja.Value, args ...goja.Value) goja.Value {
	callable, ok := goja.AssertFunction(function)
	if !ok {
		panic(r.VM.NewTypeError("not a function"))
	}
	result, err := callable(this, args...)
	if err != nil {
		panic(err)
	}
	return result
}

// Native makes a JavaScript function of a Go one, whose nil is undefined.
func (r *Realm) Native(body func(call goja.FunctionCall) goja.Value) *goja.Object {
	return r.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		r.postJobs() // they come before whatever the call posts
		if result := body(call); result != nil {
			return result
		}
		return goja.Undefined()
	}).(*goja.Object)
}

type workTracker Realm

func (t *workTracker) Grab() any { return t.current }
func (t *workTracker) Exited()   {}

func (t *workTracker) Resumed(held any) {
	w, _ := held.(*work)
	if w != t.current {
		t.current = w
		if t.isWatched {
			t.host.Watchdog.enter((*Realm)(t), (*Realm)(t).during())
		}
	}
}

func (r *Realm) trackRejection(promise *goja.Promise, operation goja.PromiseRejectionOperation) {
	if operation == goja.PromiseRejectionHandle {
		r.markHandled(promise)
		return
	}
	if r.rejections == nil {
		// Asked of the root, so that one left by a plugin is still told of once the plugin is gone.
		r.loop.Root().Settled().Then(func(any, error) { r.reportRejections() })
	}
	r.rejections = append(r.rejections, promise)
}

func (r *Realm) markHandled(promise *goja.Promise) {
	for i, rejected := range slices.Backward(r.rejections) {
		if rejected == promise {
			r.rejections = slices.Delete(r.rejections, i, i+1)
			return
		}
	}
}

// reportRejections tells the host of the rejections not handled by now.
// It happens by itself once the loop has settled.
func (r *Realm) reportRejections() {
	rejections := r.rejections
	r.rejections = nil
	for _, promise := range rejections {
		if r.host.Rejected != nil {
			r.host.Rejected(r.name, r.thrown(promise.Result()))
		}
	}
}

// Spares builds realms before they are asked for.
type Spares = globals.Spares

// NewSpares starts on the first realms.
func NewSpares() *Spares { return globals.NewSpares() }
