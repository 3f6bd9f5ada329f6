package ui

import "modrun/chain/data"

// Row is one plugin's answer at a site that is asked of each.
type Row struct {
	Plugin string
	Tree   *data.Object
}

// Rows returns the answers that are drawn: not a bare engine node, and none past the limits of one tree.
func Rows(answers []Row) (rows []Row) {
	nodes := 1
	for _, row := range answers {
		if TypeOf(row.Tree) == "Progress" {
			row.Tree = Mark(Column(row.Tree), row.Plugin)
		}
		if size := sizeOf(row.Tree); TypeOf(row.Tree) != Engine && nodes+size <= maxNodes {
			rows, nodes = append(rows, row), nodes+size
		}
	}
	return rows
}

func sizeOf(tree *data.Object) int {
	size := 1
	for element := range Walk(tree) {
		size += len(element.List("children"))
	}
	return size
}

// Arrange puts the rows of a site that is asked of each plugin into one tree. It is nil for none.
func (s *Site) Arrange(rows []Row, surface string) *data.Object {
	trees := make([]any, len(rows))
	for i, row := range rows {
		trees[i] = row.Tree
		if s.Name == "BesidePrompt" {
			trees[i] = cell(row, surface)
		}
	}
	switch {
	case len(rows) == 0:
		return nil
	case s.Name == "BesidePrompt":
		return node("Box", nil, trees...)
	case s.Name == "Underlay":
		return node("Box", data.Of(), trees...)
	case len(rows) == 1:
		return rows[0].Tree
	}
	return Column(trees...)
}

func cell(row Row, surface string) *data.Object {
	if surface != Terminal {
		return Mark(node("Box", nil, row.Tree), row.Plugin)
	}
	return Mark(node("Box", data.Of("isOwn", true), float(row.Tree)), row.Plugin)
}

// float marks the outermost absolute Boxes of a cell.
func float(v any) any {
	element, ok := v.(*data.Object)
	props := element.Object("props")
	switch {
	case !ok:
		return v
	case !isAbsolute(props):
		return mapChildren(element, float)
	case props.Has("anchor") && !props.Has("bottom"):
		props = props.With("bottom", 0)
	}
	return element.With("props", props.With("floats", true))
}
