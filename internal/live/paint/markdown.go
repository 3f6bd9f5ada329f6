package paint

import (
	"fmt"
	"slices"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// maxIndent is where quotes and lists stop moving right, so that deep ones stay cheap and legible.
const maxIndent = 24

// maxMarkdownLine is the longest line that is parsed, since some cost the square of their length.
// A text with a longer one is no prose, and is drawn as written.
const maxMarkdownLine = 8 << 10

// document is the source that a parsed Markdown points into.
type document []byte

func markdown(source string, in ink) []paragraph {
	for row := range strings.Lines(source) {
		if len(row) > maxMarkdownLine {
			return write(source, in).paragraphs("")
		}
	}
	d := document(source)
	return d.blocks(parser.New().Parse(d), in, true)
}

// blocks sets the children of a node, one under another.
func (d document) blocks(parent ast.Node, in ink, isSpaced bool) (rows []paragraph) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		block := d.block(child, in)
		if isSpaced && len(rows) > 0 && len(block) > 0 {
			rows = append(rows, paragraph{})
		}
		rows = append(rows, block...)
	}
	return rows
}

func (d document) block(n ast.Node, in ink) []paragraph {
	switch n := n.(type) {
	case *ast.Heading:
		return d.inline(n, in.and(uv.AttrBold)).paragraphs("")
	case *ast.ThematicBreak:
		return []paragraph{{text: write("─", in.dim()), fill: &write("─", in.dim())[0]}}
	case *ast.CodeBlock:
		language, _ := n.Language(d)
		return d.code(n.Value, language, in).paragraphs(anywhere)
	case *ast.HTMLBlock:
		return d.code(n.Value, "", in).paragraphs(anywhere)
	case *ast.Blockquote:
		bar := write("▎ ", in.dim())
		return indent(d.blocks(n, in.and(uv.AttrItalic), true), bar, bar)
	case *ast.List:
		return d.list(n, in)
	case *ast.Paragraph:
		return table(d.inline(n, in).paragraphs(""), in)
	}
	return nil
}

func (d document) code(lines text.Lines, language string, in ink) line {
	source := strings.TrimSuffix(lines.Str(d), "\n")
	if syntax := syntaxOf(language, ""); syntax != nil {
		return syntax.write(source, in)
	}
	return write(source, in.colored("suggestion"))
}

func (d document) list(list *ast.List, in ink) (rows []paragraph) {
	for item, number := list.FirstChild(), list.Start; item != nil; item, number = item.NextSibling(), number+1 {
		marker := write("• ", in)
		if list.IsOrdered() {
			marker = write(fmt.Sprint(number, ". "), in)
		}
		rows = append(rows, indent(d.blocks(item, in, !list.IsTight), marker, blanks(marker.width(), in))...)
	}
	return rows
}

func indent(rows []paragraph, first, others line) []paragraph {
	for i, row := range rows {
		if len(row.lead) < maxIndent {
			rows[i].lead, rows[i].hang = slices.Concat(first, row.lead), slices.Concat(others, row.hang)
		}
		first = others
	}
	return rows
}

func (d document) inline(parent ast.Node, in ink) line { return d.appendInline(nil, parent, in) }

func (d document) appendInline(glyphs line, parent ast.Node, in ink) line {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		switch n := child.(type) {
		case *ast.Text:
			glyphs = append(glyphs, write(n.Value.Value(d), in)...)
			if n.SoftLineBreak() || n.HardLineBreak() {
				glyphs = append(glyphs, write("\n", in)...)
			}
		case *ast.RawHTML:
			glyphs = append(glyphs, write(n.Value.Value(d), in)...)
		case *ast.CodeSpan:
			glyphs = append(glyphs, write(d.codeSpan(n), in.colored("suggestion"))...)
		case *ast.Emphasis:
			glyphs = d.appendInline(glyphs, n, in.and(uv.AttrItalic))
		case *ast.Strong:
			glyphs = d.appendInline(glyphs, n, in.and(uv.AttrBold))
		case *ast.Link:
			glyphs = d.appendInline(glyphs, n, linkTo(n.Destination.Value(d), in))
		case *ast.AutoLink:
			glyphs = append(glyphs, write(n.Label.Value(d), linkTo(n.Destination.Value(d), in))...)
		default:
			glyphs = d.appendInline(glyphs, n, in)
		}
	}
	return glyphs
}

// codeSpan keeps line breaks, or a stray backtick would join the rows of a table.
func (d document) codeSpan(span *ast.CodeSpan) string {
	if written := span.Value.Str(d); strings.Contains(written, "\n") {
		return written
	}
	return span.Value.Value(d)
}

func linkTo(href string, in ink) ink {
	scheme, _, _ := strings.Cut(strings.ToLower(href), ":")
	if scheme == "https" || scheme == "http" || scheme == "file" {
		return in.linked(href)
	}
	return in
}

// table lines up a paragraph whose second row is a rule of dashes and bars, and leaves any other alone.
// goldmark's own tables make every cell of every row, however many columns the first has.
func table(rows []paragraph, in ink) []paragraph {
	isText := func(g glyph) bool { return !strings.Contains("|-: ", g.text) }
	if len(rows) < 2 || !slices.ContainsFunc(rows[1].text, isBar) || slices.ContainsFunc(rows[1].text, isText) {
		return rows
	}
	widths := make([]int, min(len(cellsOf(rows[1].text)), maxTableColumns))
	grid := make([][]line, len(rows))
	for y, row := range rows {
		grid[y] = append(cellsOf(row.text), make([]line, len(widths))...)[:len(widths)]
		for x, cell := range grid[y] {
			if y != 1 {
				widths[x] = min(max(widths[x], cell.width()), maxCellWidth)
			}
		}
	}
	for y, cells := range grid {
		var glyphs line
		for x, cell := range cells {
			cell = cell.cut(maxCellWidth, "end")
			cell, bar := slices.Concat(cell, blanks(widths[x]-cell.width(), in)), " │ "
			if y == 1 {
				cell, bar = write(strings.Repeat("─", widths[x]), in.dim()), "─┼─"
			}
			if x > 0 {
				glyphs = append(glyphs, write(bar, in.dim())...)
			}
			glyphs = append(glyphs, cell...)
		}
		rows[y] = paragraph{text: glyphs.head(MaxColumns), wrap: "end"}
	}
	return rows
}

const (
	maxTableColumns = 16
	maxCellWidth    = 80
)

func isBar(g glyph) bool { return g.text == "|" }

// cellsOf splits a row at its bars. Those at its two ends are optional.
func cellsOf(row line) []line {
	cells := []line{nil}
	for i, g := range row {
		last := &cells[len(cells)-1]
		switch {
		case isBar(g) && i > 0 && i < len(row)-1:
			cells = append(cells, nil)
		case !isBar(g) && (g.text != " " || len(*last) > 0):
			*last = append(*last, g)
		}
	}
	for i, cell := range cells {
		for len(cell) > 0 && cell[len(cell)-1].text == " " {
			cell = cell[:len(cell)-1]
		}
		cells[i] = cell
	}
	return cells
}
