package loop

import (
	"container/heap"
	"iter"
	"slices"
	"time"
)

// Timer is a task that waits for a time.
type Timer struct {
	// Purpose is its maker's to set, for whoever looks through Timers.
	Purpose any

	task
	due   time.Duration
	order uint64
	index int // in the heap; -1 once fired or stopped
}

// longestWait keeps a due time from overflowing.
const longestWait = 100 * 365 * 24 * time.Hour

// After runs f once delay has passed and no other task is ready.
func (l *Loop) After(delay time.Duration, f func()) *Timer {
	l.timersMade++
	t := &Timer{task: task{f, l}, due: l.Now() + min(delay, longestWait), order: l.timersMade, index: -1}
	if !l.closed {
		heap.Push(&l.timers, t)
	}
	return t
}

// Stop keeps the timer from firing. A nil timer, or one that has fired, is left alone.
func (t *Timer) Stop() {
	if t != nil && t.index >= 0 {
		heap.Remove(&t.owner.timers, t.index)
	}
}

// Timers yields each timer that has yet to fire, and when it is due, in no order.
func (l *Loop) Timers() iter.Seq2[*Timer, time.Duration] {
	return func(yield func(*Timer, time.Duration) bool) {
		for _, t := range l.timers {
			if !yield(t, t.due) {
				return
			}
		}
	}
}

func (l *Loop) fireTimer() bool {
	if len(l.timers) == 0 || l.timers[0].due > l.Now() {
		return false
	}
	heap.Pop(&l.timers).(*Timer).run()
	return true
}

type timerHeap []*Timer

func (h timerHeap) Len() int { return len(h) }

func (h timerHeap) Less(i, j int) bool {
	return h[i].due < h[j].due || h[i].due == h[j].due && h[i].order < h[j].order
}

func (h timerHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *timerHeap) Push(x any) {
	t := x.(*Timer)
	t.index = len(*h)
	*h = append(*h, t)
}

func (h *timerHeap) Pop() any {
	last := len(*h) - 1
	t := (*h)[last]
	(*h)[last], t.index = nil, -1
	*h = (*h)[:last]
	return t
}

func (h *timerHeap) dropOwnedBy(l *Loop) {
	for _, t := range slices.Clone(*h) {
		if t.owner == l {
			t.Stop()
		}
	}
}
