package stack

import (
	"runtime/debug"
	"testing"
	"unsafe"
)

//go:noinline
func descend(depth int) byte {
	var frame [512]byte
	if depth > 0 {
		frame[depth] = descend(depth - 1)
	}
	return frame[depth/2]
}

// If this fails after an upgrade of Go, a frame no longer has room for the result of a call that is not made.
func TestAReservedStackDoesNotMove(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // a collection may shrink it
	for _, isReserved := range []bool{false, true} {
		hasMoved := make(chan bool)
		go func() {
			if isReserved {
				Reserve()
			}
			var local byte
			before := uintptr(unsafe.Pointer(&local))
			descend(size / 2 / 512)
			hasMoved <- uintptr(unsafe.Pointer(&local)) != before
		}()
		if <-hasMoved == isReserved {
			t.Errorf("reserved: %v, and so is whether it moved", isReserved)
		}
	}
}
