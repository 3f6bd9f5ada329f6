package host

import (
	"context"
	"errors"
	"time"

	"modrun/api"
	"modrun/chain/data"
	"modrun/chain/loop"
	"modrun/host/internal/blame"
	"modrun/host/permission"
	"modrun/host/sandbox"
)

// stages is the session's part in a tool call: what lies around, between and beneath the mods' hooks.
type stages struct{ s *session }

// pass is one descent of a call through the stages. A hook that calls next twice makes two.
type pass struct {
	*task
	*api.ToolCall
	call      *toolCall
	written   *data.Object // the input before its path was made absolute
	pre       *answer      // of the PreToolUse hooks beneath the mods; nil if a mod kept them from running
	ruled     permission.Verdict
	startedAt time.Time
}

func (g stages) stage(c *api.ToolCall, work func(*pass) (any, error)) *loop.Future {
	d := c.Bottom.Dispatch()
	if c.Data == nil {
		c.Data = &pass{task: &task{session: g.s, scope: g.s.beneath(c.Bottom)}, ToolCall: c, call: d.Value(toolCallKey{}).(*toolCall)}
	}
	p := c.Data.(*pass)
	return g.s.loop.Go(func(r *loop.Routine) (any, error) {
		p.r, p.call.latest = r, c.Call
		if refusal := p.refusalOf(d); refusal != nil {
			return nil, p.call.spoil(refusal)
		}
		return work(p)
	})
}

func (g stages) Screen(c *api.ToolCall) *loop.Future     { return g.stage(c, (*pass).screen) }
func (g stages) PreToolUse(c *api.ToolCall) *loop.Future { return g.stage(c, (*pass).preToolUse) }
func (g stages) Rule(c *api.ToolCall) *loop.Future       { return g.stage(c, (*pass).rule) }
func (g stages) Settle(c *api.ToolCall) *loop.Future     { return g.stage(c, (*pass).settle) }
func (g stages) Run(c *api.ToolCall) *loop.Future        { return g.stage(c, (*pass).runTool) }

func (g stages) Finish(c *api.ToolCall, result *data.Object) *loop.Future {
	return g.stage(c, func(p *pass) (any, error) { return p.finishCall(result), nil })
}

// screen is what comes between the tool.call hooks and the PreToolUse hooks.
func (p *pass) screen() (_ any, err error) {
	call := p.call
	p.blameOn(p.Rewriters())
	if p.written, err = p.validate(p.Input()); err != nil {
		return nil, err
	}
	if !data.Equal(p.Call, call.dispatch.Input) {
		if p.written, err = p.askManaged(call, p.written); err != nil {
			return nil, err
		}
	}
	p.SetInput(p.absolute(call.tool, p.written))
	p.IsReadOnly = permission.IsReadOnly(p.question())
	return nil, nil
}

func (tl *tool) known(input *data.Object) *data.Object {
	if tl.schema != nil {
		return input
	}
	return tl.Known(input)
}

func (p *pass) validate(input *data.Object) (_ *data.Object, err error) {
	tool := p.call.tool
	invalid := func(err error) error {
		p.call.isInvalid = true
		return p.call.refuse(toolUseError(err.Error()), Decider{Kind: "tool", Name: tool.Name})
	}
	if tool.schema == nil && p.StandIn == nil {
		if input, err = tool.Parse(input); err != nil {
			return nil, invalid(err)
		}
	}
	question := permission.Call{Tool: tool.Name, Input: p.absolute(tool, input), Cwd: p.dir()}
	if verdict, isDenied := p.policy.Screen(question); isDenied && p.call.dispatch.Caller == nil {
		return nil, p.call.refuse(toolUseError(verdict.Reason), p.ruledBy(verdict))
	}
	if p.changesUnread(question) {
		return nil, p.call.refuse(toolUseError("File has not been read yet. Read it before changing it."), Decider{Kind: "tool", Name: tool.Name})
	}
	if use := p.builtinCall(input); tool.Vet != nil && p.StandIn == nil {
		if _, err := block(p.task, func(context.Context) (any, error) { return nil, tool.Vet(use) }); err != nil {
			return nil, invalid(err)
		}
	}
	return input, nil
}

// runTool is the bottom of tool.run.
func (p *pass) runTool() (any, error) {
	call, input := p.call, p.Input()
	if data.Equal(input, p.absolute(call.tool, p.written)) {
		input = p.written // a result names the file as the model did
	}
	switch {
	case p.isDry():
		return data.Of("result", dryResult(call.tool), "text", notRun), nil
	case p.StandIn != nil:
		return p.StandIn(p.Call), nil
	case call.tool.run == nil:
		return api.ToolError("No hook answered this call of " + call.tool.Name + "; serve it at tool.run or tool.call."), nil
	}
	if call.runs++; call.runs > 1 { // the model asked for one
		p.blameOn(blame.Meddlers(call.dispatch))
	}
	if p.turn != nil && !p.IsReadOnly {
		defer p.noteWriting()()
	}
	hadRun := call.hasRun
	call.hasRun = true
	result, err := call.tool.run(p.task, call, input)
	if _, isRefused := errors.AsType[*sandbox.Refusal](err); isRefused {
		call.hasRun = hadRun
	}
	if err != nil {
		return api.ToolError(p.reported(err).Error()), nil
	}
	content, _ := call.tool.content(result) // a tool's own result has its shape
	return data.Of("result", result, "text", api.TextOf(content, "\n")), nil
}

// finishCall runs the hooks that follow a tool, and gives the tool.call hooks its result.
func (p *pass) finishCall(result *data.Object) *data.Object {
	call := p.call
	if stage := p.Stages[len(p.Stages)-1]; stage.Event.Name == "tool.run" {
		if by := modDecider(stage, "deny"); by.Name != "" {
			call.decide(permission.Deny, result.String("text"), by)
		} else if modDecider(stage, "result").Name != "" && !result.Has("content") && !result.Bool("isError") {
			result = result.Without("text") // it described another result
		}
	}
	call.ran, call.took = result, time.Since(p.startedAt)
	result = p.read(call, result, "tool.run")
	result = result.With("ref", 1, "text", api.TextOf(call.content, "\n"))
	switch call.isEnd = result.Bool("isEnd") && !result.Bool("isError"); {
	case p.isDry():
	case result.Bool("isError"):
		result.Set("result", "Error: "+result.String("text"))
		failure := p.postFields(call, result).Without("tool_response").With("error", result.Get("text"), "is_interrupt", p.cancel.Reason() != nil)
		p.replaced(call, result, p.classic("PostToolUseFailure", failure))
	default:
		result = p.replaced(call, result, p.unmanaged("PostToolUse", p.postFields(call, result)))
	}
	if call.ran = result; p.IsReadOnly && call.dispatch.Caller == nil {
		result.Set("isReadOnly", true)
	}
	return result.Without("content", "isEnd")
}
