package worker

import (
	"context"
	"encoding/json"
	"os"
	"os/signal"
	"sync"

	"modrun/chain/loop"
	"modrun/internal/test/job"
)

// RunsTests reports whether the worker belongs to a Pool. It then has Args only if it has a head start on them.
func (s *Self) RunsTests() bool { return s.events != nil }

// Tests is a worker of a Pool, as it sees itself.
type Tests struct {
	self       *Self
	run        job.Runner
	interrupts chan os.Signal
	recordings sync.Map // by file, for each job with a head start; nil once it is asked for
}

// Tests makes the worker ready to run test files.
func (s *Self) Tests(ctx context.Context) *Tests {
	context.AfterFunc(ctx, s.Abandon)
	// A terminal signals the supervisor too, which must not take this process's death for a test's doing.
	interrupts := make(chan os.Signal, 1)
	go signal.Notify(interrupts, Interrupts()...)
	capMemory(s.Limits.MaxMemory)
	return &Tests{self: s, run: job.NewRunner(s.Limits), interrupts: interrupts}
}

// Serve runs the jobs on stdin, side by side, until that ends. It tells the supervisor how they go.
func (t *Tests) Serve() {
	s := t.self
	encoder := json.NewEncoder(loop.Untimed(s.events))
	var writing sync.Mutex
	tell := func(line message) {
		writing.Lock()
		defer writing.Unlock()
		if encoder.Encode(line) != nil {
			s.Abandon() // the supervisor is gone
		}
	}
	for orders := json.NewDecoder(polledStdin()); ; {
		var next order
		if orders.Decode(&next) != nil {
			s.leftovers.sweep() // of a job under way, if the supervisor was killed
			return
		}
		go func() {
			t.Run(next.Spec, func(event job.Event) { tell(message{next.ID, &event}) })
			tell(message{ID: next.ID})
		}()
	}
}
