package e2e

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"modrun/internal/e2e/suite"
)

func TestHoweverACommandEndsItLeavesNothing(t *testing.T) {
	t.Parallel()
	const (
		sleeper  = `echo $$ >$MARK.new; mv $MARK.new $MARK; exec sleep 60`
		settings = `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "` + sleeper + `"}]}]}}`
		servers  = `{"mcpServers": {"lab": {"command": "sh", "args": ["-c", "` + sleeper + `"]}}}`
		starts   = `$.process.run(['sh', '-c', '` + sleeper +
			`']); while (!(await $.fs.exists(await $.env.get('MARK'))));`
		test = `import { test } from 'claude-code/testing'
import { session } from 'modrun/testing'
test('waits', async () => { await session({ settings: ` + settings + ` }).fire('classic.Stop', {}) })`
	)
	fire, hooked := []string{"fire", "tool.call", "--plugin-dir=."}, []string{"run", "-p=go", "--settings", settings}
	for name, c := range map[string]struct {
		args   []string
		hook   string
		signal syscall.Signal
		status int
	}{
		"test":           {[]string{"test", "--timeout=1m"}, "", syscall.SIGINT, 130},
		"watch":          {[]string{"test", "--timeout=1m", "--watch"}, "", syscall.SIGTERM, 143},
		"killed test":    {[]string{"test", "--timeout=1m"}, "", syscall.SIGKILL, -1},
		"hang-up":        {hooked, "", syscall.SIGHUP, 129},
		"server":         {[]string{"run", "-p=go", "--mcp-config", servers}, "", syscall.SIGTERM, 143},
		"busy loop":      {fire, starts + "for (;;);", syscall.SIGINT, 130},
		"endless awaits": {fire, starts + "for (;;) await $.session.id()", syscall.SIGTERM, 143},
		"killed by its mod": {append(fire, "--max-memory=64M"),
			starts + "for (const all = []; ; ) all.push('x'.repeat(1 << 20) + all.length)", 0, 3},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
			defer cancel()
			temporary, mark := t.TempDir(), filepath.Join(t.TempDir(), "pid")
			command := exec.CommandContext(ctx, suite.Binary(t), append(c.args, "--allow-all")...)
			command.Dir = writeMod(
				t,
				"export const register = on => { on('tool.call', async $ => { "+c.hook+" }) }",
				test,
			)
			command.Env = []string{
				"PATH=" + os.Getenv("PATH"),
				"HOME=" + t.TempDir(),
				"TMPDIR=" + temporary,
				"MARK=" + mark,
			}
			var said strings.Builder
			command.Stdout, command.Stderr = &said, &said // so Wait waits for the workers too
			check(t, command.Start())
			var pid []byte
			for ; len(pid) == 0 && ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
				pid, _ = os.ReadFile(mark)
			}
			signalled := time.Now()
			_ = command.Process.Signal(c.signal) // it may have ended by itself
			_ = command.Wait()
			if status, took := command.ProcessState.ExitCode(), time.Since(
				signalled,
			); status != c.status || took > 5*time.Second ||
				len(pid) == 0 {
				t.Fatalf("status %d after %v\n%s", status, took, &said)
			}
			if left, _ := os.ReadDir(temporary); len(left) > 0 {
				t.Errorf("left %v", left)
			}
			for isRunning(strings.TrimSpace(string(pid))) {
				time.Sleep(10 * time.Millisecond)
				if ctx.Err() != nil {
					t.Fatal("left a program running")
				}
			}
		})
	}
}

// isRunning is false of a process that has ended but was not waited for, which has no command line.
func isRunning(pid string) bool {
	line, _ := os.ReadFile(filepath.Join("/proc", pid, "cmdline"))
	return len(line) > 0
}

// Such a supervisor has not finished starting, as its worker has given it nothing to do.
func TestAnInterruptReachesAWorkerThatHasStartedNoProgram(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, suite.Binary(t), "fire", "tool.call", "--plugin-dir=.", "--allow-all")
	command.Dir = writeMod(t, `export const register = on => { on('tool.call', async $ => {
		await $.fs.write('begun', '')
		for (;;) await $.session.id()
	}) }`, "")
	command.Env = []string{"HOME=" + t.TempDir()}
	check(t, command.Start())
	for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(filepath.Join(command.Dir, "begun")); err == nil {
			break
		}
	}
	check(t, command.Process.Signal(syscall.SIGTERM))
	if _ = command.Wait(); command.ProcessState.ExitCode() != 143 {
		t.Errorf("it ended with %v", command.ProcessState)
	}
}
