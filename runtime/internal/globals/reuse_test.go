package globals

import (
	"testing"

	"github.com/dop251/goja"

	"modrun/runtime/internal/innards"
)

func reusable() *Realm {
	r := New(Host{})
	r.AllowReuse()
	return r
}

func (r *Realm) run(t *testing.T, source string) goja.Value {
	t.Helper()
	value, err := r.VM.RunString(`'use strict'; {` + source + `}`)
	if err != nil {
		t.Fatal(source, err)
	}
	return value
}

// everything gives each object that code can reach, by a global, by syntax or by a built-in's result.
const everything = `
	const attempt = f => { try { return f() } catch (e) { return e } }
	const found = new Set([
		globalThis, /a/, async () => {}, function* () {}, (function* () {})(), (function () { return arguments })(),
		[].values(), [].values().take(1), [].values().chunks(1), Iterator.from({}), ''.matchAll(/a/g), /a/.exec('a'),
		''[Symbol.iterator](), new Map().keys(), new Set().keys(), attempt(() => null.x), attempt(() => eval('')),
		new Error(), Promise.withResolvers(), Proxy.revocable({}, {}), new Date().toTemporalInstant(),
		(s => s)` + "``" + `,
		new Intl.Segmenter().segment('')[Symbol.iterator](), new URL('a:b').searchParams.keys(), new AbortController(),
		new TextEncoder().encode(''), structuredClone(new Set()), new DisposableStack(),
	])
	for (const object of found) {
		const next = [Object.getPrototypeOf(object)]
		for (const key of Reflect.ownKeys(object)) {
			const { value, get, set } = Object.getOwnPropertyDescriptor(object, key)
			const read = get && attempt(() => object[key])
			next.push(value, get, set, read instanceof Error || key === 'signal' ? null : read)
		}
		for (const value of next) if (Object(value) === value && found.size < 20000) found.add(value)
	}
	[...found]`

func TestAllThatOutlivesAUseIsFrozenOrNoted(t *testing.T) {
	r := reusable()
	list := func() (objects map[*goja.Object]bool) {
		objects = map[*goja.Object]bool{}
		r.VM.ForOf(r.run(t, everything), func(value goja.Value) bool {
			objects[value.(*goja.Object)] = true
			return true
		})
		return objects
	}
	first := list()
	if !r.Reopen(Host{}) {
		t.Fatal("reading the built-ins counted as a change")
	}
	noted := map[*innards.Object]bool{}
	for _, imprint := range r.inventory.unfrozen {
		noted[imprint.now] = true
	}
	kept := 0
	for object := range list() {
		if !first[object] {
			continue
		}
		kept++
		isFrozen := r.js.Call(r.builtin("Object").Get("isFrozen"), nil, object).ToBoolean()
		if !isFrozen && !noted[innards.Of(object)] {
			t.Errorf("%v %v could be changed unseen", object.Get("name"), object.GetOwnPropertyNames())
		}
	}
	if kept < 500 {
		t.Errorf("only %d objects were kept", kept)
	}
}

func TestARealmWithATraceIsNotUsedAgain(t *testing.T) {
	for _, object := range []string{
		`[].map`, `''.trim`, `({}).hasOwnProperty`, `Math.max`, `parseInt`, `new Map().keys().next`,
	} {
		for _, change := range []string{
			`o.seen = 1`, `o[0] = 1`, `o[Symbol()] = 1`, `delete o.name`, `o.__proto__ = null`,
			`Object.defineProperty(o, 'name', { value: 'é' })`, `Object.preventExtensions(o)`,
			`Object.defineProperty(o, 'length', { writable: true })`, `delete o.name; o.name = 'a'`,
		} {
			r := reusable()
			r.run(t, `const o = `+object+`; `+change)
			if r.Reopen(Host{}) {
				t.Errorf("%s went unseen on %s", change, object)
			}
		}
	}
}

func TestAReopenedRealmIsAsNew(t *testing.T) {
	r := reusable()
	r.run(t, `globalThis.seen = URL.prototype.seen = Temporal.seen = Intl.getCanonicalLocales.seen = atob.seen = 1
		globalThis.Date = null; /(a)/.test('a')`)
	if !r.Reopen(Host{}) {
		t.Fatal("it was not reopened")
	}
	const traces = `[globalThis, URL.prototype, Temporal, Intl.getCanonicalLocales, atob, Date]
		.map(o => o.seen).join('') + RegExp.$1`
	if got := r.run(t, traces).String(); got != "" {
		t.Errorf("found %q", got)
	}
}
