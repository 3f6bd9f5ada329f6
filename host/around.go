package host

import (
	"cmp"
	"fmt"
	"strings"

	"modrun/api"
	"modrun/chain"
	"modrun/chain/data"
	"modrun/chain/loop"
	"modrun/host/internal/blame"
	"modrun/host/permission"
)

// Around is what comes before the outermost tool.call hook, and after it.
func (g stages) Around(d *chain.Dispatch, hooks func() *loop.Future) *loop.Future {
	call, _ := d.Value(toolCallKey{}).(*toolCall)
	if call == nil {
		call = &toolCall{dispatch: d}
		d.SetValue(toolCallKey{}, call)
	}
	sc := g.s.scopeOf(d)
	sc.cause, call.latest = d.Cause, data.AsObject(d.Input)
	return g.s.spawn(sc, func(t *task) (any, error) {
		if err := t.admitCall(call); err != nil {
			if call.decision == "" {
				return nil, err
			}
			call.content = err.Error()
			return api.Refused(d, err.Error()), nil
		}
		result, err := t.await(hooks())
		if err != nil {
			return nil, err
		}
		if result = t.review(call, result); d.Caller != nil && call.decision != permission.Deny && call.ran != nil {
			result = result.Pick("result", "text").Merge(result.Without("ref")) // a ref means something only to a hook
		}
		return result, nil
	})
}

// admitCall is what comes before any mod: finding the tool, and the managed PreToolUse hooks.
func (t *task) admitCall(call *toolCall) error {
	d, name := call.dispatch, call.latest.String("tool")
	if reason := t.cancel.Reason(); reason != nil {
		return call.refuse("The call was interrupted before it ran.", Decider{Kind: "tool", Name: name})
	}
	if err := t.refreshSettings(); err != nil {
		return call.refuse(err.Error(), sandboxDecider(err))
	}
	if t.turn != nil && strings.HasPrefix(name, "mcp__") {
		t.catchUpWithTurn() // so that the model can try the tool that it has just written
	}
	pool, err := t.toolPool()
	if err != nil {
		return call.refuse(err.Error(), sandboxDecider(err))
	}
	if call.tool = findTool(pool, name); call.tool == nil && (t.StandIn != nil || t.isDry()) {
		call.tool = declaredTool(engineEntry(), name, nil) // Claude Code has more tools than run here
	} else if call.tool == nil && t.Rehearsal != nil && strings.HasPrefix(name, "mcp__") {
		call.tool = unlistedTool(name)
	}
	switch {
	case call.tool == nil && d.Caller != nil:
		return fmt.Errorf("%s: $.tool.call: no tool named %q in this session", d.Caller.Name, name)
	case call.tool == nil || d.Caller == nil && !t.isOffered(call.tool, "call"):
		by := Decider{Kind: "tool", Name: name}
		call.isInvalid = call.tool == nil && findTool(t.tools, name) == nil
		if rule := t.policy.Remover(name); rule != nil {
			by = ruleDecider(rule)
		}
		return call.refuse(toolUseError("Error: No such tool available: "+name), by)
	}
	input, err := t.askManaged(call, api.ToolInput(call.latest))
	call.latest = input.Merge(call.latest.Without(api.ToolInput(call.latest).Keys()...))
	d.Input = call.latest
	return err
}

// askManaged runs the managed PreToolUse hooks, and returns the input as they leave it.
func (t *task) askManaged(call *toolCall, input *data.Object) (*data.Object, error) {
	call.managed = t.managed("PreToolUse", t.hookFields(call, input))
	t.heed(call, call.managed)
	if call.managed.Has("deny") {
		return input, call.refuse(toolUseError(call.managed.String("deny")), call.managed.decider("deny"))
	}
	if updated := data.AsObject(call.managed.Get("updatedInput")); updated != nil {
		input = call.tool.known(api.ToolInput(updated))
	}
	return input, t.deferIf(call, call.managed)
}

func (t *task) hookFields(call *toolCall, input *data.Object) *data.Object {
	return data.Of("tool_name", call.tool.Name, "tool_input", t.absolute(call.tool, input), "tool_use_id", call.latest.Get("tool_use_id"))
}

func (t *task) absolute(tool *tool, input *data.Object) *data.Object {
	if tool.schema == nil && input.String("file_path") != "" {
		return input.With("file_path", t.builtinCall(input).Path())
	}
	return input
}

