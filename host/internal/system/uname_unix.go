//go:build unix

package system

import "golang.org/x/sys/unix"

func uname() (sysname, release, machine string) {
	var name unix.Utsname
	_ = unix.Uname(&name) // fails only on a bad pointer
	return unix.ByteSliceToString(name.Sysname[:]), unix.ByteSliceToString(name.Release[:]), unix.ByteSliceToString(name.Machine[:])
}
