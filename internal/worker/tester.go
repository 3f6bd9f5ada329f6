package worker

import (
	"cmp"
	"encoding/json"
	"sync"
	"time"

	"modrun/internal/test/job"
	"modrun/internal/worker/internal/spawn"
	"modrun/runtime"
)

// silence is how long past a test's limit a worker may say nothing. Its own
// watchdog acts far sooner, so this only ends one that is frozen whole.
const silence = 30 * time.Second

// order is a line of a tester's stdin.
type order struct {
	ID   int
	Spec job.Spec
}

// message is a line of what a tester tells. With no event, it says that the job is done.
type message struct {
	ID    int
	Event *job.Event `json:",omitempty"`
}

// tester is a worker that runs test files, as its supervisor sees it.
type tester struct {
	process *Process
	gone    chan struct{} // closed once it has ended

	// The pool's lock guards these.
	files      int
	isReserved bool // for one file

	mu        sync.Mutex
	lastID    int
	jobs      map[int]*jobUnderWay
	isOver    bool
	isPassing bool          // an event waits for the reader of the report, which is not the worker's doing
	patience  time.Duration // how long it may say nothing
	frozen    *time.Timer
}

type jobUnderWay struct {
	hear  func(job.Event)
	limit time.Duration
	ended chan *cutShort // of nil, if the worker got to its end
}

// cutShort is the end of a worker in the middle of a job.
type cutShort struct {
	death     *runtime.Runaway
	wasShared bool // so the job may be innocent
}

func newTester(start func() (*spawn.Worker, error)) (*tester, error) {
	process, err := supervise(start)
	if err != nil {
		return nil, err
	}
	t := &tester{process: process, gone: make(chan struct{}), jobs: map[int]*jobUnderWay{}}
	t.frozen = time.AfterFunc(silence, t.killIfFrozen)
	t.frozen.Stop()
	go t.listen()
	return t, nil
}

// run returns nil if the worker got to the end of the job.
func (t *tester) run(spec job.Spec, hear func(job.Event)) *cutShort {
	begun := &jobUnderWay{hear, cmp.Or(spec.Timeout, job.DefaultTimeout), make(chan *cutShort, 1)}
	t.mu.Lock()
	if t.isOver {
		t.mu.Unlock()
		return &cutShort{wasShared: true}
	}
	t.lastID++
	t.jobs[t.lastID] = begun
	t.allow(begun.limit)
	_ = json.NewEncoder(t.process.started.Jobs).Encode(order{t.lastID, spec}) // if it has died, listen finds out
	t.mu.Unlock()
	return <-begun.ended
}

// allow gives the worker time for its next word: the longest that any of its tests has had, and the silence.
func (t *tester) allow(limit time.Duration) {
	t.patience = max(t.patience, limit+silence)
	t.frozen.Reset(t.patience)
}

func (t *tester) killIfFrozen() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.isPassing && (len(t.jobs) > 0 || t.isOver) {
		t.process.Kill()
	}
}

// listen hands each event to its job, until the worker ends.
func (t *tester) listen() {
	defer close(t.gone)
	events := t.process.started.Events
	lines := json.NewDecoder(events)
	for line := (message{}); lines.Decode(&line) == nil; line = (message{}) {
		t.pass(line)
	}
	t.dismiss()
	_ = events.Close()
	_, death := t.process.Wait()
	t.frozen.Stop()
	death = cmp.Or(death, &runtime.Runaway{Cause: "was running when the worker ended"})
	for _, cut := range t.jobs { // no job is added once it is over
		cut.ended <- &cutShort{death, len(t.jobs) > 1 || t.process.started.HadHeadStart}
	}
}

func (t *tester) pass(line message) {
	t.mu.Lock()
	defer t.mu.Unlock()
	to := t.jobs[line.ID]
	if line.Event == nil {
		delete(t.jobs, line.ID)
		to.ended <- nil
		return
	}
	t.isPassing = true
	t.mu.Unlock()
	to.hear(*line.Event)
	t.mu.Lock()
	t.isPassing = false
	limit := to.limit
	if started := line.Event.Started; started != nil {
		limit += started.Timeout
	}
	t.allow(limit)
}

// dismiss has the worker end, which it does when its stdin does.
func (t *tester) dismiss() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.isOver = true
	t.frozen.Reset(silence)
	_ = t.process.started.Jobs.Close() // it may be closed already
}

func (t *tester) isDismissed() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.isOver
}
