package runtime

import (
	_ "embed"
	"time"

	"modrun/chain/loop"
	"modrun/runtime/internal/shipped"
)

//go:generate go run modrun/runtime/internal/shipped/gen frame.ts

var (
	//go:embed frame.gen.js
	frameJS     string
	frameScript = shipped.New(shipped.Frame, frameJS)
)

// What a hook's code takes to hand back its outcome under Claude Code, in promise jobs. The chain adds its own costs.
const (
	hookReturnCost    loop.Jobs = 5
	hookThrowCost     loop.Jobs = 1 // of a throw from a function that is not async
	generatorStepCost loop.Jobs = 1
	stubCost          loop.Jobs = 2 // more, for a hook of the test
)

func (r *Realm) takeJobs() []func() {
	jobs := *r.jobs
	*r.jobs = nil
	return jobs
}

// postJobs gives the promise jobs queued so far their place in the loop.
func (r *Realm) postJobs() {
	if len(*r.jobs) == 0 {
		return
	}
	jobs, w, since := r.takeJobs(), r.current, r.busySince
	r.loop.Post(func() { r.runJobs(jobs, w, since) })
}

// runJobs runs promise jobs in order. The realm is left after each one that settles something which Go waits for.
func (r *Realm) runJobs(jobs []func(), w *work, since time.Time) {
	for len(jobs) > 0 {
		if r.resume(w, since, func() { jobs = r.runUntilSettled(jobs) }) != nil {
			return
		}
	}
}

// runUntilSettled returns the jobs that it has not run.
func (r *Realm) runUntilSettled(jobs []func()) []func() {
	for i, job := range jobs {
		job()
		if r.hasSettled() {
			return jobs[i+1:]
		}
	}
	return nil
}

// runJobsInPlace saves leaving the realm and entering it again, for as long as its jobs are all that is due.
func (r *Realm) runJobsInPlace() {
	for len(*r.jobs) > 0 && !r.hasSettled() && r.loop.Advance() {
		for _, job := range r.takeJobs() {
			job()
		}
	}
}
