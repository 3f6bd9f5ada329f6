package mods

import (
	"slices"
	"testing"
)

func TestBuiltinsCompile(t *testing.T) {
	for _, name := range slices.Concat([]string{"sec-default"}, Builtins, Drawing) {
		if mod := Compile(name); mod.Err != nil || len(mod.Report.Hooks) == 0 {
			t.Errorf("%s: %v", name, mod.Err)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, name := range slices.Concat([]string{"sec-default"}, Builtins, Drawing) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Compile(name)
			}
		})
	}
}
