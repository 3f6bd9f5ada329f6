package runner

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"modrun/internal/kit"
	"modrun/internal/report"
)

func ended(title string, verdict kit.Verdict) kit.Event {
	return kit.Event{Ended: &kit.Result{Title: title, Verdict: verdict}}
}

// transcript is the report of a run, logs included and times left out.
func transcript(t *testing.T, files []File, options Options) string {
	var out strings.Builder
	options.Reporter, options.Logs, options.Parallel = &report.Text{Out: &out, Logs: &out}, &out, 2
	if err := options.Reporter.Finish(Run(files, options)); err != nil {
		t.Fatal(err)
	}
	return regexp.MustCompile(` \[[\d.]+s\]`).ReplaceAllString(out.String(), "")
}

func TestResultsKeepTheirOrderWhenALaterFileEndsFirst(t *testing.T) {
	secondEnded := make(chan struct{})
	run := func(job kit.Job, emit func(kit.Event)) {
		if job.File == "a.test.ts" {
			<-secondEnded
		} else {
			defer close(secondEnded)
		}
		emit(kit.Event{Started: &kit.Started{}})
		emit(kit.Event{Log: &kit.Log{Text: "from " + job.File}})
		emit(ended("works", kit.Pass))
	}
	files := []File{{Root: "/one", Name: "a.test.ts"}, {Root: "/one", Name: "b.test.ts"}, {Root: "/two", Broken: errors.New("why")}}
	want := `Testing the mod in /one

a.test.ts:
(pass) works
  | from a.test.ts

b.test.ts:
(pass) works
  | from b.test.ts

Testing the mod in /two
(fail) the mod did not load
  why

 2 pass
 1 fail
Ran 3 tests across 2 files of 2 mods.
`
	if got := transcript(t, files, Options{Run: run}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestABailDoesNotWaitForOtherFiles(t *testing.T) {
	run := func(job kit.Job, emit func(kit.Event)) {
		if job.File == "b.test.ts" {
			<-t.Context().Done()
		}
		emit(ended("first", kit.Fail))
		emit(ended("second", kit.Fail))
	}
	files := []File{{Root: "/one", Name: "a.test.ts"}, {Root: "/one", Name: "b.test.ts"}}
	got := transcript(t, files, Options{Run: run, Job: kit.Job{Bail: 1}})
	if want := "(fail) first\n\n 0 pass\n 1 fail\nRan 1 test across 1 file.\nBailed out after 1 failure.\n"; !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s\nwant it to end in\n%s", got, want)
	}
}
