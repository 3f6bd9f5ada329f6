package worker

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"sync"
	"time"

	"modrun/internal/kit"
	"modrun/runtime"
	runtimekit "modrun/runtime/kit"
)

// silence is how long past a test's limit a worker may say nothing. Its own
// watchdog acts far sooner, so this only ends one that is frozen whole.
const silence = 30 * time.Second

// Pool runs test files in workers: as many as there are calls of Run at once.
type Pool struct {
	MaxMemory uint64

	mu       sync.Mutex
	idle     []*tester
	isClosed bool
}

// tester is a worker that runs test files.
type tester struct {
	*Process
	jobs, output *os.File
	events       *json.Decoder
}

// Run is a kit.Runner. If a test ends its worker, that test fails and the rest of the file runs in another.
func (p *Pool) Run(job kit.Job, emit func(kit.Event)) {
	file := &progress{job: job, emit: emit}
	for {
		t, err := p.take()
		if err != nil {
			file.died(&runtime.Runaway{Cause: "could not run: " + err.Error()})
			return
		}
		if t.run(file) {
			p.release(t)
			return
		}
		if !file.died(t.end()) {
			return
		}
	}
}

// Close ends the idle workers. One still at work, as after a bail, ends with its file.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, t := range p.idle {
		t.end()
	}
	p.idle, p.isClosed = nil, true
}

func (p *Pool) release(t *tester) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isClosed {
		t.end()
	} else {
		p.idle = append(p.idle, t)
	}
}

func (p *Pool) take() (*tester, error) {
	p.mu.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		defer p.mu.Unlock()
		t := p.idle[last]
		p.idle = p.idle[:last]
		return t, nil
	}
	p.mu.Unlock()
	return p.start()
}

// Warm starts a worker now, so that it boots while the files are being found.
func (p *Pool) Warm() {
	if t, err := p.start(); err == nil { // else Run tries again, and reports it
		p.release(t)
	}
}

func (p *Pool) start() (*tester, error) {
	stdin, jobs, inErr := os.Pipe()
	output, stdout, outErr := os.Pipe()
	defer closeAll(stdin, stdout)
	var process *Process
	err := errors.Join(inErr, outErr)
	if err == nil {
		process, err = Start(Spec{Args: []string{testsArg}, MaxMemory: p.MaxMemory, Stdin: stdin, Stdout: stdout})
	}
	if err != nil {
		closeAll(jobs, output)
		return nil, err
	}
	return &tester{process, jobs, output, json.NewDecoder(output)}, nil
}

func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close() // a pipe has nothing to flush
	}
}

// run reports whether the worker got to the end of the job.
func (t *tester) run(file *progress) bool {
	if json.NewEncoder(t.jobs).Encode(file.job) != nil {
		return false
	}
	limit := cmp.Or(file.job.Timeout, kit.DefaultTimeout)
	frozen := time.AfterFunc(limit+silence, t.Kill)
	defer frozen.Stop()
	for {
		var event kit.Event
		if t.events.Decode(&event) != nil {
			return false
		}
		if event == (kit.Event{}) {
			return true
		}
		if event.Started != nil {
			frozen.Reset(event.Started.Timeout + limit + silence)
		}
		file.note(event)
	}
}

func (t *tester) end() *runtime.Runaway {
	closeAll(t.jobs, t.output)
	frozen := time.AfterFunc(silence, t.Kill)
	defer frozen.Stop()
	_, death := t.Wait()
	return cmp.Or(death, &runtime.Runaway{Cause: "was running when the worker ended"})
}

// progress is how far a file has got, over all the workers that it takes.
type progress struct {
	job        kit.Job
	emit       func(kit.Event)
	isDeclared bool
	left       int // tests not yet started
	running    *kit.Started
	since      time.Time
	hasStarted bool // a test, in the present worker
	hasBailed  bool
}

func (f *progress) note(event kit.Event) {
	switch {
	case event.Declared != nil && f.isDeclared:
		return
	case event.Declared != nil:
		f.isDeclared, f.left = true, len(event.Declared.Titles)
	case event.Started != nil:
		f.running, f.since, f.hasStarted = event.Started, time.Now(), true
		f.left--
		f.job.Resume++
	case event.Ended != nil:
		f.running = nil
		if event.Ended.Verdict == kit.Fail && f.job.Bail > 0 {
			f.job.Bail--
			f.hasBailed = f.job.Bail == 0
		}
	}
	f.emit(event)
}

// died fails what was running when a worker ended, and reports whether to go on in another.
func (f *progress) died(death *runtime.Runaway) bool {
	result := &kit.Result{
		Title:    kit.TitleDidNotLoad,
		Verdict:  kit.Fail,
		Failures: []kit.Failure{{Name: "Error", Message: kit.Culprit(death.Plugin, death.Event) + " " + death.Cause, Stack: death.Stack}},
		Stopped:  death.Plugin != "" && death.Plugin != runtimekit.TestPlugin,
	}
	switch {
	case f.running != nil:
		result.Title, result.Duration = f.running.Title, time.Since(f.since)
	case f.hasStarted:
		result.Title = kit.TitleRanToEnd
	}
	f.note(kit.Event{Ended: result})
	madeProgress := f.hasStarted
	f.hasStarted = false
	return madeProgress && f.left > 0 && !f.hasBailed
}
