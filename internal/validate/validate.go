// Package validate checks a plugin or a marketplace without running it, and reports as `claude plugin validate` does.
//
// Its verdict must be Claude Code's: an error or a warning here is one there.
// What modrun knows beyond that, such as a module that passes yet will not
// load, is a note, and never changes the verdict.
package validate

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"modrun/internal/base/diag"
	"modrun/internal/base/manifest"
	"modrun/internal/base/paths"
	"modrun/internal/base/stack"
	"modrun/internal/validate/directory"
)

const manifestFolder = ".claude-plugin"

// Options say what is checked, and what fails.
type Options struct {
	Strict    bool // a warning fails too
	SkipTypes bool
	Directory DirectoryUse
}

// DirectoryUse is the part that the plugin directory's rules play.
type DirectoryUse int

// The rules may be left out, reported only, or count towards the verdict.
const (
	SkipDirectory DirectoryUse = iota
	ReportDirectory
	EnforceDirectory
)

// All checks the targets side by side, and passes their reports to emit in order.
func All(ctx context.Context, targets []string, options Options, emit func(*Report)) {
	// The queue's size bounds both the checks under way and the reports held back.
	queue := make(chan chan *Report, runtime.GOMAXPROCS(0))
	go func() {
		defer close(queue)
		for _, target := range targets {
			done := make(chan *Report, 1)
			queue <- done
			go func() { done <- check(ctx, target, options) }()
		}
	}()
	for done := range queue {
		emit(<-done)
	}
}

// checker builds the report on one target.
type checker struct {
	*Report
	options Options
	needs   needs
	// plugin is the one in the target's own folder, if there is one.
	plugin *manifest.Folder
	// typedModule is the plugin's hooks module, if that is sound enough to have its types checked.
	typedModule string
	survey      directory.Survey
}

func check(ctx context.Context, target string, options Options) *Report {
	stack.Reserve()
	r := &Report{Strict: options.Strict, Target: target, Contents: []*File{}, Advice: []any{}, dir: target}
	c := &checker{Report: r, options: options, needs: needs{}}
	switch info, err := os.Stat(target); {
	case err != nil:
		c.failTarget("file", "no such plugin folder", "name a mod's folder, or one that holds several")
	case !info.IsDir():
		c.checkManifestFile(target)
	case manifest.IsMarketplace(target):
		c.checkMarketplaceFolder()
	case paths.Exists(filepath.Join(target, manifest.ManifestFile)):
		c.checkOwnPlugin(readPlugin(target))
	default:
		c.checkLooseFolder()
	}
	if c.typedModule != "" {
		c.checkTypes(ctx)
	}
	if options.Directory != SkipDirectory {
		c.checkDirectory()
	}
	r.Grants = c.needs.grants()
	r.Success = !slices.ContainsFunc(r.Files(), r.fails) && (r.Directory == nil || r.Directory.Failure == nil)
	return r
}

func (r *Report) fails(f *File) bool { return len(f.Errors) > 0 || r.Strict && len(f.Warnings) > 0 }

func (c *checker) failTarget(field, message, hint string) {
	c.Manifest = newFile(c.Target, "plugin")
	c.Manifest.Modules = nil
	c.Manifest.fail(field, about(c.Target, message, hint))
}

func (c *checker) checkManifestFile(file string) {
	root, isInPlace := rootOf(file)
	c.dir = root
	switch {
	case isMarketplaceFile(file):
		c.checkListed(c.readMarketplace(file), map[string]bool{})
	case isInPlace:
		c.checkOwnPlugin(readPlugin(root))
	default:
		c.Manifest, _ = manifestFile(manifest.ReadWith(root, file))
	}
}

// add lists a file, if there is anything to say of it.
func (c *checker) add(f *File) {
	if len(f.Errors)+len(f.Warnings)+len(f.Notes)+len(f.Modules) > 0 {
		c.Contents = append(c.Contents, f)
	}
}

// warnOf lists a file or a folder with one warning about it as a whole.
func (c *checker) warnOf(path, kind, field, message, hint string) *File {
	f := newFile(path, kind)
	f.warn(field, about(path, message, hint))
	c.add(f)
	return f
}

// about is a problem with a file or a folder as a whole.
func about(path, message, hint string) *diag.Diagnostic {
	return &diag.Diagnostic{Pos: diag.Pos{File: path}, Message: message, Hint: hint}
}
