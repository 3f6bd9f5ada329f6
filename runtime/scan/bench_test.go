package scan

import (
	"fmt"
	"strings"
	"testing"
)

func BenchmarkLoad(b *testing.B) {
	for _, size := range []int{3, 30, 300} {
		b.Run(fmt.Sprint(size, "-files"), func(b *testing.B) {
			contents := files{}
			var imports, calls string
			for i := range size - 1 {
				const filler = "{ const words = (text: string): string[] => " +
					"text.split(/\\s+/).filter(word => word !== '') }\n"
				name := fmt.Sprintf("lib/part%d/index.ts", i)
				contents[name] = "export function part($: any) { return $.fs.read('a') }\n" + strings.Repeat(filler, 40)
				imports += fmt.Sprintf("import { part as part%d } from './lib/part%[1]d'\n", i)
				calls += fmt.Sprintf("on('tool.call', { tool: 'T%d' }, $ => part%[1]d($))\n", i)
			}
			contents[entry] = imports + "export function register(on) {\n" + calls + "}"
			root := write(b, contents)
			for b.Loop() {
				if _, err := Load(root, entry); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkHooks(b *testing.B) {
	for _, size := range []int{500, 5000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			var text strings.Builder
			for i := range size {
				fmt.Fprintf(&text,
					"on('tool.call', { tool: 'T%d' }, ($, e, next) => { $.env.get('V%[1]d'); return next(e) })\n", i)
			}
			root := write(b, files{entry: "export function register(on) {\n" + text.String() + "}"})
			for b.Loop() {
				if _, err := Module(root, entry); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
