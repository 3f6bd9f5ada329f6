package permission

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// pathField names the input that holds a file tool's path, or is "" for another tool.
func pathField(tool string) string {
	switch tool {
	case "Read", "Write", "Edit", "MultiEdit":
		return "file_path"
	case "NotebookEdit":
		return "notebook_path"
	case "Glob", "Grep":
		return "path"
	}
	return ""
}

func (j *judge) path() string {
	return j.absolute(strings.TrimSpace(j.Input.String(pathField(j.Tool))), j.Cwd)
}

func (j *judge) absolute(name, from string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		return filepath.Join(j.Home, name[1:])
	}
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(from, name)
}

// Screen is the check that comes with a file tool's input validation: a deny rule
// on the path as written, or on where a write leads, ends the call before PreToolUse hooks and tool.check.
func (p *Policy) Screen(call Call) (verdict Verdict, isDenied bool) {
	j := p.judge(call)
	if pathField(j.Tool) == "" {
		return Verdict{}, false
	}
	name := j.path()
	rule, reason := j.pathRule(Deny, "Read", name), "File is in a directory that is denied by your permission settings."
	if !IsReadOnly(call) {
		if edit := j.anyPathRule(Deny, "Edit", name); edit != nil {
			rule = edit
		} else {
			rule = cmp.Or(j.anyPathRule(Deny, "Read", name), p.Remover("Read"))
			reason = "File is covered by a Read deny rule in your permission settings and cannot be written."
		}
	}
	if rule == nil {
		return Verdict{}, false
	}
	return Verdict{Decision: Deny, Rule: rule, Reason: reason}, true
}

func (j *judge) decideFile() Verdict {
	name := j.path()
	if IsReadOnly(j.Call) {
		if rule := j.anyPathRule(Ask, "Read", name); rule != nil && j.anyPathRule(Deny, "Read", name) == nil {
			return notGranted("read from "+name, rule)
		}
		verdict := j.decideRead(name)
		if verdict.Decision == Allow && j.mayBeAlias(name) {
			return notGranted("read from "+name, nil)
		}
		return verdict
	}
	verdict := j.decideWrite(name)
	if _, err := os.Readlink(name); err == nil && verdict.Decision != Deny {
		return Verdict{Decision: Deny, Reason: "Refusing to write " + name + ": it is a symbolic link. Write to " + j.resolve(name) + "."}
	}
	if j.Mode == Plan && verdict.Decision != Deny {
		return safetyAsk("Cannot write to %s while in plan mode.", name)
	}
	return verdict
}

func (j *judge) decideRead(name string) Verdict {
	if rule := j.anyPathRule(Deny, "Read", name); rule != nil {
		return denied("read "+name, rule)
	}
	if j.isInside(name) {
		return Verdict{Decision: Allow}
	}
	if rule := cmp.Or(j.allowingRule("Edit", name), j.allowingRule("Read", name)); rule != nil {
		return Verdict{Decision: Allow, Rule: rule}
	}
	return notGranted("read from "+name, nil)
}

func (j *judge) decideWrite(name string) Verdict {
	if rule := j.anyPathRule(Deny, "Edit", name); rule != nil {
		return denied("edit "+name, rule)
	}
	if rule := j.anyPathRule(Ask, "Edit", name); rule != nil && j.Tool != "Bash" { // as in Claude Code, a path's ask rule misses commands
		return notGranted("write to "+name, rule)
	}
	if j.isSensitive(name) || j.isSensitive(j.resolve(name)) {
		return safetyAsk("Claude requested permissions to edit %s which is a sensitive file.", name)
	}
	if j.mayBeAlias(name) {
		return safetyAsk("%s could stand for another file on Windows, so writing it needs approval.", name)
	}
	if rule := j.allowingRule("Edit", name); rule != nil || j.Mode == AcceptEdits && j.isInside(name) {
		return Verdict{Decision: Allow, Rule: rule}
	}
	if within(j.Dir, name) != "" && !j.isInside(name) {
		return safetyAsk("%s leads through a link to %s, outside the working folders.", name, j.resolve(name))
	}
	return notGranted("write to "+name, nil)
}

// anyPathRule finds a rule that covers name or what it links to.
func (j *judge) anyPathRule(decision Decision, tool, name string) *Rule {
	return cmp.Or(j.pathRule(decision, tool, name), j.pathRule(decision, tool, j.resolve(name)))
}

