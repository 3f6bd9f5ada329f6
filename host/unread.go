package host

import (
	"os"

	"modrun/host/permission"
)

// changesUnread reports whether the model would change a file that it has not seen, and could not read unasked.
func (p *pass) changesUnread(call permission.Call) bool {
	path := call.Input.String("file_path")
	if call.Tool != "Write" && call.Tool != "Edit" || p.call.dispatch.Caller != nil || p.StandIn != nil || p.isDry() || p.seenFiles[path] {
		return false
	}
	read := p.rules().Decide(permission.Call{Tool: "Read", Input: call.Input, Cwd: call.Cwd}, permission.Verdict{})
	isByWholeTool := read.Rule != nil && read.Rule.Content == ""
	if read.Decision == permission.Allow && (call.Tool == "Edit" || !isByWholeTool || p.policy.IsInside(path)) {
		return false
	}
	_, err := os.Stat(path)
	return err == nil
}
