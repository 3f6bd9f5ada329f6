package source

import (
	"strings"

	"modrun/runtime/diag"
)

// The parsers recurse, and Go cannot recover from a full stack, so depth is measured first.
const (
	// MaxNesting is how many brackets may be open at once.
	MaxNesting = 1000
	// MaxChain is how many operators, calls and branches may stand in one unbroken chain.
	MaxChain = 20_000
)

// level is an open bracket.
type level struct {
	closer     byte // '`' for the ${ of a template
	operators  int  // since the last comma or semicolon
	statements int  // keywords that hold a statement, whose chain a semicolon does not end
}

// gauge estimates the depth of a file's syntax tree from its tokens, without parsing it.
type gauge struct {
	text       string
	at         int
	levels     []level
	chain      int // the sum over all levels
	afterValue bool
}

func checkNesting(path, text string) *diag.Diagnostic {
	g := gauge{text: text, levels: make([]level, 1, 32)}
	for g.at < len(text) {
		start := g.at
		g.step()
		if len(g.levels) > MaxNesting+1 {
			return refusal(diag.At(path, text, start), "flatten it", "brackets are nested more than %d deep", MaxNesting)
		}
		if g.chain > MaxChain {
			return refusal(diag.At(path, text, start), "split it into statements", "more than %d operators are chained", MaxChain)
		}
	}
	return nil
}

func isWordByte(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '_' || c == '$' || c >= 0x80
}

func (g *gauge) step() {
	top, c, rest := &g.levels[len(g.levels)-1], g.text[g.at], g.text[g.at:]
	g.at++
	switch {
	case c <= ' ':
	case isWordByte(c):
		length := 1
		for length < len(rest) && isWordByte(rest[length]) {
			length++
		}
		g.at += length - 1
		g.word(top, rest[:length])
	case strings.HasPrefix(rest, "//"):
		g.skipPast("\n")
	case strings.HasPrefix(rest, "/*"):
		g.skipPast("*/")
	case c == '"' || c == '\'' || c == '/' && !g.afterValue && g.text[max(g.at-2, 0)] != '<':
		g.skipQuoted(c)
	case c == '`':
		g.operator(top)
		g.skipTemplate()
	case c == '(' || c == '[' || c == '{':
		g.operator(top)
		g.levels = append(g.levels, level{closer: ")]}"[strings.IndexByte("([{", c)]})
	case c == ')' || c == ']' || c == '}':
		g.close(c)
	case c == ',' || c == ';':
		g.chain -= top.operators
		top.operators, g.afterValue = 0, false
	default:
		g.operator(top)
	}
}

func (g *gauge) operator(top *level) {
	top.operators++
	g.chain++
	g.afterValue = false
}

func (g *gauge) word(top *level, word string) {
	switch word {
	case "else", "do":
		top.statements++
		g.chain++
		g.afterValue = false
	case "const", "let", "export": // each starts a statement, with or without a semicolon before it
		g.chain -= top.operators
		top.operators, g.afterValue = 0, false
	case "return", "case", "typeof", "void", "delete", "new", "await", "yield", "in", "instanceof", "extends", "keyof", "as", "satisfies":
		g.operator(top)
	default:
		g.afterValue = true
	}
}

func (g *gauge) close(c byte) {
	g.afterValue = true
	if len(g.levels) == 1 {
		return
	}
	top := g.levels[len(g.levels)-1]
	if top.closer == '`' && c != '}' {
		return
	}
	g.levels = g.levels[:len(g.levels)-1]
	g.chain -= top.operators + top.statements
	if top.closer == '`' {
		g.skipTemplate()
	}
}

func (g *gauge) skipPast(end string) {
	_, rest, _ := strings.Cut(g.text[g.at+1:], end)
	g.at = len(g.text) - len(rest)
}

// skipQuoted passes a string or a pattern. What only looked like one, such as
// an apostrophe in JSX text, ends with its line.
func (g *gauge) skipQuoted(quote byte) {
	g.afterValue = true
	for inClass := false; g.at < len(g.text); {
		c := g.text[g.at]
		g.at++
		switch {
		case c == '\\':
			g.at++
		case c == '\n' || c == quote && !inClass:
			return
		case quote == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		}
	}
}

func (g *gauge) skipTemplate() {
	for g.afterValue = true; g.at < len(g.text); {
		rest := g.text[g.at:]
		g.at++
		switch {
		case rest[0] == '\\':
			g.at++
		case rest[0] == '`':
			return
		case strings.HasPrefix(rest, "${"):
			g.at++
			g.levels, g.afterValue = append(g.levels, level{closer: '`'}), false
			return
		}
	}
}
