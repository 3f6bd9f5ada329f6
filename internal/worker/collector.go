package worker

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Nearly all that a test makes is garbage at once, so a few megabytes buy much less collecting.
const (
	headroom                  = 20 << 20
	leastPercent, mostPercent = 100, 700
)

// paceCollector lets the heap grow by the headroom between collections, or double once it is larger than that.
func paceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var afterEach func(*sentinel)
	afterEach = func(*sentinel) {
		metrics.Read(live)
		percent := 100 * headroom / max(1, live[0].Value.Uint64())
		debug.SetGCPercent(int(min(max(percent, leastPercent), mostPercent)))
		runtime.SetFinalizer(new(sentinel), afterEach)
	}
	debug.SetGCPercent(mostPercent)
	runtime.SetFinalizer(new(sentinel), afterEach)
}

// sentinel tells of a collection. While every core is busy, only the sizes in demand are swept before the next one, so
// it has the commonest. A cleanup, unlike a finalizer, would wait until all are.
type sentinel [6]*byte
