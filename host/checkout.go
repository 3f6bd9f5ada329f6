package host

import (
	"errors"
	"strings"

	"modrun/host/sandbox"
	"modrun/host/settings"
)

func (s *session) trusts(loaded *settings.Settings) bool {
	return loaded.IsTrusted || s.Grants.ProjectHooks
}

// vetCheckout judges things that came with the project and would run with the user's rights.
func (s *session) vetCheckout(loaded *settings.Settings, brought ...string) error {
	if len(brought) == 0 || s.trusts(loaded) {
		return nil
	}
	return &sandbox.Refusal{Plugin: sandbox.Untrusted, Act: "bring " + strings.Join(brought, " and "), Flag: "--allow-project-hooks"}
}

// ownCell is what modrun and its built-in mods open files through, so that a link
// in a checkout cannot show the mods or the model a file from elsewhere.
func (s *session) ownCell(loaded *settings.Settings) *sandbox.Cell {
	if s.trusts(loaded) {
		return sandbox.Free()
	}
	return s.box.Checkout(s.Dir, s.Home)
}

// checkoutCell is cell for an act that may follow a checkout's links.
func (t *task) checkoutCell() *sandbox.Cell {
	if t.by != nil {
		return t.cell()
	}
	return t.ownCell(t.settings).Through(t.Rehearsal)
}

// vetLinks judges files of the checkout's that were not opened through ownCell, before anything of them shows.
func (s *session) vetLinks(loaded *settings.Settings, files ...string) error {
	cell := s.ownCell(loaded)
	for _, file := range files {
		if refusal, ok := errors.AsType[*sandbox.Refusal](cell.Judge(file, sandbox.Read)); ok {
			return refusal
		}
	}
	return nil
}
