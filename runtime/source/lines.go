package source

import (
	"strings"
	"unicode/utf16"

	"modrun/internal/base/diag"
)

// oddLines is a text that holds U+2028 or U+2029, which end a line for esbuild and not for an editor.
type oddLines struct {
	starts []diag.Pos // where an editor has the start of each of esbuild's lines
}

// oddLinesOf returns nil for any other text.
func oddLinesOf(text string) *oddLines {
	if !strings.Contains(text, "\u2028") && !strings.Contains(text, "\u2029") {
		return nil
	}
	at := diag.Pos{Line: 1, Column: 1}
	lines := &oddLines{[]diag.Pos{at}}
	for _, r := range text {
		at.Column += utf16.RuneLen(r)
		if r == '\n' {
			at = diag.Pos{Line: at.Line + 1, Column: 1}
		}
		if r == '\n' || r == '\u2028' || r == '\u2029' {
			lines.starts = append(lines.starts, at)
		}
	}
	return lines
}

// place turns esbuild's line and column into an editor's.
func (l *oddLines) place(pos diag.Pos) diag.Pos {
	if l == nil || pos.Line < 1 || pos.Line > len(l.starts) {
		return pos
	}
	start := l.starts[pos.Line-1]
	pos.Line, pos.Column = start.Line, start.Column+pos.Column-1
	return pos
}
