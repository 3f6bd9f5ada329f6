package permission

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"modrun/chain/data"
)

// Call is a tool call to be judged.
type Call struct {
	Tool  string
	Input *data.Object
	Cwd   string // the folder that Bash last changed to; "" for the project's
	// IsReadOnly is the word of a tool that this package does not know.
	IsReadOnly bool
	// ChangesRules is set for a skill that brings hooks or tool lists.
	ChangesRules bool
}

// Verdict is a decision and what stands behind it. With neither Rule nor Hook, the mode decided.
type Verdict struct {
	Decision Decision
	Reason   string
	Rule     *Rule
	Hook     string // the settings-hook event that decided
	// IsFirm is set where a mod may only tighten the decision: in plan mode, for all but reads.
	IsFirm bool

	isSafety     bool // an ask that no allow rule and no hook's allow lifts
	isAboveRules bool // an ask that no allow rule lifts
}

// Result is the verdict as tool.check gives it.
func (v Verdict) Result() *data.Object {
	result := data.Of("decision", string(v.Decision))
	if v.Reason != "" {
		result.Set("reason", v.Reason)
	}
	if v.Rule != nil {
		result.Set("rule", v.Rule.Text)
	}
	if v.Hook != "" {
		result.Set("hook", v.Hook)
	}
	return result
}

func ask(format string, args ...any) Verdict {
	return Verdict{Decision: Ask, Reason: fmt.Sprintf(format, args...)}
}

func safetyAsk(format string, args ...any) Verdict {
	verdict := ask(format, args...)
	verdict.isSafety = true
	return verdict
}

// notGranted and denied are worded as Claude Code words them: mods and transcripts match on them.
func notGranted(act string, rule *Rule) Verdict {
	verdict := ask("Claude requested permissions to %s, but you haven't granted it yet.", act)
	verdict.Rule = rule
	return verdict
}

func denied(act string, rule *Rule) Verdict {
	return Verdict{Decision: Deny, Rule: rule, Reason: "Permission to " + act + " has been denied."}
}

// judge is one call before one unchanging Config.
type judge struct {
	Config
	Call
	resolved map[string]string
}

func (p *Policy) judge(call Call) *judge {
	j := &judge{p.Config(), call, map[string]string{}}
	j.Cwd = cmp.Or(j.Cwd, j.Dir)
	return j
}

// Removes reports whether a deny rule names the whole tool, which the model is then not offered.
func (p *Policy) Removes(tool string) bool { return p.Remover(tool) != nil }

// Remover returns the rule for which Removes holds, or nil.
func (p *Policy) Remover(tool string) *Rule { return p.judge(Call{Tool: tool}).wholeTool(Deny) }

// Decide judges a call. hook is the folded answer of the PreToolUse hooks, or zero.
func (p *Policy) Decide(call Call, hook Verdict) Verdict {
	if hook.Decision == Deny {
		return hook
	}
	j := p.judge(call)
	verdict := j.decide()
	verdict.IsFirm = j.Mode == Plan && verdict.Decision != Allow && !IsReadOnly(call)
	isOpen := verdict.Decision == Allow || verdict.Decision == Ask && verdict.Rule == nil && !verdict.isSafety
	switch {
	case hook.Decision == Ask && isOpen:
		hook.IsFirm = verdict.IsFirm
		return hook
	case hook.Decision == Ask && verdict.Decision == Ask:
		verdict.Hook = hook.Hook
	case hook.Decision == Allow && isOpen && !verdict.IsFirm:
		return hook
	case j.Mode == Bypass && isOpen && verdict.Decision == Ask:
		return Verdict{Decision: Allow}
	}
	return verdict
}

func (j *judge) decide() Verdict {
	if rule := j.wholeTool(Deny); rule != nil {
		return denied("use "+j.Tool, rule)
	}
	var verdict Verdict
	switch {
	case j.Tool == "Bash":
		verdict = j.decideCommand(j.Input.String("command"))
	case pathField(j.Tool) != "":
		verdict = j.decideFile()
	default:
		verdict = j.decideOther()
	}
	if verdict.Decision == Deny {
		return verdict
	}
	if rule := j.wholeTool(Ask); rule != nil {
		return notGranted("use "+j.Tool, rule)
	}
	if rule := j.wholeTool(Allow); rule != nil && verdict.Rule == nil && !verdict.isSafety && !verdict.isAboveRules {
		return Verdict{Decision: Allow, Rule: rule}
	}
	return verdict
}

// unasked are the tools that need no approval of their own.
var unasked = []string{"Agent", "Skill", "TodoWrite", "ToolSearch", "StructuredOutput", "TaskCreate", "TaskGet", "TaskList", "TaskUpdate"}

func (j *judge) decideOther() Verdict {
	covers := func(r *Rule) bool { return r.Content != "" && r.names(j.Tool) && r.coversInput(j.Tool, j.Input) }
	if rule := j.find(Deny, covers); rule != nil {
		return denied("use "+j.Tool, rule)
	}
	if rule := j.find(Ask, covers); rule != nil && j.Tool != "Agent" { // as in Claude Code, which never asks about one type
		return notGranted("use "+j.Tool, rule)
	}
	if j.Mode == Plan && strings.HasPrefix(j.Tool, "mcp__") && !j.IsReadOnly {
		return safetyAsk("Cannot call %s while in plan mode.", j.Tool)
	}
	if rule := j.find(Allow, covers); rule != nil || slices.Contains(unasked, j.Tool) && !j.ChangesRules {
		return Verdict{Decision: Allow, Rule: rule}
	}
	return notGranted("use "+j.Tool, nil)
}

func (j *judge) find(decision Decision, covers func(*Rule) bool) *Rule {
	for _, rule := range j.Rules {
		if rule.Decision == decision && covers(rule) {
			return rule
		}
	}
	return nil
}

func (j *judge) wholeTool(decision Decision) *Rule {
	return j.find(decision, func(r *Rule) bool { return r.Content == "" && r.names(j.Tool) })
}

// IsReadOnly reports whether a call is known to change nothing.
func IsReadOnly(call Call) bool {
	switch call.Tool {
	case "Bash":
		return parseScript(call.Input.String("command"), "").isReadOnly()
	case "Read", "Glob", "Grep", "Agent", "WebFetch", "WebSearch":
		return true
	}
	return call.IsReadOnly
}

// Holds reports whether the `if` of a settings hook, which is one rule, holds for a call.
// It does for a command that cannot be read: the hook is then left to judge.
func (p *Policy) Holds(condition *Rule, call Call) bool {
	j := p.judge(call)
	switch {
	case !condition.names(j.Tool):
		return false
	case condition.Content == "":
		return true
	case j.Tool == "Bash":
		script := parseScript(j.Input.String("command"), j.Home)
		namesArguments := strings.Contains(strings.TrimSuffix(condition.Content, " *"), " ")
		return script.isOpaque || slices.ContainsFunc(script.commands, func(c *command) bool {
			if namesArguments && slices.ContainsFunc(c.words, func(w word) bool { return w.isDynamic }) {
				return true
			}
			return len(c.words) > 0 && (c.words[0].isDynamic || c.words[0].isGuessed) || slices.ContainsFunc(c.spellings(false), condition.coversCommand)
		})
	case pathField(j.Tool) != "":
		return j.covers(condition, j.path())
	}
	return condition.coversInput(j.Tool, j.Input)
}
