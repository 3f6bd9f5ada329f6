// Package cmdline reads a shell command line as far as that can be done without running it.
//
// It gives up where Claude Code does, since what a rule sees of a line depends on that.
package cmdline

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"modrun/internal/base/shell"
)

// Clarity says how much of a line's effect can be told. Each level knows less than the one before.
type Clarity int

// The levels.
const (
	Clear       Clarity = iota
	Suspect             // an argument could hide something from a rule, or show a process's variables
	Unsure              // its commands and their files are known, but not all that they do
	Grouped             // it holds a subshell
	Substituted         // the output of a command is a whole argument, so only the outer commands' files are known
	Opaque              // only its commands are known
	Unlisted            // even the list of its commands is a guess
)

// Line is a command line.
type Line struct {
	Text     string
	Commands []*Command // every simple command, nested ones too

	Clarity      Clarity
	Doubt        string // names what keeps the line from being Clear
	DoubtfulPart string // and where it stands

	IsChain         bool // it is one line of commands joined by &&, and none redirects one stream to another
	HasRareRedirect bool // of its input, or of both outputs: after a cd, Claude Code takes either for a change
	HasPipe         bool
	HasCompound     bool // such as if or while
	HasBackground   bool
	HasAssignment   bool
	SetsVariable    bool // one that could change what a later command does
	ExpandsVariable bool

	outermost []step
	outputs   []string // its redirects of output, as written, but for those inside a compound command
}

// WithMessageCommand is the line with the cat of its message, if it has one, among its commands.
func (l *Line) WithMessageCommand() *Line {
	with := *l
	if slices.ContainsFunc(l.Commands, func(c *Command) bool { return c.HasMessage }) {
		with.Commands = append(slices.Clip(l.Commands), &Command{Source: "cat", Words: plainWords("cat")})
	}
	return &with
}

// parser holds what is known at a point in the line.
type parser struct {
	*Line
	home      string
	variables map[string]Word // those set so far
	outer     *Command        // the command whose argument is being read
	operator  string          // the last one that was read
	depth     int             // how many compound commands are open
	isHidden  bool            // inside a substitution that is a whole argument
	isTimed   bool            // just after the keyword `time`
}

func pattern(expression string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	return func(text string) bool { return compiled().MatchString(text) }
}

// meansMoreToZsh knows =program, ~[name] and <1-9>. Claude Code does not know which shell will run the line.
var meansMoreToZsh = pattern(`(^|[\s;&|])=[A-Za-z_]|~\[|<\d*-\d*>`)

// commentsAfterOperator knows a comment after &&, || or |, which Claude Code cannot parse.
var commentsAfterOperator = pattern(`(&&|\|)\s+#.*\n`)

// Parse reads a line. home is what $HOME stands for.
func Parse(text, home string) *Line {
	p := &parser{
		Line: &Line{
			Text:    strings.Trim(text, " \t\n"),
			IsChain: !strings.ContainsAny(strings.ReplaceAll(text, "&&", ""), ";&\n"),
		},
		home: home, variables: map[string]Word{},
	}
	file, err := shell.Parse(p.Text)
	if err != nil {
		p.doubt(Unlisted, "The syntax", p.Text)
		p.guessCommands()
		return p.Line
	}
	p.statements(file.Stmts)
	if strings.Contains(p.Text, "#") && commentsAfterOperator(p.Text) {
		p.doubt(Opaque, "A comment between two commands", p.Text)
	}
	if strings.Contains(p.Text, `\ `) || strings.Contains(p.Text, "\\\t") {
		p.doubt(Unlisted, "A backslash before a blank", p.Text)
	}
	if strings.ContainsAny(p.Text, "=~<") && meansMoreToZsh(p.Text) {
		p.doubt(Unlisted, "Syntax that means more to zsh", p.Text)
	}
	return p.Line
}

// guessCommands cuts the line wherever a command could start, so that a deny rule still finds its own.
func (p *parser) guessCommands() {
	for part := range strings.FieldsFuncSeq(p.Text, func(r rune) bool { return strings.ContainsRune(";&|\n()`", r) }) {
		guess := &Command{Source: strings.TrimSpace(part), Words: plainWords(part), IsHidden: true}
		p.Commands = append(p.Commands, guess)
	}
}

