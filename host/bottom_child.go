package host

import (
	"context"
	"encoding/base64"
	"errors"

	"modrun/api"
	"modrun/chain"
	"modrun/chain/data"
	"modrun/chain/loop"
	"modrun/host/internal/blame"
	"modrun/host/internal/system"
)

// heldChild is a process of $.process.open. For its whole life it is one dispatch of process.spawn.
type heldChild struct {
	request *data.Object
	owner   *chain.Plugin
	process *system.Process // nil if a hook answered in its place
	output  *chain.Stream
	first   *loop.Future // the pull that started it, until a read takes that
	input   queue
	closed  chain.Signal
}

func (t *task) openChild(e *data.Object) (any, error) {
	child := &heldChild{request: e.With("child", api.NewID("child_", 8)), owner: t.cause.Dispatch().Caller}
	started := new(loop.Future)
	child.output = chain.NewStream(func(send chain.Sink) *loop.Future {
		d := child.dispatch(t, child.request, func(t *task, e *data.Object) (any, error) {
			ctx, cancel := t.cancel.Context(t.life)
			defer cancel()
			call := t.systemCall(ctx, e)
			return block(t, func(context.Context) (any, error) {
				process, err := system.Start(ctx, call)
				if err != nil {
					return nil, err
				}
				t.loop.Send(func() { child.process = process; started.Resolve(nil) })
				return process.Stream(call.Yield)
			})
		})
		d.Chunks = send
		return t.engine.Dispatch("process.spawn", d).Map(valueOf)
	})
	child.first = child.output.Pull()
	if _, err := t.r.Await(first(started, child.first)); err != nil {
		return nil, err
	}
	if t.children[api.ChildToken(t.cause)] = child; child.process == nil {
		return data.Of(), nil
	}
	return data.Of("pid", child.process.Pid()), nil
}

// dispatch is a process.spawn that is part of the task's call.
func (c *heldChild) dispatch(t *task, e *data.Object, bottom handler) *chain.Dispatch {
	d := &chain.Dispatch{Input: e, Caller: c.owner, Cause: t.cause, Signal: &c.closed}
	d.Bottom = func(call *chain.Call) *loop.Future {
		return t.spawn(t.beneath(call), func(t *task) (any, error) {
			if refusal := blame.Refusal(d); refusal != nil {
				return nil, refusal
			}
			t.blameOn(blame.Rewriters(call))
			value, err := bottom(t, data.AsObject(call.Input))
			return api.Value(value), t.reported(err)
		})
	}
	return d
}

func valueOf(answer any) (any, error) {
	if reason, isDenied := data.AsObject(answer).Get("deny").(string); isDenied {
		return nil, errors.New(reason)
	}
	return data.AsObject(answer).Get("value"), nil
}

func held(use func(*heldChild, *task, *data.Object) (any, error)) handler {
	return func(t *task, e *data.Object) (any, error) {
		child := t.children[e.String("token")]
		if child == nil {
			return nil, errors.New("the child has ended")
		}
		return use(child, t, e)
	}
}

var errNoProcess = errors.New("a hook answered in the child's place, so nothing is running")

// write does something to the child's input, behind what was sent before.
func (c *heldChild) write(t *task, work func() *loop.Future) (any, error) {
	if c.process == nil {
		return nil, errNoProcess
	}
	ready, leave := c.input.join()
	defer leave()
	_, _ = t.r.Await(ready)
	_, err := t.r.Await(work())
	return nil, err
}

func (c *heldChild) send(t *task, e *data.Object) (any, error) {
	return c.write(t, func() *loop.Future {
		sent := c.request.With("input", e.String("text")).Merge(e.Pick("base64"))
		return t.engine.Dispatch("process.spawn", c.dispatch(t, sent, func(t *task, e *data.Object) (any, error) {
			return block(t, func(context.Context) (any, error) { return nil, c.process.Send(e) })
		})).Map(valueOf)
	})
}

func (c *heldChild) end(t *task, _ *data.Object) (any, error) {
	return c.write(t, func() *loop.Future { return loop.Of(nil, c.process.End()) })
}

func (c *heldChild) read(t *task, e *data.Object) (any, error) {
	pull := c.first
	if c.first = nil; pull == nil {
		pull = c.output.Pull()
	}
	pulled, err := t.r.Await(pull)
	item, _ := pulled.(chain.Item)
	piece := data.AsObject(item.Value)
	switch {
	case err != nil || item.Done:
		delete(t.children, e.String("token"))
		return data.Of("exit", item.Value), err
	case e.String("as") != "bytes":
		return piece.Without("base64"), nil
	case piece.Has("base64"):
		return piece.Without("text"), nil
	}
	return data.Of("stream", piece.Get("stream"), "base64", base64.StdEncoding.EncodeToString([]byte(piece.String("text")))), nil
}

func (c *heldChild) signal(_ *task, e *data.Object) (any, error) {
	if c.process == nil {
		return nil, errNoProcess
	}
	return nil, c.process.Signal(e.String("signal"), e.String("to") == "group")
}

func (c *heldChild) close(t *task, e *data.Object) (any, error) {
	delete(t.children, e.String("token"))
	c.closed.Abort(errors.New("the child was closed"))
	c.output.Close()
	return nil, nil
}
