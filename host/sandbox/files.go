package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Access is what is about to be done at a path.
type Access int

// Read and Write act on what the path leads to; with Itself, on a final link and not its target.
const (
	Read Access = 1 << iota
	Write
	Itself
)

// Place is a path that was granted. Root confines every operation on Name, so
// that a link made after the judgement still leads nowhere. Close it when done.
type Place struct {
	*os.Root
	Name string
}

// Judge says whether an absolute path may be reached.
func (c *Cell) Judge(path string, access Access) error {
	_, _, err := c.judge(path, access)
	return err
}

// Reach judges an absolute path, and opens the folder that grants it.
func (c *Cell) Reach(path string, access Access) (*Place, error) {
	real, grant, err := c.locate(path, access)
	if err != nil {
		return nil, err
	}
	if grant == real { // a root can neither be a file nor remove itself
		grant = filepath.Dir(grant)
	}
	root, err := os.OpenRoot(grant)
	for err != nil && grant != filepath.Dir(grant) { // it may not exist yet, or not be listable
		grant = filepath.Dir(grant)
		root, err = os.OpenRoot(grant)
	}
	if err != nil {
		return nil, err
	}
	name, err := filepath.Rel(grant, real)
	if err != nil {
		_ = root.Close()
		return nil, err
	}
	return &Place{root, name}, nil
}

// Open is os.OpenFile within the grants. With os.O_CREATE it makes missing
// folders. It never waits for the other end of a pipe.
func (c *Cell) Open(path string, flag int) (*os.File, error) {
	access := Read
	if flag&(os.O_WRONLY|os.O_RDWR) != 0 {
		access = Write
	}
	place, err := c.Reach(path, access)
	if err != nil {
		return nil, err
	}
	defer place.Close()
	if flag&os.O_CREATE != 0 {
		if err := place.MkdirAll(filepath.Dir(place.Name), 0o777); err != nil {
			return nil, err
		}
	}
	return place.OpenFile(place.Name, flag|syscall.O_NONBLOCK, 0o666)
}

// judge returns where the path really leads and the granted path that holds it.
func (c *Cell) judge(path string, access Access) (real, grant string, err error) {
	path = filepath.Clean(path)
	if access&Itself != 0 {
		real, err = Resolve(filepath.Dir(path))
		real = filepath.Join(real, filepath.Base(path))
	} else {
		real, err = Resolve(path)
	}
	if err != nil {
		return "", "", err
	}
	if c.checkout != nil && c.checkout.confines(path, real, access) {
		c = c.checkout.confined
	}
	shown := path
	if real != path {
		shown += ", which leads to " + real
	}
	if access&Read != 0 {
		if grant = holder(c.grants.Read.All, slices.Concat(c.own, c.reads), real); grant == "" {
			return "", "", c.refuse("read "+shown, "--allow-read", real)
		}
		if Holds("/proc", real) && !c.grants.Env.All {
			return "", "", c.refuse("read "+shown+", where every variable shows", "--allow-env", "")
		}
	}
	if access&Write != 0 {
		if grant = holder(c.grants.Write.All, c.writes, real); grant == "" {
			return "", "", c.refuse("write "+shown, "--allow-write", real)
		}
		if c.isGuarded(path) || c.isGuarded(real) {
			if !c.grants.Run.All && !slices.ContainsFunc(c.writes, func(w string) bool { return Holds(w, real) && (w == real || c.isGuarded(w)) }) {
				return "", "", c.refuse("write "+shown+", which says what runs, or what ran", "--allow-write", real)
			}
		}
	}
	return real, grant, nil
}

func holder(isAll bool, grants []string, real string) string {
	if isAll {
		return real
	}
	for _, grant := range grants {
		if Holds(grant, real) {
			return grant
		}
	}
	return ""
}

// guardedNames hold hooks, servers or commands that run outside the sandbox,
// wherever they lie. A grant of a folder above one does not reach it.
var guardedNames = []string{
	"/.claude/settings.json/", "/.claude/settings.local.json/", "/.claude.json/", "/.mcp.json/", "/.git/",
	"/.claude/agents/", "/.claude/commands/", "/.claude/hooks/", "/.claude/plugins/", "/.claude/skills/",
}

func (b *Box) isGuarded(path string) bool {
	folded := strings.ToLower(path) // some volumes do not tell cases apart
	slashed := filepath.ToSlash(folded) + "/"
	return Holds("/proc", path) || slices.Contains(b.programs, path) ||
		slices.ContainsFunc(b.guardedLinks, func(link string) bool { return strings.EqualFold(link, path) }) ||
		slices.ContainsFunc(guardedNames, func(name string) bool { return strings.Contains(slashed, name) }) ||
		slices.ContainsFunc(b.guarded, func(guarded string) bool { return Holds(strings.ToLower(guarded), folded) })
}

// Holds reports whether path is folder or lies in it, by their spelling.
func Holds(folder, path string) bool {
	rest, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(rest)
}

const maxLinks = 40

// Resolve follows every link in an absolute path, even where the end does not exist yet.
func Resolve(path string) (string, error) {
	links := 0
	return resolve(filepath.Clean(path), &links)
}

// resolveFolder is Resolve but for the last name, which stays even if it is a link.
func resolveFolder(path string) string {
	folder, err := Resolve(filepath.Dir(path))
	if err != nil {
		return path
	}
	return filepath.Join(folder, filepath.Base(path))
}

func resolve(path string, links *int) (string, error) {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real, nil
	}
	if filepath.Dir(path) == path {
		return path, nil
	}
	folder, err := resolve(filepath.Dir(path), links)
	if err != nil {
		return "", err
	}
	path = filepath.Join(folder, filepath.Base(path))
	target, notLink := os.Readlink(path)
	if notLink != nil {
		return path, nil //nolint:nilerr // what is no link stands for itself
	}
	if *links++; *links > maxLinks {
		return "", &fs.PathError{Op: "resolve", Path: path, Err: syscall.ELOOP}
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(folder, target)
	}
	return resolve(filepath.Clean(target), links)
}