func (p *parser) doubt(level Clarity, what, part string) {
	if level > p.Clarity {
		p.Clarity, p.Doubt, p.DoubtfulPart = level, what, part
	}
}

func (p *parser) source(node syntax.Node) string {
	end := min(node.End().Offset(), uint(len(p.Text)))
	return p.Text[min(node.Pos().Offset(), end):end]
}

func (p *parser) statements(list []*syntax.Stmt) {
	p.IsChain = p.IsChain && len(list) <= 1
	endsInOperator := func(statement *syntax.Stmt) bool { return statement.Semicolon.IsValid() }
	if p.outer != nil && slices.ContainsFunc(list, endsInOperator) {
		p.doubt(Opaque, "A list of nested commands", p.outer.Source)
	}
	for _, statement := range list {
		p.operator = ";"
		p.statement(statement)
	}
}

func (p *parser) statement(node *syntax.Stmt) {
	// A long && list is deep on the left, so it is not read by recursion.
	var later []*syntax.BinaryCmd
	for {
		if node.Background {
			p.HasBackground = true
			p.doubt(Unsure, "A background job", p.source(node))
		}
		pair, isPair := node.Cmd.(*syntax.BinaryCmd)
		if !isPair {
			break
		}
		later, node = append(later, pair), pair.X
	}
	p.single(node)
	for i := len(later) - 1; i >= 0; i-- {
		pair := later[i]
		isPipe := pair.Op == syntax.Pipe || pair.Op == syntax.PipeAll
		if isPipe && (p.outer != nil || p.depth > 0) {
			p.doubt(Unsure, "A pipe in a nested command", p.source(pair))
		}
		p.HasPipe = p.HasPipe || isPipe
		p.IsChain = p.IsChain && pair.Op == syntax.AndStmt
		p.operator = pair.Op.String()
		p.statement(pair.Y)
	}
}

// single reads a statement that is no list and no pipe.
func (p *parser) single(node *syntax.Stmt) {
	source := strings.TrimRight(p.source(node), "; &")
	c := &Command{Source: source, IsHidden: p.isHidden, isTimed: p.isTimed}
	outer := p.outer
	p.isTimed = false
	if outer == nil {
		p.outermost = append(p.outermost, step{p.operator, c})
	}
	switch inner := node.Cmd.(type) {
	case nil:
		p.doubt(Unsure, "A redirect with no command", source)
	case *syntax.CallExpr:
		p.within(c, func() { p.call(c, inner) })
	case *syntax.DeclClause:
		p.within(c, func() { p.declaration(c, inner) })
	case *syntax.TestClause:
		p.within(c, func() { c.Words = append(plainWords("[["), p.test(inner.X)...) })
	default:
		p.compound(inner)
		if c.isTimed {
			p.doubt(Unsure, "A keyword after time", source)
		}
		if len(node.Redirs) > 0 {
			p.doubt(Opaque, "A redirect of a group of commands", source)
		}
	}
	for _, redirect := range node.Redirs {
		p.within(c, func() { p.redirect(c, redirect, node.Cmd) })
	}
	if len(c.Words)+len(c.Reads)+len(c.Writes) == 0 {
		return
	}
	p.Commands = append(p.Commands, c)
	if outer != nil {
		outer.nested = append(outer.nested, c)
		if c.after != "" {
			p.doubt(Unsure, "A here-string in a nested command", source)
		}
	}
}

// within runs read with c as the command that nested ones belong to.
func (p *parser) within(c *Command, read func()) {
	outer := p.outer
	p.outer = c
	read()
	p.outer = outer
}

func (p *parser) compound(node syntax.Command) {
	source := p.source(node)
	if timed, isTimed := node.(*syntax.TimeClause); isTimed && timed.Stmt != nil {
		if timed.PosixFormat {
			p.doubt(Unsure, "A flag of time", source)
		}
		p.isTimed = true
		p.statement(timed.Stmt)
		return
	}
	p.IsChain, p.HasCompound = false, true
	p.depth++
	defer func() { p.depth-- }()
	switch node := node.(type) {
	case *syntax.IfClause:
		for branch := node; branch != nil; branch = branch.Else {
			p.statements(branch.Cond)
			p.statements(branch.Then)
		}
	case *syntax.WhileClause:
		p.statements(node.Cond)
		p.statements(node.Do)
	case *syntax.Subshell:
		p.doubt(Grouped, "A group of commands", source)
		if len(node.Stmts) > 1 {
			p.doubt(Opaque, "A group of commands", source)
		}
		p.statements(node.Stmts)
	case *syntax.ForClause:
		p.loop(node)
	case *syntax.LetClause:
		p.doubt(Unsure, "What let runs", source)
		p.nestedIn(node)
	case *syntax.ArithmCmd:
		p.doubt(Opaque, "Arithmetic", source)
		p.nestedIn(node)
	case *syntax.CoprocClause:
		p.doubt(Unlisted, "A coprocess", source)
	default:
		p.doubt(Unlisted, "A group of commands", source)
		p.nestedIn(node)
	}
}

