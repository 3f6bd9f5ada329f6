package source

import (
	"maps"
	"slices"
)

// Draft bundles a hooks module without reading its graph, so that the two can go on side by side.
// It returns nil if anything is wrong. Use the bundle only if the graph Confirms it.
func Draft(root, entry string) *Bundle {
	files, err := newTree(root, false)
	if err != nil {
		return nil
	}
	files.isUnscanned = true
	if entry, err = files.entry(entry); err != nil {
		return nil
	}
	if _, failure := files.read(entry); failure != nil {
		return nil
	}
	bundle, err := files.bundle(entry, nil)
	// One compiled file changes how all are built, and only the entry was known then.
	if err != nil || !isCompiled(entry) && slices.ContainsFunc(bundle.Files, isCompiled) {
		return nil
	}
	return bundle
}

// Confirms reports whether a draft is what Bundle would make. It is not if a file was saved between the two readings.
func (g *Graph) Confirms(draft *Bundle) bool {
	ours, theirs := g.tree, draft.tree
	return maps.Equal(ours.texts, theirs.texts) && maps.Equal(ours.resolved, theirs.resolved) && len(g.Unlinked()) == 0
}
