package cmdline

import (
	"path"
	"slices"
	"strings"

	"modrun/host/permission/internal/program"
)

// Command is one simple command. It may be redirects alone.
type Command struct {
	Source        string
	Words         []Word
	Reads, Writes []Word // redirects from and to files
	IsHidden      bool   // it stands where Claude Code looks for commands, but not for their files
	HasMessage    bool   // an argument is "$(cat <<'END' ... END)", and is taken for plain text

	assigns       []assignment
	before, after string     // a redirect in front and a here-string, which count as its text
	nested        []*Command // those whose output is in its words
	isTimed       bool
}

// assignment is a variable set in front of a command.
type assignment struct {
	name, source string
	value        Word
}

// harmlessVariables may be set before a command without keeping an allow rule from it.
var harmlessVariables = []string{
	"ANTHROPIC_API_KEY", "BLOCKSIZE", "BLOCK_SIZE", "CGO_ENABLED", "CHARSET", "CI", "CLICOLOR", "CLICOLOR_FORCE",
	"COLORTERM", "DEBIAN_FRONTEND", "FORCE_COLOR", "GCC_COLORS", "GIT_TERMINAL_PROMPT", "GO111MODULE", "GOARCH",
	"GOEXPERIMENT", "GOOS", "GREP_COLOR", "GREP_COLORS", "LANGUAGE", "LC_TIME", "LSCOLORS", "LS_COLORS", "NODE_ENV",
	"NO_COLOR", "PYTEST_DEBUG", "PYTEST_DISABLE_PLUGIN_AUTOLOAD", "PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED",
	"RUST_BACKTRACE", "RUST_LOG", "TERM", "TIME_STYLE", "TZ",
}

var (
	// In another encoding a backslash can be half of a letter.
	isSafeLocale = pattern(`^(C|POSIX|\w+\.(?i:utf-?8))$`)
	isPlainValue = pattern(`^[\w./:-]+$`)
	isNumber     = pattern(`^\d+$`)
)

func (a assignment) isHarmless() bool {
	switch a.name {
	case "LANG", "LC_ALL", "LC_CTYPE":
		return isSafeLocale(a.value.Value)
	case "COLUMNS", "LINES":
		return isNumber(a.value.Value)
	}
	return slices.Contains(harmlessVariables, a.name) && !a.value.IsDynamic
}

// isHarmlessAlone is for an assignment with no command, which lasts for the rest of the line.
func (a assignment) isHarmlessAlone() bool {
	return a.isHarmless() && !strings.HasPrefix(a.name, "L") && a.name != "ANTHROPIC_API_KEY"
}

// isNumeric knows the variables whose value bash or zsh works out as a sum, which can run a command.
var isNumeric = pattern(`^(S?RANDOM|(EPOCH)?SECONDS|LINENO|OPT(IND|ERR)|HIST(CMD|SIZE|FILESIZE)|SAVEHIST|` +
	`COLUMNS|LINES|E?[UG]ID|PPID|BASHPID|BASH_SUBSHELL|SHLVL|TMOUT|MAILCHECK|FUNCNEST|KEYTIMEOUT|LISTMAX|` +
	`DIRSTACKSIZE)$`)

// changesShell reports whether the shell itself acts on the value, whatever command follows.
func (a assignment) changesShell() bool {
	return a.name == "IFS" || isNumeric(a.name) && !isNumber(a.value.Value)
}

// IsBare reports whether the command is only its words: no variable, no `time` and no here-string.
func (c *Command) IsBare() bool { return !c.HasPrefix() && c.after == "" }

// HasPrefix reports whether a variable or `time` stands before the command's words.
func (c *Command) HasPrefix() bool { return len(c.assigns) > 0 || c.isTimed }

// SetsOnlyHarmless reports whether no variable is set for the command that could change what it does.
func (c *Command) SetsOnlyHarmless() bool {
	return !slices.ContainsFunc(c.assigns, func(a assignment) bool { return !a.isHarmless() })
}

