//go:build !linux

package worker

// capMemory does nothing: only Linux counts mapped memory against a limit that a process can set itself.
func capMemory(uint64) {}
