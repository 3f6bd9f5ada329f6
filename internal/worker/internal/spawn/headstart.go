package spawn

import (
	"io"
	"os"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// Most runs of `modrun test` are so short that on a few cores, starting the supervisor is a tenth of them. So the first
// worker has a head start: it finds the files and runs them, while the supervisor waits before the rest of its own
// initializing. If the worker is soon done, it reports too. If not, or if it dies, the supervisor goes on as usual.
//
// That is only for a command with no flag, whose tests may safely run again, and where one worker gets every file.

// What such a worker writes first on its file descriptor 2.
const (
	Reporting   = '.'
	HandingOver = '>'
)

// Began is when this process started, near enough.
var Began = time.Now()

// startFirstTester does not return if the worker runs the whole command.
func startFirstTester(args []string) *Worker {
	hasFlag := slices.ContainsFunc(args, func(arg string) bool { return arg != "" && arg[0] == '-' })
	if hasFlag || runtime.GOMAXPROCS(0) > FilesPerWorker {
		args = nil
	}
	w, _ := StartTester(args, DefaultMaxMemory)
	if w == nil || args == nil {
		return w
	}
	var word [1]byte
	if _, err := w.LastWords.Read(word[:]); err != nil || word[0] != Reporting {
		w.HadHeadStart = true
		return w
	}
	_, _ = io.Copy(os.Stderr, w.LastWords) // nothing, unless the reporter crashes
	state, err := w.Wait()
	if err != nil {
		os.Exit(1)
	}
	if wait, ok := state.Sys().(syscall.WaitStatus); ok && wait.Signaled() {
		os.Exit(StatusAfter(wait.Signal()))
	}
	os.Exit(state.ExitCode())
	return nil
}
