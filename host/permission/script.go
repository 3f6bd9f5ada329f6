package permission

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Past these limits a command is treated as one that does not parse. The parser
// recurses on nesting, and the text of nested commands is read once per level.
const (
	maxScript  = 1 << 20
	maxNesting = 200
)

// script is a shell command line as far as it can be known without running it.
type script struct {
	text, home string
	commands   []*command // every simple command, nested ones too
	unknown    string     // names the first construct whose effect cannot be told, if any
	isBroken   bool       // it does not parse, and commands is a guess
	usesHome   bool       // it expands $HOME
	timeNext   bool       // the walk has just passed the keyword `time`
}

// command is one simple command. It may be assignments or redirects alone.
type command struct {
	assigns       []string // the variables set before it
	words         []word
	reads, writes []word // redirects to and from files
	isNested      bool   // it stands in a substitution
	isTimed       bool
}

type word struct {
	source    string // as written
	gap       string // the blanks before it
	value     string // without quotes
	isDynamic bool   // it holds an expansion, so value is not what the program gets
	hasGlob   bool
}

func parseScript(text, home string) *script {
	s := &script{text: strings.TrimSpace(text), home: home}
	if len(s.text) <= maxScript && nesting(s.text) <= maxNesting {
		if file, err := syntax.NewParser().Parse(strings.NewReader(s.text), ""); err == nil {
			s.walk(file, false)
			return s
		}
	}
	s.isBroken, s.unknown = true, "The syntax"
	for _, part := range strings.FieldsFunc(s.text, func(r rune) bool { return strings.ContainsRune(";&|\n()`", r) }) {
		c := &command{isNested: true}
		for _, field := range strings.Fields(part) {
			c.words = append(c.words, word{source: field, gap: " ", value: field})
		}
		s.commands = append(s.commands, c)
	}
	return s
}

// nesting overestimates how deep the brackets of text go.
func nesting(text string) (deepest int) {
	depth := 0
	for _, r := range text {
		switch r {
		case '(', '{':
			depth++
			deepest = max(deepest, depth)
		case ')', '}':
			depth = max(depth-1, 0)
		}
	}
	return deepest
}

func (s *script) cannotTell(what string) { s.unknown = cmp.Or(s.unknown, what) }

func (s *script) source(node syntax.Node) string {
	return s.text[min(node.Pos().Offset(), node.End().Offset(), uint(len(s.text))):min(node.End().Offset(), uint(len(s.text)))]
}

func (s *script) walk(root syntax.Node, isNested bool) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			s.statement(node, isNested)
		case *syntax.CmdSubst:
			if !isQuotedText(node) {
				s.substitution(node.Stmts)
			}
			return false
		case *syntax.ProcSubst:
			s.substitution(node.Stmts)
			return false
		case *syntax.ParamExp:
			if !s.isHome(node) {
				s.cannotTell("A variable")
			}
		case *syntax.Subshell, *syntax.Block, *syntax.ForClause, *syntax.CaseClause,
			*syntax.ArithmCmd, *syntax.LetClause, *syntax.CoprocClause:
			s.cannotTell("A group of commands")
		case *syntax.TimeClause:
			s.timeNext = true
		case *syntax.FuncDecl:
			s.cannotTell("A function")
		}
		return true
	})
}

func (s *script) substitution(statements []*syntax.Stmt) {
	s.cannotTell("A nested command")
	for _, statement := range statements {
		s.walk(statement, true)
	}
}

// isQuotedText knows $(cat <<'END' ... END), the usual way to write a commit message.
func isQuotedText(node *syntax.CmdSubst) bool {
	if len(node.Stmts) != 1 || len(node.Stmts[0].Redirs) != 1 {
		return false
	}
	call, _ := node.Stmts[0].Cmd.(*syntax.CallExpr)
	redirect := node.Stmts[0].Redirs[0]
	return call != nil && len(call.Assigns) == 0 && len(call.Args) == 1 && call.Args[0].Lit() == "cat" &&
		redirect.Op == syntax.Hdoc && redirect.Word.Lit() == ""
}

func (s *script) isHome(node *syntax.ParamExp) bool {
	text := s.source(node)
	isHome := text == "$HOME" || text == "${HOME}"
	s.usesHome = s.usesHome || isHome
	return isHome
}

func (s *script) statement(node *syntax.Stmt, isNested bool) {
	c := &command{isNested: isNested, isTimed: s.timeNext}
	s.timeNext = false
	if node.Background {
		s.cannotTell("A background job")
	}
	switch inner := node.Cmd.(type) {
	case *syntax.CallExpr:
		s.call(c, inner)
	case *syntax.DeclClause:
		for _, field := range strings.Fields(s.source(inner)) {
			c.words = append(c.words, word{source: field, gap: " ", value: field})
		}
	}
	for _, redirect := range node.Redirs {
		s.redirect(c, redirect)
	}
	if len(c.words)+len(c.reads)+len(c.writes) > 0 {
		s.commands = append(s.commands, c)
	}
}

func (s *script) call(c *command, node *syntax.CallExpr) {
	for _, assign := range node.Assigns {
		c.assigns = append(c.assigns, assign.Name.Value)
	}
	if len(node.Args) == 0 {
		s.cannotTell("A variable set")
	}
	for i, arg := range node.Args {
		w := s.word(arg)
		if i > 0 {
			if gap := s.text[node.Args[i-1].End().Offset():arg.Pos().Offset()]; gap != "" && strings.TrimSpace(gap) == "" {
				w.gap = gap
			}
		}
		c.words = append(c.words, w)
	}
	if len(c.words) > 0 && slices.Contains([]string{"eval", "source", ".", "trap"}, c.words[0].value) {
		s.cannotTell("What " + c.words[0].value + " runs")
	}
}

func (s *script) redirect(c *command, node *syntax.Redirect) {
	target := s.word(node.Word)
	switch node.Op {
	case syntax.WordHdoc, syntax.DplIn:
	case syntax.Hdoc, syntax.DashHdoc:
		if target.source == target.value {
			s.cannotTell("A here-document that is not quoted")
		}
	case syntax.RdrIn:
		if target.value != "/dev/null" {
			c.reads = append(c.reads, target)
		}
	default:
		isDescriptor := node.Op == syntax.DplOut && strings.Trim(target.value, "0123456789-") == ""
		if !isDescriptor && target.value != "/dev/null" {
			c.writes = append(c.writes, target)
		}
	}
}

func (s *script) word(node *syntax.Word) word {
	w := word{source: s.source(node), gap: " "}
	var value strings.Builder
	s.unquote(&w, &value, node.Parts, false)
	w.value = value.String()
	// SplitBraces changes the word it is given, and Walk does not know what it leaves.
	if split := (&syntax.Word{Parts: slices.Clone(node.Parts)}); syntax.SplitBraces(split) &&
		slices.ContainsFunc(split.Parts, func(part syntax.WordPart) bool { _, ok := part.(*syntax.BraceExp); return ok }) {
		w.isDynamic = true
		s.cannotTell("A brace expansion")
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
				s.cannotTell("Text with escapes")
			}
			value.WriteString(part.Value)
		case *syntax.DblQuoted:
			s.unquote(w, value, part.Parts, true)
		default:
			if param, ok := part.(*syntax.ParamExp); ok && s.isHome(param) {
				value.WriteString(s.home)
				continue
			}
			w.isDynamic = true
			value.WriteString(s.source(part))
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
