package program

import (
	"path"
	"slices"
	"strings"
)

const (
	// These run text as a command, or change what a later command means.
	evaluators names = " eval source . exec trap coproc let hash alias enable mapfile readarray nocorrect shopt " +
		"emulate zmodload setopt unsetopt autoload bind complete compgen fc getopts "
	// These start a program in a way of their own.
	starters names = " setsid ionice taskset chrt flock watch strace ltrace unshare nsenter script sandbox-exec "
	// Claude Code does not know these by a path, as it knows /usr/bin/find.
	onlyByName names = " sed printf print export readonly wait read builtin noglob "
)

var (
	awkRunsCommand = pattern(`\bsystem\s*\(|\|\s*&?\s*("|getline)|@(load|include)`)
	isAwkFlag      = pattern(`^-[Fv]`)
	isSafeSetFlag  = pattern(`^([-+][euxvfCEo]+|pipefail|errexit|nounset|xtrace|noglob|noclobber)$`)
	isVariableName = pattern(`^[A-Za-z_]\w*(=(?s:.*))?$`)
	isEnvFlag      = pattern(`^-[i0uv]`)
	// A shell works out the subscript in a[…] where it expects a number or a name, and that can run a command.
	hasSubscript = pattern(`\w\[.*\]`)
)

// HidesEffect reports whether a command may do more than its words show. A rule with a wildcard does not allow it.
// isUnknown says that the shell has yet to fill in some of its arguments.
func HidesEffect(argv []string, isUnknown bool) bool {
	name, args := path.Base(argv[0]), argv[1:]
	if name != argv[0] && (evaluators.has(name) || onlyByName.has(name)) {
		return false
	}
	switch name {
	case "find":
		return isUnknown || FindAction(args) != "" || findsByWildcard(args)
	case "sed":
		return isUnknown && strings.ContainsAny(args[0], "*?[")
	case "awk", "gawk", "mawk", "nawk":
		hasOtherFlag := slices.ContainsFunc(args, func(arg string) bool { return isFlag(arg) && !isAwkFlag(arg) })
		return isUnknown || hasOtherFlag || slices.ContainsFunc(args, awkRunsCommand)
	case "jq":
		return slices.ContainsFunc(args, jqLoadsCode) || slices.ContainsFunc(args, isJqFileFlag)
	case "test", "[", "[[":
		isUnclosed := name == "[" && !slices.Contains(args, "]")
		namesElement := slices.Contains(args, "-v") && slices.ContainsFunc(args, hasSubscript)
		return isUnknown || isUnclosed || namesElement || comparesText(args)
	case "printf":
		if len(args) == 0 {
			return false
		}
		hidesFormat := isUnknown && strings.ContainsAny(args[0], "$*?[")
		return hidesFormat || strings.HasPrefix(args[0], "-v") || slices.ContainsFunc(args, expandsInSubscript)
	case "print", "shift", "return":
		return isUnknown || slices.Contains(args, "-v") || slices.ContainsFunc(args, hasSubscript)
	case "set":
		return !all(args, isSafeSetFlag)
	case "export", "local", "declare", "typeset", "readonly":
		return !all(args, isVariableName)
	case "env":
		return len(args) > 0 && isFlag(args[0]) && !isEnvFlag(args[0])
	case "command":
		return len(args) > 0 && args[0] != "-v" && args[0] != "-V"
	case "timeout", "nice", "nohup", "stdbuf", "time", "builtin", "noglob":
		// It was not seen through, so it has a flag that is not known.
		return len(args) > 0
	case "jobs", "wait":
		return isUnknown || slices.Contains(args, "-x") || slices.Contains(args, "-p")
	case "read":
		return true
	default:
		return evaluators.has(name) || starters.has(name) && len(args) > 0
	}
}

// HidesEffectBehindXargs is HidesEffect for a command to which xargs adds words.
func HidesEffectBehindXargs(argv []string, isUnknown bool) bool {
	switch path.Base(argv[0]) {
	case "find", "jq":
		return true
	case "awk", "gawk", "mawk", "nawk":
		if !namesAwkProgram(argv[1:]) {
			return true
		}
	}
	return HidesEffect(argv, isUnknown)
}

func namesAwkProgram(args []string) bool {
	for i, arg := range args {
		if isValue := i > 0 && (args[i-1] == "-F" || args[i-1] == "-v"); !isValue && !isFlag(arg) {
			return true
		}
	}
	return false
}

func expandsInSubscript(arg string) bool { return hasSubscript(arg) && strings.ContainsAny(arg, "$`") }

// findsByWildcard reports whether find has a wildcard, even a quoted one, anywhere but in the value of a test.
func findsByWildcard(args []string) bool {
	for i, arg := range args {
		if strings.ContainsAny(arg, "*?[") && (i == 0 || !takesPattern(args[i-1])) {
			return true
		}
	}
	return false
}

var takesPattern = pattern(`^-(i?(l?name|path|wholename|regex)|printf|newer)$`)
