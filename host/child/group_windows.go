package child

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// shell is Git for Windows' own, which Claude Code needs too.
const shell = "bash"

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// Signal ends a started Command, or its whole tree: Windows has no other signal.
func Signal(cmd *exec.Cmd, _ string, toGroup bool) error {
	if toGroup {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	return cmd.Process.Kill()
}

func exitOf(state *os.ProcessState) Exit { return Exit{Code: state.ExitCode()} }