// Core is the command behind the wrappers that change nothing that matters, such as timeout.
func (c *Command) Core() []Word { return c.behind(isPlainlyWrapped) }

// Program is the command whose operands are judged as paths: Core, or what env runs, or a wrapper named by its path.
func (c *Command) Program() []Word { return c.behind(keepsOperands) }

func (c *Command) behind(isWrapped func([]Word) bool) (words []Word) {
	for _, words = range c.Layers() {
		if !isWrapped(words) {
			break
		}
	}
	return words
}

// Layers lists the command and, behind each wrapper, the one that it runs.
func (c *Command) Layers() (layers [][]Word) {
	for words := c.Words; len(words) > 0 && len(layers) < maxWrappers; words = unwrap(words) {
		layers = append(layers, words)
	}
	return layers
}

// Name is the name of the Core, or "".
func (c *Command) Name() string {
	if len(c.Words) == 0 {
		return ""
	}
	return c.Core()[0].Value
}

// ChangesFolder knows cd, pushd and popd.
func (c *Command) ChangesFolder() bool {
	name := c.Name()
	return name == "cd" || name == "pushd" || name == "popd"
}

// RunsGit reports whether the command is git, behind any wrapper.
func (c *Command) RunsGit() bool {
	return slices.ContainsFunc(c.Layers(), func(words []Word) bool { return words[0].Value == "git" })
}

// ChangeFolderForGit reports whether some commands could run git in another repository, with its configuration.
func ChangeFolderForGit(commands []*Command) bool {
	return slices.ContainsFunc(commands, (*Command).ChangesFolder) && slices.ContainsFunc(commands, (*Command).RunsGit)
}

// Spellings lists the texts by which a deny or ask rule may know the command. With byName, /bin/rm is also rm.
func (c *Command) Spellings(byName bool) (texts []string) {
	if len(c.assigns) > 0 && len(c.Words) > 0 {
		texts = append(texts, c.withAssigns(c.assigns))
	}
	if c.after != "" && len(c.Words) > 0 {
		texts = append(texts, Written(c.Words)+c.after)
	}
	for _, words := range c.Layers() {
		values := Values(words)
		texts = append(texts, Written(words), strings.Join(values, " "))
		if byName && strings.Contains(values[0], "/") {
			values[0] = path.Base(values[0])
			texts = append(texts, strings.Join(values, " "))
		}
	}
	return texts
}

// AllowedAs lists the texts by which an allow rule may know the command: as written, and as its Core.
func (c *Command) AllowedAs() []string {
	texts := []string{c.before + c.withAssigns(c.assigns) + c.after}
	if name := c.Words[0]; name.Source != name.Value && isPlainlyWrapped(c.Words) {
		texts[0] = c.Source // only the name of the Core loses its quotes
	}
	if c.isTimed {
		texts = append(texts, "time "+texts[0])
	}
	if c.before != "" {
		return texts
	}
	firstKept := slices.IndexFunc(c.assigns, func(a assignment) bool {
		return !a.isHarmless() || !isPlainValue(a.value.Source)
	})
	if firstKept >= 0 {
		return append(texts, c.withAssigns(c.assigns[firstKept:])+c.after)
	}
	return append(texts, Written(c.Core())+c.after)
}

func (c *Command) withAssigns(assigns []assignment) string {
	var text strings.Builder
	for _, a := range assigns {
		text.WriteString(a.source + " ")
	}
	return text.String() + Written(c.Words)
}

// Written is a command as typed, but for quotes around the program's name.
func Written(words []Word) string {
	var text strings.Builder
	text.WriteString(words[0].Value)
	for _, w := range words[1:] {
		text.WriteString(w.gap)
		text.WriteString(w.Source)
	}
	return text.String()
}

