package globals

import (
	"sync/atomic"

	"modrun/internal/base/stack"
)

// Spares builds each new realm before it is asked for, on another core.
type Spares struct {
	ready    chan *Realm
	hasGiven atomic.Bool
}

// NewSpares starts on the first realms: one for a test file and one for its plugin.
func NewSpares() *Spares {
	s := &Spares{ready: make(chan *Realm, 2)}
	for range cap(s.ready) {
		go s.build()
	}
	return s
}

func (s *Spares) build() {
	stack.Reserve()
	s.ready <- New(Host{})
}

// New returns a fresh realm. Nil Spares build it on the spot.
func (s *Spares) New(host Host) *Realm {
	if s == nil {
		return New(host)
	}
	if s.hasGiven.Swap(true) { // from then on, one in hand is enough
		go s.build()
	}
	r := <-s.ready
	r.host = host
	return r
}
