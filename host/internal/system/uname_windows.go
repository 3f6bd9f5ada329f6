package system

import (
	"fmt"
	"runtime"
	"strings"

	"golang.org/x/sys/windows"
)

func uname() (sysname, release, machine string) {
	version := windows.RtlGetVersion()
	release = fmt.Sprintf("%d.%d.%d", version.MajorVersion, version.MinorVersion, version.BuildNumber)
	return "Windows_NT", release, strings.Replace(runtime.GOARCH, "amd64", "x86_64", 1)
}
