package e2e

import (
	"bufio"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"modrun/internal/harness"
)

func TestNoWorkerOutlivesItsSupervisor(t *testing.T) {
	t.Parallel()
	dir := writeMod(t, "export const register = () => {}", `import { test } from 'claude-code/testing'
console.log('spinning')
for (;;) Array(2 ** 32 - 1).indexOf(test)`)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		supervisor := exec.CommandContext(t.Context(), harness.Binary(t), "test", "--timeout=1h", dir)
		stderr, err := supervisor.StderrPipe()
		if err == nil {
			err = supervisor.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		lines := bufio.NewScanner(stderr)
		if !lines.Scan() {
			t.Fatal("the worker never started")
		}
		if err := supervisor.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		// A worker shares the supervisor's stderr, so that ends only when both have.
		gaveUp := time.AfterFunc(20*time.Second, func() { _ = stderr.Close() })
		for lines.Scan() {
			continue
		}
		if !gaveUp.Stop() {
			t.Errorf("a worker outlived a supervisor that got %v", signal)
		}
		_ = supervisor.Wait()
	}
}
