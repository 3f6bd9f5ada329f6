package innards

import (
	"slices"
	"testing"

	"github.com/dop251/goja"
	"pgregory.net/rapid"
)

var samples = []string{
	`({})`, `({ b: 1, a: 2, '': 3, é: 4, '\ud800': 5, [Symbol()]: 6 })`, `({ b: 1, 2: 1, 1: 1 })`,
	`Object.freeze({ a: 1, get b() {} })`, `Object.defineProperty({ a: 1 }, 'b', { value: 1 })`,
	`({ a: 1, get b() { return 1 }, set b(v) {}, set c(v) {}, d: {} })`, `Object.seal({ a: 1 })`,
	`const o = { a: 1, b: 2, c: 3 }; for (const key in o) delete o.b; o.b = 1; o`,
	`[1, 2]`, `new String('ab')`, `new Proxy({ a: 1 }, {})`, `new (class { a = 1; #b = 2 })()`,
	`Math`, `Error('a')`, `Object.create(null)`, `[]`, `[1, , 3]`, `Object.assign([{}], { a: 1 })`,
	`Object.defineProperty([1, 2], 1, { get() {} })`, `Array(3)`,
}

func evaluate(t interface{ Fatal(...any) }, vm *goja.Runtime, source string) goja.Value {
	value, err := vm.RunString(source)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// observe is all that code can learn of an object, before and after it tries to change it.
func observe(t interface{ Fatal(...any) }, vm *goja.Runtime, object *goja.Object) string {
	_ = vm.Set("object", object)
	return evaluate(t, vm, `{
		const look = () => [Object.isFrozen(object), Object.entries(Object.getOwnPropertyDescriptors(object))]
		const before = look()
		for (const key in object) object[key + '+'] = 1
		const changes = Reflect.ownKeys(object).map((key, i) =>
			i % 2 ? Reflect.deleteProperty(object, key) : Reflect.set(object, key, 0))
		const tries = ['pop', 'push', 'reverse', 'sort', 'shift', 'slice', 'concat'].map(name => {
			try { return object[name]() } catch (error) { return error.name }
		})
		const all = [before, changes, tries, Reflect.set(object, 'new', 1), look()]
		JSON.stringify(all, (_, v) => typeof v == 'function' || v)
	}`).String()
}

func TestKeysAreThoseThatGojaGives(t *testing.T) {
	for _, source := range samples {
		object := evaluate(t, goja.New(), source).(*goja.Object)
		if got, want := Keys(object), object.Keys(); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestFreezeDoesWhatGojaDoesOrNothing(t *testing.T) {
	frozen := 0
	for _, source := range samples {
		ours, theirs := goja.New(), goja.New()
		object, other := evaluate(t, ours, source).(*goja.Object), evaluate(t, theirs, source).(*goja.Object)
		if Freeze(object) {
			frozen++
			_ = theirs.Set("other", other)
			evaluate(t, theirs, `Object.freeze(other)`)
		}
		if got, want := observe(t, ours, object), observe(t, theirs, other); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
	if frozen != 15 {
		t.Errorf("it froze %d", frozen)
	}
}

func TestARecordIsTheObjectThatGojaWouldBuild(t *testing.T) {
	names := []string{"a", "b", "", "é", "0", "10", "2", "__proto__", "toString", "\xed\xa0\x80", "\xed\xa0\x81"}
	rapid.Check(t, func(t *rapid.T) {
		vm := goja.New()
		record, other := NewRecord(vm, rapid.IntRange(0, 12).Draw(t, "size")), vm.NewObject()
		for i, key := range rapid.SliceOf(rapid.SampledFrom(names)).Draw(t, "keys") {
			record.Put(key, vm.ToValue(i))
			_ = other.DefineDataProperty(key, vm.ToValue(i), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
		}
		if got, want := observe(t, vm, record.Object), observe(t, vm, other); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestAFilledArrayIsAsALiteral(t *testing.T) {
	vm := goja.New()
	filled := vm.NewArray()
	Fill(filled, []goja.Value{vm.ToValue(2), vm.ToValue("a"), goja.Undefined()})
	literal := evaluate(t, vm, `[2, 'a', undefined]`).(*goja.Object)
	if got, want := observe(t, vm, filled), observe(t, vm, literal); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSpreadDoesWhatGojaDoes(t *testing.T) {
	for _, source := range append([]string{`null`, `undefined`, `'ab'`, `1`}, samples...) {
		vm := goja.New()
		_ = vm.Set("source", evaluate(t, vm, source))
		made := evaluate(t, vm, `({ z: 0, get b() {}, 1: 0 })`).(*goja.Object)
		Spread(vm, made, vm.Get("source"))
		literal := evaluate(t, vm, `({ z: 0, get b() {}, 1: 0, ...source })`).(*goja.Object)
		if got, want := observe(t, vm, made), observe(t, vm, literal); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}
