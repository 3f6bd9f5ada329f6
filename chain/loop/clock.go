package loop

import (
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// pauses is what the clock has left out. A value is never changed once it is shared.
type pauses struct {
	writers int           // blocked now
	since   time.Duration // when the first of them began
	total   time.Duration // of the pauses that are over
}

var (
	paused  atomic.Pointer[pauses]
	pausing sync.Mutex
	origin  = time.Now()
)

// Time is the clock of every loop, budget and time limit in the process. It runs like time.Now, but stands still
// while the process waits for the reader of its output, so that a slow reader is never taken for a slow plugin.
func Time() time.Time { return origin.Add(elapsed()) }

// elapsed is Time since the origin. It does not read the wall clock, as time.Now does: a hop asks a dozen times.
func elapsed() time.Duration {
	switch p := paused.Load(); {
	case p == nil:
		return time.Since(origin)
	case p.writers > 0:
		return p.since - p.total
	default:
		return time.Since(origin) - p.total
	}
}

func isPaused() bool {
	p := paused.Load()
	return p != nil && p.writers > 0
}

// Untimed returns a writer during whose writes Time stands still.
func Untimed(out io.Writer) io.Writer { return untimed{out} }

type untimed struct{ out io.Writer }

func (u untimed) Write(text []byte) (int, error) {
	countWriters(1)
	defer countWriters(-1)
	return u.out.Write(text)
}

func countWriters(change int) {
	pausing.Lock()
	defer pausing.Unlock()
	var next pauses
	if last := paused.Load(); last != nil {
		next = *last
	}
	if next.writers == 0 {
		next.since = time.Since(origin)
	}
	next.writers += change
	if next.writers == 0 {
		next.total += time.Since(origin) - next.since
	}
	paused.Store(&next)
}
