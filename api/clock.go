package api

import (
	"errors"

	"modrun/chain"
	"modrun/chain/data"
	"modrun/chain/loop"
)

func clockRows() []row {
	wait := needs(aNonNegative, "ms")
	atLeastOne := edits(func(e *data.Object) *data.Object { return e.With("ms", max(1, e.Number("ms"))) })
	return []row{
		{name: "clock.now"},
		{name: "clock.sleep", is: onBudget, args: takes(params("ms"), wait), raise: sleep},
		{name: "clock.after", is: throws, args: takes(params("ms"), wait), raise: startTimer(false)},
		{name: "clock.every", is: throws, args: takes(params("ms"), wait, atLeastOne), raise: startTimer(true)},
	}
}

func sleep(c *Call, e *data.Object) (any, error) {
	signal := c.signal(1)
	slept := c.Dispatch(c.Method.Name, &chain.Dispatch{Input: e, Signal: signal}).Map(c.Unwrap).Map(func(any) (any, error) { return nil, nil })
	if signal == nil {
		return slept, nil
	}
	ended := new(loop.Future)
	// The abort waits for a lull: an answer that needs no waiting wins.
	forget := signal.OnAbort(func(reason error) { c.Plugin.Loop.Later(func() { ended.Reject(reason) }) })
	slept.Then(func(value any, err error) {
		forget()
		if err != nil && signal.Reason() != nil {
			err = signal.Reason()
		}
		ended.Settle(value, err)
	})
	return ended, nil
}

var errCancelled = errors.New("the timer was cancelled")

// timer runs a plugin's function each time that its wait is answered.
type timer struct {
	call      *Call
	wait      *data.Object
	function  Function
	repeats   bool
	hasWaited bool // the loop had a lull since it last asked
	cancelled chain.Signal
}

func startTimer(repeats bool) func(*Call, *data.Object) (any, error) {
	return func(c *Call, e *data.Object) (any, error) {
		function, ok := AsFunction(c.Arg(1))
		if !ok {
			return nil, c.Errorf("its second argument must be the function to run, and is %s", shown(c.Arg(1)))
		}
		t := &timer{call: c, wait: e, function: function, repeats: repeats}
		t.ask()
		return data.Of("cancel", Func(func([]any) (any, error) {
			t.cancelled.Abort(errCancelled)
			return nil, nil
		})), nil
	}
}

func (t *timer) isOver() bool {
	return t.cancelled.Reason() != nil || t.repeats && t.call.Plugin.isRetired
}

func (t *timer) ask() {
	if t.isOver() {
		return
	}
	c := t.call
	if t.hasWaited = false; t.repeats {
		c.Plugin.Loop.Later(func() { t.hasWaited = true })
	}
	c.Dispatch(c.Method.Name, &chain.Dispatch{Input: t.wait, Signal: &t.cancelled}).Map(c.Unwrap).Then(func(_ any, err error) {
		if err == nil {
			c.Plugin.Loop.Post(t.fire)
		}
	})
}

func (t *timer) fire() {
	if t.isOver() {
		return
	}
	c := t.call
	t.function.Detach(c.Hook)
	if t.hasWaited {
		c.Plugin.Loop.Later(t.ask)
	} else if t.repeats {
		// An interval that is always answered at once takes turns with whoever waits for things to settle.
		c.Plugin.Loop.Settled().Then(func(any, error) { t.ask() })
	}
}