// allowingRule finds a rule that covers name, if one covers what it links to as well.
func (j *judge) allowingRule(tool, name string) *Rule {
	if j.pathRule(Allow, tool, j.resolve(name)) == nil {
		return nil
	}
	return j.pathRule(Allow, tool, name)
}

// pathRule finds the rule that covers name. As in .gitignore, a later `!` rule of the same source takes it back.
func (j *judge) pathRule(decision Decision, tool, name string) *Rule {
	var found []*Rule
	lower := strings.ToLower(name)
	for _, rule := range j.Rules {
		switch {
		case rule.Decision != decision || rule.Tool != tool || rule.Content == "" || !strings.Contains(lower, rule.needle) || !j.covers(rule, name):
		case strings.HasPrefix(rule.Content, "!"):
			found = slices.DeleteFunc(found, func(r *Rule) bool { return r.Source == rule.Source })
		default:
			found = append(found, rule)
		}
	}
	return cmp.Or(found...)
}

// covers reports whether a rule's path pattern covers name, or a folder above it.
func (j *judge) covers(rule *Rule, name string) bool {
	pattern, roots := strings.TrimPrefix(rule.Content, "!"), []string{j.Cwd}
	if rule.Decision != Allow {
		roots = append(roots, j.Dir)
	}
	pattern, isFolder := strings.CutSuffix(pattern, "/")
	switch {
	case strings.HasPrefix(pattern, "//"):
		return matchPath(pattern[2:], strings.TrimPrefix(posix(name), "/"), isFolder)
	case strings.HasPrefix(pattern, "~/"):
		pattern, roots = pattern[2:], []string{j.Home}
	case strings.HasPrefix(pattern, "/"):
		pattern, roots = pattern[1:], []string{cmp.Or(rule.Root, j.Dir)}
	default:
		pattern = strings.TrimPrefix(pattern, "./")
		if folder := strings.TrimSuffix(pattern, "/**"); !strings.Contains(folder, "/") && (folder == pattern || rule.Decision != Allow) {
			pattern = "**/" + pattern
		}
	}
	return slices.ContainsFunc(roots, func(root string) bool {
		inner := cmp.Or(within(root, name), within(j.resolve(root), name))
		return inner != "" && matchPath(pattern, inner, isFolder)
	})
}

func matchPath(pattern, name string, isFolder bool) bool {
	pattern = strings.NewReplacer("{", `\{`, "}", `\}`).Replace(strings.ToLower(pattern))
	name = strings.ToLower(name)
	if isFolder {
		name = path.Dir(name)
	}
	return doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern+"/**", name)
}

// posix spells C:\x as /C/x, as rules do.
func posix(name string) string {
	volume := filepath.VolumeName(name)
	return path.Join("/", strings.TrimSuffix(filepath.ToSlash(volume), ":"), filepath.ToSlash(name[len(volume):]))
}

// within returns name relative to root, with slashes, or "" if it lies outside.
func within(root, name string) string {
	inner, err := filepath.Rel(root, name)
	if err != nil || !filepath.IsLocal(inner) {
		return ""
	}
	return filepath.ToSlash(inner)
}

// resolve follows the links in as much of name as exists.
func (j *judge) resolve(name string) string {
	if j.resolved[name] != "" {
		return j.resolved[name]
	}
	resolved, err := filepath.EvalSymlinks(name)
	if parent := filepath.Dir(name); err != nil && parent != name && len(name) <= maxPath {
		resolved = filepath.Join(j.resolve(parent), filepath.Base(name))
		if target, err := os.Readlink(resolved); err == nil { // a write would make the missing target
			j.resolved[name] = resolved // which ends a loop of links
			resolved = j.resolve(j.absolute(target, filepath.Dir(resolved)))
		}
	}
	j.resolved[name] = cmp.Or(resolved, name)
	return j.resolved[name]
}

// maxPath is past what any system opens.
const maxPath = 4096

func (j *judge) workingDirs() []string {
	dirs := []string{j.resolve(j.Dir)}
	for _, dir := range j.MoreDirs {
		dirs = append(dirs, j.resolve(j.absolute(dir, j.Dir)))
	}
	return dirs
}

// IsInside reports whether an absolute path leads into a working folder.
func (p *Policy) IsInside(name string) bool { return p.judge(Call{}).isInside(name) }

func (j *judge) isInside(name string) bool {
	name = j.resolve(name)
	return slices.ContainsFunc(j.workingDirs(), func(dir string) bool { return within(dir, name) != "" })
}
