// Package chain runs one event through the hooks that match it, outermost first.
//
// It knows nothing of JavaScript and names no event: a hook is a Go function,
// and an Event brings its own checks. Each plugin is one link, whose hooks
// compose inside it and fail together. A dispatch keeps the hooks it started
// with, whatever is seated or hooked meanwhile. Use a Chain only on its loop.
package chain

import (
	"cmp"
	"slices"
	"time"

	"modrun/chain/loop"
)

// A hook's own time in one dispatch, and that of its .catch handler.
const (
	DefaultBudget = 10 * time.Second
	graceShare    = 10
)

// Chain is the plugins that hear events, in order.
type Chain struct {
	Loop   *loop.Loop
	Budget time.Duration

	// OnDispatch, if set, is told of each dispatch before any hook runs.
	OnDispatch func(*Dispatch)
	// OnCall, if set, is told of each hook, handler and bottom as it starts, with a future of what it returns.
	OnCall func(*Call, *loop.Future)
	// Fault, if set, may fail a link before its hooks run, as if the first had thrown that error.
	Fault func(*Link) error
	// OnFailure, if set, is told of each failed link once its handlers have had their say.
	OnFailure func(*Link)
	// Running, unless nil, is kept as the set of dispatches under way.
	Running map[*Dispatch]struct{}

	plugins []*Plugin
	seats   map[*Event][]Seat
}

// New returns a chain with no plugins.
func New(l *loop.Loop) *Chain { return &Chain{Loop: l, Budget: DefaultBudget} }

// Grace is the time a .catch handler has.
func (c *Chain) Grace() time.Duration { return c.Budget / graceShare }

// Plugins lists the seated plugins, outermost first.
func (c *Chain) Plugins() []*Plugin { return c.plugins }

// SetPlugins seats plugins by tier, and within a tier in the order given.
func (c *Chain) SetPlugins(plugins []*Plugin) {
	c.plugins = slices.SortedStableFunc(slices.Values(plugins), func(a, b *Plugin) int { return cmp.Compare(a.Tier, b.Tier) })
	c.seats = nil
	for _, p := range plugins {
		p.chain = c
	}
}

// Seat is a plugin with those of its hooks whose pattern selects an event.
type Seat struct {
	Plugin *Plugin
	Hooks  []*Hook
}

// Seats lists who is hooked on an event, outermost first. Do not change the list.
func (c *Chain) Seats(event *Event) []Seat {
	seats, ok := c.seats[event]
	if ok {
		return seats
	}
	seats = SeatsAmong(c.plugins, event)
	if c.seats == nil {
		c.seats = map[*Event][]Seat{}
	}
	c.seats[event] = seats
	return seats
}

// SeatsAmong lists those of some plugins, given outermost first, that are hooked on an event. It is never nil.
func SeatsAmong(plugins []*Plugin, event *Event) []Seat {
	seats := []Seat{}
	for _, p := range plugins {
		var hooks []*Hook
		for _, hook := range p.hooks {
			if hook.Pattern.Selects(event) {
				hooks = append(hooks, hook)
			}
		}
		if hooks != nil {
			seats = append(seats, Seat{p, hooks})
		}
	}
	return seats
}
