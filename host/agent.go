package host

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"modrun/api"
	"modrun/chain/data"
	"modrun/chain/loop"
	"modrun/host/hooks"
	"modrun/host/internal/thread"
	"modrun/host/model"
	"modrun/host/permission"
	"modrun/host/tools"
)

const (
	maxAgents     = 64
	maxAgentDepth = 3
)

// agent is one conversation with the model: the main one, or a subagent's.
type agent struct {
	id      string // "" for the main one
	model   string
	thread  *thread.Thread
	turn    *turn // the one under way
	pending []note
	offered []*tool
	request *model.Request // its latest
	context int            // the tokens that request filled
	waiting []*loop.Future // for its next reply

	kind      *agentKind
	mode      permission.Mode // "" for the session's
	depth     int
	cwd       string // "" for the session's
	toolUseID string
	info      *data.Object // what $.agent.list says of it that never changes
	status    string
	done      *loop.Future // of its *turn
}

func (s *session) newAgent(id string) *agent {
	path := filepath.Join(s.scratch, cmp.Or(id, s.id)+".jsonl")
	envelope := data.Of("sessionId", s.id, "cwd", s.Dir, "isSidechain", id != "")
	return &agent{id: id, model: s.ModelName, thread: &thread.Thread{Path: path, Envelope: envelope}}
}

// own marks an event as this agent's.
func (a *agent) own(e *data.Object) *data.Object {
	if a.id != "" {
		return e.With("agentId", a.id)
	}
	return e
}

func (a *agent) mayUse(name string) bool {
	if a.kind == nil {
		return true
	}
	return a.kind.allows(name) && (name != "Agent" || a.depth < maxAgentDepth)
}

func (a *agent) replied() {
	waiting := a.waiting
	a.waiting = nil
	for _, future := range waiting {
		future.Resolve(nil)
	}
}

func (s *session) agentByID(id string) *agent {
	if id == "" {
		return s.main
	}
	if i := slices.IndexFunc(s.agents, func(a *agent) bool { return a.id == id }); i >= 0 {
		return s.agents[i]
	}
	return nil
}

func agentTool() *tool {
	optional := func(name, kind, about string) tools.Field {
		return tools.Field{Name: name, Type: kind, About: about, IsOptional: true}
	}
	return &tool{entry: engineEntry(), run: (*task).runAgentTool, Tool: &tools.Tool{
		Name: "Agent", Description: "Hands a task to a subagent, which has a conversation of its own and reports back.",
		Input: []tools.Field{
			{Name: "description", Type: "string", About: "The task, in a few words"},
			{Name: "prompt", Type: "string", About: "The task, in full"},
			optional("subagent_type", "string", "The agent type"), optional("model", "string", "opus, sonnet or haiku"),
			optional("run_in_background", "boolean", "False waits for its report"), optional("name", "string", "A name for it"),
			optional("effort", "string", "Has no effect"),
		},
		Output: []tools.Field{{Name: "status", Type: "string"}, {Name: "agentId", Type: "string"}},
		Text: func(result *data.Object) string {
			if result.String("status") == "completed" {
				return model.TextOf(result.Get("content")) + "\nagentId: " + result.String("agentId")
			}
			return "The agent is working in the background, and will report when it ends.\nagentId: " + result.String("agentId")
		},
	}}
}

// spawnInput is the input of agent.spawn for a call of the Agent tool.
func (s *session) spawnInput(parent *agent, call *data.Object) *data.Object {
	name, provider := s.agentName(cmp.Or(call.String("subagent_type"), generalPurpose)), engineEntry().provider
	isBackground := call.Get("run_in_background") != false
	if kind := findAgentKind(s.agentKinds, name); kind != nil {
		provider, isBackground = kind.provider, isBackground || kind.spec.Bool("background")
	}
	e := call.Pick("tool_use_id", "prompt", "description").With("subagentType", name, "provider", provider, "parentModel", parent.model,
		"permissionMode", string(s.policy.Mode()), "background", isBackground, "fork", false).Merge(call.Pick("model", "name", "cwd"))
	if parent.id != "" {
		e.Set("parentAgentId", parent.id)
	}
	return e
}

