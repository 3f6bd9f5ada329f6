package cmdline

import (
	"path"
	"slices"
	"strings"
)

// wrapper is a program that runs the rest of its arguments as a command.
type wrapper struct {
	valued   string // its flags that take the next word
	operands int    // words of its own after the flags
}

func wrapperNamed(name string) (w wrapper, isWrapper bool) {
	switch name {
	case "builtin", "command", "noglob", "nohup", "nsenter", "pkexec", "script", "setsid", "stdbuf", "unshare":
		return wrapper{}, true
	case "chrt", "taskset":
		return wrapper{operands: 1}, true
	case "doas":
		return wrapper{valued: "-u -C"}, true
	case "env":
		return wrapper{valued: "-u -C --unset --chdir"}, true
	case "exec":
		return wrapper{valued: "-a"}, true
	case "flock":
		return wrapper{valued: "-w -E", operands: 1}, true
	case "ionice":
		return wrapper{valued: "-c -n"}, true
	case "ltrace", "strace":
		return wrapper{valued: "-e -o -s"}, true
	case "nice", "watch":
		return wrapper{valued: "-n"}, true
	case "sudo":
		return wrapper{valued: "-u -g -C -D -h -p -U"}, true
	case "time":
		return wrapper{valued: "-f -o"}, true
	case "timeout":
		return wrapper{valued: "-k -s --kill-after --signal", operands: 1}, true
	case "xargs":
		return wrapper{valued: "-I -n -P -L -d -a -s -E"}, true
	}
	return wrapper{}, false
}

// maxWrappers bounds the work on `env env env ...`.
const maxWrappers = 32

// unwrap returns the command that words run, or nil if they start with no wrapper.
func unwrap(words []Word) []Word {
	name := path.Base(words[0].Value)
	w, isWrapper := wrapperNamed(name)
	if !isWrapper {
		return nil
	}
	i := 1
	for i < len(words) && (strings.HasPrefix(words[i].Value, "-") || isAssignment(words[i].Value)) {
		if slices.Contains(strings.Fields(w.valued), words[i].Value) {
			i++
		}
		i++
	}
	i += w.operands
	if i < len(words) && words[i].Value == "-c" { // as in flock FILE -c COMMAND
		i++
	}
	for i < len(words) && isAssignment(words[i].Value) {
		i++
	}
	if i >= len(words) || isUnseenWrapping(name+ownWords(words, words[i:])) {
		return nil
	}
	return words[i:]
}

// ownWords gives the arguments of a wrapper that are not the command inner, each after a space.
func ownWords(words, inner []Word) string {
	own := Values(words[:len(words)-len(inner)])
	own[0] = ""
	return strings.Join(own, " ")
}

var (
	isAssignment = pattern(`^[A-Za-z_]\w*=`)
	// Claude Code finds no command behind these.
	isUnseenWrapping = pattern(`^(nice (-n\d|--adjustment).*|command -[vV].*|timeout .*[^\d.smhd]|timeout [smhd])$`)
	// With these a wrapper changes nothing that matters, and an allow rule reaches through it.
	isPlainWrapping = pattern(`^(` +
		`timeout( (-v|--verbose|--foreground|--preserve-status|(-[ks] ?|--(kill-after|signal)[ =])[\w.]+))*` +
		` [\d.]+[smhd]?|` +
		`nice( -n -?\d+| -\d+)?|stdbuf( (-[ioe]|--(input|output|error)=)\w+)+|command( -p)?( --)?|` +
		`nohup|builtin|noglob|time)$`)
	isReadOnlyWrapping = pattern(`^(timeout [\d.]+[smhd]?|command( -p)?( --)?|builtin|noglob)$`)
	isPlainEnvWrapping = pattern(`^env( -i| -u \w+| \w+=\S*)*$`)
)

func wrapsAs(words []Word, name string, fits func(string) bool) bool {
	inner := unwrap(words)
	return inner != nil && fits(name+ownWords(words, inner))
}

func isPlainlyWrapped(words []Word) bool { return wrapsAs(words, words[0].Value, isPlainWrapping) }

func keepsReadOnly(words []Word) bool { return wrapsAs(words, words[0].Value, isReadOnlyWrapping) }

func leavesOperands(wrapping string) bool {
	return isPlainWrapping(wrapping) || isPlainEnvWrapping(wrapping)
}

func keepsOperands(words []Word) bool {
	return wrapsAs(words, path.Base(words[0].Value), leavesOperands)
}

// keepsOperandsOrAdds also knows xargs, which Claude Code looks behind only if it has no flag.
func keepsOperandsOrAdds(words []Word) bool {
	return wrapsAs(words, path.Base(words[0].Value), func(wrapping string) bool {
		return wrapping == "xargs" || leavesOperands(wrapping)
	})
}
