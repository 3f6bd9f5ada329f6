//go:build unix

package child

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

const shell = "/bin/sh"

// ownGroup starts a session, so that the program cannot reach the terminal either.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// Signal sends a signal, such as "SIGTERM", to a started Command or to its whole group.
func Signal(cmd *exec.Cmd, name string, toGroup bool) error {
	signal := unix.SignalNum(name)
	if signal == 0 {
		return fmt.Errorf("no signal is named %s", name)
	}
	if toGroup {
		return unix.Kill(-cmd.Process.Pid, signal)
	}
	return cmd.Process.Signal(signal)
}

func exitOf(state *os.ProcessState) Exit {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return Exit{Code: 128 + int(status.Signal()), Signal: unix.SignalName(status.Signal())}
	}
	return Exit{Code: state.ExitCode()}
}
