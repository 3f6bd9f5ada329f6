package globals

import "sync/atomic"

// Spares builds each new realm before it is asked for, on another core.
type Spares struct {
	ready chan *Realm
	taken atomic.Int64
}

// NewSpares starts on the first realms: one for a test file and one for its plugin.
func NewSpares() *Spares {
	s := &Spares{ready: make(chan *Realm, 2)}
	for range cap(s.ready) {
		go s.build()
	}
	return s
}

func (s *Spares) build() { s.ready <- New(Host{}) }

// New returns a fresh realm. Nil Spares build it on the spot.
func (s *Spares) New(host Host) *Realm {
	if s == nil {
		return New(host)
	}
	switch s.taken.Add(1) {
	case 1: // both cores are still compiling, so its replacement waits for the next
	case 2:
		go s.build()
		fallthrough
	default:
		go s.build()
	}
	r := <-s.ready
	r.host = host
	return r
}
