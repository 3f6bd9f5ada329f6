package api

import (
	"errors"
	"fmt"
	"slices"

	"modrun/api/ui"
	"modrun/chain"
	"modrun/chain/data"
	"modrun/chain/loop"
)

// The events that draw.
const (
	RenderEvent     = "ui.render"
	resolveEvent    = "ui.resolve"
	invalidateEvent = "ui.invalidate"
)

func drawingEvents() []Event {
	where := []string{"plugin", "component", "requestId", "surface"}
	act := func(name string, texts ...string) Event {
		return Event{Event: chain.Event{
			Name: name, Hears: hearsOwnPlugin,
			Down: object(pinned(where...), pinned("kind"), needs(aString, texts...)), Up: object(needs(aString, texts...)),
		}}
	}
	observed := func(name string, down ...rule) Event {
		return Event{Event: chain.Event{Name: name, Down: object(down...), Up: object()}}
	}
	client := []string{"surface", "component", "requestId", "element", "module"}
	key := observed("ui.key", fixed("key", "ctrl", "shift", "meta", "component", "requestId", "plugin"), allows(aString, "action"))
	key.Hears = hearsOwnPlugin
	invalidate := op(invalidateEvent)
	invalidate.Route = routeInvalidate
	return []Event{
		{Event: chain.Event{Name: RenderEvent, Hears: hearsRender, Untraced: isOffItsRow, Down: object(restored("plugin"), pinned(where...), pinned("viewport"), rewritesProps), Up: takeTree}, Run: runRender, WaitCap: ListWaitCap},
		{Event: chain.Event{Name: resolveEvent, Down: object(pinned("surface", "component")), Up: object(takeTable)}},
		act("ui.press", "element"), act("ui.input", "element", "value"), act("ui.select", "element", "value"),
		observed("ui.message", fixed(client...)),
		observed("ui.fault", fixed(client...), fixed("phase", "reason")),
		observed("ui.pointer", fixed("surface", "component", "requestId", "scene", "type", "x", "y")),
		key, invalidate,
	}
}

func drawingMethods() []Method {
	return []Method{
		{Name: resolveEvent, Throws: true, Run: resolveTable},
		{Name: RenderEvent, Run: renderComponent},
		{Name: invalidateEvent, Run: invalidate},
	}
}

// defaultKeyEvents are those at which a matcher that leaves plugin out means the hook's own, and '*' means any.
var defaultKeyEvents = []string{RenderEvent, "ui.press", "ui.input", "ui.select", "ui.key", "ui.focus"}

// readDrawingMatcher gives '*' its meaning in a hook's matcher, and refuses one that would draw over a permission prompt.
func readDrawingMatcher(hook *chain.Hook) error {
	if hook.Matcher == nil || !slices.Contains(defaultKeyEvents, hook.Pattern.String()) {
		return nil
	}
	hook.Matcher.AnyKeys = slices.DeleteFunc([]string{"plugin", "component"}, func(key string) bool { return !spells(hook, key, "*") })
	if want := hook.Matcher.Get("component"); hook.Pattern.String() == RenderEvent && want != nil && chain.Match(want, "PermissionRequest") {
		return errors.New("ui.render: PermissionRequest is drawn by the engine alone; draw above it with { component: 'Ask' }")
	}
	return nil
}

// spells reports whether a hook's matcher has a string at key, alone or in a list.
func spells(hook *chain.Hook, key, text string) bool {
	want := hook.Matcher.Get(key)
	list, _ := want.([]any)
	return want == text || slices.Contains(list, any(text))
}

// hearsOwnPlugin keeps a hook that names its event and no plugin to the events of its own.
func hearsOwnPlugin(_ *chain.Dispatch, hook *chain.Hook, e any) bool {
	owner := data.AsObject(e).Get("plugin")
	return owner == nil || owner == hook.Plugin.Name || !hook.Pattern.IsName() || hook.Matcher.Get("plugin") != nil
}

func hearsRender(d *chain.Dispatch, hook *chain.Hook, e any) bool {
	return hearsSite(hook, data.AsObject(e)) && hearsOwnPlugin(d, hook, e)
}

func isOffItsRow(hook *chain.Hook, e any) bool {
	return data.AsObject(e).String("component") == "AbovePrompt" && !hearsOwnPlugin(nil, hook, e)
}

// hearsSite reports whether a hook is named for what e draws, as some sites and every plugin's component demand.
func hearsSite(hook *chain.Hook, e *data.Object) bool {
	site := ui.FindSite(e.String("component"))
	switch {
	case site == nil:
		return e.Get("plugin") == nil || hook.Matcher.Get("plugin") != nil
	case site.Naming == ui.ByOwnString:
		return spells(hook, "component", site.Name) && !spells(hook, "component", "*")
	case site.Naming == ui.ByAnyMatch:
		return !hook.Pattern.IsName() || hook.Matcher.Get("component") != nil
	}
	return true
}

// mayDraw reports whether a hook would hear e for some plugin and some props.
func mayDraw(hook *chain.Hook, e *data.Object) bool {
	return hearsSite(hook, e) && !slices.ContainsFunc([]string{"component", "surface", "requestId"}, func(key string) bool {
		return hook.Matcher.Get(key) != nil && !hook.Matcher.MatchesKey(key, e)
	})
}

func rewritesProps(l *chain.Link, e *data.Object) (*data.Object, error) {
	before, site := received(l).Object("props"), ui.FindSite(e.String("component"))
	if before == nil {
		return e, nil
	}
	if e.Object("props") == nil {
		return nil, errors.New("next() was passed no props; pass { ...e, props }")
	}
	if site == nil {
		return e, nil
	}
	props, err := site.CheckRewrite(before, e.Object("props"))
	if err != nil {
		return nil, fmt.Errorf("next() was passed %w", err)
	}
	return e.With("props", props), nil
}

var invalidatable = oneOf(RenderEvent, "prompt.section", "prompt.context", "prompt.attachment", "tool.describe", "tool.list", "tool.offer",
	"command.describe", "config.describe", "ui.offer")

// invalidate swallows a bad argument, as every call that returns nothing does.
func invalidate(c *Call) (any, error) {
	event, agent := c.Arg(0), data.AsObject(c.Arg(1)).Get("agentId")
	if invalidatable.holds(event) && (agent == nil || event == "tool.offer" && aText.holds(agent)) {
		c.Fire(invalidateEvent, data.Of("event", event, "agentId", agent))
	}
	return nil, nil
}

func routeInvalidate(engine *Engine, d *chain.Dispatch) {
	others := d.Bottom
	d.Bottom = func(c *chain.Call) *loop.Future {
		if data.AsObject(c.Input).Get("event") != RenderEvent {
			return others(c)
		}
		if engine.OnInvalidate != nil {
			engine.OnInvalidate(d.Caller)
		}
		return loop.Resolved(Value(nil))
	}
}
