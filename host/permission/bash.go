package permission

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

const needsApproval = "This command requires approval"

// maxInlineDepth is how many `sh -c` deep a deny rule is followed.
const maxInlineDepth = 8

func (j *judge) decideCommand(text string) Verdict {
	s := parseScript(text, j.Home)
	if rule := j.catchingRule(Deny, s); rule != nil {
		return denied("use Bash with command "+s.text, rule)
	}
	touched := j.decidePaths(s)
	if touched.Decision == Deny {
		return denied("use Bash with command "+s.text, touched.Rule)
	}
	if rule := j.catchingRule(Ask, s); rule != nil {
		return notGranted("use Bash", rule)
	}
	if j.deniesInline(s, maxInlineDepth) {
		// Bare Bash does not lift this ask, and yet a hook's allow does.
		return Verdict{Decision: Ask, Reason: "A deny rule covers a command inside this shell's -c script", isAboveRules: true}
	}
	if touched.Decision == Ask && (touched.isSafety || s.unknown == "") {
		return touched
	}
	if rule := j.find(Allow, func(r *Rule) bool { return r.Tool == "Bash" && r.Content == s.text }); rule != nil {
		return Verdict{Decision: Allow, Rule: rule}
	}
	if s.unknown != "" {
		return ask("%s in this command can't be checked before it runs", s.unknown)
	}
	return j.decideParts(s)
}

// catchingRule finds a deny or ask rule that covers the line or any command in it.
func (j *judge) catchingRule(decision Decision, s *script) *Rule {
	texts := []string{s.text}
	for _, c := range s.commands {
		texts = append(texts, c.spellings(true)...)
	}
	slices.Sort(texts)
	texts = slices.Compact(texts)
	return j.find(decision, func(r *Rule) bool {
		return r.Tool == "Bash" && r.Content != "" && slices.ContainsFunc(texts, r.coversCommand)
	})
}

func (j *judge) deniesInline(s *script, depth int) bool {
	return depth > 0 && slices.ContainsFunc(s.commands, func(c *command) bool {
		text := c.inlineScript()
		if text == "" {
			return false
		}
		inner := parseScript(text, j.Home)
		return j.catchingRule(Deny, inner) != nil || j.deniesInline(inner, depth-1)
	})
}

// decideParts allows a line if each of its commands is allowed on its own.
func (j *judge) decideParts(s *script) Verdict {
	verdict, changesFolderForGit := Verdict{Decision: Allow}, s.changesFolderForGit() && !s.staysPut()
	for _, c := range s.commands {
		if len(c.words) == 0 {
			continue
		}
		rule := j.allowingCommandRule(c)
		verdict.Rule = cmp.Or(verdict.Rule, rule)
		switch {
		case rule != nil || j.Mode == AcceptEdits && c.isAcceptedEdit():
		case !c.isReadOnly() || changesFolderForGit && c.words[0].value == "git":
			return ask(needsApproval)
		case j.Mode == Plan || j.Mode == Auto: // the classifier hears even a read
			return notGranted("use Bash", nil)
		}
	}
	return verdict
}

func (j *judge) allowingCommandRule(c *command) *Rule {
	core := c.core()
	if !c.hasPlainEnv() {
		return nil
	}
	texts := []string{written(c.words), written(core)}
	name := core[0].value
	isExactOnly := name == "watch" || name == "find" && hasUnsafeFlag(values(core)) || (name == "cp" || name == "mv") && hasFlags(core)
	return j.find(Allow, func(r *Rule) bool {
		if r.Tool != "Bash" || r.Content == "" {
			return false
		}
		if !strings.Contains(r.Content, "*") || isExactOnly {
			return slices.Contains(texts, r.Content)
		}
		return slices.ContainsFunc(texts, r.coversCommand) || len(core) > 1 && core[0].value == "xargs" && r.coversCommand(written(core[1:]))
	})
}

// hasFlags matters for cp and mv, where one such as -t changes which operand is written.
func hasFlags(words []word) bool { return len(operands(words)) != len(words)-1 }

func (c *command) isAcceptedEdit() bool {
	core := c.core()
	switch name := core[0].value; {
	case !c.hasPlainEnv() || !editors[name]:
		return false
	case name == "cp":
		return !hasFlags(core)
	case name == "sed":
		return sedDoes(core, sedSubstitute())
	}
	return true
}

// decidePaths gives the strictest verdict on the files that the line visibly touches.
func (j *judge) decidePaths(s *script) Verdict {
	worst, cwd, hasMoved := Verdict{Decision: Allow}, j.Cwd, false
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
		}
	}
	return worst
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
	core := c.core()
	if len(core) == 0 {
		return nil, nil
	}
	name := core[0].value
	_, isEditor := editors[name]
	switch found := files(core); {
	case name == "cp" && len(found) > 0:
		return found[:len(found)-1], found[len(found)-1:]
	case name == "mv" && len(found) > 0:
		return found[:len(found)-1], found
	case isEditor && !changesNothing(core):
		return nil, found
	case isListed(readers, name) || name == "git":
		return found, nil
	}
	return nil, nil
}

// decideEdit judges an operand that a program such as rm changes. Inside the
// working folders the program itself is what needs a rule.
func (j *judge) decideEdit(c *command, file word, cwd string) Verdict {
	name, program := j.absolute(file.value, cwd), c.core()[0].value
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
