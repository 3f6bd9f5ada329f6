package worker

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// Interrupts are the signals that ask a command to end. Under nohup, a hang-up is not one.
func Interrupts() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

// StatusAfter is the exit status of a command that a signal ended, as shells give it.
func StatusAfter(signal os.Signal) int {
	number, _ := signal.(syscall.Signal)
	return 128 + int(number)
}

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
