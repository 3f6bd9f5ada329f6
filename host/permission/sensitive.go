package permission

import (
	"cmp"
	"slices"
	"strings"
)

// A write to one of these could run code or loosen the rules, so it always asks.
var (
	sensitiveFolders = []string{".git", ".claude", ".vscode", ".idea", ".husky", ".cargo", ".devcontainer", ".yarn", ".mvn", ".config/git"}
	sensitiveFiles   = []string{
		".gitconfig", ".gitmodules", ".ripgreprc", ".mcp.json", ".claude.json", ".devcontainer.json", "pyrightconfig.json",
		".bashrc", ".bash_profile", ".bash_login", ".bash_logout", ".bash_aliases", ".profile", ".envrc",
		".zshrc", ".zprofile", ".zshenv", ".zlogin", ".zlogout",
		".npmrc", ".yarnrc", ".yarnrc.yml", ".pnp.cjs", ".pnp.loader.mjs", ".pnpmfile.cjs", "bunfig.toml", ".bunfig.toml",
		".bazelrc", ".bazelversion", ".bazeliskrc", "gradle-wrapper.properties", "maven-wrapper.properties",
		".pre-commit-config.yaml", "lefthook.yml", "lefthook.yaml", ".lefthook.yml", ".lefthook.yaml",
	}
)

// inProject leaves out the project's own path: it may lie under a sensitive folder.
func (j *judge) inProject(name string) string {
	return strings.ToLower(cmp.Or(within(j.Dir, name), within(j.resolve(j.Dir), name), posix(name)))
}

func (j *judge) isSensitive(name string) bool {
	name = strings.ReplaceAll("/"+j.inProject(name)+"/", "/.claude/worktrees/", "/")
	return slices.ContainsFunc(sensitiveFiles, func(file string) bool { return strings.HasSuffix(name, "/"+file+"/") }) ||
		slices.ContainsFunc(sensitiveFolders, func(folder string) bool { return strings.Contains(name, "/"+folder+"/") })
}

var windowsAlias = whole(`.*(~\d.*|[^/]\.(/.*)?|\.(con|prn|aux|nul|com\d|lpt\d))`)

// mayBeAlias reports whether Windows could take name for another file, or for a device. Claude Code asks on every system.
func (j *judge) mayBeAlias(name string) bool { return windowsAlias().MatchString(j.inProject(name)) }
