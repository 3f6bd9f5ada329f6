package sandbox

// Detour says where a path that was granted, and is free of links, is reached
// instead, and which folder confines that. It returns "" for a path that stays.
type Detour func(real string, access Access) (moved, folder string, err error)

// Through returns a cell that judges as c does, and reaches files by a detour.
func (c *Cell) Through(detour Detour) *Cell {
	detoured := *c
	detoured.detour = detour
	return &detoured
}

// locate is judge, and then the detour.
func (c *Cell) locate(path string, access Access) (real, grant string, err error) {
	if real, grant, err = c.judge(path, access); err != nil || c.detour == nil {
		return real, grant, err
	}
	if moved, folder, err := c.detour(real, access); moved != "" || err != nil {
		return moved, folder, err
	}
	return real, grant, nil
}
