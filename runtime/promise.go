package runtime

import (
	"reflect"

	"github.com/dop251/goja"

	"modrun/chain"
	"modrun/chain/loop"
	"modrun/runtime/internal/innards"
)

var promiseType = reflect.TypeFor[*goja.Promise]()

// watch is a promise that Go waits for. A realm's only one is looked at after each entry, which costs far less than a
// then. A then also tells a job late, and work with no cost of its own, such as a test's body, cannot make that up.
// So such work is watched apart from hooks.
type watch struct {
	object  *goja.Object
	promise *goja.Promise
	work    *work
}

// await ends some work as value settles, once the realm has been left.
func (r *Realm) await(value goja.Value, awaiting *work) {
	object, ok := value.(*goja.Object)
	if ok && object.ExportType() != promiseType {
		if _, ok = goja.AssertFunction(object.Get("then")); ok {
			promise := innards.NewPromise(r.VM)
			innards.Resolve(r.VM, promise, object)
			object = r.VM.ToValue(promise).(*goja.Object)
		}
	}
	if !ok {
		r.settleAfterEntry(awaiting, value, false, 0)
		return
	}
	w := watch{object, object.Export().(*goja.Promise), awaiting}
	slot := &r.watched[min(awaiting.cost, 1)]
	switch earlier := *slot; {
	case w.promise.State() != goja.PromiseStatePending:
		r.settleWatch(w, 0)
	case earlier.promise == nil:
		*slot = w
	default:
		// With several, only their thens tell the order in which they settle.
		*slot = watch{}
		r.listen(earlier)
		r.listen(w)
	}
}

func (r *Realm) listen(w watch) {
	settled := r.Native(func(goja.FunctionCall) goja.Value {
		r.settleWatch(w, 1)
		return nil
	})
	r.Call(w.object.Get("then"), w.object, settled, settled)
}

func (w watch) hasSettled() bool {
	return w.promise != nil && w.promise.State() != goja.PromiseStatePending
}

// hasSettled reports whether Go has something to learn when the realm is left.
func (r *Realm) hasSettled() bool {
	return len(r.afterEntry) > 0 || r.watched[0].hasSettled() || r.watched[1].hasSettled()
}

func (r *Realm) pollWatched() {
	for i, w := range r.watched {
		if w.hasSettled() {
			r.watched[i] = watch{}
			r.settleWatch(w, 0)
		}
	}
}

// settleWatch ends the work of a promise that settled some jobs ago.
func (r *Realm) settleWatch(w watch, ago loop.Jobs) {
	r.markHandled(w.promise)
	r.settleAfterEntry(w.work, w.promise.Result(), w.promise.State() == goja.PromiseStateRejected, ago)
}

func (r *Realm) settleAfterEntry(w *work, value goja.Value, isRejected bool, ago loop.Jobs) {
	settle := func() {
		if isRejected {
			w.done.Reject(r.thrown(value))
		} else {
			w.done.Resolve(r.local(value))
		}
	}
	r.afterEntry = append(r.afterEntry, func() { r.loop.PostAfter(w.cost-ago, settle) })
}

func (r *Realm) rejected(reason goja.Value) goja.Value {
	promise := innards.NewPromise(r.VM)
	innards.Reject(promise, reason)
	return r.VM.ToValue(promise)
}

// must passes on the error with which goja stops a runtime.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

// Promise returns a promise of a writable copy of a future's value.
func (r *Realm) Promise(f *loop.Future) goja.Value {
	return r.VM.ToValue(r.promiseOf(f, r.Import))
}

func (r *Realm) promiseOf(f *loop.Future, convert func(any) goja.Value) *goja.Promise {
	promise := innards.NewPromise(r.VM)
	w := r.current
	r.countPending(w, 1)
	r.checkFlood(r.pending, "calls in flight")
	f.Then(func(value any, err error) {
		r.post(w, func() {
			r.countPending(w, -1)
			if err != nil {
				innards.Reject(promise, r.ErrorValue(err))
			} else {
				innards.Resolve(r.VM, promise, convert(value))
			}
		})
	})
	return promise
}

func (r *Realm) countPending(w *work, change int) {
	r.pending += change
	if w != nil {
		w.pending += change
	}
}

// Result hands a plugin what a Go function returned: a promise for a future, an
// async iterator for a stream, a copy for data. An error is thrown.
func (r *Realm) Result(result any, err error) goja.Value {
	if err != nil {
		panic(r.ErrorValue(err))
	}
	switch result := result.(type) {
	case *loop.Future:
		return r.Promise(result)
	case *chain.Stream:
		return r.Stream(result, nil)
	}
	return r.Import(result)
}
