package innards

import (
	"testing"

	"github.com/dop251/goja"
)

func TestAPromiseSettlesAsGojasOwnDoes(t *testing.T) {
	const program = `
		const log = []
		promise.then(value => log.push(['fulfilled', value]), reason => log.push(['rejected', String(reason)]))
		for (let p = Promise.resolve(), i = 0; i < 4; i++) p = p.then(() => log.push(i))`
	outcome := func(source string, isOurs, rejects bool) string {
		vm := goja.New()
		promise, resolve, reject := vm.NewPromise()
		if isOurs {
			promise = NewPromise(vm)
		}
		_ = vm.Set("promise", promise)
		_ = vm.Set("settle", func(value goja.Value) {
			switch {
			case isOurs && rejects:
				Reject(promise, value)
			case isOurs:
				Resolve(vm, promise, value)
			case rejects:
				_ = reject(value)
			default:
				_ = resolve(value)
			}
		})
		evaluate(t, vm, program+"; settle("+source+")")
		return evaluate(t, vm, `JSON.stringify([promise instanceof Promise, log])`).String()
	}
	for _, source := range []string{
		`1`, `undefined`, `{ a: 1 }`, `[1]`, `{ then: 1 }`, `{ then(done) { done(2) } }`, `{ get then() { throw 3 } }`,
		`Object.create({ then(done) { done(4) } })`, `Object.create(null)`, `Promise.resolve(5)`, `promise`,
		`new Proxy({}, { get: () => done => done(6) })`,
	} {
		for _, rejects := range []bool{false, true} {
			if got, want := outcome(source, true, rejects), outcome(source, false, rejects); got != want {
				t.Errorf("%s, rejecting %v: got %s, want %s", source, rejects, got, want)
			}
		}
	}
}
