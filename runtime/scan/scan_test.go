package scan

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"modrun/chain/data"
	"modrun/internal/base/diag"
	"modrun/runtime/source"
)

// The rules are held to Claude Code's answers by testdata/conformance-validate.
// These tests cover what its reports do not show.

const entry = "register.ts"

type files = map[string]string

func write(t testing.TB, contents files) string {
	root := t.TempDir()
	for name, text := range contents {
		path := filepath.Join(root, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
		if err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// A line that ends in /// TEXT must be refused with TEXT, and no other may be.
func TestEveryRefusalIsFoundAtItsLine(t *testing.T) {
	contents := files{
		entry: `import type { Register } from 'claude-code'
import { read } from 'claude-code'
import { arrow, count, declared } from './lib'
interface Skipped {
  lines: true
}
const NAME = 'HOME'
export const register: Register = on => {
  on('tool.cal', ($, e, next) => next(e)) /// did you mean "tool.call"?
  on('PreToolUse', ($, e, next) => next(e)) /// did you mean "classic.PreToolUse"?
  on('ui.ask', ($, e, next) => next(e)) /// a call with no event of its own
  on('turn.step', ($, e, next) => next(e)) /// not an async generator
  on('turn.start', async ($, e, next) => {
    const api = $ /// $ is bound to a name
    arrow($) /// declare it as: function arrow($)
    declared($)
    await $.env.get(NAME) /// takes a literal name
    await read($, count) /// an imported atom is not followed
    ;[1].map($ => 1) /// "$", which holds $, is declared again
    return next.to(e, 'prepend') /// no tier to go on at
  })
  on('turn.start', () => ({})) /// the first is at register.ts:13:3
  on('process.spawn', async function* ($, { argv }) {
    yield $.fs /// $.fs is used as a value
  })
}`,
		"lib.ts": `import { atom } from 'claude-code'
export const count = atom({ plugin: 'demo', key: 'count' }, 0)
export const arrow = $ => $.ui.log('a')
export function declared(engine) {
  return engine.ui.log /// $.ui.log is used as a value
}`,
	}
	root := write(t, contents)
	_, err := Module(root, entry)
	problems, _ := errors.AsType[diag.List](err)
	for name, text := range contents {
		for i, line := range strings.Split(text, "\n") {
			var got []string
			for _, problem := range problems {
				if problem.File == filepath.Join(root, name) && problem.Line == i+1 {
					got = append(got, problem.Error())
				}
			}
			_, want, isMarked := strings.Cut(line, "/// ")
			if len(got) > 1 || isMarked != (len(got) == 1) || isMarked && !strings.Contains(got[0], want) {
				t.Errorf("%s:%d: got %q, want %q", name, i+1, got, want)
			}
		}
	}
}

func TestUsesLeavesOutWhatIsNotTouched(t *testing.T) {
	for body, want := range map[string]string{
		`$.ui.log('a')`: `{"events":["turn.start"],"calls":["ui.log"]}`,
		`$.env.get('A')`: `{"events":["turn.start"],"calls":["env.get"],"env":{"reads":["A"],` +
			`"writes":[]}}`,
		`$.http.fetch('https://a.example')`: `{"events":["turn.start"],"calls":["http.fetch"],` +
			`"hosts":{"named":["a.example"],"unread":[]}}`,
	} {
		report, err := Inline("inline", `on => { on('turn.start', $ => `+body+`) }`)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := data.JSON(report.Uses()); string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// In a test bundle, esbuild has numbered each name that hides another.
func TestShadowsInAnInlinePlugin(t *testing.T) {
	for body, isRefused := range map[string]bool{
		`[1].map(($2) => 1)`:                 true,
		`"a".replace(/a/, (m, $1, $2) => 1)`: false,
		`on("turn.complete", ($2) => 1)`:     false,
	} {
		_, err := Inline("inline", `register(on) { on("turn.start", ($) => { `+body+` }) }`)
		if (err != nil) != isRefused {
			t.Errorf("%s: %v", body, err)
		}
	}
}

var (
	someCalls = []string{"fs.read", "ui.log", "clock.now", "store.get", "voice.say"}
	// Each wrapper holds a statement where the scan must still find it.
	wrappers = []string{
		"if (input) { %s }", "try {} finally { %s }", "for (const item of []) { %s }", "switch (1) { default: %s }",
		"setTimeout(() => { %s })", "void (async function* () { for await (const x of []) { %s } })()",
		"new (class { static { %s } })()", "use({ get a() { %s } })", "use(`${(() => { %s })()}`)",
		"use(<a b={() => { %s }} />)",
		"use(({ a = () => { %s } }: any) => a)", "use?.([...[function () { %s }]])",
	}
)

// Whatever $ is called, and whichever helpers, files and statements stand between, each call is listed.
func TestCallsAreFoundWhereverTheyStand(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		contents := files{}
		var want []string
		var function func(name, file string, depth int) string
		function = func(name, file string, depth int) string {
			engine, body := rapid.SampledFrom([]string{"$", "$2", "api", "é"}).Draw(r, "engine"), ""
			for i := range rapid.IntRange(0, 3).Draw(r, "statements") {
				helper := fmt.Sprint(name, "_", i)
				var statement string
				switch kind := rapid.IntRange(0, depth).Draw(r, "kind"); kind {
				case 0:
					call := rapid.SampledFrom(someCalls).Draw(r, "call")
					want, statement = append(want, call), "("+engine+" as any)."+call+"!()"
				case 1:
					declaration := function(helper, file, depth-1)
					contents[file] += declaration
					statement = helper + "(" + engine + ")"
				default:
					declaration := function(helper, helper+".tsx", depth-1)
					contents[helper+".tsx"] += declaration
					contents[file] += fmt.Sprintf("import { %s as %[1]s_ } from './%[1]s'\n", helper)
					statement = helper + "_(" + engine + ")"
				}
				for _, wrapper := range rapid.SliceOfN(rapid.SampledFrom(wrappers), 0, 3).Draw(r, "wrappers") {
					statement = fmt.Sprintf(wrapper, statement)
				}
				body += statement + ";\n"
			}
			return "export function " + name + "(" + engine + ") {\n" + body + "}\n"
		}
		hook := function("hook", "register.tsx", 2)
		contents["register.tsx"] += hook + "const $ = 1\nfunction unreached($) { return [$, $.fs.write()] }\n" +
			"export const register = on => on('turn.start', hook)"

		report, err := Module(write(t, contents), "register.tsx")
		if err != nil {
			r.Fatal(err)
		}
		slices.Sort(want)
		if !slices.Equal(report.Calls.Sorted(), slices.Compact(want)) {
			r.Fatalf("got %v, want %v", report.Calls.Sorted(), want)
		}
	})
}

// Consts that double at each step would make a careless reader run for ever.
func TestConstsCannotExplode(t *testing.T) {
	text := "import { derive } from 'claude-code'\n" +
		"const m0 = 1, u0 = '', r0 = { plugin: 'a', key: 'b' }, d0 = derive([r0])\n"
	for i := 1; i <= 100; i++ {
		text += fmt.Sprintf("const m%d = [m%d, m%[2]d], u%[1]d = `${u%[2]d}${u%[2]d}`, r%[1]d = { ...r%[2]d, "+
			"...r%[2]d }, d%[1]d = derive([d%[2]d, d%[2]d])\n", i, i-1)
	}
	text += "const a = b, b = a\nexport function register(on) { on('tool.call', { m100, a }, " +
		"$ => [$.http.fetch(u100), $.http.fetch(a), $.tool.register(r100)]) }"
	report, err := Module(write(t, files{entry: text}), entry)
	if err != nil {
		t.Fatal(err)
	}
	if report.Hooks[0].Matcher != data.Null || !report.UnreadHosts.Has("http.fetch") ||
		!report.UnreadRegisters.Has("tool.register") {
		t.Errorf("got %v", report.AllUses())
	}
}

// Any text is read or refused, and what is read can be bundled or is refused.
func FuzzLoad(f *testing.F) {
	seeds, _ := filepath.Glob("../../testdata/conformance-validate/[nsu]*/hooks/register.ts")
	for _, seed := range seeds {
		text, _ := os.ReadFile(seed)
		f.Add(string(text))
	}
	root := f.TempDir()
	bundled := func(report *Report, err error) error {
		if err == nil {
			_, err = report.Graph.Bundle()
		}
		return err
	}
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(filepath.Join(root, entry), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		source.Draft(root, entry)
		moduleErr := bundled(Load(root, entry))
		_, function, _ := strings.Cut(text, "Register = ")
		inlineErr := bundled(Inline("inline", function))
		for _, err := range []error{moduleErr, inlineErr} {
			if _, ok := errors.AsType[*diag.Diagnostic](err); err != nil && !ok {
				t.Errorf("not a diagnostic: %v", err)
			}
		}
	})
}
