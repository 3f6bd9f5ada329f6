package host

import (
	"cmp"
	"errors"

	"modrun/api"
	"modrun/chain"
	"modrun/chain/data"
	"modrun/chain/loop"
	"modrun/host/internal/thread"
	"modrun/host/model"
)

// note is a text that the model reads beside the conversation.
type note struct {
	kind   string // as prompt.attachment names it
	origin *data.Object
	text   string
}

func engineOrigin() *data.Object { return data.Of("kind", "engine") }

func hookNote(kind, event, text string) note {
	return note{kind, data.Of("kind", "hook", "event", event), text}
}

// pluginNotes is the context that mods put on an event or its result.
func pluginNotes(event string, carrier *data.Object) (notes []note) {
	for _, text := range carrier.List("context") {
		notes = append(notes, note{"hook_additional_context", data.Of("kind", "plugin", "event", event), event + " hook additional context: " + data.Text(text)})
	}
	return notes
}

func (t *task) attach(notes ...note) {
	for _, note := range notes {
		text := t.ask("prompt.attachment", t.agent.own(data.Of("type", note.kind, "text", note.text, "origin", note.origin))).String("text")
		if text == "" {
			continue
		}
		door := "hook-context"
		if note.origin.String("kind") == "engine" {
			door = "attachment"
		}
		content := []any{model.TextBlock("<system-reminder>\n" + text + "\n</system-reminder>")}
		t.appendRow(data.Of("type", "attachment", "name", note.kind, "role", "user", "content", content), door, note.origin, nil)
	}
}

// deliverPending puts before the model what has arrived since its last request.
func (t *task) deliverPending() {
	notes := t.agent.pending
	if t.agent.pending = nil; t.agent == t.main {
		for _, news := range t.inbox {
			notes = append(notes, note{"queued_command", engineOrigin(), news.text})
		}
		t.inbox = nil
	}
	t.attach(notes...)
}

// appendText adds a user's row. One that is shown goes to the stream too.
func (t *task) appendText(text, door string, origin *data.Object, isShown bool) {
	message := data.Of("type", "user", "role", "user", "content", []any{model.TextBlock(text)})
	if door != "prompt" && door != "command" {
		message.Set("isMeta", true)
	}
	if row := t.appendRow(message, door, origin, nil); isShown {
		t.emitRow(row, nil)
	}
}

// appendRow puts a row of the engine's through session.append, and keeps what comes out.
// If the sandbox refuses a hook there the turn ends: the hook may have meant to redact the row.
func (t *task) appendRow(message *data.Object, door string, origin *data.Object, result any) thread.Row {
	row := thread.Row{UUID: api.NewUUID(), Message: message, Result: result}
	stored, err := t.run("session.append", &chain.Dispatch{
		Input:  t.agent.own(data.Of("message", message, "door", door, "origin", origin, "uuid", row.UUID)),
		Bottom: func(c *chain.Call) *loop.Future { return loop.Resolved(api.StoredRow(c)) },
	})
	if err != nil {
		t.turn.end(modelError, err)
		return row
	}
	row.Message = cmp.Or(stored.Object("message"), message)
	t.keep(t.agent, row)
	return row
}

func (s *session) keep(agent *agent, row thread.Row) {
	if err := agent.thread.Append(row); err != nil {
		s.notice("the transcript lacks a row: %v", err)
	}
}

// appendNote is the bottom of a plugin's own session.append.
func (t *task) appendNote(e *data.Object) (any, error) {
	agent := t.agentByID(e.String("agentId"))
	if agent == nil {
		return nil, errors.New("no agent has the id " + e.String("agentId"))
	}
	stored := api.StoredRow(t.cause)
	t.keep(agent, thread.Row{UUID: e.String("uuid"), Message: stored.Object("message")})
	return stored, nil
}

// emitRow sends a row as a line of stream-json. more is the rest of its message.
func (t *task) emitRow(row thread.Row, more *data.Object) {
	line := data.Of("type", row.Message.Get("type"), "message", more.Merge(row.Message.Pick("role", "content")),
		"parent_tool_use_id", data.Null, "uuid", row.UUID, "timestamp", thread.Timestamp(), "tool_use_result", row.Result)
	if t.agent != t.main {
		line.Set("parent_tool_use_id", t.agent.toolUseID).Set("agent_id", t.agent.id)
	}
	if line.String("type") == "user" && t.turn != nil {
		t.turn.exchanges++
	}
	t.emit(line)
}
