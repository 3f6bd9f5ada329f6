package spawn

import (
	"os"
	"os/signal"
	"syscall"
)

// Interrupts are the signals that ask a command to end. Under nohup, a hang-up is not one.
func Interrupts() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

// interrupts is the process's one channel of them, so that none is lost between two listeners.
var interrupts = make(chan os.Signal, 1)

// Listen keeps the Interrupts from ending this process, and returns the channel that gets them.
func Listen() chan os.Signal {
	signal.Notify(interrupts, Interrupts()...)
	return interrupts
}

// StatusAfter is the exit status of a command that a signal ended, as shells give it.
func StatusAfter(signal os.Signal) int {
	number, _ := signal.(syscall.Signal)
	return 128 + int(number)
}
