package spawn

import (
	"syscall"
	"unsafe"
)

const (
	// usualHeap is about what a worker's heap grows to before its first collections.
	usualHeap = 32 << 20
	// leastHeap is about what the shortest run uses.
	leastHeap = 10 << 20
	// populateWrite is MADV_POPULATE_WRITE, which package syscall lacks.
	populateWrite = 23
)

// prepareHeap asks for huge pages, which spares a short run thousands of page faults. Go has no setting for that,
// so a stretch of the heap is taken, advised and given back. Another core then faults in its start,
// while this one initializes packages.
//
// The stretch is a goroutine's stack, which goes back as the goroutine ends. A slice would need two collections,
// which are a tenth of a short run.
func prepareHeap() {
	advised := make(chan uintptr)
	go func() { advised <- adviseOwnStack(false) }()
	start := <-advised
	go syscall.Syscall(syscall.SYS_MADVISE, start, leastHeap, populateWrite) //nolint:errcheck // it is only advice
}

//go:noinline
func adviseOwnStack(isCalling bool) (start uintptr) {
	if isCalling {
		overHalf() // room for its result is part of this frame, so Go has doubled the stack up to usualHeap
	}
	var nearTop byte
	start = (uintptr(unsafe.Pointer(&nearTop)) - usualHeap) &^ uintptr(syscall.Getpagesize()-1)
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, start, usualHeap, syscall.MADV_HUGEPAGE) // it is only advice
	return start
}

//go:noinline
func overHalf() (_ [usualHeap/2 + 1]byte) { panic("never called") }
