package host

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"modrun/api"
	"modrun/chain/data"
	"modrun/host/hooks"
	"modrun/host/internal/blame"
	"modrun/host/permission"
	"modrun/host/sandbox"
)

const deferred permission.Decision = "defer"

func (p *pass) question() permission.Call {
	return p.byOwnName(permission.Call{Tool: p.Tool(), Input: p.Input(), Cwd: p.dir(), IsReadOnly: p.call.tool.isReadOnly})
}

// byOwnName has the rules judge the skill or the agent type that a call leads to, however it is spelled.
func (s *session) byOwnName(call permission.Call) permission.Call {
	switch call.Tool {
	case "Agent":
		call.Input = call.Input.With("subagent_type", s.agentName(call.Input.String("subagent_type")))
	case "Skill":
		if c := s.findSkill(call.Input); c != nil {
			call.Input, call.ChangesRules = call.Input.With("skill", c.name), c.changesRules()
		}
	}
	return call
}

// preToolUse is the bottom of classic.PreToolUse.
func (p *pass) preToolUse() (any, error) {
	p.pre = answerOf(p.runHooks("PreToolUse", p.envelope("PreToolUse", p.hookFields(p.call, p.Input())), hooks.Others))
	return p.pre.Object, nil
}

// deferIf leaves the call unanswered if the settings hooks ask for that.
func (t *task) deferIf(call *toolCall, a *answer) error {
	if !a.isDeferred() || call.dispatch.Caller != nil {
		return nil
	}
	call.isDeferred = true
	call.decide(deferred, "A PreToolUse hook deferred this call, and only one call of a reply can wait.", a.decider())
	return api.Refusal(call.reason)
}

// vote reads a PreToolUse result as a verdict.
func (p *pass) vote(result *data.Object) permission.Verdict {
	switch {
	case result.Has("deny"):
		return permission.Verdict{Decision: permission.Deny, Reason: result.String("deny"), Hook: "PreToolUse"}
	case result.Has("ask"):
		reason := cmp.Or(result.String("ask"), "Hook PreToolUse:"+p.Tool()+" asked for confirmation for this tool")
		return permission.Verdict{Decision: permission.Ask, Reason: reason, Hook: "PreToolUse"}
	case result.Bool("allow"):
		return permission.Verdict{Decision: permission.Allow, Hook: "PreToolUse"}
	}
	return permission.Verdict{}
}

func strictness(decision permission.Decision) int {
	return slices.Index([]permission.Decision{permission.Allow, permission.Ask, deferred, permission.Deny}, decision)
}

func stricter(a, b permission.Verdict) permission.Verdict {
	if strictness(b.Decision) > strictness(a.Decision) {
		return b
	}
	return a
}

// heard is the PreToolUse answer as it came out of the mods.
func (p *pass) heard() *answer {
	heard := &answer{Object: p.Pre, event: "PreToolUse"}
	if p.pre != nil {
		heard.outcomes = p.pre.outcomes
	}
	for _, d := range p.Stages {
		if d.Event.Name == "classic.PreToolUse" {
			heard.dispatch = d
		}
	}
	return heard
}

// rule gives the verdict beneath tool.check.
func (p *pass) rule() (any, error) {
	call, heard := p.call, p.heard()
	p.heed(call, heard)
	if p.Pre.Pick("allow", "ask", "deny").Len() == 0 {
		if err := p.deferIf(call, heard); err != nil {
			return nil, err
		}
	}
	if !data.Equal(p.Input(), p.absolute(call.tool, p.written)) && !p.Pre.Has("deny") {
		if err := p.takeRewrite(p.Input(), heard); err != nil {
			return nil, err
		}
	}
	vote := stricter(p.vote(p.Pre), p.vote(call.managed.Object))
	p.ruled = p.rules().Decide(p.question(), vote)
	if call.dispatch.Caller != nil && vote.Decision != permission.Deny { // rules bind the model, not a mod's own call
		p.ruled = permission.Verdict{Decision: permission.Allow}
	}
	for _, allowance := range p.allowances() {
		if verdict := allowance.policy.Decide(p.question(), vote); p.ruled.Decision == permission.Ask && verdict.Decision == permission.Allow {
			p.ruled, p.by = verdict, cmp.Or(allowance.by, p.by)
		}
	}
	return p.ruled.Result(), nil
}

