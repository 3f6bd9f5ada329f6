package api

import "modrun/chain"

func drawingEvents() []Event {
	events := []Event{op("ui.invalidate")}
	for _, name := range []string{"ui.render", "ui.resolve", "ui.press", "ui.input", "ui.select", "ui.message", "ui.fault", "ui.pointer", "ui.key"} {
		events = append(events, Event{Event: chain.Event{Name: name}})
	}
	return events
}

func drawingMethods() []Method {
	unbuilt := func(c *Call) (any, error) { return nil, c.Errorf("drawing is not built yet") }
	return []Method{{Name: "ui.resolve", Throws: true, Run: unbuilt}, {Name: "ui.render", Run: unbuilt}, {Name: "ui.invalidate", Run: unbuilt}}
}