// heed keeps what hooks left for the model, and notes if they stopped the turn.
func (t *task) heed(call *toolCall, a *answer) {
	call.notes = append(call.notes, a.notes()...)
	for _, reason := range a.blocks() {
		call.notes = append(call.notes, hookNote("hook_blocking_error", a.event, a.label()+" hook blocking error: "+reason))
	}
	isStopped := a.Bool("preventContinuation")
	for _, outcome := range a.outcomes {
		isStopped = isStopped || outcome.Stops && a.event == "PreToolUse"
	}
	if isStopped {
		call.ending = hookStopped
	}
}

// review is what comes after the outermost hook: the result is held to the tool's shape, and shown to the managed hooks.
func (t *task) review(call *toolCall, result *data.Object) *data.Object {
	d, name := call.dispatch, call.tool.Name
	if refusal := t.refusalOf(d); refusal != nil {
		reason := call.spoil(refusal).Error()
		if call.content = reason; call.hasRun {
			t.notice("%s had already run, so only its result is withheld", name)
		}
		return api.Refused(d, reason)
	}
	if result.Has("deny") {
		call.decide(permission.Deny, result.String("deny"), modDecider(d, "deny"))
		if call.content = toolUseError(call.reason); call.ran != nil && !call.ran.Bool("isError") {
			call.content = name + " ran, and a plugin withheld its result: " + call.reason
		}
		if call.ran != nil && !t.isDry() {
			t.heed(call, t.managed("PostToolUse", t.postFields(call, call.ran)))
		}
		return result
	}
	if text, isRelayed := strings.CutPrefix(result.String("result"), "Error: "); isRelayed && result.Bool("isError") && result.Has("ref") {
		result = result.With("text", text) // the model reads an error from beneath as it was
	} else if call.tool.schema == nil {
		result = result.Without("isError") // a hook cannot make one: its result is held to the tool's shape
	}
	if call.ran == nil && !result.Bool("isError") {
		call.decide(permission.Allow, "it answered in the tool's place", modDecider(d, "result"))
		call.isDeferred = false
	}
	result = t.read(call, result, "tool.call")
	call.notes = append(call.notes, pluginNotes("tool.call", result)...)
	if t.isDry() || result.Bool("isError") && call.ran == nil {
		return result
	}
	return t.replaced(call, result, t.managed("PostToolUse", t.postFields(call, result)))
}

// read works out what the model reads of a result, which becomes an error if it is not in the tool's shape.
func (t *task) read(call *toolCall, result *data.Object, stage string) *data.Object {
	switch {
	case result.Bool("isError"):
		call.content = cmp.Or(result.String("text"), result.String("result"), "Error")
	case call.ran.Get("text") != nil && !call.ran.Bool("isError") && data.Equal(result.Get("result"), call.ran.Get("result")):
		if call.content = call.ran.Get("content"); call.content == nil {
			call.content = call.ran.Get("text")
		}
	default:
		content, err := call.tool.content(result.Get("result"))
		if err != nil {
			text := fmt.Sprintf("%s step resolved %s with a result that does not match its output shape: %v", stage, call.tool.Name, err)
			content, result = toolUseError(text), api.ToolError(text).Set("text", toolUseError(text))
		}
		call.content = content
	}
	return result
}

func (t *task) postFields(call *toolCall, result *data.Object) *data.Object {
	return t.hookFields(call, api.ToolInput(call.latest)).With("tool_response", result.Get("result"), "duration_ms", call.took.Milliseconds())
}

// replaced applies what the hooks after a tool said. An output that is not in the tool's shape is ignored.
func (t *task) replaced(call *toolCall, result *data.Object, after *answer) *data.Object {
	if after.refusal != nil {
		blame.Spoil(call.dispatch, t.report(after.refusal, nil))
		return result
	}
	t.heed(call, after)
	output := after.Get("updatedToolOutput")
	if output == nil && call.tool.isMCP {
		output = after.Get("updatedMCPToolOutput")
	}
	if content, err := call.tool.content(output); output != nil && err == nil && !result.Bool("isError") {
		call.content = content
		return result.Without("content").With("result", output, "text", api.TextOf(content, "\n"))
	}
	return result
}
