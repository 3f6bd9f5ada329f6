package host

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"modrun/api"
	"modrun/chain"
	"modrun/chain/data"
	"modrun/chain/loop"
	"modrun/host/permission"
	"modrun/host/sandbox"
)

// toolCall is one dispatch of tool.call, and what its stages have found.
type toolCall struct {
	dispatch *chain.Dispatch
	tool     *tool
	latest   *data.Object // the flat call as it last stood
	managed  *answer      // of the managed PreToolUse hooks

	decision  permission.Decision // "" until something has decided
	reason    string
	decider   Decider
	isInvalid bool // there is no such tool, or it would not take the input
	isChecked bool // it came as far as tool.check

	runs       int
	hasRun     bool         // the tool itself started, whatever became of its result
	ran        *data.Object // what the tool, or a tool.run hook, answered
	took       time.Duration
	content    any // what the model reads
	notes      []note
	body       string // a skill's text, which follows the result
	isDeferred bool
	ending     string // of the turn, once the reply's calls have their results
	isEnd      bool
}

type toolCallKey struct{}

func (c *toolCall) decide(decision permission.Decision, reason string, by Decider) {
	c.decision, c.reason, c.decider = decision, reason, by
}

// refuse ends a call's stages.
func (c *toolCall) refuse(reason string, by Decider) error {
	c.decide(permission.Deny, strings.TrimSuffix(strings.TrimPrefix(reason, "<tool_use_error>"), "</tool_use_error>"), by)
	return api.Refusal(reason)
}

// spoil is refuse for a refusal by the sandbox, which may have come too late to stop the tool.
func (c *toolCall) spoil(refusal *sandbox.Refusal) error {
	if c.hasRun {
		return c.refuse(c.tool.Name+" ran, but its result is withheld: "+refusal.Error(), sandboxDecider(refusal))
	}
	return c.refuse(refusal.Error(), sandboxDecider(refusal))
}

func toolUseError(text string) string { return "<tool_use_error>" + text + "</tool_use_error>" }

// callTool raises tool.call as the task's agent.
func (t *task) callTool(name, id string, input *data.Object) (*toolCall, *data.Object) {
	if name == "Task" { // the Agent tool's earlier name
		name = "Agent"
	}
	if command, ok := strings.CutPrefix(input.String("command"), "cd "+t.dir()+" && "); ok && name == "Bash" { // as Claude Code, before any hook
		input = input.With("command", command)
	}
	call := &toolCall{dispatch: &chain.Dispatch{Input: t.agent.own(api.ToolInput(input).With("tool", name, "tool_use_id", id))}}
	call.dispatch.SetValue(toolCallKey{}, call)
	result, err := t.await(t.dispatch("tool.call", call.dispatch))
	if err != nil {
		result, call.content = api.ToolError(err.Error()), err.Error()
	}
	return call, result
}

// runCalls answers the calls of one response: reads side by side, all else in turn.
func (t *task) runCalls(uses []toolUse) {
	var batch []any
	var calls []*toolCall
	for len(uses) > 0 {
		size := 1
		for size < len(uses) && t.isConcurrent(uses[0]) && t.isConcurrent(uses[size]) {
			size++
		}
		running, results := make([]*loop.Future, size), make([]*data.Object, size)
		for i, use := range uses[:size] {
			sc := t.scope
			sc.by = cmp.Or(use.by, sc.by)
			running[i] = t.spawn(sc, func(t *task) (call any, _ error) {
				call, results[i] = t.callTool(use.String("name"), use.String("id"), use.input())
				return call, nil
			})
		}
		for i, use := range uses[:size] {
			ended, _ := t.r.Await(running[i])
			call := ended.(*toolCall)
			if calls = append(calls, call); t.answerCall(use, call, results[i]) {
				batch = append(batch, data.Of("tool_name", use.Get("name"), "tool_input", use.Get("input"), "tool_use_id", use.Get("id"), "tool_response", call.content))
			}
		}
		uses = uses[size:]
	}
	for _, call := range calls {
		if call.body != "" {
			t.appendText(call.body, "tool-message", data.Of("kind", "tool", "tool", call.tool.Name), true)
		}
		t.attach(call.notes...)
		t.turn.end(call.ending, nil)
		t.turn.isEnded = t.turn.isEnded || call.isEnd
	}
	if reason := t.cancel.Reason(); reason != nil {
		t.turn.end(abortedTools, reason)
	}
	if t.turn.ending != "" {
		return
	}
	answer := t.classic("PostToolBatch", data.Of("tool_calls", batch))
	if t.attach(answer.notes()...); answer.Has("block") || answer.Bool("preventContinuation") {
		t.turn.end(hookStopped, nil)
	}
}

func (t *task) isConcurrent(use toolUse) bool {
	tool := findTool(t.pool, use.String("name"))
	return tool != nil && (tool.isConcurrent || permission.IsReadOnly(permission.Call{Tool: tool.Name, Input: use.input()}))
}

// answerCall records a call's result, and reports whether it got one: the first deferred call does not.
func (t *task) answerCall(use toolUse, call *toolCall, result *data.Object) bool {
	tn, name := t.turn, use.String("name")
	if call.isDeferred && tn.deferred == nil {
		tn.deferred, call.ending = use.Pick("id", "name", "input"), toolDeferred
		return false
	}
	if tn.toolsUsed = append(tn.toolsUsed, name); call.ending == abortedTools {
		tn.cancel.Abort(api.Refusal(call.reason))
	}
	isError := result.Bool("isError") || result.Has("deny")
	if result.Bool("isError") && call.ran == nil && !call.hasRun && call.decision != "" && call.decision != permission.Allow && call.decider.Kind != "tool" {
		denial := data.Of("tool_name", name, "tool_use_id", use.Get("id"))
		tn.denials = append(tn.denials, denial.With("tool_input", use.Get("input")))
		if call.isChecked {
			t.emit(data.Of("type", "system", "subtype", "permission_denied").Merge(denial).With("message", call.reason))
		}
	}
	block := data.Of("type", "tool_result", "tool_use_id", use.Get("id"), "content", call.content, "is_error", isError)
	record := result.Get("result")
	if result.Has("deny") {
		record = "Error: " + result.String("deny")
	}
	message := data.Of("type", "user", "role", "user", "content", []any{block})
	t.emitRow(t.appendRow(message, "tool-result", data.Of("kind", "tool", "tool", name), record), nil)
	return true
}

// callAsAgent is the bottom of agent.call.
func (t *task) callAsAgent(e *data.Object) (any, error) {
	if t.agent = t.agentByID(e.String("agentId")); t.agent == nil {
		return data.Of("deny", "no agent has the id "+e.String("agentId")), nil
	}
	call, result := t.callTool(e.String("tool"), api.NewID("toolu_", 16), e.Object("input"))
	if call.ran == nil && result.Bool("isError") {
		return data.Of("deny", result.Get("text")), nil
	}
	contexts := slices.Clone(result.List("context"))
	for _, note := range call.notes {
		if note.origin.String("kind") == "hook" && note.origin.String("event") != "PreToolUse" {
			contexts = append(contexts, note.text)
		}
	}
	if len(contexts) > 0 {
		result = result.With("context", contexts)
	}
	return result, nil
}