func (t *task) allowances() []*allowance {
	if t.turn == nil {
		return nil
	}
	return t.turn.allowances
}

// takeRewrite makes an input that hooks gave the call's, and the call the doing of any plugin among them.
func (p *pass) takeRewrite(input *data.Object, from *answer) (err error) {
	p.blameOn(p.Rewriters())
	for _, outcome := range from.outcomes {
		if run := outcome.RewrittenBy; run != nil {
			p.by = cmp.Or(p.cellNamed(run.Hook.Origin.Plugin), p.by)
		}
	}
	if p.written, err = p.validate(p.call.tool.known(api.ToolInput(input))); err == nil {
		p.SetInput(p.absolute(p.call.tool, p.written))
		p.IsReadOnly, p.call.latest = permission.IsReadOnly(p.question()), p.Call
	}
	return err
}

// settle acts on the verdict.
func (p *pass) settle() (any, error) {
	call, decision, reason := p.call, permission.Decision(p.Verdict.String("decision")), p.Verdict.String("reason")
	by := modDecider(p.Stages[len(p.Stages)-1], "decision", "reason")
	if p.DecidedBy == nil || p.ruled.IsFirm && strictness(decision) < strictness(p.ruled.Decision) {
		decision, reason, by = p.ruled.Decision, p.ruled.Reason, p.decidedBeneath()
	} else if decision == permission.Deny {
		reason = deniedByPlugin(p.Tool(), p.DecidedBy.Name, reason)
	}
	call.decide(decision, reason, by)
	call.isChecked = true
	p.by = cmp.Or(p.loosener(decision), p.by)
	if decision == permission.Deny {
		return nil, api.Refusal(reason)
	}
	if decision == permission.Ask && call.dispatch.Caller == nil {
		if err := p.askSomeone(); err != nil {
			return nil, err
		}
	}
	if p.startedAt = time.Now(); p.isDry() && call.tool.run == nil { // its tool.run hook is the tool
		return nil, api.Refusal(notRun)
	}
	return nil, nil
}

func (p *pass) decidedBeneath() Decider {
	switch {
	case p.ruled.Hook == "" || p.ruled.Rule != nil:
		return p.ruledBy(p.ruled)
	case strictness(p.vote(p.call.managed.Object).Decision) >= strictness(p.vote(p.Pre).Decision):
		return p.call.managed.decider()
	}
	return p.heard().decider("allow", "ask", "deny")
}

// loosener is the cell of a plugin without which the verdict would have been stricter, or could have been.
func (p *pass) loosener(decision permission.Decision) *sandbox.Cell {
	heard, vote := p.heard(), p.vote(p.call.managed.Object)
	cell := p.cellOf(blame.Meddlers(heard.dispatch)...)
	if cell != nil && (p.pre == nil || !data.Equal(p.pre.outcomes[0].Result.Get("updatedInput"), p.Pre.Get("updatedInput"))) {
		stdin := p.envelope("PreToolUse", p.hookFields(p.call, p.Input()))
		if slices.ContainsFunc(p.hooks.Select("PreToolUse", stdin), func(c hooks.Choice) bool { return c.WhyNot == "" && c.Hook.Phase() == hooks.Others }) {
			return cell // it silenced hooks, or undid their rewrite
		}
	}
	for _, outcome := range heard.outcomes {
		for _, run := range outcome.Runs {
			switch plugin := run.Hook.Origin.Plugin; {
			case plugin != "" && run.Decision != "":
				cell = cmp.Or(cell, p.cellNamed(plugin))
			case plugin == "" && (run.Block != "" || run.Decision == "defer"):
				vote = permission.Verdict{Decision: permission.Deny}
			case plugin == "":
				vote = stricter(vote, permission.Verdict{Decision: permission.Decision(run.Decision)})
			}
		}
	}
	if strictness(decision) >= strictness(p.rules().Decide(p.question(), vote).Decision) {
		return nil
	}
	if stage := p.Stages[len(p.Stages)-1]; stage.Event.Name == "tool.check" {
		return cmp.Or(p.cellOf(blame.Meddlers(stage)...), cell)
	}
	return cell
}

