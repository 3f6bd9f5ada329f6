package permission

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// wrapper is a program that runs the rest of its arguments as a command.
type wrapper struct {
	valued   []string // its flags that take the next word
	operands int      // words of its own after the flags
	// plain matches those of its own words, each after a space, with which it changes
	// nothing that matters. An allow rule then reaches through it.
	plain func() *regexp.Regexp
}

func whole(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^(" + pattern + ")$") })
}

var wrappers = map[string]wrapper{
	"timeout": {
		valued: []string{"-k", "-s", "--kill-after", "--signal"}, operands: 1,
		plain: whole(`( (-v|--verbose|--foreground|--preserve-status|(-[ks] ?|--(kill-after|signal)[ =])[\w.]+))* [\d.]+[smhd]?`),
	},
	"nice":    {valued: []string{"-n", "--adjustment"}, plain: whole(`( -n -?\d+| -\d+)?`)},
	"stdbuf":  {valued: []string{"-i", "-o", "-e"}, plain: whole(`( (-[ioe] ?|--(input|output|error)=)\w+)+`)},
	"nohup":   {plain: whole("")},
	"time":    {valued: []string{"-f", "-o"}},
	"command": {plain: whole("( -p)?( --)?")},
	"builtin": {plain: whole("")},
	"exec":    {valued: []string{"-a"}},
	"setsid":  {},
	"noglob":  {},
	"ionice":  {valued: []string{"-c", "-n"}},
	"chrt":    {operands: 1},
	"taskset": {operands: 1},
	"flock":   {valued: []string{"-w", "-E"}, operands: 1},
	"strace":  {valued: []string{"-e", "-o", "-s"}},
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
	if i += w.operands; i < len(words) && words[i].value == "-c" { // as in flock FILE -c COMMAND
		i++
	}
	return words[min(i, len(words)):]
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
		if !isPlainlyWrapped(words) {
			break
		}
	}
	return words
}

func isPlainlyWrapped(words []word) bool {
	plain := wrappers[words[0].value].plain
	if plain == nil {
		return false
	}
	own := values(words[:len(words)-len(unwrap(words))])
	own[0] = ""
	return plain().MatchString(strings.Join(own, " "))
}

// program is the command whose operands are judged as paths: core, or what env runs.
func (c *command) program() (words []word) {
	for _, words = range c.layers() {
		if !isPlainlyWrapped(words) && words[0].value != "env" {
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
