package globals

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// The model is an object that only looks like an array, for which goja takes no short cut.
func TestArraysChangeAsTheirLookalikesDo(t *testing.T) {
	const program = `
		const range = n => [...Array(n).keys()], sizes = [%d, %d]
		const call = (list, name, ...args) => Array.prototype[name].apply(list, args)
		const times = (n, step) => range(n).map(step)
		const hole = a => { const at = a.length + 1; a[at] = 'last'; a.length = at + 1 }
		const items = list => JSON.stringify([list.length, Object.entries(list).filter(([key]) => key != 'length')])
		const play = lists => [%s].map(([which, step]) => {
			const a = lists[which]
			return JSON.stringify(step(a)) + items(a) + call(a, 'includes', undefined) + items(call(a, 'toReversed'))
		})
		const real = play(sizes.map(range)), model = play(sizes.map(length => ({ ...range(length), length })))
		const at = real.findIndex((seen, i) => seen != model[i])
		at < 0 ? 'alike' : 'step ' + at + ': ' + real[at] + ', not ' + model[at]`
	steps := rapid.SampledFrom([]string{
		"call(a, 'pop')", "call(a, 'shift')", "call(a, 'push', 'p')", "delete a[0]", "hole(a)",
		"call(a, 'unshift')", "call(a, 'unshift', 'u', 'v')", "call(a, 'unshift', ...range(200))",
		"times(70, i => call(a, 'unshift', i))", "times(70, i => call(a, 'shift'))",
		"times(70, i => call(a, 'push', i))",
		"items(call(a, 'splice', 1, 2, 'x', 'y', 'z'))", "items(call(a, 'splice', 0, 3))",
	})
	size := rapid.SampledFrom([]int{0, 3, 63, 100})
	rapid.Check(t, func(t *rapid.T) {
		var played []string
		for i, step := range rapid.SliceOfN(steps, 1, 12).Draw(t, "steps") {
			played = append(played, fmt.Sprintf("[%d, a => %s]", rapid.IntRange(0, 3).Draw(t, fmt.Sprint(i))/3, step))
		}
		source := fmt.Sprintf(program, size.Draw(t, "a"), size.Draw(t, "b"), strings.Join(played, ", "))
		if got, err := New(Host{}).VM.RunString(source); err != nil || got.String() != "alike" {
			t.Fatal(got, err)
		}
	})
}
