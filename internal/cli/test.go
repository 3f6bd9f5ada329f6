package cli

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"modrun/internal/base/safefile"
	"modrun/internal/test/cover"
	"modrun/internal/test/job"
	"modrun/internal/test/runner"
	"modrun/internal/worker"
)

func newTest() *cobra.Command {
	var flags testFlags
	command := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run a mod's tests",
		Long: `Run the *.test.ts and *.test.tsx files of a mod, as "claude plugin test" does.
A PATH is a mod, a folder that holds several, or a test file or folder within
a mod. The default is the working folder.

A plugin under test reaches nothing real. The --allow flags hold only in a
session() that a test opens through modrun/testing.`,
		Example: `  modrun test
  modrun test mods/
  modrun test tests/guard.test.ts -t 'force push'
  modrun test --coverage --coverage-threshold 90
  modrun test --strict --reporter junit --reporter-outfile junit.xml`,
		RunE: func(command *cobra.Command, args []string) error {
			if self, isWorker := command.Context().Value(selfKey{}).(*worker.Self); isWorker {
				return testWithHeadStart(command, &flags, args, self.Tests(command.Context()))
			}
			if err := flags.settle(command, args); err != nil {
				return err
			}
			if flags.watch {
				return watchTests(command, &flags)
			}
			exitOnInterrupt()
			pool := worker.NewPool(maxMemory(command))
			defer pool.Close()
			files, err := flags.selection.Files()
			if err != nil {
				return &exitError{exitFailed, err}
			}
			return runTests(command, &flags, pool.Run, files, worker.Began())
		},
	}
	flags.declare(command)
	flags.trace.declare(command)
	addMaxMemory(command)
	return command
}

// testWithHeadStart is the command as the first worker runs it. Whatever is out of the ordinary is the supervisor's.
func testWithHeadStart(command *cobra.Command, flags *testFlags, paths []string, tests *worker.Tests) error {
	var files []runner.File
	err := flags.settle(command, paths)
	if err == nil {
		files, err = flags.selection.Files()
	}
	var specs []job.Spec
	if err == nil && !slices.ContainsFunc(files, func(file runner.File) bool { return file.Broken != nil }) {
		for _, file := range files {
			specs = append(specs, file.Job(flags.spec))
		}
	}
	if tests.HeadStart(specs, flags.parallel) {
		return runTests(command, flags, tests.Run, files, worker.Began())
	}
	tests.Serve()
	return nil
}

func runTests(command *cobra.Command, flags *testFlags, run job.Runner, files []runner.File, began time.Time) error {
	stdout, stderr := command.OutOrStdout(), command.ErrOrStderr()
	reporter, closeFile, err := flags.openReporter(stdout, stderr)
	if err != nil {
		return &exitError{exitFailed, err}
	}
	tracer, err := flags.trace.open(command)
	if err != nil {
		return err
	}
	flags.spec.Trace = flags.trace.isOn()
	options := runner.Options{
		Run: tracer.around(run), Job: flags.spec, Parallel: flags.parallel, Strict: flags.strict,
		Reporter: reporter, Logs: stderr, Coverage: cover.Profile{}, Began: began,
	}
	if isTerminal(stderr) && !flags.trace.explains {
		options.Progress = stderr
	}
	summary := runner.Run(files, options)

	err = errors.Join(reporter.Finish(summary), closeFile(), tracer.close())
	if summary.Tests() == 0 {
		err = fmt.Errorf("no test's title matches %q", flags.spec.Pattern)
	} else if flags.spec.Coverage {
		err = errors.Join(err, reportCoverage(command, flags, options.Coverage))
	}
	switch {
	case summary.Stopped:
		return &exitError{exitRefused, err}
	case summary.Fail > 0 || err != nil:
		return &exitError{exitFailed, err}
	}
	return nil
}

func reportCoverage(command *cobra.Command, flags *testFlags, profile cover.Profile) error {
	table := command.OutOrStdout()
	if !flags.printsText() {
		table = command.ErrOrStderr()
	}
	return errors.Join(
		profile.WriteTable(table),
		safefile.Write(".", lcovFile, profile.Lcov()),
		profile.Check(flags.threshold),
	)
}
