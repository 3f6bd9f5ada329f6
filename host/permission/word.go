package permission

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

type word struct {
	source    string // as written
	gap       string // the blanks before it
	value     string // without quotes
	isDynamic bool   // it holds an expansion, so value is not what the program gets
	isGuessed bool   // value is likely enough for a deny rule, and the line is still one that cannot be checked
	hasGlob   bool
}

// hasOddTilde knows ~user, ~+ and ~-.
func (w word) hasOddTilde() bool { return len(w.value) > 1 && w.value[0] == '~' && w.value[1] != '/' }

var suspectText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\n[ \t]*#|/proc/.*/environ`) })

// remember keeps the variables that are set to plain text.
func (s *script) remember(assigns []*syntax.Assign) {
	for _, assign := range assigns {
		if assign.Name == nil || assign.Value == nil {
			continue
		}
		w := s.word(assign.Value)
		delete(s.variables, assign.Name.Value)
		if !w.isDynamic && !assign.Append && len(w.value) <= maxPath {
			s.variables[assign.Name.Value] = w.value
		}
	}
}

// message reads "$(cat <<'END' ... END)", the usual way to write a commit message.
// It is plain text where it cannot pass for a flag or a file: as a flag's value, or with several lines.
func (s *script) message(node *syntax.Word, before []word) (w word, isMessage bool) {
	quoted, _ := node.Parts[len(node.Parts)-1].(*syntax.DblQuoted)
	flag := (&syntax.Word{Parts: node.Parts[:len(node.Parts)-1]}).Lit()
	if quoted == nil || len(quoted.Parts) != 1 || len(before) == 0 || len(node.Parts) > 1 && !strings.HasPrefix(flag, "-") {
		return w, false
	}
	text, isText := s.quotedText(quoted.Parts[0])
	isValue := flag != "" || strings.HasPrefix(before[len(before)-1].value, "-")
	if !isText || flag == "" && strings.HasPrefix(text, "-") && !strings.Contains(text, "\n") || !isValue && !strings.Contains(text, "\n") {
		return w, false
	}
	s.understood[quoted.Parts[0]] = true
	return word{source: s.source(node), gap: " ", value: flag + text}, true
}

// quotedText gives what $(cat <<'END' ... END) stands for.
func (s *script) quotedText(part syntax.WordPart) (text string, isText bool) {
	node, _ := part.(*syntax.CmdSubst)
	if node == nil || len(node.Stmts) != 1 || len(node.Stmts[0].Redirs) != 1 {
		return "", false
	}
	call, _ := node.Stmts[0].Cmd.(*syntax.CallExpr)
	redirect := node.Stmts[0].Redirs[0]
	if call == nil || len(call.Assigns) > 0 || len(call.Args) != 1 || call.Args[0].Lit() != "cat" ||
		redirect.Op != syntax.Hdoc || redirect.Word.Lit() != "" {
		return "", false
	}
	if redirect.Hdoc == nil {
		return "", true
	}
	return strings.TrimRight(redirect.Hdoc.Lit(), "\n"), true
}

// expand gives the text of an expansion as far as it can be told.
func (s *script) expand(w *word, part syntax.WordPart, isQuoted bool) string {
	source := s.source(part)
	name := strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(source, "$"), "{"), "}")
	if value, isSet := s.variables[name]; isSet {
		w.isGuessed = true
		return value
	}
	if text, isText := s.quotedText(part); isText {
		w.isGuessed = true
		return text
	}
	switch {
	case name == "HOME":
		s.understood[part], s.usesFolder = true, true
		return s.home
	case (name == "PWD" || name == "(pwd)") && strings.HasPrefix(strings.TrimPrefix(w.source, `"`), source+"/"):
		s.understood[part], s.usesFolder = isQuoted, s.usesFolder || name == "PWD"
		return "."
	}
	if param, ok := part.(*syntax.ParamExp); ok && (isQuoted || slices.Contains(s.loopVariables, name) || param.Exp != nil) {
		s.cannotList("A variable")
	}
	w.isDynamic = true
	return source
}

func (s *script) word(node *syntax.Word) word {
	w := word{source: s.source(node), gap: " "}
	var value strings.Builder
	s.unquote(&w, &value, node.Parts, false)
	w.value = value.String()
	if len(w.source) > 1 && w.source[0] == '=' && unicode.IsLetter(rune(w.source[1])) { // zsh makes a program's path of it
		s.cannotList("A word that starts with =")
	}
	// SplitBraces changes the word it is given, and Walk does not know what it leaves.
	if split := (&syntax.Word{Parts: slices.Clone(node.Parts)}); syntax.SplitBraces(split) &&
		slices.ContainsFunc(split.Parts, func(part syntax.WordPart) bool { _, ok := part.(*syntax.BraceExp); return ok }) {
		w.isDynamic = true
		s.cannotList("A brace expansion")
	}
	return w
}

func (s *script) unquote(w *word, value *strings.Builder, parts []syntax.WordPart, isQuoted bool) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			w.hasGlob = w.hasGlob || !isQuoted && strings.ContainsAny(part.Value, "*?[")
			value.WriteString(unescape(part.Value, isQuoted))
		case *syntax.SglQuoted:
			if part.Dollar {
				s.cannotList("Text with escapes")
			}
			value.WriteString(part.Value)
		case *syntax.DblQuoted:
			s.unquote(w, value, part.Parts, true)
		default:
			value.WriteString(s.expand(w, part, isQuoted))
		}
	}
}

func unescape(text string, isQuoted bool) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (!isQuoted || strings.IndexByte("$`\"\\", text[i+1]) >= 0) {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}
