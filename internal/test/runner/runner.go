// Package runner finds test files, runs them side by side, and reports their
// results in order as they come.
package runner

import (
	"io"
	"sync/atomic"
	"time"

	"modrun/internal/test/cover"
	"modrun/internal/test/job"
	"modrun/internal/test/report"
)

// titleModDidNotLoad is the failure of a mod that is one of several and cannot be tested at all.
const titleModDidNotLoad = "the mod did not load"

// Options say how to run.
type Options struct {
	Run      job.Runner
	Job      job.Spec // what every file's job starts from
	Parallel int      // files at a time
	Strict   bool     // a note under a passing test fails it
	Reporter report.Reporter
	Coverage cover.Profile // receives the counts, if the job asks for them
	Logs     io.Writer     // for console output that belongs to no test
	Progress io.Writer     // a terminal, or nil
	Began    time.Time
}

// message is an event of the file with that index, or without one, the file's end.
type message struct {
	file  int
	event *job.Event
}

// Run runs the files and tells the reporter of each result, but does not
// finish it. After a bail it returns without waiting for files under way.
func Run(files []File, options Options) report.Summary {
	messages := make(chan message, 256)
	over := make(chan struct{})
	defer close(over)
	var next atomic.Int64
	for range min(options.Parallel, len(files)) {
		go work(files, options, &next, messages, over)
	}

	tally := tally{Options: options}
	status := progress{terminal: options.Progress, total: len(files)}
	defer status.clear()
	states := make([]fileState, len(files))
	for head := 0; head < len(files) && !tally.Bailed; {
		m := <-messages
		states[m.file].take(m.event)
		if m.event != nil && m.event.Covered != nil {
			options.Coverage.Add(*m.event.Covered)
		}
		status.clear()
		for ; head < len(files); head++ {
			tally.drain(files[head], &states[head])
			if !states[head].ended {
				break
			}
		}
		status.show(m.event)
	}
	tally.Seed, tally.Duration = options.Job.Seed, time.Since(options.Began)
	return tally.Summary
}

// Job is the file's own job, made of the one that all start from.
func (f File) Job(spec job.Spec) job.Spec {
	spec.Root, spec.File = f.Root, f.Name
	return spec
}

// work runs one file after another, until none is left or the run is over.
func work(files []File, options Options, next *atomic.Int64, messages chan<- message, over <-chan struct{}) {
	for i := int(next.Add(1)) - 1; i < len(files); i = int(next.Add(1)) - 1 {
		send := func(event *job.Event) {
			select {
			case messages <- message{i, event}:
			case <-over:
			}
		}
		if file := files[i]; file.Broken != nil {
			failures := []job.Failure{{Message: file.Broken.Error()}}
			send(&job.Event{Ended: &job.Result{Title: titleModDidNotLoad, Verdict: job.Fail, Failures: failures}})
		} else {
			options.Run(file.Job(options.Job), func(event job.Event) { send(&event) })
		}
		send(nil)
		select {
		case <-over:
			return
		default:
		}
	}
}
