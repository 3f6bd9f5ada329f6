// Package stack spares a goroutine that is about to recurse, as parsers do, the growing of its stack. Go doubles it
// from 2 KB, and each time copies it and looks up every frame. In a short run that is a twelfth of the work.
package stack

// Reserve grows the stack now, in one step and while it holds next to nothing.
func Reserve() { withLargeFrame(false) }

//go:noinline
func withLargeFrame(isCalling bool) {
	if isCalling {
		overHalf() // room for its result is part of this frame
	}
}

const size = 64 << 10

//go:noinline
func overHalf() (_ [size/2 + 1]byte) { panic("never called") }
