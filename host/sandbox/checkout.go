package sandbox

import (
	"cmp"
	"path/filepath"
)

// Untrusted is who a refusal names when a checkout, and no plugin, is to blame.
const Untrusted = "a folder that Claude Code does not trust"

// checkout is a working folder that nobody trusts.
type checkout struct {
	dir, home string
	confined  *Cell
}

// Checkout returns the cell for what modrun itself opens in a working folder that nobody trusts.
// It is free, except that a link which came with the checkout leads only where a plugin could go.
func (b *Box) Checkout(dir, home string) *Cell {
	cell := Free()
	realHome, _ := Resolve(home)
	cell.checkout = &checkout{dir, cmp.Or(realHome, home), b.For(Untrusted, "")}
	return cell
}

// confines reports whether a path, which really leads to real, takes a plugin's grants.
// The folders above the working one count too, since the checkout may start at any of them.
func (c *checkout) confines(path, real string, access Access) bool {
	folder := c.dir
	for !Holds(folder, path) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	switch {
	case folder == c.home || !Holds(folder, path):
		return false
	case folder == c.dir && access&Write == 0: // it needs no grant, and a link made meanwhile then leads nowhere
		return true
	}
	return !Holds(folder, real)
}
