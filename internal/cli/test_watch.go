package cli

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"modrun/internal/test/runner"
	"modrun/internal/test/snapshot"
	"modrun/internal/worker"
)

const (
	clearScreen = "\x1b[H\x1b[2J"
	ctrlC       = 0x03
	ctrlD       = 0x04
)

// testWatch is test --watch: it runs tests after each save, and when a key asks for it.
type testWatch struct {
	command  *cobra.Command
	flags    *testFlags
	keyboard *keyboard // nil unless stdin is a terminal

	shown  []runner.File // those of the last run
	status int           // of the last run
}

// selected is the files to run, or why there are none.
type selected struct {
	files []runner.File
	err   error
}

func watchTests(command *cobra.Command, flags *testFlags) error {
	w := &testWatch{command: command, flags: flags, keyboard: openKeyboard()}
	exitOnInterrupt(w.keyboard.release)
	saves, ended := make(chan selected), make(chan error, 1)
	go func() {
		tell := func(files []runner.File, err error) { saves <- selected{files, err} }
		ended <- runner.Watch(command.Context(), flags.selection, tell)
	}()
	var keys <-chan rune // none counts before the first run
	for {
		select {
		case save := <-saves:
			w.keyboard.release()
			w.run(save, flags)
		case key := <-keys:
			w.keyboard.took()
			if exit := w.obey(key); exit != nil {
				return exit.orNil()
			}
		case err := <-ended:
			w.keyboard.release()
			if err != nil {
				return &exitError{exitFailed, err}
			}
			return nil
		}
		keys = w.keyboard.next()
	}
}

// obey does what a key asks. It returns nil unless the watch is to end.
func (w *testWatch) obey(key rune) *exitError {
	switch key {
	case '\r', '\n', 'a':
		w.runAll()
	case 'u': // only the files on the screen, so that no change is accepted unseen
		updating := *w.flags
		updating.spec.Snapshots = snapshot.Update
		if len(w.shown) > 0 {
			w.run(selected{files: w.shown}, &updating)
		}
	case 't':
		w.askForPattern()
	case 'q', ctrlD:
		return &exitError{status: w.status}
	case ctrlC:
		return &exitError{status: worker.StatusAfter(syscall.SIGINT)}
	}
	return nil
}

func (e *exitError) orNil() error {
	if e.status == 0 {
		return nil
	}
	return e
}

func (w *testWatch) runAll() {
	files, err := w.flags.selection.Files()
	w.run(selected{files, err}, w.flags)
}

func (w *testWatch) askForPattern() {
	w.command.PrintErr("Run the tests whose title matches (nothing for all): ")
	pattern := w.keyboard.readLine()
	if _, err := regexp.Compile(pattern); err != nil {
		w.command.PrintErrln(badPattern(err))
		w.prompt()
		return
	}
	w.flags.spec.Pattern = pattern
	w.runAll()
}

func (w *testWatch) run(next selected, flags *testFlags) {
	if stdout := w.command.OutOrStdout(); isTerminal(stdout) {
		_, _ = io.WriteString(stdout, clearScreen) // the report's own writes tell of a failure
	}
	err := next.err
	if err == nil {
		pool := worker.NewPool(maxMemory(w.command)) // a worker keeps each mod as it first read it
		defer pool.Close()
		err = runTests(w.command, flags, pool.Run, next.files, time.Now())
	}
	w.shown, w.status = next.files, 0
	if exit, ok := errors.AsType[*exitError](err); ok {
		w.status, err = exit.status, exit.err
	} else if err != nil {
		w.status = exitFailed
	}
	if err != nil {
		w.command.PrintErrf("%s: %v\n", w.command.CommandPath(), err)
	}
	w.prompt()
}

func (w *testWatch) prompt() {
	if w.keyboard == nil {
		w.command.PrintErr("\nWaiting for a save; Ctrl-C ends the watch.\n\n")
		return
	}
	filter := ""
	if w.flags.spec.Pattern != "" {
		filter = fmt.Sprintf(", with titles that match %q", w.flags.spec.Pattern)
	}
	w.command.PrintErrf("\nWaiting for a save%s.\n", filter)
	w.command.PrintErr("Enter runs all, u accepts snapshots, t picks tests by title, q quits.\n")
}
