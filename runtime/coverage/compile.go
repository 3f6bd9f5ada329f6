package coverage

import (
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"modrun/runtime/diag"
	"modrun/runtime/source"
)

// Compile compiles a bundle with counters in the files that counts says yes
// to, and returns what they count. A runtime needs Counts.Install to run it.
func Compile(name string, bundle *source.Bundle, counts func(file string) bool) (*goja.Program, []Point, error) {
	tree, err := goja.Parse(name, bundle.Code, parser.WithDisableSourceMaps)
	if err != nil {
		return nil, nil, err
	}
	points := instrument(tree, func(offset int) (diag.Pos, bool) {
		at := tree.File.Position(offset)
		line := bundle.Code[strings.LastIndexByte(bundle.Code[:offset], '\n')+1 : offset]
		pos, ok := bundle.Position(at.Line, diag.At("", line, len(line)).Column)
		return pos, ok && counts(pos.File)
	})
	program, err := goja.CompileAST(tree, true)
	return program, points, err
}