func (t *task) runAgentTool(call *toolCall, input *data.Object) (any, error) {
	e, offered := t.spawnInput(t.agent, input.With("tool_use_id", call.latest.Get("tool_use_id"))), t.offeredAgents()
	if findAgentKind(offered, e.String("subagentType")) == nil {
		return nil, unknownAgent(e.String("subagentType"), offered)
	}
	spawned, err := t.raise("agent.spawn", e)
	child := t.agentByID(spawned.String("agentId"))
	switch {
	case err != nil && child != nil && child.turn != nil && child != t.main:
		child.turn.cancel.Abort(err)
		return nil, err
	case err != nil:
		return nil, err
	case child == nil || child == t.main:
		return nil, tools.Failure(cmp.Or(spawned.String("deny"), "A hook answered agent.spawn, and no agent was started."))
	}
	result := data.Of("status", "async_launched", "prompt", e.Get("prompt"), "agentId", child.id, "resolvedModel", child.model)
	if child.info.Bool("isBackground") {
		return result.With("isAsync", true, "description", e.Get("description"), "outputFile", child.thread.Path), nil
	}
	defer t.cancel.OnAbort(func(reason error) {
		if child.turn != nil {
			child.turn.cancel.Abort(reason)
		}
	})()
	ended, _ := t.r.Await(child.done)
	tn := ended.(*turn)
	if tn.err != nil && tn.ending != maxTurns {
		return nil, tn.err
	}
	return result.With("status", "completed", "agentType", child.kind.name, "content", []any{model.TextBlock(tn.answer)},
		"toolsUsed", slices.Compact(slices.Sorted(slices.Values(tn.toolsUsed))), "totalToolUseCount", len(tn.toolsUsed),
		"totalDurationMs", time.Since(tn.startedAt).Milliseconds(), "totalTokens", child.context+tn.usage.Output, "usage", tn.usage.Data()), nil
}

// startAgent is the bottom of agent.spawn.
func (t *task) startAgent(e *data.Object) (any, error) {
	kind, parent := findAgentKind(t.agentKinds, e.String("subagentType")), cmp.Or(t.agentByID(e.String("parentAgentId")), t.main)
	running := len(slices.DeleteFunc(slices.Clone(t.agents), func(a *agent) bool { return a.done.Done() }))
	switch {
	case kind == nil:
		return data.Of("deny", unknownAgent(e.String("subagentType"), t.agentKinds).Error()), nil
	case parent.depth >= maxAgentDepth || running >= maxAgents || t.isEnding:
		return data.Of("deny", fmt.Sprintf("at most %d agents run at once, %d deep, and none once the session ends", maxAgents, maxAgentDepth)), nil
	}
	if caller := t.cause.Dispatch().Caller; caller != nil {
		if err := t.countUnasked(caller.Name); err != nil {
			return data.Of("deny", err.Error()), nil
		}
	}
	child := t.newAgent(api.NewID("a", 8))
	child.kind, child.depth, child.toolUseID, child.status = kind, parent.depth+1, e.String("tool_use_id"), "running"
	child.model, child.cwd = model.Resolve(cmp.Or(e.String("model"), kind.spec.String("model")), parent.model), cmp.Or(e.String("cwd"), parent.cwd)
	spec := t.specInForce(kind)
	if err := t.setMode(child, parent, spec.String("permissionMode")); err != nil {
		return nil, err
	}
	origin := t.originOf(hooks.Agent, kind.name, kind.source.Plugin)
	origin.File, origin.AgentID = kind.path, child.id
	removeHooks, err := t.addHooks(origin, kind.source, spec.Get("hooks"))
	if err != nil {
		return nil, err
	}
	if ignored := kind.spec.Pick(unapplied...).Keys(); len(ignored) > 0 {
		t.notice("the agent %s runs without its %s, which modrun does not apply", kind.name, strings.Join(ignored, ", "))
	}
	caller := t.cause.Dispatch().Caller
	child.info = data.Of("id", child.id, "description", e.Get("description"), "label", e.Get("description"), "type", kind.name, "name", e.Get("name"),
		"parentId", e.Get("parentAgentId"), "kind", "local_agent", "startTime", time.Now().UnixMilli(), "cwd", cmp.Or(child.cwd, t.cwd),
		"model", child.model, "contextWindowSize", contextWindow, "hasRow", false, "isBackground", e.Bool("background"))
	if caller != nil {
		child.info.Set("spawnedBy", caller.Name)
	}
	// A script's replies go in the order asked for. As under Claude Code, the parent's next request comes first.
	start := new(loop.Future)
	if e.Bool("background") && caller == nil && parent.turn != nil && !t.Model.IsLive() {
		parent.waiting = append(parent.waiting, start)
	} else {
		start.Resolve(nil)
	}
	tn := &turn{by: t.by, text: e.String("prompt"), origin: data.Of("kind", "coordinator"), submitted: t.cause.Dispatch()}
	child.turn, t.agents = tn, append(t.agents, child)
	t.emitSystem("task_started", "task_id", child.id, "tool_use_id", child.toolUseID, "description", e.Get("description"), "subagent_type", kind.name,
		"is_backgrounded", e.Bool("background"), "task_type", "local_agent", "prompt", tn.text)
	child.done = t.track(t.spawn(scope{agent: child, turn: tn, cancel: &tn.cancel, by: t.by}, func(t *task) (any, error) {
		defer removeHooks()
		_, _ = t.wait(start)
		t.runTurn()
		t.reportBack(parent, caller == nil)
		return tn, nil
	}))
	return data.Of("model", child.model, "agentId", child.id), nil
}

