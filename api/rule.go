package api

import (
	"fmt"

	"modrun/chain"
	"modrun/chain/data"
)

// rule checks an event or a result at a plugin's edge. It returns it, or a changed copy.
type rule func(l *chain.Link, v *data.Object) (*data.Object, error)

// object is the check that a value is an object and keeps each rule in turn.
func object(rules ...rule) func(*chain.Link, any) (any, error) {
	return func(l *chain.Link, v any) (_ any, err error) {
		o, ok := v.(*data.Object)
		if !ok {
			return nil, fmt.Errorf("%s where %s takes an object", data.Kind(v), l.Dispatch.Event.Name)
		}
		for _, check := range rules {
			if o, err = check(l, o); err != nil {
				return nil, err
			}
		}
		return o, nil
	}
}

// pinned refuses an event whose keys differ from those received, left out or added too.
func pinned(keys ...string) rule {
	return func(l *chain.Link, e *data.Object) (*data.Object, error) {
		for _, key := range keys {
			if !data.Equal(e.Get(key), data.AsObject(l.Input).Get(key)) {
				return nil, fmt.Errorf("next() was passed a changed %s; pass it on as received", key)
			}
		}
		return e, nil
	}
}

// restored puts back keys that a hook left out of the event.
func restored(keys ...string) rule {
	return func(l *chain.Link, e *data.Object) (*data.Object, error) {
		for _, key := range keys {
			if received := data.AsObject(l.Input).Get(key); received != nil && e.Get(key) == nil {
				e = e.With(key, received)
			}
		}
		return e, nil
	}
}