func (p *parser) loop(node *syntax.ForClause) {
	if list, isList := node.Loop.(*syntax.WordIter); isList {
		p.doubt(Unsure, "A variable set", p.source(list))
		for _, item := range list.Items {
			p.value(item)
		}
		p.variables[list.Name.Value] = Word{isLoopVariable: true}
	} else {
		p.doubt(Opaque, "A counting loop", p.source(node.Loop))
		p.nestedIn(node.Loop)
	}
	p.statements(node.Do)
}

// nestedIn lists the commands inside a construct that is not understood.
func (p *parser) nestedIn(root syntax.Node) {
	wasHidden := p.isHidden
	p.isHidden = true
	syntax.Walk(root, func(node syntax.Node) bool {
		statement, isStatement := node.(*syntax.Stmt)
		if isStatement {
			p.statement(statement)
		}
		return !isStatement
	})
	p.isHidden = wasHidden
}

func (p *parser) test(node syntax.TestExpr) []Word {
	switch node := node.(type) {
	case *syntax.BinaryTest:
		return append(append(p.test(node.X), plainWords(node.Op.String())...), p.test(node.Y)...)
	case *syntax.UnaryTest:
		return append(plainWords(node.Op.String()), p.test(node.X)...)
	case *syntax.ParenTest:
		return p.test(node.X)
	case *syntax.Word:
		return []Word{p.word(node)}
	}
	return nil
}

// hidesFromRule knows a comment inside quotes, and the file that shows a process's variables.
var hidesFromRule = pattern(`\n[ \t]*#|/proc/.*/environ`)

func (p *parser) call(c *Command, node *syntax.CallExpr) {
	for _, assign := range node.Assigns {
		value := p.assign(assign, len(node.Args) == 0)
		set := assignment{name: assign.Name.Value, value: value, source: p.source(assign)}
		c.assigns = append(c.assigns, set)
		p.HasAssignment = true
		switch {
		case len(node.Args) > 0 && value.IsDynamic && !strings.Contains(value.Source, "$("):
			p.doubt(Unlisted, "A variable", set.source)
		case len(node.Args) == 0 && !set.isHarmlessAlone(), set.changesShell():
			p.doubt(Unsure, "A variable set", set.source)
		}
	}
	for i, arg := range node.Args {
		w, isMessage := p.message(arg, c.Words)
		c.HasMessage = c.HasMessage || isMessage
		if !isMessage {
			w = p.word(arg)
			if strings.ContainsAny(w.Value, "\n/") && hidesFromRule(w.Value) {
				p.doubt(Suspect, "An argument", w.Source)
			}
		}
		if i > 0 {
			gap := p.Text[node.Args[i-1].End().Offset():arg.Pos().Offset()]
			if gap != "" && strings.TrimSpace(gap) == "" {
				w.gap = gap
			}
		}
		if w.Source == "=" && i > 0 && c.Words[0].Value != "[" {
			p.doubt(Opaque, "A lone =", c.Source)
		}
		c.Words = append(c.Words, w)
	}
	if c.hidesEffect() {
		p.doubt(Unsure, "What "+c.Program()[0].Value+" does", c.Source)
	}
}

// declaration reads export, local and the like.
func (p *parser) declaration(c *Command, node *syntax.DeclClause) {
	c.Words = plainWords(node.Variant.Value)
	for _, assign := range node.Args {
		w := p.assign(assign, true)
		if assign.Name != nil {
			set := assignment{name: assign.Name.Value, value: w}
			isExport := node.Variant.Value == "export"
			if !assign.Naked && (w.IsDynamic || set.changesShell() || !isExport && !set.isHarmlessAlone()) {
				p.doubt(Unsure, "A variable set", p.source(assign))
			}
			w.Value = strings.TrimSuffix(assign.Name.Value+"="+w.Value, "=")
		}
		w.Source, w.gap = p.source(assign), " "
		p.SetsVariable = true
		c.Words = append(c.Words, w)
	}
	if c.hidesEffect() {
		p.doubt(Unsure, "What "+node.Variant.Value+" does", c.Source)
	}
}

