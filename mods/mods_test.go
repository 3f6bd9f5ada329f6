package mods

import "testing"

func TestBuiltinsCompile(t *testing.T) {
	for _, name := range append([]string{"sec-default"}, Builtins...) {
		if mod := Compile(name); mod.Err != nil || len(mod.Report.Hooks) == 0 {
			t.Errorf("%s: %v", name, mod.Err)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, name := range append([]string{"sec-default"}, Builtins...) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Compile(name)
			}
		})
	}
}
