// Package worker runs JavaScript in other processes of this same binary.
//
// goja cannot stop native code or cap memory, and some inputs overflow Go's own
// stack. A worker holds a whole engine; when such code ends it, its supervisor
// learns who was running, and carries on.
package worker

import (
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"syscall"

	"modrun/internal/worker/internal/spawn"
	"modrun/runtime"
)

// A worker's memory limit in bytes, and the flag that sets another.
const (
	DefaultMaxMemory = spawn.DefaultMaxMemory
	MaxMemoryFlag    = spawn.MaxMemoryFlag
)

// RunsInAWorker reports whether all of a command's work is done in one worker.
func RunsInAWorker(command string) bool { return spawn.RunsInAWorker(command) }

// Spec is a worker to start.
type Spec struct {
	// Args are the arguments of the command that it runs.
	Args          []string
	MaxMemory     uint64
	Stdin, Stdout *os.File
}

// Process is a running worker.
type Process struct {
	started      *spawn.Worker
	wasSignalled atomic.Bool
	swept        chan struct{} // closed once it has ended, and left nothing behind
	lastWords    chan string
}

// Start starts a worker.
func Start(spec Spec) (*Process, error) {
	return supervise(func() (*spawn.Worker, error) {
		return spawn.Start(spec.Args, spec.MaxMemory, spec.Stdin, spec.Stdout)
	})
}

// StartedAhead returns the worker that already runs this process's command line, or nil.
func StartedAhead() *Process {
	if spawn.Ahead() == nil {
		return nil
	}
	p, _ := supervise(func() (*spawn.Worker, error) { return spawn.Ahead(), nil })
	return p
}

func supervise(start func() (*spawn.Worker, error)) (*Process, error) {
	ending.RLock()
	defer ending.RUnlock()
	started, err := start()
	if err != nil {
		return nil, fmt.Errorf("cannot start a worker: %w", err)
	}
	p := &Process{started: started, swept: make(chan struct{}), lastWords: make(chan string, 1)}
	go func() {
		defer close(p.swept)
		sweepAfter(started.Leftovers)
	}()
	go func() { p.lastWords <- readStart(started.LastWords) }()
	running.Store(p, nil)
	return p, nil
}

// readStart reads a pipe to its end, and keeps the start.
func readStart(pipe io.ReadCloser) string {
	const most = 64 << 10
	defer pipe.Close()
	start, _ := io.ReadAll(io.LimitReader(pipe, most)) // an error is as good as the end
	_, _ = io.Copy(io.Discard, pipe)
	return string(start)
}

// Signal passes a signal on to the worker, where the system can.
func (p *Process) Signal(signal os.Signal) {
	p.wasSignalled.Store(true)
	_ = p.started.Process.Signal(signal)
}

// Kill ends the worker.
func (p *Process) Kill() { _ = p.started.Process.Kill() } // it may have ended already

// Wait returns the worker's exit status, or, if it did not end by its own choice, what ended it.
func (p *Process) Wait() (status int, death *runtime.Runaway) {
	state, err := p.started.Wait()
	last := <-p.lastWords
	<-p.swept
	ending.RLock()
	defer ending.RUnlock()
	running.Delete(p)
	if err != nil {
		return 1, readDeath(last, err.Error(), p.started.MaxMemory)
	}
	if state.Success() || state.Exited() && last == "" {
		return state.ExitCode(), nil
	}
	// Whoever interrupted it, or stopped reading its output, needs no telling.
	wait, ok := state.Sys().(syscall.WaitStatus)
	if ok && wait.Signaled() && (p.wasSignalled.Load() || wait.Signal() == syscall.SIGPIPE) {
		return StatusAfter(wait.Signal()), nil
	}
	return state.ExitCode(), readDeath(last, state.String(), p.started.MaxMemory)
}
