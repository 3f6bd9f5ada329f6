package permission

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Programs that change nothing, unless given one of their unsafeFlags.
const (
	// Their operands are files that they read.
	readers = " cat head tail wc ls diff cmp comm stat file tree cut nl tac rev paste fold column od hexdump strings " +
		"sort base64 md5sum sha1sum sha256sum grep egrep fgrep rg jq find sed cd "
	// Their operands are only text.
	talkers = " echo printf pwd true false test [ sleep seq expr which type whoami id groups uname hostname date nproc " +
		"arch cal locale history man uptime free df du ps pgrep lsof tr basename dirname realpath readlink "
)

// editors change the files that they name. acceptEdits lets those marked true do so.
var editors = map[string]bool{
	"touch": true, "mkdir": true, "rm": true, "rmdir": true, "cp": true, "sed": true, "mv": false, "tee": false,
}

func isEditor(name string) bool { _, ok := editors[name]; return ok }

var unsafeFlags = map[string][]string{
	"find":   {"-delete", "-exec", "-execdir", "-ok", "-okdir", "-fprint", "-fprint0", "-fprintf", "-fls"},
	"sort":   {"-o", "--output", "--compress-program", "--files0-from"},
	"tree":   {"-o"},
	"rg":     {"--pre", "--hostname-bin", "--ignore-file"},
	"date":   {"-s", "--set", "-f"},
	"file":   {"-C", "-f"},
	"man":    {"-P", "-H", "--pager", "--html"},
	"printf": {"-v"},
	"test":   {"-v"},
	"jq":     {"-f", "--from-file", "--rawfile", "--slurpfile"},
	"sed":    {"-i", "--in-place", "-f", "--file"},
	"git":    {"--output", "--ext-diff", "-O", "--open-files-in-pager"},
}

func isListed(list, name string) bool { return name != "" && strings.Contains(list, " "+name+" ") }

func hasUnsafeFlag(argv []string) bool { return hasFlag(argv, unsafeFlags[argv[0]]...) }

func hasFlag(argv []string, flags ...string) bool {
	return slices.ContainsFunc(argv[1:], func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return slices.ContainsFunc(flags, func(flag string) bool {
			return name == flag || len(flag) == 2 && isShortFlag(arg) && strings.Contains(arg, flag[1:])
		})
	})
}

var (
	sedPrint      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(([0-9]+(,([0-9]+|\$))?|\$)?p;?)+$`) })
	sedSubstitute = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^s/([^/\\\n]|\\.)*/([^/\\\n]|\\.)*/[gpiI0-9]*$`) })
)

// sedDoes reports whether sed is given one script, of that form: others can write files and run programs.
func sedDoes(words []word, form *regexp.Regexp) bool {
	found := operands(words)
	return !slices.Contains(values(words), "-e") && len(found) > 0 && form.MatchString(found[0].value)
}

// ChangesNothing reports whether a program and its arguments are known to be read-only.
func ChangesNothing(argv []string) bool {
	words := make([]word, len(argv))
	for i, arg := range argv {
		words[i].value = arg
	}
	return changesNothing(words)
}

// changesNothing reports whether words are a command known to be read-only.
func changesNothing(words []word) bool {
	argv := values(words)
	if len(argv) == 0 || hasUnsafeFlag(argv) {
		return false
	}
	switch name := argv[0]; name {
	case "git":
		return len(argv) > 1 && gitChangesNothing(argv[1], argv[2:])
	case "sed":
		return sedDoes(words, sedPrint()) || sedDoes(words, sedSubstitute()) && len(files(words)) == 0
	case "docker":
		return len(argv) == 2 && (argv[1] == "ps" || argv[1] == "images")
	case "jq":
		return !slices.ContainsFunc(argv, func(arg string) bool {
			return arg == "env" || strings.Contains(arg, "env.") || strings.Contains(arg, "$ENV")
		})
	case "uniq", "hostname":
		return len(operands(words)) == 0
	case "xargs":
		return len(argv) > 1 && isListed(" echo printf wc grep head tail ", argv[1])
	case "node", "python", "python3":
		return len(argv) == 2 && (argv[1] == "--version" || name == "node" && argv[1] == "-v")
	default:
		return isListed(readers, name) || isListed(talkers, name)
	}
}

func gitChangesNothing(verb string, args []string) bool {
	only := func(flags string) bool {
		return !slices.ContainsFunc(args, func(arg string) bool { return !isListed(flags, arg) })
	}
	first := strings.Join(args[:min(1, len(args))], "")
	switch verb {
	case "branch":
		return isListed(" --list --contains --merged --no-merged ", first) && len(args) <= 2 && !strings.HasPrefix(args[len(args)-1], "-") ||
			only(" -a -r -v -vv --all --remotes --verbose --list --show-current --merged --no-merged ")
	case "remote":
		return only(" -v --verbose ")
	case "tag":
		return len(args) == 0 || first == "-l" || first == "--list"
	case "stash", "worktree":
		return first == "list" || first == "show"
	case "config":
		return first == "--get"
	case "reflog":
		return first != "expire" && first != "delete"
	}
	return isListed(" status log diff show blame grep shortlog describe rev-parse rev-list ls-files merge-base cat-file for-each-ref ", verb)
}

func (c *command) isReadOnly() bool {
	words := c.words
	if len(words) > 1 && (words[0].value == "timeout" || words[0].value == "command") && isPlainlyWrapped(words) {
		words = unwrap(words)
	}
	return c.hasPlainEnv() && !c.isTimed && !slices.ContainsFunc(words, word.hasOddTilde) && changesNothing(words)
}

func (s *script) count(name string) (n int) {
	for _, c := range s.commands {
		if len(c.words) > 0 && c.core()[0].value == name {
			n++
		}
	}
	return n
}

// changesFolderForGit is unsafe because the other folder's git configuration can run programs.
func (s *script) changesFolderForGit() bool { return s.count("cd") > 0 && s.count("git") > 0 }

// staysPut reports whether every cd is `cd .`.
func (s *script) staysPut() bool {
	return !slices.ContainsFunc(s.commands, func(c *command) bool {
		return len(c.words) > 0 && c.core()[0].value == "cd" && written(c.core()) != "cd ."
	})
}

func (s *script) isReadOnly() bool {
	return s.unknown == "" && !s.usesFolder && !s.changesFolderForGit() &&
		!slices.ContainsFunc(s.commands, func(c *command) bool { return len(c.writes) > 0 || !c.isReadOnly() })
}
