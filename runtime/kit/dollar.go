package kit

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"modrun/api"
	"modrun/api/classic"
	"modrun/chain"
	"modrun/chain/data"
	"modrun/chain/loop"
)

// method is a member of a test's $. It returns what api.Method's Run may.
type method struct {
	name string // noun.method
	run  func(t *run, args []any) any
}

// methods holds the test's $: a method for each event that a test can raise.
var methods = sync.OnceValue(func() (all []method) {
	events := api.Events()
	for i := range events {
		if event := &events[i]; event.Raisable {
			all = append(all, method{event.Name, func(t *run, args []any) any { return t.raise(event, args) }})
		}
	}
	return append(all, drawingMethods()...)
})

// dollar is the test's $, whose nouns are made when first read.
func (t *run) dollar() goja.Value {
	r := t.file.realm
	return r.LazyObject(func() (nouns []string) {
		for _, m := range methods() {
			if noun, _, _ := strings.Cut(m.name, "."); !slices.Contains(nouns, noun) {
				nouns = append(nouns, noun)
			}
		}
		return nouns
	}, t.noun)
}

func (t *run) noun(noun string) goja.Value {
	r := t.file.realm
	var object *goja.Object
	for _, m := range methods() {
		if len(m.name) <= len(noun) || m.name[len(noun)] != '.' || !strings.HasPrefix(m.name, noun) {
			continue
		}
		if object == nil {
			object = r.VM.NewObject()
		}
		_ = object.Set(m.name[len(noun)+1:], r.Native(func(call goja.FunctionCall) goja.Value { return t.call(m, call.Arguments) })) // a new key of a new object
	}
	if object == nil {
		return nil
	}
	r.Freeze(object)
	return object
}

func (t *run) call(m method, values []goja.Value) goja.Value {
	r := t.file.realm
	var args []any
	if err := r.Try(func() { args = r.ExportArgs(values) }); err != nil {
		return r.Promise(loop.Rejected(err))
	}
	result := m.run(t, args)
	if pending, ok := result.(*loop.Future); ok {
		where := r.Here()
		pending.Then(func(_ any, err error) {
			if err != nil {
				t.Rejected = where
			}
		})
	}
	if stream, ok := result.(*chain.Stream); ok {
		return r.TestStream(stream, t.deliver)
	}
	return r.Result(result, nil)
}

// whenLoaded starts work once the plugins have loaded, which the first call on $ brings about.
func (t *run) whenLoaded(work func() *loop.Future) *loop.Future {
	if t.isOver {
		return loop.Rejected(errEnded)
	}
	if t.loaded == nil {
		t.loaded = new(loop.Future)
		t.engine.Loop.Post(func() { t.engine.Loop.Go(t.load).Then(t.loaded.Settle) })
		t.loaded.Then(func(_ any, err error) { t.file.endIfOutOfTime(err) })
	}
	return t.loaded.FlatMap(func(any) *loop.Future { return work() })
}

// deliveryRounds lets work that a hook did not await make about four more calls on $ before the test has the
// hook's answer. Under Claude Code it makes one to four, and a test that passes there must not fail here.
const deliveryRounds = 6

// deliver hands the test an outcome once the calls that it set off have been heard, but for a long run of them.
func (t *run) deliver(work *loop.Future) *loop.Future {
	if t.isOver {
		return loop.Rejected(errEnded)
	}
	delivered := new(loop.Future)
	t.inFlight[delivered] = nil
	work.Then(func(value any, err error) {
		t.engine.Loop.Soon(deliveryRounds, func() {
			if !t.isOver {
				delete(t.inFlight, delivered)
				delivered.Settle(value, err)
			}
		})
	})
	return delivered
}

func (t *run) raise(event *api.Event, args []any) any {
	dispatch := func(chunks chain.Sink) *loop.Future {
		return t.whenLoaded(func() *loop.Future {
			if strings.HasPrefix(event.Name, classic.Prefix) && (len(args) == 0 || args[0] == nil) {
				args = []any{data.Of()} // its envelope is input enough
			}
			if len(args) == 0 || args[0] == nil {
				return loop.Rejected(fmt.Errorf("$.%s takes the event's whole input", event.Name))
			}
			e, err := api.Plain(args[0])
			if err != nil {
				return loop.Rejected(fmt.Errorf("$.%s: its input is %w", event.Name, err))
			}
			if event.CheckRaised != nil {
				if err := event.CheckRaised(e); err != nil {
					return loop.Rejected(fmt.Errorf("$.%s: %w", event.Name, err))
				}
			}
			if event.Stamp != nil {
				e = event.Stamp(t.engine, e)
			}
			return t.engine.Dispatch(event.Name, &chain.Dispatch{Input: e, Chunks: chunks}).Map(api.Plain)
		})
	}
	if event.Streams {
		return chain.NewStream(dispatch)
	}
	return t.deliver(dispatch(nil))
}
