package worker

import (
	"sync"
	"sync/atomic"
	"time"

	"modrun/internal/test/job"
	"modrun/internal/worker/internal/spawn"
)

// headStartTime is how long a worker may keep its results to itself.
const headStartTime = 100 * time.Millisecond

// Began is when this process started.
func Began() time.Time { return spawn.Began }

// HeadStart runs the jobs of the whole command, some at a time, before the supervisor has started. If they all end
// soon, it reports true: Run then gives their results, and the caller is to report them. Otherwise the caller is to
// Serve, and the supervisor finds the jobs under way.
func (t *Tests) HeadStart(specs []job.Spec, parallel int) bool {
	var isLate atomic.Bool
	var next atomic.Int64
	var running sync.WaitGroup
	for range min(parallel, len(specs)) {
		running.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(specs) && !isLate.Load(); i = int(next.Add(1)) - 1 {
				t.record(specs[i])
			}
		})
	}
	done := make(chan struct{})
	go func() {
		running.Wait()
		close(done)
	}()
	if len(specs) > 0 {
		select {
		case <-done:
			t.self.leftovers.sweep()
			t.self.tell(spawn.Reporting)
			return true
		case <-time.After(headStartTime):
		case <-t.interrupts:
		}
	}
	isLate.Store(true)
	t.self.tell(spawn.HandingOver)
	return false
}

// record runs a job, unless Run has been given it first.
func (t *Tests) record(spec job.Spec) {
	r := &recording{ended: make(chan struct{})}
	if _, isTaken := t.recordings.LoadOrStore(fileOf(spec), r); !isTaken {
		t.run(spec, r.hear)
		close(r.ended)
	}
}

// Run is a job.Runner. It goes on with a job that had a head start.
func (t *Tests) Run(spec job.Spec, emit func(job.Event)) {
	if begun, _ := t.recordings.Swap(fileOf(spec), nil); begun != nil {
		begun.(*recording).play(emit)
	} else {
		t.run(spec, emit)
	}
}

func fileOf(spec job.Spec) [2]string { return [2]string{spec.Root, spec.File} }

// recording keeps a job's events until somebody listens.
type recording struct {
	mu       sync.Mutex
	events   []job.Event
	listener func(job.Event)
	ended    chan struct{}
}

func (r *recording) hear(event job.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.listener == nil {
		r.events = append(r.events, event)
	} else {
		r.listener(event)
	}
}

// play passes on the events so far and those to come, until the job ends.
func (r *recording) play(listener func(job.Event)) {
	r.mu.Lock()
	for _, event := range r.events {
		listener(event)
	}
	r.events, r.listener = nil, listener
	r.mu.Unlock()
	<-r.ended
}
