// Package spawn starts this binary as a worker. For the usual commands it does so while the program is still
// initializing, so that the two processes start side by side instead of one after the other.
//
// Import nothing here that needs package unicode, as strings and fmt do. Go then initializes this
// package before nearly all others.
package spawn

import (
	"errors"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"strconv"
	"sync"
)

const (
	// Marker is a worker's first argument. The memory limit, the supervisor's id, the handles of the real stderr, of
	// the pipe for its leftovers and of that for a tester's events (or 0), and the worker's own arguments follow.
	Marker = "__worker"
	// FilesPerWorker is how many files run side by side in one worker. They share its start and its compiled mods.
	FilesPerWorker = 4
	// DefaultMaxMemory is a worker's memory limit in bytes.
	DefaultMaxMemory = 1 << 30
	// MaxMemoryFlag is the flag that sets another.
	MaxMemoryFlag = "max-memory"
)

// Worker is a process that has been started, with the supervisor's ends of its pipes.
type Worker struct {
	Process   *os.Process
	MaxMemory uint64
	// Wait waits for the process, however often it is called.
	Wait func() (*os.ProcessState, error)
	// LastWords is its file descriptor 2, where Go reports a crash. What it says as os.Stderr goes to ours.
	LastWords io.ReadCloser
	Leftovers io.ReadCloser
	// Jobs is the stdin of one that runs tests, and Events is where it tells of them.
	Jobs, Events *os.File
	// HadHeadStart is true if it may be running files that it was not given.
	HadHeadStart bool
}

// first and ahead are workers that were started early: one that runs tests, and one that runs this command line.
var first, ahead *Worker

func init() {
	// If a start fails here, so will the next, which reports it.
	switch {
	case len(os.Args) < 2:
	case os.Args[1] == "test":
		first = startFirstTester(os.Args[1:])
	case RunsInAWorker(os.Args[1]) && !slices.ContainsFunc(os.Args, setsMaxMemory):
		if ahead, _ = Start(os.Args[1:], DefaultMaxMemory, os.Stdin, os.Stdout); ahead != nil {
			exitIfAllStaysQuiet(ahead)
		}
	case os.Args[1] == Marker:
		go crc32.MakeTable(crc32.Castagnoli) // wazero asks for it as it initializes
		prepareHeap()
	}
}

// RunsInAWorker reports whether all of a command's work is done in one worker. validate runs no
// JavaScript, but its parsers recurse, and their limits on nesting are estimates.
func RunsInAWorker(command string) bool {
	return slices.Contains([]string{"validate", "run", "fire", "chain", "check"}, command)
}

func setsMaxMemory(arg string) bool {
	const flag = "--" + MaxMemoryFlag
	return len(arg) >= len(flag) && arg[:len(flag)] == flag
}

// Ahead returns the worker that already runs this process's command line, or nil.
func Ahead() *Worker { return ahead }

// TakeFirst returns the worker for tests that was started early, once. It is nil if there is none.
func TakeFirst() (w *Worker) {
	w, first = first, nil
	return w
}

// StartTester starts a worker that runs test files. It has a head start on a command line, if it is given one.
func StartTester(args []string, maxMemory uint64) (*Worker, error) {
	stdin, jobs, inErr := os.Pipe()
	events, telling, outErr := os.Pipe()
	defer closeAll(stdin, telling)
	var w *Worker
	err := errors.Join(inErr, outErr)
	if err == nil {
		w, err = Start(args, maxMemory, stdin, os.Stdout, telling)
	}
	if err != nil {
		closeAll(jobs, events)
		return nil, err
	}
	w.Jobs, w.Events = jobs, events
	return w, nil
}

// Start starts a worker that runs a command. Only a tester has a pipe for events.
func Start(args []string, maxMemory uint64, stdin, stdout *os.File, events ...*os.File) (*Worker, error) {
	self, selfErr := os.Executable()
	lastWords, stderr, wordsErr := os.Pipe()
	leftovers, noting, notesErr := os.Pipe()
	defer closeAll(stderr, noting)
	w := &Worker{MaxMemory: maxMemory, LastWords: lastWords, Leftovers: leftovers}
	attributes := &os.ProcAttr{Files: []*os.File{stdin, stdout, stderr}, Env: environment()}
	lent, release, lendErr := lend(attributes, append([]*os.File{os.Stderr, noting}, events...)...)
	defer release()
	err := errors.Join(selfErr, wordsErr, notesErr, lendErr)
	if err == nil {
		fixed := []string{self, Marker}
		lent = append(lent, 0)
		for _, number := range []uint64{maxMemory, uint64(os.Getpid()), lent[0], lent[1], lent[2]} {
			fixed = append(fixed, strconv.FormatUint(number, 10))
		}
		w.Process, err = os.StartProcess(self, append(fixed, args...), attributes)
	}
	if err != nil {
		closeAll(lastWords, leftovers)
		return nil, err
	}
	w.Wait = sync.OnceValues(w.Process.Wait)
	return w, nil
}

// environment is ours, but has Go's report of a crash name the plugin that was running.
func environment() []string {
	const name = "GODEBUG="
	old := os.Getenv("GODEBUG")
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return entry == name+old })
	return append(env, name+old+",tracebacklabels=1")
}

func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close() // a pipe has nothing to flush
	}
}
