package runtime

import (
	"sync"

	"modrun/chain/data"
)

// parts is what a mod uses and ships, read when it is first loaded.
type parts struct {
	once           sync.Once
	uses, provides *data.Object
	unread         []any
}

// describe is the input of the mod's plugin.register.
func (m *Mod) describe(placement Placement) *data.Object {
	m.parts.once.Do(func() {
		m.parts.provides, m.parts.unread = m.Manifest.Provides()
		m.parts.uses = data.Of("events", []any{}, "calls", []any{})
		if m.Report != nil {
			m.parts.uses = m.Report.Uses()
		}
	})
	description := data.Of("name", m.Manifest.Name, "tier", placement.Tier.String(), "root", m.Manifest.Root)
	if m.Manifest.Version != "" {
		description.Set("version", m.Manifest.Version)
	}
	return description.With("provenance", placement.ID, "uses", m.parts.uses, "provides", m.parts.provides,
		"unread", m.parts.unread, "hosts", data.Of("named", []any{}, "unread", []any{}))
}