// reportBack hands a finished agent's answer to the agent that asked for it.
func (t *task) reportBack(parent *agent, isForModel bool) {
	child, tn := t.agent, t.turn
	child.status = cmp.Or(map[string]string{modelError: "failed", aborted: "killed", abortedTools: "killed"}[tn.ending], "completed")
	status := strings.Replace(child.status, "killed", "stopped", 1)
	t.emitSystem("task_notification", "task_id", child.id, "tool_use_id", child.toolUseID, "status", status, "summary", child.info.Get("description"))
	if !isForModel {
		return
	}
	e := data.Of("agentId", child.id, "parentAgentId", child.info.Get("parentId"), "subagentType", child.kind.name,
		"status", status, "provider", child.kind.provider, "text", tn.answer)
	report, err := t.raise("agent.report", e)
	if tn.answer = report.String("text"); err != nil {
		tn.answer = err.Error()
	}
	if !child.info.Bool("isBackground") || report.Has("consumed") {
		return
	}
	news := taskNotification(child.id, fmt.Sprintf("Agent %q %s", child.info.String("description"), status), "<result>"+tn.answer+"</result>")
	if parent != t.main && parent.turn != nil {
		parent.pending = append(parent.pending, note{"queued_command", engineOrigin(), news})
	} else {
		t.notify(news, t.by)
	}
}

func (t *task) listAgents(*data.Object) (any, error) {
	listed := []any{}
	for _, a := range t.agents {
		listed = append(listed, a.info.Without("isBackground").With("status", a.status, "taskStatus", a.status,
			"tokenCount", a.context, "tokenSamples", []any{float64(a.context)}))
	}
	return listed, nil
}

// sendMessage is the bottom of session.send. Only this session's running agents can be reached.
func (t *task) sendMessage(e *data.Object) (any, error) {
	for _, a := range t.agents {
		if to := e.String("to"); a.turn != nil && (a.id == to || a.info.String("name") == to) {
			a.pending = append(a.pending, note{"queued_command", engineOrigin(), e.String("text")})
			return data.Of("isDelivered", true), nil
		}
	}
	return data.Of("isDelivered", false, "reason", "No agent named '"+e.String("to")+"' is reachable."), nil
}

var errEndedByMod = errors.New("a mod ended the turn")

func (t *task) abortTurn(e *data.Object) (any, error) {
	switch running := t.main.turn; {
	case running == nil:
		return nil, fmt.Errorf("no turn is running (asked for %s)", e.String("turnId"))
	case running.id != e.String("turnId"):
		return nil, fmt.Errorf("the running turn is %s (asked for %s)", running.id, e.String("turnId"))
	default:
		running.cancel.Abort(errEndedByMod)
		return nil, nil
	}
}
