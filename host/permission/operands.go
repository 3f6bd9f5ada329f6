package permission

import (
	"slices"
	"strings"
)

// valuedFlags take the next word, which is then no file.
var valuedFlags = map[string][]string{
	"grep": {"-e", "-m", "-A", "-B", "-C", "--include", "--exclude", "--regexp"},
	"rg":   {"-e", "-m", "-A", "-B", "-C", "-g", "-t", "--glob", "--type", "--regexp"},
	"head": {"-n", "-c"},
	"tail": {"-n", "-c"},
	"cut":  {"-d", "-f", "-c"},
	"sort": {"-t", "-k"},
	"awk":  {"-F", "-v"},
	"sed":  {"-e"},
}

// fileFlags take a file that the program reads.
var fileFlags = map[string][]string{
	"grep": {"-f", "--file", "--exclude-from"},
	"rg":   {"-f", "--file", "--ignore-file"},
	"awk":  {"-f", "--file"},
	"jq":   {"-f", "--from-file"},
	"diff": {"--from-file", "--to-file"},
	"wc":   {"--files0-from"},
	"sort": {"--files0-from"},
	"find": {"-newer", "-anewer", "-cnewer", "-samefile"},
}

// operands returns a program's words that are neither flags nor their values.
func operands(words []word) (found []word) {
	for i := 1; i < len(words); i++ {
		switch arg := words[i].value; {
		case arg == "--":
			return append(found, words[i+1:]...)
		case slices.Contains(valuedFlags[words[0].value], arg) || slices.Contains(fileFlags[words[0].value], arg):
			i++
		case !strings.HasPrefix(arg, "-"):
			found = append(found, words[i])
		}
	}
	return found
}

// flagValues returns what any of the flags is given, as in -f x, -fx or --file=x.
func flagValues(words []word, flags ...string) (found []word) {
	for i, w := range words {
		for _, flag := range flags {
			attached := flag + "="
			if len(flag) == 2 {
				attached = flag
			}
			if w.value == flag && i+1 < len(words) {
				found = append(found, words[i+1])
			} else if value, ok := strings.CutPrefix(w.value, attached); ok {
				found = append(found, word{value: value})
			}
		}
	}
	return found
}

// files returns the words of a reader or an editor that name files.
func files(words []word) []word {
	return slices.Concat(flagValues(words, fileFlags[words[0].value]...), fileOperands(words))
}

func fileOperands(words []word) []word {
	argv, found := values(words), operands(words)
	switch argv[0] {
	case "grep", "egrep", "fgrep", "rg", "sed", "awk":
		if len(found) > 0 && len(flagValues(words, "-e", "--regexp", "-f", "--file")) == 0 {
			return found[1:] // the first is the pattern
		}
	case "jq":
		return found[min(1, len(found)):]
	case "git":
		return gitFiles(words)
	case "find":
		if i := slices.IndexFunc(argv[1:], func(arg string) bool { return strings.IndexAny(arg, "-(!") == 0 }); i > 0 {
			return words[1 : 1+i]
		}
	case "cd":
		if len(found) == 0 {
			return []word{{value: "~"}}
		}
	}
	return found
}

// gitFiles knows the two commands that show a file of the working folder as it is.
func gitFiles(words []word) []word {
	switch {
	case len(words) < 2:
	case words[1].value == "diff":
		return operands(words[1:])
	case words[1].value == "grep":
		return fileOperands(words[1:])
	}
	return nil
}
