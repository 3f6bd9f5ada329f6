package source

import (
	"io/fs"
	"path/filepath"
	"strings"
)

// ReadEmbedded is Read for one flat folder of files that is not on disk. Positions name them under root.
func ReadEmbedded(root string, files fs.FS, entry string) (*Graph, error) {
	t := &tree{root: root, realRoot: root, texts: map[string]string{}, resolved: map[string]string{}}
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, err
	}
	for _, file := range entries {
		text, err := fs.ReadFile(files, file.Name())
		if err != nil {
			return nil, err
		}
		path := filepath.Join(root, file.Name())
		t.texts[path], t.resolved[strings.TrimSuffix(path, filepath.Ext(path))] = string(text), path
	}
	return readGraph(t, filepath.Join(root, entry))
}
