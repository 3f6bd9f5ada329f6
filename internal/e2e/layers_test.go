package e2e

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"modrun/internal/harness"
)

func TestImportsPointOneWay(t *testing.T) {
	t.Parallel()
	layers := []string{"chain", "api", "runtime", "mods", "host", "internal", "cmd", "tools"}
	layerOf := func(path string) int {
		top, _, _ := strings.Cut(strings.TrimPrefix(path, "modrun/"), "/")
		return slices.Index(layers, top)
	}
	list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	list.Dir = harness.Path()
	listed, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			pointsUp := strings.HasPrefix(imported, "modrun/") && layerOf(imported) > layerOf(paths[0])
			if pointsUp || strings.HasPrefix(imported, "github.com/dop251/goja") && layerOf(paths[0]) != layerOf("runtime") {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}
