package runtime

import (
	"reflect"

	"github.com/dop251/goja"

	"modrun/chain"
	"modrun/chain/loop"
)

var promiseType = reflect.TypeFor[*goja.Promise]()

// watch is a promise that Go waits for. A realm's only one is looked at after
// each entry, which costs far less than a then.
type watch struct {
	object  *goja.Object
	promise *goja.Promise
	done    *loop.Future
}

// await settles done as value does, once the realm has been left.
func (r *Realm) await(value goja.Value, done *loop.Future) {
	object, ok := value.(*goja.Object)
	if ok && object.ExportType() != promiseType {
		if _, ok = goja.AssertFunction(object.Get("then")); ok {
			promise, resolve, _ := r.VM.NewPromise()
			must(resolve(object))
			object = r.VM.ToValue(promise).(*goja.Object)
		}
	}
	if !ok {
		r.settleAfterEntry(done, value, false)
		return
	}
	w := watch{object, object.Export().(*goja.Promise), done}
	switch earlier := r.watched; {
	case w.promise.State() != goja.PromiseStatePending:
		r.settleWatch(w)
	case earlier.promise == nil:
		r.watched = w
	default:
		// With several, only their thens tell the order in which they settle.
		r.watched = watch{}
		r.listen(earlier)
		r.listen(w)
	}
}

func (r *Realm) listen(w watch) {
	settled := r.Native(func(goja.FunctionCall) goja.Value {
		r.settleWatch(w)
		return nil
	})
	r.Call(w.object.Get("then"), w.object, settled, settled)
}

func (r *Realm) pollWatched() {
	if w := r.watched; w.promise != nil && w.promise.State() != goja.PromiseStatePending {
		r.watched = watch{}
		r.settleWatch(w)
	}
}

func (r *Realm) settleWatch(w watch) {
	r.markHandled(w.promise)
	r.settleAfterEntry(w.done, w.promise.Result(), w.promise.State() == goja.PromiseStateRejected)
}

func (r *Realm) settleAfterEntry(done *loop.Future, value goja.Value, isRejected bool) {
	r.afterEntry = append(r.afterEntry, func() {
		if isRejected {
			done.Reject(r.thrown(value))
		} else {
			done.Resolve(r.local(value))
		}
	})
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
	promise, resolve, reject := r.VM.NewPromise()
	w := r.current
	r.countPending(w, 1)
	r.turns.taken = 0
	r.checkFlood(r.pending, "calls in flight")
	f.Then(func(value any, err error) {
		r.post(w, func() {
			r.countPending(w, -1)
			if err != nil {
				must(reject(r.ErrorValue(err)))
			} else {
				must(resolve(convert(value)))
			}
		})
	})
	return promise
}

func (r *Realm) countPending(w *work, change int) {
	if r.pending += change; w != nil {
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
