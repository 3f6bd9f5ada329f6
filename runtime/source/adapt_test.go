package source

import (
	"fmt"
	"strings"
	"testing"
)

// The rewrites match what esbuild writes, so these also fail when an upgrade words that otherwise.
func TestRewritesTouchOnlyWhatTheyMean(t *testing.T) {
	for name, c := range map[string]struct{ file, code, want string }{
		"a string spelled like the hidden require": {
			"a.ts", "export default ['rEq' + 'UiRe', `rEqUiRe`, typeof require, String(() => require)]",
			`["rEqUiRe","rEqUiRe","function","() => require"]`,
		},
		"a string spelled like a helper": {
			"a.ts", "export default `\nvar __using = 1\nimport {} from 'x'`", `"\nvar __using = 1\nimport {} from 'x'"`,
		},
		"a string spelled like a pragma": {
			"a.tsx",
			"export default '@jsxRuntime automatic'",
			`"@jsxRuntime automatic"`,
		},
		"the author's own helper": {
			"a.js", "var __asyncGenerator = (a, b, f) => f().next().value\n" +
				"function f() { return __asyncGenerator(this, null, function* () { return 1 }) }\n" +
				"export default f()", `1`,
		},
		"var in every form": {
			"a.js", "const early = [a, b, c, d, e].join()\nvar a, { b } = {}\nvar[c] = []\n" +
				"if (1) { var d }\nfor (var e of []);\nvar a = 1\nexport default early", `",,,,"`,
		},
		"merged declarations": {
			"a.ts", "enum E { A }\nenum E { B = 1 }\nnamespace N { export const a = 1 }\n" +
				"namespace N { export const b = 2 }\nexport default [E.B, N.a + N.b]", `[1,3]`,
		},
		"a const read early": {
			"a.ts", "const f = () => later; f(); const later = 1; export default 1",
			"ReferenceError: Cannot access a variable before initialization",
		},
		"literals with d and v": {
			"a.ts", "export default [/b/d.exec('ab').indices[0], /[\\w--\\d]/v.test('1'), String(/a/gd)]",
			`[[1,2],false,"/a/dg"]`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			root := write(t, files{c.file: c.code})
			for _, bundle := range []func(root, entry string) (*Bundle, error){Module, Test} {
				b, err := bundle(root, c.file)
				if err != nil {
					t.Fatal(err)
				}
				if got := evaluate(t, b, "exports.default"); got != c.want {
					t.Errorf("got %s, want %s", got, c.want)
				}
			}
		})
	}
}

func TestMayDeclareVar(t *testing.T) {
	for text, want := range map[string]bool{
		"var a": true, "var a: number": true, ";var{a}=b": true, "for (var é in b)": true, "var /* c */ a": true,
		"export enum E\n{ A }": true, "namespace a.b {}": true,
		"// an env var is read": false, "const variable = 1": false, "test('the module loads', () => {})": false,
	} {
		if mayDeclareVar(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

// BenchmarkCliffs runs ordinary code that is quadratic on stock goja, at two sizes.
// docs/performance.md has the figures.
func BenchmarkCliffs(b *testing.B) {
	const prelude = "const line = i => `const value${i} = compute(${i}) // note\\n`, range = [...Array(n).keys()]\n"
	const tokens = "let s = range.slice(0, n / 10).map(line).join('') + 'é'; "
	for _, c := range [][2]string{
		{"template", "let s = ''; for (const i of range) s = `${s}${line(i)}`; s.at(-1)"},
		{"reduce", "range.reduce((s, i) => `${s}${line(i)}`, '').at(-1)"},
		{"concat", "let s = ''; for (const i of range) s = s.concat(line(i)); s.at(-1)"},
		{"shift", "while (range.length) range.shift()"},
		{"unshift", "const a = []; for (const i of range) a.unshift(i)"},
		{"splice", "const a = []; for (const i of range) a.splice(i >> 1, 0, i)"},
		{"backwards", "const a = new Array(n); for (let i = n; i--; ) a[i] = i"},
		{"tokenize", tokens + `while (s) s = s.slice(/^(\w+|\s+|.)/.exec(s)[0].length)`},
		{"lookaheads", `;/(?=.*\brm\b)(?=.*-rf)/.test(range.join(' '))`},
		{"deque", "for (let i = n; i--; ) { range.unshift(range.pop()); range.push(range.shift(), i) }"},
		{"stays/unshift-in-turn", "const a = [[], []]; for (const i of range) a[i & 1].unshift(i)"},
		{"stays/delete", "const o = {}; for (const i of range) o['k' + i] = i; " +
			"for (const i of range) delete o['k' + i]"},
		{"stays/backwards-from-empty", "const a = []; for (let i = n; i--; ) a[i] = i"},
		{"stays/tokenize-by-index", tokens + "while (s) s = s.slice(s[0] === ' ' ? 1 : 4)"},
	} {
		for _, n := range []int{20_000, 100_000} {
			b.Run(fmt.Sprint(c[0], "/", n), func(b *testing.B) {
				bundle, err := Test(write(b, files{"a.ts": fmt.Sprintf("const n = %d\n", n) + prelude + c[1]}), "a.ts")
				if err != nil {
					b.Fatal(err)
				}
				program := compiled(b, bundle)
				for b.Loop() {
					if got := run(b, program, "'done'"); got != `"done"` {
						b.Fatal(got)
					}
				}
			})
		}
	}
}

// BenchmarkParse sets the cost of adapting a tree beside that of parsing it.
func BenchmarkParse(b *testing.B) {
	const hook = "on('tool.call', async ($, e, next) => " +
		"{ if (/rm/i.test(e.command)) return { deny: `no ${e.tool}` } })\n"
	bundle, err := Test(write(b, files{"a.ts": strings.Repeat(hook, 200)}), "a.ts")
	if err != nil {
		b.Fatal(err)
	}
	b.Run("alone", func(b *testing.B) {
		for b.Loop() {
			_, _ = parseScript("", bundle.Code)
		}
	})
	b.Run("adapted", func(b *testing.B) {
		for b.Loop() {
			_, _ = bundle.Parse("")
		}
	})
}
