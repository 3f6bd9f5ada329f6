package worker

import (
	"context"
	"encoding/json"
	"os"

	"modrun/internal/kit"
)

// testsArg is the argument of a worker that runs test files.
const testsArg = "tests"

// RunsTests reports whether the worker belongs to a Pool.
func (s *Self) RunsTests() bool { return len(s.Args) == 1 && s.Args[0] == testsArg }

// RunTests runs each job on stdin until that ends. It writes the job's events, and then an empty one, to stdout.
func (s *Self) RunTests(ctx context.Context) {
	context.AfterFunc(ctx, func() { os.Exit(1) })
	capMemory(s.Limits.MaxMemory)
	run := kit.NewRunner(s.Limits)
	encoder := json.NewEncoder(os.Stdout)
	emit := func(event kit.Event) {
		if encoder.Encode(event) != nil {
			os.Exit(1) // the supervisor is gone
		}
	}
	for jobs := json.NewDecoder(os.Stdin); ; emit(kit.Event{}) {
		var job kit.Job
		if jobs.Decode(&job) != nil {
			return
		}
		run(job, emit)
	}
}
