package runner

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"modrun/runtime/manifest"
)

// quiet is how long the folders must be still: an editor saves in several steps.
const quiet = 50 * time.Millisecond

// Watch calls run with the selection's files, and then after each save with
// those that it affects, until ctx ends. A selection that fails after a save is
// passed on as an error, and the watch goes on.
func Watch(ctx context.Context, selection Selection, run func([]File, error)) error {
	files, err := selection.Files()
	if err != nil {
		return err
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer watcher.Close()
	for _, root := range slices.Compact(rootsOf(files)) {
		if _, err := watchTree(watcher, root); err != nil {
			return err
		}
	}
	run(files, nil)

	var changed []string
	var still <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return nil
		case err := <-watcher.Errors:
			return err
		case event := <-watcher.Events:
			if event.Op == fsnotify.Chmod {
				continue
			}
			if info, err := os.Lstat(event.Name); err == nil && info.IsDir() && isWatched(event.Name) {
				held, _ := watchTree(watcher, event.Name) // it may be gone again
				changed = append(changed, held...)
			}
			if mayBeSource(event.Name) {
				changed = append(changed, event.Name)
			}
			still = time.After(quiet)
		case <-still:
			if len(changed) == 0 {
				continue
			}
			files, err := selection.Files()
			if files = affected(files, changed); len(files) > 0 || err != nil {
				run(files, err)
			}
			changed = nil
		}
	}
}

func rootsOf(files []File) []string {
	roots := make([]string, len(files))
	for i, file := range files {
		roots[i] = file.Root
	}
	return roots
}

func isWatched(dir string) bool {
	name := filepath.Base(dir)
	return !isPassedOver(name) || name == filepath.Dir(manifest.ManifestFile)
}

// watchTree watches dir and the folders beneath it, and returns the sources that they hold.
func watchTree(watcher *fsnotify.Watcher, dir string) (sources []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, name)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (name == "." || isWatched(path)):
			return watcher.Add(path)
		case entry.IsDir():
			return fs.SkipDir
		case mayBeSource(path):
			sources = append(sources, path)
		}
		return nil
	})
	return sources, err
}
