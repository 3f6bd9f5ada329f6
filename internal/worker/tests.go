package worker

import (
	"context"
	"encoding/json"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"modrun/chain/loop"
	"modrun/internal/test/job"
	"modrun/internal/worker/internal/spawn"
)

// RunsTests reports whether the worker belongs to a Pool.
func (s *Self) RunsTests() bool { return len(s.Args) == 1 && s.Args[0] == spawn.Tests }

// RunTests runs the jobs on stdin, side by side, until that ends. It writes news of them to stdout.
func (s *Self) RunTests(ctx context.Context) {
	context.AfterFunc(ctx, s.Abandon)
	// A terminal signals the supervisor too, which must not take this process's death for a test's doing.
	go signal.Notify(make(chan os.Signal, 1), append(Interrupts(), syscall.SIGPIPE)...)
	capMemory(s.Limits.MaxMemory)
	run := job.NewRunner(s.Limits)
	encoder := json.NewEncoder(loop.Untimed(os.Stdout))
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
			run(next.Spec, func(event job.Event) { tell(message{next.ID, &event}) })
			tell(message{ID: next.ID})
		}()
	}
}
