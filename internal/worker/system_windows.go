package worker

import (
	"os"
	"os/exec"
	"syscall"
)

func lendStderr(command *exec.Cmd) (handle uintptr, release func(), err error) {
	self, err := syscall.GetCurrentProcess()
	if err != nil {
		return 0, nil, err
	}
	var lent syscall.Handle
	if err := syscall.DuplicateHandle(self, syscall.Handle(os.Stderr.Fd()), self, &lent, 0, true, syscall.DUPLICATE_SAME_ACCESS); err != nil {
		return 0, nil, err
	}
	command.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: []syscall.Handle{lent}}
	return uintptr(lent), func() { _ = syscall.CloseHandle(lent) }, nil
}

func adoptStderr(handle uintptr) *os.File {
	syscall.CloseOnExec(syscall.Handle(handle))
	return os.NewFile(handle, "/dev/stderr")
}

// awaitEnd returns when the parent has ended. Windows lets any process wait for another.
func awaitEnd(parent int) {
	if process, err := os.FindProcess(parent); err == nil {
		_, _ = process.Wait()
	}
}
