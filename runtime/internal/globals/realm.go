// Package globals makes a bare goja runtime look like the realm that Claude Code
// gives a mod: the same globals, frozen built-ins, no code from strings, UTC and
// en-US. Timers, h, Fragment and $ are left to the caller.
//
// A realm is made for each plugin and each test file, so nearly everything in it is
// built when code first reaches for it. A Realm belongs to one goroutine at a time.
package globals

import (
	"github.com/dop251/goja"

	"modrun/runtime/internal/globals/intl"
	"modrun/runtime/internal/globals/longtext"
	"modrun/runtime/internal/globals/native"
	"modrun/runtime/internal/globals/regex"
	"modrun/runtime/internal/globals/web"
	"modrun/runtime/internal/innards"
)

// MaxCallDepth is the number of frames at which a call is stopped.
const MaxCallDepth = 10_000

// Host is what a realm may reach outside itself.
type Host struct {
	// Log receives each console call; level is the method's name. It may be nil.
	Log func(level string, args []goja.Value)
	// OnLimit is told of each error that a built-in makes because modrun lacks what Claude Code has. It may be nil.
	OnLimit func(limit string, thrown *goja.Object)
}

// A Realm is one runtime with its globals.
type Realm struct {
	VM *goja.Runtime

	host    Host
	js      *native.Realm
	web     *web.Globals
	intl    *intl.Globals
	regexps *regex.RegExps
	scope   scope

	suffixes longtext.Suffixes
	headroom innards.Headroom
	helpers  map[string]goja.Value // those written in Go, once asked for

	freeze native.Func

	stock    *goja.Object            // goja's own global object, out of JavaScript's reach
	finished map[string]*goja.Object // the standard globals that are patched and frozen
	guarded  map[*goja.Object]string // prototypes that syntax reaches, whose global is not finished

	finishing     int          // built-ins under way; one that an interrupt cut short counts for good
	finishedParts []goja.Value // what they lead to, and the inventory lacks
	inventory     *inventory   // nil unless the realm may be used again
}

// New returns a fresh realm.
func New(host Host) *Realm {
	vm := goja.New()
	vm.SetMaxCallStackSize(MaxCallDepth)
	r := &Realm{
		VM:       vm,
		host:     host,
		stock:    vm.GlobalObject(),
		finished: make(map[string]*goja.Object, 16),
		helpers:  map[string]goja.Value{},
		guarded:  make(map[*goja.Object]string, 16),
	}
	r.js = &native.Realm{VM: vm, Builtin: r.builtin, Freeze: r.Freeze, OnLimit: r.tellLimit}
	r.web, r.intl = web.New(r.js), intl.New(r.js)
	r.freeze = native.Unwrap(r.stockObject("Object").Get("freeze"))
	r.openScope()
	r.secureSyntax()
	return r
}

// Freeze is the intrinsic Object.freeze: shallow, and deaf to what a mod did to Object.
func (r *Realm) Freeze(object *goja.Object) {
	if !innards.Freeze(object) {
		r.freeze(goja.FunctionCall{Arguments: []goja.Value{object}})
	}
}

// Builtin returns the original of a standard global such as Map or Uint8Array,
// whatever a mod has since assigned to that name.
func (r *Realm) Builtin(name string) *goja.Object {
	return r.builtin(name)
}

// NewAbort returns an AbortSignal and the function that aborts it. A nil or
// undefined reason stands for an AbortError. Aborting runs the signal's listeners,
// and panics with goja's error if the runtime is interrupted meanwhile.
func (r *Realm) NewAbort() (signal goja.Value, abort func(reason goja.Value)) {
	return r.web.NewAbort()
}

// NativeRealm returns what another package needs to add a built-in.
func (r *Realm) NativeRealm() *native.Realm { return r.js }

func (r *Realm) stockObject(name string) *goja.Object {
	return r.stock.Get(name).(*goja.Object)
}
