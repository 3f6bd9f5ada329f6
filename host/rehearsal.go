package host

import (
	"errors"
	"slices"
	"strings"

	"modrun/api/classic"
	"modrun/chain/data"
	"modrun/host/hooks"
	"modrun/host/permission"
)

// leavesOut reports whether the session is a rehearsal, and if so tells the person what does not happen.
func (s *session) leavesOut(what string) bool {
	if s.Rehearsal != nil {
		s.notice("left out, since no copy could hold the effects: %s", what)
	}
	return s.Rehearsal != nil
}

// rehearse puts stand-ins in place of the calls and handlers that no detour confines.
// They succeed where they can: a hook that fails is skipped, which would hide what it does next.
func (s *session) rehearse() {
	run, fetch := s.handlers["process.run"], s.handlers["http.fetch"]
	for name, answer := range map[string]handler{
		"process.run":   fixed("exitCode", 0, "stdout", "", "stderr", "", "isStdoutTruncated", false, "isStderrTruncated", false),
		"process.spawn": fixed("code", 0, "signal", data.Null),
		"process.open":  func(*task, *data.Object) (any, error) { return nil, errors.New(notRun) },
		"http.fetch":    fixed("status", 200, "ok", true, "headers", data.Of(), "text", ""),
		"vcs.isolate":   fixed("deny", notRun),
		"vcs.release":   fixed("kept", notRun),
	} {
		s.handlers[name] = func(t *task, e *data.Object) (any, error) {
			argv, _ := data.Strings(e.Get("argv"))
			switch init := e.Object("init"); {
			case name == "process.run" && onlyAsksGit(argv) && init.Object("env").Len() == 0:
				return run(t, e.With("argv", data.List(slices.Concat([]string{"git", "--no-optional-locks"}, argv[1:]))))
			case name == "http.fetch" && slices.Contains([]string{"", "GET", "HEAD"}, strings.ToUpper(init.String("method"))):
				return fetch(t, e)
			}
			t.leavesOut(t.caller().Name + "'s $." + name + "(" + strings.Join(argv[:min(1, len(argv))], "") + ")")
			return answer(t, e)
		}
	}
	s.hooks.Skips = func(hook *hooks.Hook) bool {
		isOutside := hook.Type == classic.Command || hook.Type == classic.HTTP
		if isOutside {
			s.loop.Send(func() { s.leavesOut("the " + hook.Event.Name + " hook at " + hook.Pos().String()) })
		}
		return isOutside
	}
}

// onlyAsksGit reports whether argv is a git command that the permission rules know to be read-only.
func onlyAsksGit(argv []string) bool {
	return len(argv) > 0 && argv[0] == "git" && permission.ChangesNothing(argv)
}

// unlistedTool stands in for a tool of an MCP server that was left out, so that the mods still hear its calls.
func unlistedTool(name string) *tool {
	unlisted := declaredTool(engineEntry(), name, nil)
	unlisted.isMCP = true
	unlisted.run = func(*task, *toolCall, *data.Object) (any, error) { return notRun, nil }
	return unlisted
}