// InlineScript returns the text of `sh -c TEXT`, or "".
func (c *Command) InlineScript() string {
	for _, words := range c.Layers() {
		if !slices.Contains([]string{"sh", "bash", "zsh", "dash", "ksh"}, path.Base(words[0].Value)) {
			continue
		}
		for i, w := range words[:len(words)-1] {
			if isScriptFlag(w.Value) {
				return words[i+1].Value
			}
		}
	}
	return ""
}

var isScriptFlag = pattern(`^-[a-zA-Z]*c[a-zA-Z]*$`)

// HasWildcard reports whether the shell puts the names of files in for any of its words.
func (c *Command) HasWildcard() bool {
	return slices.ContainsFunc(c.Words, func(w Word) bool { return w.HasGlob })
}

// IsReadOnly reports whether the command, with those nested in it, is known to change nothing. Redirects aside.
func (c *Command) IsReadOnly() bool {
	words := c.behind(keepsReadOnly)
	switch {
	case len(words) == 0 || c.isTimed || !c.SetsOnlyHarmless():
		return false
	case len(words) < len(c.Words) && words[0].Value == "[":
		return false
	case c.Words[0].Value == "timeout" && isBuiltin(words[0].Value):
		return false
	case (words[0].Value == "uniq" || words[0].Value == "hostname") && !c.IsBare():
		return false
	case words[0].Value == "jq" && len(c.assigns) > 0:
		return false
	case slices.ContainsFunc(c.nested, (*Command).mayWriteWhenNested), ChangeFolderForGit(c.nested):
		return false
	case slices.ContainsFunc(words, func(w Word) bool { return w.showsState || HasOddTilde(w.Value) }):
		return false
	case isTest(words[0].Value) && strings.Contains(Written(words), "$"):
		return false
	case c.HasWildcard():
		return program.IsReadOnlyWithWildcards(words[0].Value)
	}
	return program.IsReadOnly(Values(words))
}

// MayWrite reports whether the command or one of its redirects could change something.
func (c *Command) MayWrite() bool { return len(c.Writes) > 0 || !c.IsReadOnly() }

// mayWriteWhenNested is MayWrite inside "$(...)", where Claude Code takes what double quotes hold for unquoted.
func (c *Command) mayWriteWhenNested() bool {
	seemsWild := func(w Word) bool { return strings.Contains(w.Source, `"`) && strings.ContainsAny(w.Value, "*?[") }
	return c.MayWrite() || slices.ContainsFunc(c.Words, seemsWild) && !program.IsReadOnlyWithWildcards(c.Name())
}

// isBuiltin knows the read-only commands that only a shell has. Behind timeout, the name would be some program's.
var isBuiltin = pattern(`^(alias|cd|history|type|\[\[)$`)

func isTest(name string) bool { return name == "test" || name == "[" || name == "[[" }

func (c *Command) hidesEffect() bool {
	words := c.Program()
	if len(words) == 0 {
		return false
	}
	isUnknown := slices.ContainsFunc(words, func(w Word) bool { return w.IsDynamic || w.HasGlob })
	argv := Values(words)
	if argv[0] == "unset" {
		// Claude Code asks about the variables that a shell acts on, and which those are is not known.
		return slices.ContainsFunc(argv[1:], func(name string) bool {
			return !assignment{name: name}.isHarmlessAlone()
		})
	}
	isWrappedBracket := argv[0] == "[" && (c.isTimed || c.Words[0].Value == "nohup")
	hasOddName := isWrappedBracket || !isTest(argv[0]) && strings.ContainsAny(argv[0], "*?[(")
	runsUnknown := slices.ContainsFunc(c.Layers(), func(layer []Word) bool { return layer[0].IsDynamic })
	if fed := c.behind(keepsOperandsOrAdds); len(fed) < len(words) {
		return runsUnknown || program.HidesEffectBehindXargs(Values(fed), isUnknown)
	}
	return runsUnknown || hasOddName || program.HidesEffect(argv, isUnknown)
}
