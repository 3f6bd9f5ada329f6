// Package report writes the results of a test run: as Claude Code's own
// report, as JUnit XML, as JSON, or as GitHub annotations.
//
// Titles and messages come from the code under test. Whatever they hold, they
// stay text in every format.
package report

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"modrun/internal/kit"
)

// A Reporter hears of a run in the order of the report.
type Reporter interface {
	Mod(root string)
	Test(Test)
	Finish(Summary) error
}

// Test is a result with its place and what it logged.
type Test struct {
	Root string `json:"mod"`
	File string `json:"file"` // relative to Root; empty when the mod as a whole failed
	kit.Result
	Logs []kit.Log `json:"logs,omitempty"`
}

func (t Test) path() string { return filepath.Join(t.Root, t.File) }

// Summary counts a whole run.
type Summary struct {
	Pass, Fail, Skip int
	Files, Mods      int
	Duration         time.Duration
	Seed             uint64 // of a shuffled run
	Bailed           bool
	Stopped          bool // some test's was
}

// Tests is the number of results.
func (s Summary) Tests() int { return s.Pass + s.Fail + s.Skip }

// All reports to each of its members.
type All []Reporter

func (all All) Mod(root string) {
	for _, reporter := range all {
		reporter.Mod(root)
	}
}

func (all All) Test(test Test) {
	for _, reporter := range all {
		reporter.Test(test)
	}
}

func (all All) Finish(summary Summary) (err error) {
	for _, reporter := range all {
		err = errors.Join(err, reporter.Finish(summary))
	}
	return err
}

// Line makes text safe for one line of a terminal, as Claude Code does: each
// control character but the tab is spelled out.
func Line(text string) string {
	unsafe := func(r rune) bool { return unicode.IsControl(r) && r != '\t' }
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var line strings.Builder
	for _, r := range text {
		if unsafe(r) {
			fmt.Fprintf(&line, `\u%04x`, r)
		} else {
			line.WriteRune(r)
		}
	}
	return line.String()
}

// indent leads each line of text with margin, makes it safe, and ends it.
func indent(margin, text string) string {
	var block strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		block.WriteString(margin + Line(line) + "\n")
	}
	return block.String()
}

// Short names a file from the working folder if it lies under it.
func Short(file string) string {
	dir, _ := os.Getwd() // without one, the path stays whole
	return relative(dir, file)
}

func relative(dir, file string) string {
	if inside, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(inside) {
		return filepath.ToSlash(inside)
	}
	return file
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
