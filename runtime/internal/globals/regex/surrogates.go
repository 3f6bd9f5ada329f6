package regex

import (
	"strconv"
	"strings"
	"unicode/utf16"
)

// Without the u flag, a character beyond U+FFFF is two surrogates. regexp2 keys the strings and classes of a pattern
// by their UTF-8, in which all surrogates are one, and would take 😀 for 😁. So it is given private-use characters
// in their place, in the pattern and in the text alike.

const (
	firstSurrogate, lastSurrogate = 0xd800, 0xdfff
	firstProxy                    = 0x100000
)

// proxyOf is what regexp2 sees of a UTF-16 unit.
func proxyOf(unit rune) rune {
	if utf16.IsSurrogate(unit) {
		return unit - firstSurrogate + firstProxy
	}
	return unit
}

// An atom is a character, an escape or a piece of syntax.
type atom struct {
	text string
	unit rune // what it stands for, if that is a surrogate or above; else less
}

func atomsOf(expression string) (atoms []atom) {
	for rest := expression; rest != ""; {
		text := firstToken(rest)
		runes := []rune(text)
		unit := runes[len(runes)-1]
		if end := map[string]int{`\u`: len(`\u0000`), `\x`: len(`\x00`)}[text]; 0 < end && end <= len(rest) {
			if number, err := strconv.ParseUint(rest[2:end], 16, 16); err == nil {
				text, unit = rest[:end], rune(number)
			}
		}
		rest = rest[len(text):]
		if unit > 0xffff {
			high, low := utf16.EncodeRune(unit)
			atoms = append(atoms, atom{escape(high), high}, atom{escape(low), low})
		} else {
			atoms = append(atoms, atom{text, unit})
		}
	}
	return atoms
}

func escape(surrogate rune) string { return `\u` + strconv.FormatInt(int64(surrogate), 16) }

// isShorthand reports whether an atom is a class such as \d, which cannot start a range.
func (a atom) isShorthand() bool {
	return len(a.text) == 2 && a.text[0] == '\\' && strings.ContainsRune("dDsSwW", a.unit)
}

// withProxies rewrites an expression that has no u flag to match the proxies of the units that it means.
func withProxies(expression string) string {
	isHigh := func(r rune) bool { return r > lastSurrogate }
	if !strings.Contains(expression, `\u`) && !strings.ContainsFunc(expression, isHigh) {
		return expression
	}
	var out strings.Builder
	isInClass := false
	for atoms := atomsOf(expression); len(atoms) > 0; atoms = atoms[1:] {
		first := atoms[0]
		switch {
		case first.text == "[" && !isInClass && len(atoms) > 1 && atoms[1].text == "^":
			out.WriteString("[^")
			isInClass, atoms = true, atoms[1:]
		case first.text == "[" && !isInClass, first.text == "]":
			out.WriteString(first.text)
			isInClass = first.text == "["
		case isInClass && len(atoms) > 2 && atoms[1].text == "-" && atoms[2].text != "]":
			writeRange(&out, first, atoms[2])
			atoms = atoms[2:]
		default:
			out.WriteString(first.proxy())
		}
	}
	return out.String()
}

func (a atom) proxy() string {
	if utf16.IsSurrogate(a.unit) {
		return string(proxyOf(a.unit))
	}
	return a.text
}

// writeRange keeps a range as it is, for its other characters and its faults, and adds the proxies of its surrogates.
func writeRange(out *strings.Builder, low, high atom) {
	if low.isShorthand() || high.isShorthand() {
		out.WriteString(low.proxy() + `\-` + high.proxy())
		return
	}
	out.WriteString(low.text + "-" + high.text)
	if from, to := max(low.unit, firstSurrogate), min(high.unit, lastSurrogate); from <= to {
		out.WriteString(string(proxyOf(from)) + "-" + string(proxyOf(to)))
	}
}
