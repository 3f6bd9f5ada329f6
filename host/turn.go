package host

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"modrun/api"
	"modrun/chain"
	"modrun/chain/data"
	"modrun/chain/loop"
	"modrun/host/model"
	"modrun/host/permission"
	"modrun/host/sandbox"
)

// How a turn ends, in the words of the result line's terminal_reason.
const (
	completed     = "completed"
	hookStopped   = "hook_stopped"
	stopPrevented = "stop_hook_prevented"
	toolDeferred  = "tool_deferred"
	abortedTools  = "aborted_tools"
	aborted       = "aborted_streaming"
	maxTurns      = "max_turns"
	modelError    = "model_error"
)

// turn is one prompt and all the requests and calls that it leads to.
type turn struct {
	text       string
	origin     *data.Object
	by         *sandbox.Cell   // of the plugin that submitted it
	editor     *sandbox.Cell   // of a plugin that rewrote it
	submitted  *chain.Dispatch // its prompt.submit, if it had one
	body       string          // a command's expansion
	notes      []note
	allowances []*allowance
	disallowed []*permission.Rule // by the commands and skills invoked in it

	id     string
	cancel chain.Signal
	begun  loop.Future
	done   *loop.Future // of its *Result

	startedAt  time.Time
	usage      model.Usage
	exchanges  int // what stream-json calls turns: the prompt, and each message that answered the model
	toolsUsed  []string
	answer     string // the latest reply's last text
	shown      string // all of that reply's text, which is the run's result
	stopReason any
	denials    []any
	deferred   *data.Object
	isEnded    bool   // by a tool's own word: Stop hooks run, and cannot send the model back
	ending     string // "" while it runs
	err        error
}

func (tn *turn) end(ending string, err error) {
	if tn != nil && tn.ending == "" {
		tn.ending, tn.err = ending, err
	}
}

// runTurn takes the task's turn from turn.start to turn.complete.
func (t *task) runTurn() {
	tn, agent := t.turn, t.agent
	tn.id, tn.startedAt, tn.exchanges = api.NewUUID(), time.Now(), 1
	agent.turn = tn
	defer func() { agent.turn = nil }()
	if agent == t.main {
		t.openTurn()
	}
	t.ask("turn.start", agent.own(data.Of("text", tn.text, "turnId", tn.id)))
	if agent != t.main {
		tn.notes = t.classic("SubagentStart", nil).notes()
		t.openTurn()
	}
	tn.begun.Resolve(nil)
	if err := t.awaitSubmission(); err != nil {
		tn.end(modelError, err)
	}
	t.converse()
	agent.replied()
	t.cancel = new(chain.Signal) // the end of an interrupted turn is heard too
	reason := cmp.Or(map[string]string{aborted: "aborted", abortedTools: "aborted", modelError: "error"}[tn.ending], "answer")
	complete := agent.own(data.Of("answer", tn.answer, "durationMs", time.Since(tn.startedAt).Milliseconds(), "isAborted", reason == "aborted",
		"turnId", tn.id, "reason", reason, "usage", tn.usage.Data().Set("model", agent.model)))
	if shown, _ := t.raise("turn.complete", complete); agent == t.main && shown.String("text") != "" && shown.String("text") != tn.answer {
		t.inform(shown.String("text"))
	}
}

func (t *task) openTurn() {
	if t.agent.thread.Len() == 0 {
		t.attach(t.openingNotes()...)
	}
	door := "prompt"
	if t.turn.body != "" {
		door = "command"
	}
	t.appendText(t.turn.text, door, t.turn.origin, t.agent != t.main)
	if t.turn.body != "" {
		t.appendText(t.turn.body, "note", engineOrigin(), false)
	} else if t.agent == t.main && t.turn.origin.String("kind") != "task-notification" {
		t.attachMentions()
	}
	t.attach(t.turn.notes...)
}

