// Package cli is modrun's command line. Each command has a file of its own,
// and does its work in another package.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"modrun/internal/base/text"
	"modrun/internal/base/version"
	"modrun/internal/worker"
)

// Exit statuses.
const (
	exitFailed  = 1 // a test, check or run failed
	exitUsage   = 2
	exitRefused = 3 // the sandbox refused something, or a plugin had to be stopped
)

// exitError ends a command with a status. Any other error is wrong usage.
type exitError struct {
	status int
	err    error // nil when the command has already said why
}

func (e *exitError) Error() string {
	if e.err == nil {
		return fmt.Sprintf("exit status %d", e.status)
	}
	return e.err.Error()
}

func (e *exitError) Unwrap() error { return e.err }

// Main runs the command that the process's arguments name and returns its exit status.
func Main() int {
	ctx, self := worker.Become(context.Background(), os.Args[1:])
	if self != nil && self.RunsTests() && len(self.Args) == 0 {
		self.Tests(ctx).Serve()
		return 0
	}
	defer worker.EndAll() // after a bail, some are still at work
	root := newRoot(self)
	if process := worker.StartedAhead(); process != nil {
		command, _, _ := root.Find(os.Args[1:2]) // it is started only for a command that exists
		return explainExit(command, await(process))
	}
	if self != nil {
		ctx = context.WithValue(ctx, selfKey{}, self)
		root.SetArgs(self.Args)
	}
	stdout, stderr := &stream{file: os.Stdout}, &stream{file: os.Stderr}
	root.SetOut(stdout)
	root.SetErr(stderr)
	if os.Getenv("GITHUB_ACTIONS") != "" {
		root.SetOut(text.WithoutWorkflowCommands(stdout))
		root.SetErr(text.WithoutWorkflowCommands(stderr))
	}
	command, err := root.ExecuteContextC(ctx)
	lost := stdout.err()
	if lost == nil {
		return explainExit(command, err)
	}
	status := exitFailed
	if !errors.Is(err, lost) {
		status = max(status, explainExit(command, err))
	} else if exit, ok := errors.AsType[*exitError](err); ok {
		status = exit.status
	}
	command.PrintErrf("%s: its output was lost: %v\n", command.CommandPath(), lost)
	return status
}

// explainExit says why a command failed, unless it has itself, and returns its exit status.
func explainExit(command *cobra.Command, err error) int {
	if err == nil {
		return 0
	}
	exit, ok := errors.AsType[*exitError](err)
	if !ok {
		command.PrintErrf("%s: %v\nRun '%[1]s --help' for usage.\n", command.CommandPath(), err)
		return exitUsage
	}
	if exit.err != nil {
		command.PrintErrf("%s: %v\n", command.CommandPath(), exit.err)
	}
	return exit.status
}

// newRoot takes nil, unless this process is a worker.
func newRoot(self *worker.Self) *cobra.Command {
	root := &cobra.Command{
		Use:           "modrun",
		Short:         "Run Claude Code mods outside Claude Code",
		Version:       version.Modrun + ", following Claude Code " + version.ClaudeCode,
		Example:       "  modrun init demo\n  modrun test demo",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	for _, newCommand := range []func() *cobra.Command{
		newTest, newValidate, newRun, newFire, newChain, newCheck, newServe, newPreview, newInit, newDescribe,
	} {
		command := newCommand()
		if worker.RunsInAWorker(command.Name()) {
			runInAWorker(command)
		}
		root.AddCommand(command)
		if self != nil && len(self.Args) > 0 && self.Args[0] == command.Name() {
			break // it needs no other
		}
	}
	return root
}
