package permission

import (
	"cmp"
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
	if s.count("cd") > 1 {
		return ask("A command that changes folder more than once needs approval")
	}
	if s.isSuspect {
		return ask("An argument of this command can't be checked before it runs")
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
		return slices.ContainsFunc(texts, r.coversCommand) || len(core) > 1 && name == "xargs" && !isEditor(core[1].value) && r.coversCommand(written(core[1:]))
	})
}

// hasFlags matters for cp and mv, where one such as -t changes which operand is written.
func hasFlags(words []word) bool { return len(operands(words)) != len(words)-1 }

func (c *command) isAcceptedEdit() bool {
	switch name := c.words[0].value; {
	case len(c.assigns) > 0 || !editors[name]:
		return false
	case name == "cp" || name == "touch":
		return !hasFlags(c.words)
	case name == "sed":
		return sedDoes(c.words, sedSubstitute())
	}
	return true
}
