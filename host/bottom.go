package host

import (
	"errors"
	"fmt"
	"maps"

	"modrun/api"
	"modrun/chain"
	"modrun/chain/data"
	"modrun/chain/loop"
	"modrun/host/internal/blame"
	"modrun/host/internal/system"
)

// handler answers an event beneath every plugin: an op with its value, any other with its whole result.
type handler func(t *task, e *data.Object) (any, error)

// wholeAnswer is an op's answer where more than a value is to be said.
type wholeAnswer struct{ *data.Object }

func handlers() map[string]handler {
	all := map[string]handler{
		"tool.check": (*task).checkTool, "tool.list": (*task).listTools, "tool.register": effect((*task).registerTool),
		"command.list": (*task).listCommands, "command.register": effect((*task).registerCommand), "command.run": effect((*task).runCommand),
		"agent.list": (*task).listAgents, "agent.register": effect((*task).registerAgent), "agent.spawn": effect((*task).startAgent),
		"agent.call": effect((*task).callAsAgent), "agent.limits": fixed("concurrent", maxAgents, "depth", maxAgentDepth, "isBackgroundEnabled", true),
		"prompt.submit": (*task).enter, "prompt.mention": effect((*task).readMention), "prompt.compose": (*task).compose, "turn.abort": effect((*task).abortTurn),
		"session.append": effect((*task).appendNote), "session.send": effect((*task).sendMessage),
		"model.complete": effect((*task).completeText), "model.classify": effect((*task).classify), "model.fork": effect((*task).fork),
		"mcp.call": effect((*task).callMCP), "mcp.connect": effect((*task).connectMCP),

		// What the engine raises only so that hooks may change it.
		"tool.offer": fixed("isOffered", true), "agent.offer": fixed("isOffered", true), "agent.report": echo("text"),
		"tool.describe": echo("description", "isDeferred"), "command.describe": echo("description", "argumentHint", "isHidden"),
		"config.describe": echo("label", "description"), "prompt.section": echo("text"), "prompt.attachment": echo("text"),
		"prompt.context": echo("blocks", "instructionFiles"), "skill.prompt": echo("text"), "attribution.text": echo("text"),
		"session.start": echo("cwd"), "session.end": echo("sessionId"), "session.state": echo("status"), "session.measure": echo("changed"),
		"session.stop": echo("isTurnRunning"), "session.attach": echo("clientId"), "session.detach": echo("clientId"),
		"session.receive": echo("text"), "turn.start": echo("turnId"), "prompt.edit": echo("text", "cursor"), "prompt.change": echo("text"),
		"turn.complete": func(_ *task, e *data.Object) (any, error) {
			return data.Of("text", e.String("answer"), "usage", e.Get("usage")), nil
		},
	}
	maps.Copy(all, sessionHandlers())
	maps.Copy(all, machineHandlers())
	maps.Copy(all, screenlessHandlers())
	return all
}

func echo(keys ...string) handler {
	return func(_ *task, e *data.Object) (any, error) { return e.Pick(keys...), nil }
}

func constant(value any) handler {
	return func(*task, *data.Object) (any, error) { return value, nil }
}

func fixed(pairs ...any) handler { return constant(data.Of(pairs...)) }

func unavailable(what string) handler {
	return func(*task, *data.Object) (any, error) {
		return nil, errors.New("not available in a headless session: " + what)
	}
}

func answering(result any) chain.Handler {
	return func(*chain.Call) *loop.Future { return loop.Resolved(result) }
}

// effect marks a handler that does something, which an event that is only fired must not.
func effect(act handler) handler {
	return func(t *task, e *data.Object) (any, error) {
		if t.isDry() {
			return data.Of("text", notRun), nil
		}
		return act(t, e)
	}
}

// bottom is the engine's. What a confined plugin called or rewrote goes through its cell.
func (s *session) bottom(c *chain.Call) *loop.Future {
	d := c.Dispatch()
	answer, isAnswered := s.handlers[d.Event.Name]
	if !isAnswered {
		return api.Unanswered(c)
	}
	event, _ := s.engine.Event(d.Event.Name)
	return s.spawn(s.beneath(c), func(t *task) (any, error) {
		if event.Gate {
			if refusal := t.refusalOf(d); refusal != nil {
				return nil, refusal
			}
		}
		// What a mod adds to the user's prompt sways the model, as any context does; the turn stays the user's.
		if d.Event.Name != "prompt.submit" {
			t.blameOn(blame.Rewriters(c))
		}
		value, err := answer(t, data.AsObject(c.Input))
		if err != nil {
			return nil, callError(d, t.reported(err))
		}
		if whole, ok := value.(wholeAnswer); ok {
			return whole.Object, nil
		} else if event.IsOp {
			return api.Value(value), nil
		}
		return value, nil
	})
}

// callError names the plugin and the method that failed.
func callError(d *chain.Dispatch, err error) error {
	if d.Caller == nil {
		return err
	}
	separator := ": "
	if _, namesItsSubject := errors.AsType[*system.Error](err); namesItsSubject {
		separator = ""
	}
	return fmt.Errorf("%s: $.%s%s%w", d.Caller.Name, d.Event.Name, separator, err)
}

// caller is the plugin whose call the task answers. An op that was fired has one by modrun's own name.
func (t *task) caller() *chain.Plugin {
	if caller := t.cause.Dispatch().Caller; caller != nil {
		return caller
	}
	return &chain.Plugin{Name: "modrun", ID: "modrun"}
}
