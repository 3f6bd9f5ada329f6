package permission

import (
	"cmp"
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

func (j *judge) path() string { return j.absolute(j.Input.String(pathField(j.Tool)), j.Cwd) }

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
// on the path as written ends the call before PreToolUse hooks and tool.check.
func (p *Policy) Screen(call Call) (verdict Verdict, isDenied bool) {
	j := p.judge(call)
	if pathField(j.Tool) == "" {
		return Verdict{}, false
	}
	name := j.path()
	rule, reason := j.pathRule(Deny, "Read", name), "File is in a directory that is denied by your permission settings."
	if !IsReadOnly(call) {
		if edit := j.pathRule(Deny, "Edit", name); edit != nil {
			rule = edit
		} else {
			rule = cmp.Or(rule, p.Remover("Read"))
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
		return j.decideRead(name)
	}
	verdict := j.decideWrite(name)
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
	if rule := j.allowingRule("Edit", name); rule != nil || j.Mode == AcceptEdits && j.isInside(name) {
		return Verdict{Decision: Allow, Rule: rule}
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

func (j *judge) isInside(name string) bool {
	name = j.resolve(name)
	return slices.ContainsFunc(j.workingDirs(), func(dir string) bool { return within(dir, name) != "" })
}

// A write to one of these could run code or loosen the rules, so it always asks.
var (
	sensitiveFolders = []string{".git", ".claude", ".vscode", ".idea", ".husky"}
	sensitiveFiles   = []string{
		".gitconfig", ".gitmodules", ".bashrc", ".bash_profile", ".zshrc", ".zprofile", ".profile",
		".ripgreprc", ".npmrc", ".mcp.json", ".claude.json",
	}
)

func (j *judge) isSensitive(name string) bool {
	// A project may itself lie under such a folder, as a worktree in .claude does.
	name = cmp.Or(within(j.Dir, name), within(j.resolve(j.Dir), name), posix(name))
	parts := strings.Split(strings.ToLower(name), "/")
	return slices.Contains(sensitiveFiles, parts[len(parts)-1]) ||
		slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(sensitiveFolders, part) })
}
