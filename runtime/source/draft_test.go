package source

import (
	"maps"
	"os"
	"path/filepath"
	"testing"
)

func TestAConfirmedDraftIsTheBundle(t *testing.T) {
	for name, c := range map[string]struct {
		entry       string
		contents    files
		isConfirmed bool
	}{
		"typed": {"a.ts", files{
			"a.ts": `import { b } from './b.js'; export var x = [b, __dirname]; const y = 1`,
			"b.js": `import './a'; export const b = process.env.NODE_ENV`,
		}, true},
		"plain": {"a.js", files{"a.js": `export const x = typeof __dirname`}, true},
		"plain, then typed": {
			"a.js", files{"a.js": `export * from './b'`, "b.ts": `export const b = __dirname`}, false,
		},
		"an unused import of nothing": {
			"a.ts", files{"a.ts": `import { no } from './b'; export {}`, "b.ts": `export const b = 1`}, false,
		},
	} {
		root := write(t, c.contents)
		graph, err := Read(root, c.entry)
		if err != nil {
			t.Fatal(name, err)
		}
		draft := Draft(root, c.entry)
		if isConfirmed := draft != nil && graph.Confirms(draft); isConfirmed != c.isConfirmed {
			t.Errorf("%s: confirmed is %v", name, isConfirmed)
			continue
		}
		bundle, _ := graph.Bundle()
		if c.isConfirmed && (bundle.Code != draft.Code || !maps.Equal(bundle.vars, draft.vars)) {
			t.Errorf("%s: the draft is\n%s\nand the bundle\n%s", name, draft.Code, bundle.Code)
		}
	}
}

func TestADraftOfOtherTextIsNotConfirmed(t *testing.T) {
	root := write(t, files{"a.ts": `export * from './b'`, "b.ts": `export const b = 1`})
	draft := Draft(root, "a.ts")
	if err := os.WriteFile(filepath.Join(root, "b.ts"), []byte(`export const b = 2`), 0o644); err != nil {
		t.Fatal(err)
	}
	if graph, err := Read(root, "a.ts"); err != nil || graph.Confirms(draft) {
		t.Errorf("it was confirmed, or: %v", err)
	}
}

func TestADraftFollowsNoDynamicImport(t *testing.T) {
	root := write(t, files{"a.ts": "export const load = name => import(`./${name}.ts`)"})
	if Draft(root, "a.ts") != nil {
		t.Error("it was bundled")
	}
}