// converse makes requests and calls until the turn ends.
func (t *task) converse() {
	tn, blocksInARow, isStopHookActive := t.turn, 0, false
	limit := t.MaxTurns
	if t.agent != t.main {
		limit = t.agent.kind.maxTurns
	}
	for index := 0; tn.ending == ""; index++ {
		if limit > 0 && index == limit {
			tn.end(maxTurns, fmt.Errorf("Reached maximum number of turns (%d)", limit))
			return
		}
		uses, err := t.step(index)
		if err != nil {
			t.fail(err)
			return
		}
		if len(uses) > 0 {
			if t.runCalls(uses); !tn.isEnded {
				blocksInARow = 0
				continue
			}
		}
		feedback := t.stopFeedback(isStopHookActive)
		most := t.envInt("CLAUDE_CODE_STOP_HOOK_BLOCK_CAP", 8)
		switch blocksInARow++; {
		case len(feedback) == 0 || tn.isEnded:
			tn.end(completed, nil)
		case most > 0 && blocksInARow > most:
			t.inform(fmt.Sprintf("A hook blocked the turn from ending %d times in a row, and was overruled. It should let go when stop_hook_active is true.", blocksInARow))
			tn.shown = ""
			tn.end(completed, nil)
		default:
			isStopHookActive, tn.shown = true, ""
			for _, send := range feedback {
				send()
			}
		}
	}
}

// stopFeedback raises Stop, and returns what would send the model back.
func (t *task) stopFeedback(isActive bool) (feedback []func()) {
	event, fields := "Stop", data.Of("stop_hook_active", isActive, "last_assistant_message", t.turn.answer, "background_tasks", []any{}, "session_crons", []any{})
	if t.agent != t.main {
		event = "SubagentStop"
		fields.Set("agent_transcript_path", t.agent.thread.Path)
	}
	answer := t.classic(event, fields)
	if answer.refusal != nil {
		return nil // another request could only be refused again
	}
	if answer.Bool("preventContinuation") {
		t.turn.end(stopPrevented, nil)
	}
	for _, reason := range answer.blocks() {
		feedback = append(feedback, func() {
			t.appendText(event+" hook feedback:\n"+reason, "hook-context", data.Of("kind", "hook", "event", event), true)
		})
	}
	for _, note := range answer.notes() {
		feedback = append(feedback, func() { t.attach(note) })
	}
	return feedback
}

func (t *task) fail(err error) {
	if reason := t.cancel.Reason(); reason != nil {
		t.turn.end(aborted, reason)
		return
	}
	t.turn.end(modelError, err)
	if refused, ok := errors.AsType[*model.APIError](err); ok {
		t.classic("StopFailure", data.Of("error", refused.Kind(), "error_details", refused.Message, "last_assistant_message", refused.Error()))
	}
}

func (t *task) measure() {
	if t.main.context > 0 {
		t.tell("session.measure", t.usageNow().Without("startedAt").With("changed", []any{"context"}))
	}
}

// finish reports a turn of the main conversation.
func (s *session) finish(tn *turn) *Result {
	result := &Result{Text: tn.shown, IsError: tn.err != nil || tn.ending == abortedTools}
	line := data.Of("type", "result", "subtype", "success", "is_error", result.IsError, "duration_ms", time.Since(tn.startedAt).Milliseconds(), "num_turns", tn.exchanges)
	switch {
	case tn.ending == hookStopped || tn.ending == toolDeferred || errors.Is(tn.err, errEndedByMod):
		result.Text, result.IsError = "", false
		line.Set("is_error", false)
	case tn.ending == modelError:
		result.Text = tn.err.Error()
	case tn.ending == aborted || tn.ending == abortedTools:
		result.Text = "Execution error"
		line.Set("subtype", "error_during_execution")
	case tn.ending == maxTurns:
		result.Text = "Error: " + tn.err.Error()
		line.Set("subtype", "error_max_turns")
	}
	if tn.ending != "" {
		line.Set("terminal_reason", tn.ending)
	}
	if line.String("subtype") == "success" {
		line.Set("result", result.Text)
	} else if tn.err != nil {
		line.Set("errors", []any{tn.err.Error()})
	}
	result.Line = s.emit(line.Merge(data.Of("stop_reason", cmp.Or(tn.stopReason, data.Null), "usage", tn.usage.Data(),
		"permission_denials", append([]any{}, tn.denials...), "deferred_tool_use", tn.deferred, "total_cost_usd", s.cost().Get("usd"))))
	s.last = result
	return result
}

// finishWithoutTurn reports a prompt that made no request.
func (t *task) finishWithoutTurn(text string, isError bool) *Result {
	t.emitInit()
	none := &turn{startedAt: time.Now(), shown: strings.TrimRight(text, "\n")}
	if isError {
		none.err = errors.New(text)
	}
	result := t.finish(none)
	if t.status == "busy" && t.turns.isFree() {
		t.setStatus("idle")
	}
	return result
}