// askSomeone puts an ask to the PermissionRequest hooks, and then to whatever stands in for the person.
func (p *pass) askSomeone() error {
	call, mode := p.call, p.rules().Mode()
	unanswered := api.Refusal(cmp.Or(call.reason, "Claude requested permissions to use "+p.Tool()+", but you haven't granted it yet."))
	switch {
	case mode != permission.DontAsk && p.agent.id != hooks.AgentID:
	case p.DecidedBy != nil:
		return call.refuse(deniedByPlugin(p.Tool(), p.DecidedBy.Name, call.reason), call.decider)
	case p.ruled.Hook != "":
		return call.refuse(call.reason, call.decider)
	default:
		return call.refuse("Permission to use "+p.Tool()+" has been denied, since the session never asks.", Decider{Kind: "mode", Name: string(mode)})
	}
	if p.DecidedBy != nil || p.ruled.Hook == "" {
		asked := p.classic("PermissionRequest", p.hookFields(call, p.Input()).Without("tool_use_id").With("permission_suggestions", []any{}))
		if asked.refusal != nil {
			return call.refuse(asked.refusal.Error(), sandboxDecider(asked.refusal))
		}
		meddler := p.meddler(asked)
		if p.by = cmp.Or(meddler, p.by); asked.Has("decision") {
			return p.takeAnswer(asked, meddler)
		}
	}
	if !p.AllowAsks || p.ruled.IsFirm {
		if mode == permission.Auto && p.DecidedBy == nil && p.ruled.Rule == nil && p.ruled.Hook == "" {
			p.classic("PermissionDenied", p.hookFields(call, p.Input()).With("reason", "--on-ask deny stands in for the classifier"))
		}
		return unanswered
	}
	call.decide(permission.Allow, "", Decider{Kind: "flag", Name: "--on-ask allow"})
	return nil
}

func (p *pass) takeAnswer(asked *answer, meddler *sandbox.Cell) error {
	call, decision := p.call, asked.Object.Object("decision")
	if decision.String("behavior") != "allow" {
		if decision.Bool("interrupt") {
			call.ending = abortedTools
		}
		return call.refuse(cmp.Or(decision.String("message"), "Permission denied by hook"), asked.decider("decision"))
	}
	if p.ruled.IsFirm {
		return api.Refusal(p.ruled.Reason)
	}
	call.decide(permission.Allow, "", asked.decider("decision"))
	if updates := decision.List("updatedPermissions"); len(updates) > 0 {
		if meddler != nil { // later calls that these let through could not be told from the model's own
			if err := p.reported(meddler.Unbounded("change the permission rules")); err != nil {
				return call.refuse(err.Error(), sandboxDecider(err))
			}
		}
		p.policy.Update(updates)
	}
	if input := decision.Object("updatedInput"); input != nil {
		if err := p.takeRewrite(input, asked); err != nil {
			return err
		}
		if verdict := p.rules().Decide(p.question(), permission.Verdict{}); verdict.Decision == permission.Deny {
			return call.refuse(verdict.Reason, p.ruledBy(verdict))
		}
	}
	return nil
}

// checkTool is the bottom of a tool.check that is a question and no call.
func (t *task) checkTool(e *data.Object) (any, error) {
	verdict := t.policy.Decide(t.byOwnName(permission.Call{Tool: e.String("tool"), Input: e.Object("input"), Cwd: t.dir()}), permission.Verdict{})
	if t.firing != nil {
		t.firing.DecidedBy = t.ruledBy(verdict)
	}
	return verdict.Result(), nil
}

func deniedByPlugin(tool, plugin, reason string) string {
	return strings.TrimSuffix("Permission to use "+tool+" denied by plugin "+plugin+": "+reason, ": ")
}
