package regex

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"

	"github.com/dop251/goja"
)

// maxNesting keeps a pattern from overflowing the stack of the engine's compiler.
const maxNesting = 5000

var (
	errNesting = errors.New("too many nested groups or classes")
	errGroup   = errors.New("unrecognized character after (?")
)

// groupOpening is JavaScript's; regexp2 also takes .NET's, such as (?i) and (?>.
var groupOpening = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\(\?(?:<?[=!]|<\\|[ims]*-?[ims]*:)`)
})

// translate rewrites a pattern for regexp2. Groups lose their names, which may
// repeat in JavaScript, and classes of the v flag are spelled out.
func translate(source, flags string) (expression string, names []string, err error) {
	unicode, sets := strings.ContainsAny(flags, "uv"), strings.Contains(flags, "v")
	names = []string{""}
	var pieces []string
	references := map[int]string{}
	depth := 0
	for rest := source; rest != ""; {
		piece := firstToken(rest)
		length := len(piece)
		switch {
		case piece == "[" && sets, sets && strings.HasPrefix(rest, `\p{`):
			parser := setParser{rest: rest}
			piece, err = parser.operand(0)
			if err != nil {
				return "", nil, err
			}
			length = len(rest) - len(parser.rest)
		case piece == "[":
			length = classLength(rest)
			piece = rest[:length]
		case piece == ")":
			depth--
		case piece == "(":
			depth++
			if depth > maxNesting {
				return "", nil, errNesting
			}
			if name, ok := bracketedName(rest, "(?<"); ok {
				names, length = append(names, name), len("(?<>")+len(name)
			} else if !strings.HasPrefix(rest, "(?") {
				names = append(names, "")
			} else if !groupOpening().MatchString(rest[:min(len(rest), len("(?ims-ims:"))]) {
				return "", nil, errGroup
			}
		case piece == `\k`:
			if name, ok := bracketedName(rest, `\k<`); ok {
				length = len(`\k<>`) + len(name)
				piece, references[len(pieces)] = rest[:length], name
			}
		}
		if strings.Contains(flags, "i") {
			piece = spareFolding(piece, unicode)
		}
		pieces, rest = append(pieces, piece), rest[length:]
	}
	if strings.Join(names, "") != "" {
		for at, name := range references {
			if pieces[at], err = backreference(names, name); err != nil {
				return "", nil, err
			}
		}
	}
	expression = strings.Join(pieces, "")
	if !unicode {
		expression = withProxies(expression)
	}
	return expression, names, nil
}

// spareFolding keeps the i flag from a piece that is vast and has no case: regexp2 would
// fold each of its million characters, for some 30 ms.
func spareFolding(piece string, unicode bool) string {
	switch {
	case piece == `\W`:
		return `[^\w]`
	case piece == "." || piece == `\S` || piece == `\D`:
	case !strings.HasPrefix(piece, "[") || !caselessClass().MatchString(piece):
		return piece
	case unicode && strings.Contains(strings.ToLower(piece), `\w`): // folding adds U+017F and U+212A to \w
		return piece
	}
	return "(?-i:" + piece + ")"
}

// caselessClass matches a class of shorthands, digits and punctuation that has no range.
var caselessClass = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\[\^?-?(?:\\[sSdDwWnrtfv[:punct:]]|[ -,./0-9:-@^_\x60{-~])*-?\]$`)
})

// firstToken returns one character, with the backslash before it if there is one.
func firstToken(text string) string {
	for i := range text {
		if i > 1 || i == 1 && text[0] != '\\' {
			return text[:i]
		}
	}
	return text
}

func classLength(text string) int {
	rest := text
	for token := ""; token != "]" && rest != ""; rest = rest[len(token):] {
		token = firstToken(rest)
	}
	return len(text) - len(rest)
}

func bracketedName(text, opening string) (string, bool) {
	rest, ok := strings.CutPrefix(text, opening)
	end := strings.IndexFunc(rest, func(r rune) bool {
		return r != '$' && !unicode.In(r, unicode.L, unicode.Nd, unicode.Nl, unicode.Mn, unicode.Mc, unicode.Pc)
	})
	if !ok || end < 1 || rest[end] != '>' || unicode.IsDigit(rune(rest[0])) {
		return "", false
	}
	return rest[:end], true
}

// backreference refers to every group of that name: an unset one matches nothing.
func backreference(names []string, name string) (string, error) {
	var all string
	for group, other := range names {
		if other == name {
			all += fmt.Sprintf(`\%d`, group)
		}
	}
	if all == "" {
		return "", fmt.Errorf("no group is named %s", name)
	}
	return "(?:" + all + ")", nil
}

// patternText converts a pattern to UTF-8, escaping the lone surrogates that it cannot hold.
func patternText(source goja.String) string {
	text := source.String()
	if !strings.ContainsRune(text, unicode.ReplacementChar) {
		return text
	}
	var characters subject
	characters.fill(source, 0, true)
	var out strings.Builder
	for _, r := range characters.runes {
		if utf16.IsSurrogate(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

var lineEnds = map[string]string{"\n": `\n`, "\r": `\r`, "\u2028": `\u2028`, "\u2029": `\u2029`}

// literalSource writes a pattern as it would stand between slashes.
func literalSource(source string) string {
	if source == "" {
		return "(?:)"
	}
	var out strings.Builder
	inClass := false
	for rest := source; rest != ""; {
		token := firstToken(rest)
		if strings.HasPrefix(rest, `\u002f`) { // goja's spelling of a slash
			token, rest = "/", rest[len(`\u002`):]
		}
		rest = rest[len(token):]
		inClass = token == "[" || inClass && token != "]"
		if escaped, ok := lineEnds[strings.TrimPrefix(token, `\`)]; ok {
			token = escaped
		} else if token == "/" && !inClass {
			token = `\/`
		}
		out.WriteString(token)
	}
	return out.String()
}
