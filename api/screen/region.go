package screen

import (
	"slices"

	"modrun/api"
	"modrun/chain/data"
)

// region is the surface that the Client's module is handed.
func (c *Client) region() *api.Region {
	return &api.Region{
		Facts: func() *data.Object {
			return data.Of("beneath", c.shapesBeneath(), "columns", c.columns, "rows", c.rows,
				"isWindowFocused", c.instance.isWindowFocused, "isMotionReduced", c.instance.isMotionReduced)
		},
		Methods: data.Of(
			"every", api.Func(c.every),
			"onPointer", listen("onPointer", &c.onPointer),
			"onKey", listen("onKey", &c.onKey),
			"post", api.Func(func(args []any) (any, error) { return nil, c.Post(append(args, nil)[0]) }),
		),
		Changed: c.markDirty,
	}
}

// shapesBeneath is what the region floats over, cut to its edges.
func (c *Client) shapesBeneath() []any {
	shapes := []any{}
	for _, item := range c.beneath {
		shape := data.AsObject(item)
		x, y := max(shape.Number("x"), 0), max(shape.Number("y"), 0)
		columns := min(shape.Number("x")+shape.Number("columns"), c.columns) - x
		rows := min(shape.Number("y")+shape.Number("rows"), c.rows) - y
		if columns > 0 && rows > 0 {
			shapes = append(shapes, shape.With("x", x, "y", y, "columns", columns, "rows", rows))
		}
	}
	return shapes
}

func (c *Client) every(args []any) (any, error) {
	args = append(args, nil, nil)
	tick, ok := api.AsFunction(args[1])
	if !ok {
		return nil, api.TypeError("every(ms, fn) needs a function to call")
	}
	t := &timer{period: frame, tick: tick}
	if ms, _ := args[0].(float64); ms > frame {
		t.period = ms
	}
	t.due = c.instance.now + t.period
	c.timers = append(c.timers, t)
	return api.Func(func([]any) (any, error) {
		c.timers = slices.DeleteFunc(c.timers, func(other *timer) bool { return other == t })
		return nil, nil
	}), nil
}

// listen is a method that puts a listener in a slot, and returns what clears it unless another has taken its place.
func listen(name string, slot **api.Function) api.Func {
	return func(args []any) (any, error) {
		listener, ok := api.AsFunction(append(args, nil)[0])
		if !ok {
			return nil, api.TypeError("%s(fn) needs a function to call", name)
		}
		*slot = &listener
		return api.Func(func([]any) (any, error) {
			if *slot == &listener {
				*slot = nil
			}
			return nil, nil
		}), nil
	}
}
