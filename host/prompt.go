package host

import (
	"cmp"
	"errors"
	"strings"

	"modrun/api"
	"modrun/chain"
	"modrun/chain/data"
	"modrun/host/internal/blame"
	"modrun/host/sandbox"
)

// submission is one prompt.submit, as its raiser and its bottom share it.
type submission struct {
	managed *answer // for the text as first given
	turn    *turn   // nil if it did not enter
	why     string  // how settings hooks kept it out, as the run's result says it
	by      Decider
}

type submissionKey struct{}

// prompt is a prompt or a command from the session's own user.
func (t *task) prompt(text string) (*Result, error) {
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the prompt is empty")
	}
	if err := t.start(); err != nil {
		if t.cancel.Reason() != nil {
			return nil, err
		}
		return t.finishWithoutTurn(err.Error(), true), nil
	}
	for !t.turns.isFree() {
		if _, err := t.wait(t.turns.last); err != nil {
			return nil, err
		}
	}
	if err := t.refreshSettings(); err != nil {
		return t.finishWithoutTurn(err.Error(), true), nil
	}
	t.unasked = 0
	t.setStatus("busy")
	origin := data.Of("kind", "sdk")
	if name, args, isCommand := parseCommand(text); isCommand {
		return t.runTypedCommand(name, args, origin)
	}
	return t.resultOf(t.submit(data.Of("text", text, "wait", false, "origin", origin)))
}

// resultOf waits for the turn that a submission began, if it began one.
func (t *task) resultOf(sub *submission, result *data.Object, err error) (*Result, error) {
	switch {
	case sub.turn != nil:
		defer t.cancel.OnAbort(sub.turn.cancel.Abort)()
		ended, _ := t.r.Await(sub.turn.done)
		return ended.(*Result), nil
	case err != nil:
		return t.finishWithoutTurn(err.Error(), true), nil
	case result.Has("drop"):
		return t.finishWithoutTurn(cmp.Or(sub.why, "Prompt dropped by a hook: "+result.String("drop")), false), nil
	}
	return t.finishWithoutTurn("", false), nil
}

// submit raises prompt.submit, with the managed hooks ahead of every mod.
func (t *task) submit(e *data.Object) (*submission, *data.Object, error) {
	t.promptID = api.NewUUID()
	sub := &submission{managed: t.managed("UserPromptSubmit", data.Of("prompt", e.Get("text")))}
	if sub.isKeptOut(sub.managed, e.String("text")) {
		return sub, data.Of("drop", sub.why), sub.managed.refusal
	}
	d := &chain.Dispatch{Input: e}
	d.SetValue(submissionKey{}, sub)
	if t.firing != nil && t.cause == nil {
		t.firing.Dispatch = d
	}
	result, err := t.run("prompt.submit", d)
	sub.by = cmp.Or(modDecider(d, "drop"), sub.by)
	return sub, result, err
}

func (sub *submission) isKeptOut(a *answer, prompt string) bool {
	switch {
	case a.Has("block"):
		sub.why = a.event + " operation blocked by hook:\n" + strings.Join(a.blocks(), "\n")
		if !a.Bool("suppressOriginalPrompt") {
			sub.why += "\n\nOriginal prompt: " + prompt
		}
	case a.Bool("preventContinuation"):
		sub.why = strings.TrimSuffix("Operation stopped by hook: "+a.String("stopReason"), ": ")
	default:
		return false
	}
	sub.by = a.decider("block", "preventContinuation")
	return true
}

// enter is the bottom of prompt.submit.
func (t *task) enter(e *data.Object) (any, error) {
	d, text := t.cause.Dispatch(), e.String("text")
	sub, _ := d.Value(submissionKey{}).(*submission)
	if sub == nil {
		sub, t.promptID = &submission{}, api.NewUUID()
	}
	managed := sub.managed
	if managed == nil || text != data.AsObject(d.Input).String("text") {
		managed = t.managed("UserPromptSubmit", data.Of("prompt", text))
	}
	if sub.isKeptOut(managed, text) {
		return data.Of("drop", sub.why), nil
	}
	heard := t.unmanaged("UserPromptSubmit", data.Of("prompt", text)).under(managed)
	if sub.isKeptOut(heard, text) {
		return data.Of("drop", sub.why), nil
	}
	entered := e.Pick("text", "origin", "context")
	if t.isDry() {
		return entered, nil
	}
	if d.Caller != nil {
		if err := t.countUnasked(d.Caller.Name); err != nil {
			return nil, err
		}
	}
	next := &turn{by: t.by, text: text, origin: e.Object("origin"), submitted: d, notes: append(heard.notes(), pluginNotes("prompt.submit", e)...)}
	if text != data.AsObject(d.Input).String("text") {
		next.editor = t.cellOf(blame.Rewriters(t.cause)...)
	}
	if origin := next.origin; origin.String("kind") == "plugin" && !origin.Bool("asUser") {
		next.text = "The " + origin.String("name") + " plugin sent a message:\n" + text
	}
	if command := e.Object("command"); command != nil {
		if err := t.expandTyped(command, sub, next); err != nil || sub.why != "" {
			return data.Of("drop", sub.why), err
		}
	}
	isIdle := t.turns.isFree()
	if sub.turn = t.queueTurn(next); isIdle {
		_, _ = t.r.Await(&next.begun) // turn.start happens inside prompt.submit's next
	}
	return entered, nil
}

// queueTurn runs a turn of the main conversation once those ahead of it are over.
func (s *session) queueTurn(next *turn) *turn {
	ready, leave := s.turns.join()
	next.done = s.track(s.spawn(scope{agent: s.main, turn: next, cancel: &next.cancel, by: next.by}, func(t *task) (any, error) {
		defer s.flushInbox()
		defer leave()
		_, _ = t.r.Await(ready)
		if t.isEnding {
			next.cancel.Abort(ErrClosed)
		}
		t.setStatus("busy")
		t.emitInit()
		t.runTurn()
		t.cancel = new(chain.Signal)
		t.measure()
		t.catchUpWithTurn()
		result := t.finish(next)
		t.setStatus("idle")
		return result, nil
	}))
	return next
}

// awaitSubmission holds a turn's first request until every prompt.submit hook has returned.
func (t *task) awaitSubmission() error {
	d := t.turn.submitted
	if d == nil {
		return nil
	}
	_, _ = t.wait(&d.First.Result)
	if refusal := t.refusalOf(d); refusal != nil {
		return refusal
	}
	return nil
}

// notification is news of background work, which the model gets at its next request or as a turn of its own.
type notification struct {
	text string
	by   *sandbox.Cell
}

func (s *session) notify(text string, by *sandbox.Cell) {
	s.inbox = append(s.inbox, notification{text, by})
	s.flushInbox()
}

func (s *session) flushInbox() {
	if len(s.inbox) == 0 || !s.turns.isFree() || s.isEnding || s.hooksStarted == nil {
		return
	}
	news := s.inbox[0]
	s.inbox = s.inbox[1:]
	s.track(s.spawn(scope{agent: s.main, cancel: new(chain.Signal), by: news.by}, func(t *task) (any, error) {
		defer s.flushInbox()
		_, _, err := t.submit(data.Of("text", news.text, "wait", false, "origin", data.Of("kind", "task-notification")))
		return nil, err
	}))
}

func taskNotification(id, summary, detail string) string {
	return "<task-notification>\n<task-id>" + id + "</task-id>\n<summary>" + summary + "</summary>\n" + detail + "\n</task-notification>"
}
