package host

import (
	"cmp"
	"slices"

	"modrun/api"
	"modrun/chain/data"
)

const noSurface = "no-surface: no surface is attached ($.session.surfaces() is empty)"

// screenlessHandlers answer what would show or sound, as Claude Code does under -p. A caller that draws wraps the bottom.
func screenlessHandlers() map[string]handler {
	return map[string]handler{
		"ui.log": (*task).log, "ui.notify": (*task).notifyPerson, "ui.notice": constant(nil),
		"ui.toast": func(t *task, e *data.Object) (any, error) {
			if !e.Bool("isRemoval") {
				t.emitSystem("ui_toast", "plugin", t.caller().Name, "text", e.Get("text"), "timeout_ms", cmp.Or(e.Number("timeoutMs"), 4000))
			}
			return nil, nil
		},
		"ui.status": func(t *task, e *data.Object) (any, error) {
			t.emitSystem("ui_status", "plugin", t.caller().Name, "text", e.Get("text"))
			return nil, nil
		},
		"ui.invalidate": func(t *task, e *data.Object) (any, error) {
			if e.String("event") != "ui.render" {
				t.invalidate()
			}
			return nil, nil
		},
		"ui.open": (*task).openPane, "ui.close": (*task).closePane, "ui.panes": (*task).listPanes,
		"ui.place": func(*task, *data.Object) (any, error) {
			return data.Of("isPlaced", false, "requestId", api.NewUUID(), "reason", noSurface), nil
		},
		"ui.cancelNotify": fixed("isSent", false), "ui.copy": fixed("isCopied", false, "reason", "no-surface"),
		"ui.view": fixed("deny", "no main view here"), "ui.blit": fixed("deny", noSurface), "ui.selection": constant(nil),
		"theme.set": fixed("isDrawn", false, "reason", noSurface), "theme.clear": fixed("isDrawn", false, "reason", "no theme stood, so nothing was cleared"),
		"prompt.read": fixed("text", "", "cursor", 0), "prompt.paint": fixed("isPainted", false, "text", "", "cursor", 0),
		"prompt.fill": fixed("isFilled", false, "refusal", "no_composer"), "prompt.suggest": fixed("isShown", false),
		"audio.play": constant(nil), "audio.speak": unavailable("a speech synthesizer"),
	}
}

func (t *task) log(e *data.Object) (any, error) {
	if e.String("to") != "debug" {
		t.notice("%s: %s", t.caller().Name, e.String("text"))
		t.emitSystem("ui_log", "plugin", t.caller().Name, "text", e.Get("text"))
	}
	return nil, nil
}

func (t *task) notifyPerson(e *data.Object) (any, error) {
	t.classic("Notification", data.Of("message", e.Get("text"), "title", e.Get("title"), "notification_type", "plugin_notification"))
	return data.Of("isSent", false, "reason", "no-surface"), nil
}

func (t *task) openPane(e *data.Object) (any, error) {
	_, _ = t.closePane(e)
	t.panes = append(t.panes, data.Of("id", e.Get("id"), "title", cmp.Or(e.String("title"), e.String("id")),
		"isShown", false, "isFocused", false, "isPlaced", false, "plugin", t.caller().Name))
	return data.Of("isPlaced", false, "reason", noSurface), nil
}

func (t *task) closePane(e *data.Object) (any, error) {
	t.panes = slices.DeleteFunc(t.panes, func(pane *data.Object) bool {
		return pane.Get("id") == e.Get("id") && pane.String("plugin") == t.caller().Name
	})
	return nil, nil
}

func (t *task) listPanes(*data.Object) (any, error) {
	own := []any{}
	for _, pane := range t.panes {
		if pane.String("plugin") == t.caller().Name {
			own = append(own, pane.Without("plugin"))
		}
	}
	return own, nil
}
