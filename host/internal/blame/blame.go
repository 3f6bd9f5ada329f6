// Package blame reads a dispatch's trace to say which plugin did what, and keeps
// the sandbox's refusals with the dispatches that they spoil.
package blame

import (
	"iter"
	"slices"
	"sync"

	"modrun/chain"
	"modrun/chain/data"
	"modrun/host/sandbox"
)

// Rewriters lists the plugins that changed the event on its way down to a call.
func Rewriters(c *chain.Call) (plugins []*chain.Plugin) {
	var reaches func(*chain.Link) bool
	reaches = func(l *chain.Link) bool {
		for _, below := range l.Beneath {
			if reaches(below) {
				if !data.Equal(l.Input, below.Input) {
					plugins = append(plugins, l.Plugin)
				}
				return true
			}
		}
		return l == c.Link()
	}
	reaches(c.Dispatch().First)
	return plugins
}

// Meddlers lists the plugins that did more in a dispatch than pass its event down and its answer up.
func Meddlers(d *chain.Dispatch) (plugins []*chain.Plugin) {
	var visit func(*chain.Link)
	visit = func(l *chain.Link) {
		if l.Plugin != nil && (len(l.Beneath) != 1 || !data.Equal(l.Input, l.Beneath[0].Input) || !data.Equal(answer(l), answer(l.Beneath[0]))) {
			plugins = append(plugins, l.Plugin)
		}
		for _, below := range l.Beneath {
			visit(below)
		}
	}
	if d != nil && d.First != nil {
		visit(d.First)
	}
	return plugins
}

// Where is the file and line of the first of a link's hooks that heard its event, or "".
func Where(l *chain.Link) string {
	for _, hook := range l.Hearers() {
		if hook.Where != nil {
			return hook.Where()
		}
	}
	return ""
}

func answer(l *chain.Link) any {
	result, _ := l.Result.Outcome()
	return result
}

type refusalKey struct{}

// Spoil marks a dispatch, and each one under way that led to it, as refused.
// A hook that catches the error, or is skipped for it, cannot take the mark off.
func Spoil(d *chain.Dispatch, refusal *sandbox.Refusal) {
	for d := range lineage(d) {
		if Refusal(d) == nil {
			d.SetValue(refusalKey{}, refusal)
		}
	}
}

// lineage yields a dispatch, unless it is nil, and then each one that led to it.
func lineage(d *chain.Dispatch) iter.Seq[*chain.Dispatch] {
	return func(yield func(*chain.Dispatch) bool) {
		for d := d; d != nil && yield(d) && d.Cause != nil; {
			d = d.Cause.Dispatch()
		}
	}
}

// Refusal is what a dispatch was marked with, or nil.
func Refusal(d *chain.Dispatch) *sandbox.Refusal {
	refusal, _ := d.Value(refusalKey{}).(*sandbox.Refusal)
	return refusal
}

// maxListed bounds a ledger against a plugin that is refused without end.
const maxListed = 1000

// Ledger lists refusals, each act once. It is safe for concurrent use.
type Ledger struct {
	lock   sync.Mutex
	listed []*sandbox.Refusal
}

// Add reports whether the refusal is new.
func (l *Ledger) Add(refusal *sandbox.Refusal) bool {
	l.lock.Lock()
	defer l.lock.Unlock()
	if slices.ContainsFunc(l.listed, func(other *sandbox.Refusal) bool { return *other == *refusal }) {
		return false
	}
	if len(l.listed) < maxListed {
		l.listed = append(l.listed, refusal)
	}
	return true
}

// List returns the refusals so far.
func (l *Ledger) List() []*sandbox.Refusal {
	l.lock.Lock()
	defer l.lock.Unlock()
	return slices.Clone(l.listed)
}
