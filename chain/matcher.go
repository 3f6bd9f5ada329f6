package chain

import (
	"slices"

	"modrun/chain/data"
)

// Regexp is a regular expression in a matcher. *regexp.Regexp is one.
type Regexp interface {
	MatchString(string) bool
	String() string
}

// Matcher is the shape of the events a hook wants. Its values are data without
// cycles, in which a list means any of its members and a Regexp may stand for a leaf.
type Matcher struct {
	Shape *data.Object
	// AnyKeys are keys of Shape that match whatever e holds there, or lacks.
	AnyKeys []string
}

// Matches reports whether e has the shape. A nil matcher matches everything.
func (m *Matcher) Matches(e any) bool {
	if m == nil {
		return true
	}
	for key := range m.Shape.All() {
		if !m.MatchesKey(key, data.AsObject(e)) {
			return false
		}
	}
	return true
}

// MatchesKey reports whether e matches the shape at one key.
func (m *Matcher) MatchesKey(key string, e *data.Object) bool {
	return slices.Contains(m.AnyKeys, key) || e.Has(key) && Match(m.Shape.Get(key), e.Get(key))
}

// Get returns what the matcher wants at key, or nil. The matcher may be nil.
func (m *Matcher) Get(key string) any {
	if m == nil {
		return nil
	}
	return m.Shape.Get(key)
}

// Match reports whether a value fits one part of a matcher.
func Match(want, value any) bool {
	if members, ok := want.([]any); ok {
		return slices.ContainsFunc(members, func(member any) bool { return Match(member, value) })
	}
	if items, ok := value.([]any); ok {
		return matchAny(want, items, map[any]bool{})
	}
	switch want := want.(type) {
	case Regexp:
		return want.MatchString(data.Text(value))
	case *data.Object:
		object, ok := value.(*data.Object)
		for key, part := range want.All() {
			ok = ok && object.Has(key) && Match(part, object.Get(key))
		}
		return ok
	case float64:
		return want == value
	}
	return data.Equal(want, value)
}

// matchAny looks through nested arrays, which may hold themselves.
func matchAny(want any, items []any, seen map[any]bool) bool {
	if seen[data.Identity(items)] {
		return false
	}
	seen[data.Identity(items)] = true
	return slices.ContainsFunc(items, func(item any) bool {
		if nested, ok := item.([]any); ok {
			return matchAny(want, nested, seen)
		}
		return Match(want, item)
	})
}
