package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"modrun/host"
	"modrun/internal/fire"
	"modrun/runtime/diag"
)

type fireFlags struct {
	sessionFlags
	input, expect   string
	execute, asJSON bool
}

func newFire() *cobra.Command {
	var f fireFlags
	command := &cobra.Command{
		Use:   "fire EVENT",
		Short: "Send one event through the real configuration, and say who decided",
		Long: `Send one event, a mod's or a settings hook's, through the mods, settings hooks and permission rules.

Mods and hooks run for real. The tool does not, unless --execute is given.`,
		Example: `  modrun fire tool.call --input '{"tool": "Bash", "command": "rm -rf build"}' --plugin-dir guard --expect deny
  modrun fire Stop --input '{"stop_hook_active": true}' --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return f.run(command, args[0]) },
	}
	flags := command.Flags()
	flags.StringVar(&f.input, "input", "", "the event's fields, as `JSON`, @FILE or - for stdin; those left out get defaults")
	flags.StringVar(&f.expect, "expect", "", "exit 1 unless the `decision` is this: allow, ask or deny")
	flags.BoolVar(&f.execute, "execute", false, "let the event take effect: run the tool")
	flags.BoolVar(&f.asJSON, "json", false, "print the report as JSON")
	f.declare(command)
	return supervised(command)
}

func (f *fireFlags) event(command *cobra.Command, name string) (event host.Event, err error) {
	input := []byte(f.input)
	if path, isFile := strings.CutPrefix(f.input, "@"); isFile {
		input, err = readScript(path)
	} else if f.input == "-" {
		input, err = readAtMost(command.InOrStdin(), "stdin", maxPrompt)
	}
	if dir, _ := os.Getwd(); err == nil { // without a working folder, the session does not open
		event, err = fire.Parse(name, input, dir)
	}
	if event.Execute = f.execute; err != nil {
		return event, fmt.Errorf("--input: %w", err)
	}
	return event, nil
}

func (f *fireFlags) run(command *cobra.Command, name string) error {
	if !slices.Contains([]string{"", "allow", "ask", "deny", "defer"}, f.expect) {
		return fmt.Errorf("--expect %q must be allow, ask or deny", f.expect)
	}
	event, err := f.event(command, name)
	if err != nil {
		return err
	}
	config, err := f.settle(command)
	if err != nil {
		return err
	}
	watcher := fire.Watch(&config)
	return inSession(command, config, func(ctx context.Context, session *host.Session) error {
		report, err := watcher.Run(ctx, session, event)
		if _, isUnknown := errors.AsType[*diag.Diagnostic](err); isUnknown {
			return err
		}
		if err == nil {
			err = f.write(command, report)
		}
		if err == nil && f.expect != "" && f.expect != string(report.Decision) {
			err = fmt.Errorf("expected %s, but the decision is %s", f.expect, report.Decision)
		}
		if err != nil {
			return &exitError{exitFailed, err}
		}
		return nil
	})
}

func (f *fireFlags) write(command *cobra.Command, report *fire.Report) error {
	if !f.asJSON {
		report.WriteText(command.OutOrStdout())
		return nil
	}
	encoder := json.NewEncoder(command.OutOrStdout())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(report)
}
