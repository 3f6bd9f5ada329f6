package permission

import (
	"path/filepath"
	"slices"
	"strings"
)

// decidePaths gives the strictest verdict on the files that the line visibly touches.
func (j *judge) decidePaths(s *script) Verdict {
	worst, cwd, hasMoved, isAdrift := Verdict{Decision: Allow}, j.Cwd, false, false
	weigh := func(v Verdict) {
		if v.weight() > worst.weight() {
			worst = v
		}
	}
	for _, c := range s.commands {
		if c.isNested || slices.ContainsFunc(c.words, func(w word) bool { return w.isDynamic }) {
			continue
		}
		reads, edits := c.touches()
		for _, file := range slices.Concat(reads, c.reads) {
			weigh(j.decideRead(j.absolute(file.value, cwd)))
			weigh(j.decideRead(j.absolute(file.value, j.Cwd))) // a cd may have failed
		}
		if slices.ContainsFunc(slices.Concat(reads, edits, c.reads, c.writes), word.mayLeadElsewhere) ||
			slices.ContainsFunc(c.writes, word.isUnsureTarget) {
			weigh(ask("A path in this command can't be checked before it runs"))
		}
		if (isAdrift && c.readsFromCwd(reads) || c.readsFromStdin()) && j.find(Deny, func(r *Rule) bool { return r.Tool == "Read" }) != nil {
			weigh(ask("The files that this command reads can't be checked against the Read deny rules"))
		}
		for _, file := range c.writes {
			weigh(j.decideWrite(j.absolute(file.value, cwd)))
		}
		for _, file := range edits {
			weigh(j.decideEdit(c, file, cwd))
		}
		if hasMoved && len(edits)+len(c.writes) > 0 {
			weigh(ask("A command that changes folder and then writes needs approval"))
		}
		if len(c.words) > 0 && c.words[0].value == "cd" && len(reads) > 0 {
			next := j.absolute(reads[0].value, cwd)
			cwd, hasMoved = next, hasMoved || next != cwd
			isAdrift = !isAnchored(reads[0].value) && (isAdrift || !strings.HasPrefix(reads[0].value+"/", "./"))
		}
	}
	return worst
}

func isAnchored(name string) bool { return filepath.IsAbs(name) || strings.HasPrefix(name, "~") }

// mayLeadElsewhere reports whether a path depends on more than its text: a folder before .. may be a link.
func (w word) mayLeadElsewhere() bool {
	parts := strings.Split(w.value, "/")
	first := slices.IndexFunc(parts, func(part string) bool { return part != "" && part != "." && part != ".." })
	return w.hasOddTilde() || first >= 0 && slices.Contains(parts[first:], "..")
}

// isUnsureTarget is for a redirect, where even a quoted wildcard asks.
func (w word) isUnsureTarget() bool {
	return strings.ContainsAny(w.value, "*?[") || strings.Contains(w.source, "$") && strings.HasPrefix(w.value, "./")
}

// readsFromStdin reports whether xargs hands a reader its files.
func (c *command) readsFromStdin() bool {
	program := c.program()
	return len(program) > 1 && program[0].value == "xargs" && isListed(readers, program[1].value)
}

// readsFromCwd reports whether what a command reads depends on the folder it runs in.
func (c *command) readsFromCwd(reads []word) bool {
	program := c.program()
	if len(program) == 0 || program[0].value == "cd" {
		return false
	}
	isSearch := isListed(" ls find rg ", program[0].value) || program[0].value == "grep" && hasFlag(values(program), "-r", "-R", "--recursive")
	return len(reads) == 0 && isSearch ||
		slices.ContainsFunc(slices.Concat(reads, c.reads), func(file word) bool { return !isAnchored(file.value) })
}

func (v Verdict) weight() int {
	switch {
	case v.Decision == Deny:
		return 4
	case v.Decision == Allow:
		return 0
	case v.Rule != nil:
		return 3
	case v.isSafety:
		return 2
	}
	return 1
}

// touches returns the operands that a known program reads, and those that it changes.
func (c *command) touches() (reads, edits []word) {
	core := c.program()
	if len(core) == 0 {
		return nil, nil
	}
	name := core[0].value
	switch found := files(core); {
	case name == "cp" && len(found) > 0:
		return found[:len(found)-1], found[len(found)-1:]
	case name == "mv" && len(found) > 0:
		return found[:len(found)-1], found
	case isEditor(name) && !changesNothing(core):
		return nil, found
	case isListed(readers, name) || isListed(" git awk uniq ", name):
		return found, nil
	}
	return nil, nil
}

// decideEdit judges an operand that a program such as rm changes. Inside the
// working folders the program itself is what needs a rule.
func (j *judge) decideEdit(c *command, file word, cwd string) Verdict {
	name, program := j.absolute(file.value, cwd), c.program()[0].value
	verdict := j.decideWrite(name)
	switch {
	case verdict.Decision == Deny:
		return verdict
	case (program == "rm" || program == "rmdir") && j.isVital(name):
		return safetyAsk("Dangerous %s operation detected: '%s'", program, name)
	case verdict.weight() > 1:
		return verdict
	case file.hasGlob:
		return ask("A wildcard in this command can't be checked before it runs")
	case j.isInside(name):
		return Verdict{Decision: Allow}
	}
	return verdict
}

// isVital reports whether removing name would take a top-level, home or working folder with it.
func (j *judge) isVital(name string) bool {
	parent := filepath.Dir(name)
	return filepath.Dir(parent) == parent ||
		slices.ContainsFunc(append(j.workingDirs(), j.Home), func(dir string) bool { return within(j.resolve(name), dir) != "" })
}
