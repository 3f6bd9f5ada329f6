package runner

import (
	"path/filepath"
	"slices"
	"strings"

	"modrun/internal/base/manifest"
	"modrun/runtime/scan"
	"modrun/runtime/source"
)

// mayBeSource passes over an editor's scratch files, and what a run itself writes.
func mayBeSource(path string) bool {
	return source.IsCode(path) || slices.Contains([]string{"plugin.json", "hooks.json"}, filepath.Base(path))
}

// affected keeps the files whose run may have changed with those paths. It goes
// by the imports as they stand now; what does not load is affected by any change.
func affected(files []File, changed []string) []File {
	wholly := map[string]bool{}
	return slices.DeleteFunc(files, func(file File) bool {
		inside := slices.DeleteFunc(slices.Clone(changed), func(path string) bool {
			return !strings.HasPrefix(path, file.Root+string(filepath.Separator))
		})
		if len(inside) == 0 {
			return true
		}
		if _, known := wholly[file.Root]; !known {
			wholly[file.Root] = changesMod(file.Root, inside)
		}
		if wholly[file.Root] {
			return false
		}
		bundle, err := source.Test(file.Root, file.Name)
		return err == nil && !overlaps(bundle.Files, inside)
	})
}

func changesMod(root string, changed []string) bool {
	plugin, err := manifest.Load(root)
	if err != nil || slices.ContainsFunc(changed, func(path string) bool { return !source.IsCode(path) }) {
		return true
	}
	report, err := scan.Load(root, plugin.Module)
	if err != nil {
		return true
	}
	if bundle, err := report.Graph.Bundle(); err != nil || overlaps(bundle.Files, changed) {
		return true
	}
	for client := range report.Clients {
		if bundle, err := source.Module(root, client); err != nil || overlaps(bundle.Files, changed) {
			return true
		}
	}
	return false
}

func overlaps(a, b []string) bool {
	return slices.ContainsFunc(a, func(path string) bool { return slices.Contains(b, path) })
}