// assign reads the value of NAME=value, and remembers it if it lasts.
func (p *parser) assign(node *syntax.Assign, lasts bool) (value Word) {
	if node.Array != nil || node.Index != nil {
		p.doubt(Opaque, "An array", p.source(node))
		p.nestedIn(node)
		return Word{IsDynamic: true}
	}
	switch {
	case node.Value == nil:
	case node.Name == nil: // as in export $(cat .env)
		value = p.word(node.Value)
	default:
		value = p.value(node.Value)
	}
	if lasts && node.Name != nil {
		known := value
		if node.Append || len(known.Value) > maxValue {
			known = Word{Value: Unknown, IsDynamic: true}
		}
		p.variables[node.Name.Value] = known
	}
	return value
}

// maxValue keeps x=$x$x from doubling without end.
const maxValue = 4096

func (p *parser) redirect(c *Command, node *syntax.Redirect, command syntax.Command) {
	source := p.source(node)
	isUsual := node.Op == syntax.RdrOut || node.Op == syntax.AppOut || node.Op == syntax.DplOut
	p.HasRareRedirect = p.HasRareRedirect || !isUsual
	if command != nil && node.Pos().Offset() < command.Pos().Offset() {
		c.before += source + " "
	} else if command != nil && node.Pos().Offset() < command.End().Offset() {
		p.doubt(Opaque, "A redirect between arguments", c.Source)
	}
	rest := strings.TrimLeft(p.Text[node.Word.End().Offset():], " \t")
	if strings.HasPrefix(rest, "#") && node.Op != syntax.WordHdoc {
		p.doubt(Opaque, "A comment after a redirect", c.Source)
	}
	if node.N != nil && strings.HasPrefix(node.N.Value, "{") {
		p.doubt(Opaque, "A redirect that sets a variable", source)
	}
	if node.Op == syntax.Hdoc || node.Op == syntax.DashHdoc {
		p.hereDocument(node)
		return
	}
	target := p.word(node.Word)
	if target.IsDynamic && node.Op != syntax.WordHdoc {
		if target.Source[0] == '$' && !strings.HasPrefix(target.Source, "$(") {
			p.doubt(Unlisted, "A variable", source)
		}
		p.doubt(Unsure, "A file whose name is not known yet", source)
	}
	isCopy := node.Op == syntax.DplOut || node.Op == syntax.DplIn
	isDescriptor := isCopy && strings.Trim(target.Value, "0123456789") == ""
	switch {
	case node.Op == syntax.WordHdoc:
		c.after += " " + source
	case target.Value == "/dev/null", isDescriptor:
		p.IsChain = p.IsChain && !isDescriptor
		p.HasRareRedirect = p.HasRareRedirect || isCopy && !isDescriptor
		p.noteOutput(source)
	case node.Op == syntax.RdrInOut || node.Op == syntax.DplIn || target.Value == "-":
		p.doubt(Opaque, "An unusual redirect", source)
	case node.Op == syntax.RdrIn:
		c.Reads = append(c.Reads, target)
	default:
		c.Writes = append(c.Writes, target)
		p.noteOutput(source)
	}
}

func (p *parser) noteOutput(redirect string) {
	if p.depth == 0 {
		p.outputs = append(p.outputs, redirect)
	}
}

func (p *parser) hereDocument(node *syntax.Redirect) {
	opening := p.Text[node.Pos().Offset():node.Word.End().Offset()]
	if !strings.ContainsAny(p.source(node.Word), `'"\`) {
		p.doubt(Unlisted, "A here-document that is not quoted", opening)
		if node.Hdoc != nil {
			p.nestedIn(node.Hdoc)
		}
	}
	rest, _, _ := strings.Cut(p.Text[node.Word.End().Offset():], "\n")
	if strings.TrimSpace(rest) != "" {
		p.doubt(Unlisted, "What follows a here-document's name", opening+rest)
	}
}
