package scan

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

const entry = "register.ts"

type files = map[string]string

func write(t interface {
	TempDir() string
	Fatal(...any)
}, contents files,
) string {
	root := t.TempDir()
	for name, text := range contents {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

var _ testing.T
