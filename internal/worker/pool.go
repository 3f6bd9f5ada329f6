package worker

import (
	"reflect"
	"slices"
	"sync"

	"modrun/host/sandbox"
	"modrun/internal/test/job"
	"modrun/internal/worker/internal/spawn"
	"modrun/runtime"
)

// Pool runs test files in workers, as many at once as there are calls of Run.
type Pool struct {
	maxMemory uint64

	mu       sync.Mutex
	testers  []*tester
	isClosed bool
}

// NewPool starts a pool with one worker, which boots while the files are being found.
func NewPool(maxMemory uint64) *Pool {
	p := &Pool{maxMemory: maxMemory}
	first := spawn.TakeFirst()
	if first == nil {
		_, _ = p.start() // Run tries again, and reports a failure
		return p
	}
	t, _ := newTester(func() (*spawn.Worker, error) { return first, nil })
	if first.MaxMemory == maxMemory {
		p.testers = append(p.testers, t)
	} else {
		t.dismiss()
	}
	return p
}

// Run is a job.Runner. If a test ends its worker, that test fails and the rest of the file runs in another.
// Where several files shared the worker, nobody can be blamed yet: each starts over in a worker of its own.
func (p *Pool) Run(spec job.Spec, emit func(job.Event)) {
	file := &progress{spec: spec, emit: emit}
	// What a test does with a grant is real, and must not be done twice.
	isAlone := !reflect.DeepEqual(spec.Grants, sandbox.Grants{})
	for file.begin(); ; isAlone = true {
		t, err := p.take(isAlone)
		if err != nil {
			file.died(&runtime.Runaway{Cause: "could not run: " + err.Error()})
			return
		}
		ended := t.run(file.began, file.hear)
		p.release(t)
		switch {
		case ended == nil:
			return
		case ended.wasShared:
			file.startOver()
		case file.died(ended.death):
			file.begin()
		default:
			return
		}
	}
}

// Close ends the idle workers. One still at work, as after a bail, ends with its files.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.isClosed = true
	for _, t := range p.testers {
		if t.files == 0 {
			t.dismiss()
			defer func() { <-t.gone }()
		}
	}
}

// take finds a worker with room for a file, or starts one.
func (p *Pool) take(isAlone bool) (t *tester, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.testers = slices.DeleteFunc(p.testers, (*tester).isDismissed)
	hasRoom := func(t *tester) bool {
		return t.files == 0 || !isAlone && !t.isReserved && t.files < spawn.FilesPerWorker
	}
	if i := slices.IndexFunc(p.testers, hasRoom); i >= 0 {
		t = p.testers[i]
	} else if t, err = p.start(); err != nil {
		return nil, err
	}
	t.files++
	t.isReserved = isAlone
	return t, nil
}

func (p *Pool) release(t *tester) {
	p.mu.Lock()
	defer p.mu.Unlock()
	t.files--
	if p.isClosed && t.files == 0 {
		t.dismiss()
	}
}

func (p *Pool) start() (*tester, error) {
	t, err := newTester(func() (*spawn.Worker, error) { return spawn.StartTester(nil, p.maxMemory) })
	if err == nil {
		p.testers = append(p.testers, t)
	}
	return t, err
}
