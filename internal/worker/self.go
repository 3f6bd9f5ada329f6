package worker

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"
	"strconv"
	"sync"
	"syscall"
	"time"

	"modrun/internal/worker/internal/spawn"
	"modrun/runtime"
	"modrun/runtime/source"
)

const (
	// maxStack leaves room for the deepest nesting that modrun accepts, and makes an overflow quick.
	maxStack = 256 << 20
	// cleanUpTime is how long an orphaned worker has to end its own children.
	cleanUpTime = time.Second
	exitRunaway = 3
)

// Self is this process as a worker.
type Self struct {
	// Args are the arguments of the command to run.
	Args []string
	// Limits ends the process, naming the culprit to the supervisor.
	Limits runtime.Limits

	leftovers *leftovers
	events    *os.File // nil unless it runs tests
}

// tell writes past package os, which would end the process on a closed pipe, before it has cleaned up.
func (s *Self) tell(word byte) {
	if _, err := syscall.Write(syscall.Stderr, []byte{word}); err != nil {
		s.Abandon()
	}
}

// Abandon ends the worker at once, with its programs and temporary folders.
func (s *Self) Abandon() {
	s.leftovers.sweep()
	os.Exit(1)
}

// Become makes this process a worker if args, the process's own less its name,
// are those of one. The context ends, and soon the process, if the supervisor does.
func Become(ctx context.Context, args []string) (context.Context, *Self) {
	const fixed = 6
	if len(args) < fixed || args[0] != spawn.Marker {
		return ctx, nil
	}
	number := func(text string) uint64 {
		n, _ := strconv.ParseUint(text, 10, 64) // only Start writes them
		return n
	}
	maxMemory, lastWords := number(args[1]), os.Stderr
	os.Stderr = adopt(number(args[3]), "/dev/stderr")
	go source.Warm() // every command soon waits for it; it reads os.Stderr
	self := &Self{Args: args[fixed:], leftovers: shareLeftovers(adopt(number(args[4]), "leftovers"))}
	if events := number(args[5]); events != 0 {
		self.events = adopt(events, "events")
	}
	debug.SetMaxStack(maxStack)
	paceCollector()
	debug.SetMemoryLimit(int64(maxMemory))

	ctx, cancel := context.WithCancel(ctx)
	go func() {
		awaitEnd(int(number(args[2])))
		cancel()
		time.Sleep(cleanUpTime)
		self.Abandon()
	}()
	var once sync.Mutex
	self.Limits = runtime.Limits{MaxMemory: maxMemory, Fatal: func(runaway runtime.Runaway) {
		once.Lock()
		note, _ := json.Marshal(runaway) // strings and numbers
		fmt.Fprintf(lastWords, "%s%s\n", deathNote, note)
		os.Exit(exitRunaway)
	}}
	return ctx, self
}
