package permission

import (
	"path"
	"slices"
	"strings"
)

// wrapper is a program that runs the rest of its arguments as a command.
type wrapper struct {
	valued   []string // its flags that take the next word
	operands int      // words of its own after the flags
	isPlain  bool     // it changes nothing that matters, so an allow rule reaches through it
}

var wrappers = map[string]wrapper{
	"timeout": {valued: []string{"-k", "-s", "--kill-after", "--signal"}, operands: 1, isPlain: true},
	"nice":    {valued: []string{"-n", "--adjustment"}, isPlain: true},
	"stdbuf":  {valued: []string{"-i", "-o", "-e"}, isPlain: true},
	"nohup":   {isPlain: true},
	"time":    {valued: []string{"-f", "-o"}},
	"command": {isPlain: true},
	"builtin": {isPlain: true},
	"exec":    {valued: []string{"-a"}},
	"setsid":  {},
	"watch":   {valued: []string{"-n"}},
	"env":     {valued: []string{"-u", "-C", "--unset", "--chdir"}},
	"sudo":    {valued: []string{"-u", "-g", "-C", "-D", "-h", "-p", "-U"}},
	"doas":    {valued: []string{"-u", "-C"}},
	"xargs":   {valued: []string{"-I", "-n", "-P", "-L", "-d", "-a", "-s", "-E"}},
}

// harmlessVariables may be set before a command without keeping an allow rule from it.
var harmlessVariables = []string{
	"LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_TIME", "TZ", "TERM", "COLORTERM", "NO_COLOR", "FORCE_COLOR", "NODE_ENV", "CI",
	"GOOS", "GOARCH", "CGO_ENABLED", "RUST_BACKTRACE", "RUST_LOG", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE",
}

// maxWrappers bounds the work on `env env env ...`.
const maxWrappers = 32

// unwrap returns the command that words run, or nil if they start with no wrapper.
func unwrap(words []word) []word {
	if len(words) == 0 {
		return nil
	}
	w, ok := wrappers[path.Base(words[0].value)]
	if !ok {
		return nil
	}
	i := 1
	for ; i < len(words) && (strings.HasPrefix(words[i].value, "-") || strings.Contains(words[i].value, "=")); i++ {
		if slices.Contains(w.valued, words[i].value) {
			i++
		}
	}
	return words[min(i+w.operands, len(words)):]
}

// layers lists the command and, behind each wrapper, the one that it runs.
func (c *command) layers() [][]word {
	var layers [][]word
	for words := c.words; len(words) > 0 && len(layers) < maxWrappers; words = unwrap(words) {
		layers = append(layers, words)
	}
	return layers
}

// core is the command behind its plain wrappers.
func (c *command) core() (words []word) {
	for _, words = range c.layers() {
		if !wrappers[words[0].value].isPlain {
			break
		}
	}
	return words
}

// spellings lists the texts by which a deny or ask rule may know the command.
// With byName, /bin/rm is also rm.
func (c *command) spellings(byName bool) (texts []string) {
	for _, words := range c.layers() {
		plain := values(words)
		texts = append(texts, written(words), strings.Join(plain, " "))
		if byName {
			plain[0] = path.Base(plain[0])
			texts = append(texts, strings.Join(plain, " "))
		}
	}
	return texts
}

// hasPlainEnv reports whether the command sets no variable that could change what it does.
func (c *command) hasPlainEnv() bool {
	return !slices.ContainsFunc(c.assigns, func(name string) bool { return !slices.Contains(harmlessVariables, name) })
}

// inlineScript returns the text of `sh -c TEXT`, or "".
func (c *command) inlineScript() string {
	for _, words := range c.layers() {
		if !slices.Contains([]string{"sh", "bash", "zsh", "dash", "ksh"}, path.Base(words[0].value)) {
			continue
		}
		for i, w := range words[:len(words)-1] {
			if isShortFlag(w.value) && strings.Contains(w.value, "c") {
				return words[i+1].value
			}
		}
	}
	return ""
}

// written is the command as typed, but for quotes around the program's name.
func written(words []word) string {
	var text strings.Builder
	text.WriteString(words[0].value)
	for _, w := range words[1:] {
		text.WriteString(w.gap + w.source)
	}
	return text.String()
}

func values(words []word) []string {
	list := make([]string, len(words))
	for i, w := range words {
		list[i] = w.value
	}
	return list
}

func isShortFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' && arg[1] != '-' }
