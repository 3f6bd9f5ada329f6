package api

import (
	"errors"
	"fmt"

	"modrun/chain"
	"modrun/chain/data"
)

func turnRows() []row {
	return []row{
		{name: "turn.start", is: observed, down: rules{needs(aString, "turnId"), fixed("agentId")}, up: rules{needs(aString, "turnId")}},
		{name: "turn.step", is: observed, down: rules{pinned("turnId", "index", "messageCount", "agentId")}, up: rules{answersSameStep},
			with: streams(needs(oneOf("text", "thinking", "tool", "input", "stop", "engine"), "kind"), false)},
		{name: "turn.complete", is: observed, down: rules{needs(aString, "answer"), fixed("agentId")}, up: rules{needs(aString, "text"), drops("by")}},
		{name: "turn.abort", args: takes(request("turnId"), needs(aText, "turnId"))},
	}
}

func answersSameStep(l *chain.Link, answer *data.Object) (*data.Object, error) {
	if unchanged(received(l), answer, []string{"turnId", "index"}) != nil {
		return nil, errors.New("turnId and index must be those of e")
	}
	return answer, nil
}

// betweenTurns refuses a call that waits for the turn, from a hook that the turn waits for.
func betweenTurns(c *Call, e *data.Object) (*data.Object, error) {
	for hook := c.Hook; hook != nil; hook = hook.Dispatch().Cause {
		event, _ := c.Engine().Event(hook.Dispatch().Event.Name)
		if event != nil && event.HoldsTurn && !hook.IsOver() {
			return nil, fmt.Errorf("it would wait on the turn that this %s hook is holding; call it once the hook has returned, as from $.clock.after", event.Name)
		}
		if event != nil && !event.IsOp {
			break
		}
	}
	return e, nil
}

// completed lets a session fill in what only it knows of an event that a plugin raises.
var completed fill = func(c *Call, e *data.Object) (*data.Object, error) {
	if complete := c.Engine().Complete; complete != nil {
		return complete(c, c.Method.Name, e), nil
	}
	return e, nil
}
