package source

import (
	"errors"
	"strings"
	"testing"

	"modrun/internal/base/diag"
)

func TestALineSeparatorInAStringMovesNoPlace(t *testing.T) {
	const head = "const odd = '\u2028😀\u2029'\nconst more = '\u2028'; "
	root := write(t, files{"good.ts": head + "marked(odd, more)", "bad.ts": head + "]"})
	graph, err := Read(root, "good.ts")
	if err != nil {
		t.Fatal(err)
	}
	bundle, err := graph.Bundle()
	if err != nil {
		t.Fatal(err)
	}
	inCode := diag.At("", bundle.Code, strings.Index(bundle.Code, "marked"))
	running, _ := bundle.Position(inCode.Line, inCode.Column)
	_, err = Read(root, "bad.ts")
	problems, _ := errors.AsType[diag.List](err)
	for name, got := range map[string]diag.Pos{
		"running": running, "scanned": graph.Entry.Pos(graph.Entry.Program.Body[2].Idx0()), "refused": problems[0].Pos,
	} {
		if got.Line != 2 || got.Column != 19 {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
