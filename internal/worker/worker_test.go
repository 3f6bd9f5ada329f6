package worker

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"modrun/internal/base/leftover"
	"modrun/internal/test/job"
	"modrun/runtime"
)

// TestMain lets this test binary be its own worker.
func TestMain(m *testing.M) {
	ctx, self := Become(context.Background(), os.Args[1:])
	switch {
	case self == nil:
		m.Run()
	case self.RunsTests():
		self.Tests(ctx).Serve()
	default:
		misbehave(ctx, self)
	}
}

func misbehave(ctx context.Context, self *Self) {
	pprof.SetGoroutineLabels(pprof.WithLabels(ctx, pprof.Labels(runtime.PluginLabel, `a "b"`, runtime.EventLabel, "e")))
	switch self.Args[0] {
	case "exit":
		os.Exit(7)
	case "runaway":
		self.Limits.Fatal(runtime.Runaway{Plugin: "named", Cause: "ran away"})
	case "overflow":
		debug.SetMaxStack(1 << 20)
		os.Exit(recurse(0))
	case "panic":
		panic("a slip")
	case "litter":
		leftover.Tell(leftover.Note{Folder: self.Args[1]})
		os.Exit(0)
	}
}

func recurse(depth int) int {
	if depth < 0 {
		return 0
	}
	return recurse(depth+1) + 1
}

func runWorker(t *testing.T, args ...string) (int, *runtime.Runaway) {
	t.Helper()
	process, err := Start(Spec{Args: args, MaxMemory: DefaultMaxMemory})
	if err != nil {
		t.Fatal(err)
	}
	return process.Wait()
}

func TestAWorkersOwnStatusIsNoDeath(t *testing.T) {
	if status, death := runWorker(t, "exit"); status != 7 || death != nil {
		t.Errorf("got %d and %+v, want 7", status, death)
	}
}

func TestADeathNamesWhoWasRunning(t *testing.T) {
	for how, want := range map[string]runtime.Runaway{
		"runaway":  {Plugin: "named", Cause: "ran away"},
		"overflow": {Plugin: `a "b"`, Event: "e", Cause: "overflowed the stack"},
		"panic":    {Plugin: `a "b"`, Event: "e", Cause: "a bug in modrun"},
	} {
		_, got := runWorker(t, how)
		if got == nil || got.Plugin != want.Plugin || got.Event != want.Event ||
			!strings.Contains(got.Cause, want.Cause) {
			t.Errorf("%s: got %+v, want %+v", how, got, want)
		}
	}
}

func TestTheSupervisorRemovesWhatAWorkerLeft(t *testing.T) {
	folder := t.TempDir()
	runWorker(t, "litter", folder)
	if _, err := os.Stat(folder); err == nil {
		t.Error("the folder is still there")
	}
}

func writeMod(t *testing.T, files map[string]string) (root string) {
	root = t.TempDir()
	files["hooks/hooks.json"] = `{"modules": ["./register.js"]}`
	files["hooks/register.js"] = `export const register = on => {}`
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(root, tree); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestAFileIsNotBlamedForItsNeighbour(t *testing.T) {
	root := writeMod(t, map[string]string{
		"innocent.test.ts": `import { expect, test } from 'claude-code/testing'
			let runs = 0
			test('first', () => { console.log(++runs) })
			test('waits', () => new Promise(resolve => setTimeout(resolve, 1500)))
			test('counts on the first', () => { expect(runs).toBe(1) })`,
		"guilty.test.ts": `import { test } from 'claude-code/testing'
			test('hoards', () => { for (const all = []; ; ) all.push('x'.repeat(1 << 20) + all.length) })
			test('after', () => {})`,
	})
	pool := NewPool(64 << 20)
	defer pool.Close()
	run := func(file string, onStart func(title string)) (got []string) {
		pool.Run(job.Spec{Root: root, File: file, Timeout: time.Minute}, func(event job.Event) {
			switch {
			case event.Started != nil:
				onStart(event.Started.Title)
			case event.Log != nil:
				got = append(got, "log "+event.Log.Text)
			case event.Ended != nil:
				got = append(got, fmt.Sprint(event.Ended.Title, " ", event.Ended.Verdict))
			}
		})
		return got
	}
	guilty := make(chan []string, 1)
	innocent := run("innocent.test.ts", func(title string) {
		if title == "waits" {
			go func() { guilty <- run("guilty.test.ts", func(string) {}) }()
		}
	})
	want := []string{"log 1", "first pass", "waits pass", "counts on the first pass"}
	if !slices.Equal(innocent, want) {
		t.Errorf("the innocent file: got %q, want %q", innocent, want)
	}
	if got, want := <-guilty, []string{"hoards fail", "after pass"}; !slices.Equal(got, want) {
		t.Errorf("the guilty file: got %q, want %q", got, want)
	}
}

func TestAFileGoesOnInAnotherWorker(t *testing.T) {
	root := writeMod(t, map[string]string{
		"a.test.ts": `import { test } from 'claude-code/testing'
			for (const title of ['before', 'killed', 'after']) test(title, async () => {
				if (title === 'killed') await new Promise(() => {})
			})`,
	})
	for bail, want := range [][]string{
		{"before pass", "killed fail", "after pass"},
		{"before pass", "killed fail"},
	} {
		pool := NewPool(DefaultMaxMemory)
		var got []string
		spec := job.Spec{Root: root, File: "a.test.ts", Repeat: 1, Timeout: time.Minute, Bail: bail}
		pool.Run(spec, func(event job.Event) {
			if event.Started != nil && event.Started.Title == "killed" {
				for process := range running.Range {
					process.(*Process).Kill()
				}
			}
			if event.Ended != nil {
				got = append(got, fmt.Sprint(event.Ended.Title, " ", event.Ended.Verdict))
			}
		})
		pool.Close()
		if !slices.Equal(got, want) {
			t.Errorf("with --bail=%d: got %q, want %q", bail, got, want)
		}
	}
}
