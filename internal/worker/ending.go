package worker

import (
	"os"
	"sync"

	"modrun/internal/worker/internal/spawn"
)

// Interrupts are the signals that ask a command to end.
func Interrupts() []os.Signal { return spawn.Interrupts() }

// Listen keeps the Interrupts from ending this process, and returns the one channel that gets them.
func Listen() chan os.Signal { return spawn.Listen() }

// StatusAfter is the exit status of a command that a signal ended.
func StatusAfter(signal os.Signal) int { return spawn.StatusAfter(signal) }

var (
	running sync.Map     // its keys are the *Process values not yet waited for
	ending  sync.RWMutex // EndAll takes it for good
)

// EndAll kills this process's workers and cleans up after them. The process must
// then exit: Start and Wait no longer return, so nobody is blamed for these deaths.
func EndAll() {
	ending.Lock()
	for key := range running.Range {
		process := key.(*Process)
		process.Kill()
		<-process.swept
	}
}
