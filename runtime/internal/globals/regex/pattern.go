// Package regex takes over the matching half of goja's RegExp.
//
// goja compares the whole subject on each exec, lets a failed sticky match search
// on to the end, and lacks the d and v flags. Here the same engine, regexp2, is
// driven so that a loop over a text costs no more than the text is long. RegExp
// objects stay goja's own; only the methods of their prototype are replaced.
package regex

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/dlclark/regexp2/v2/syntax"
	"github.com/dop251/goja"
)

const (
	// firstTry is how long a search may take before it is helped by an automaton.
	firstTry = 20 * time.Millisecond
	// matchTimeout stops a search that backtracks without end; nothing else can.
	matchTimeout = 2 * time.Second
	// backtrackSlots lets a group repeat over a few megabytes of text.
	backtrackSlots = 32 << 20
	// cacheSize bounds each cache of patterns; a full one starts afresh.
	cacheSize = 1024
)

var errFlags = errors.New("Invalid flags supplied to RegExp constructor.")

var surrogate = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\\u\{?0*d[89a-f]`) })

// A Pattern is a compiled JavaScript pattern, safe for concurrent use.
type Pattern struct {
	source, flags                    string
	global, sticky, unicode, indices bool

	quick     *regexp2.Regexp // gives up after firstTry
	patient   func() *regexp2.Regexp
	automaton func() (*automaton, error)

	names []string // by group number; the whole match is group 0
	named bool
	// literal makes an object that stands in for it. Unlike the constructor, that compiles once for all realms.
	literal func() *goja.Program
}

type patternKey struct{ source, flags string }

var compiled struct {
	sync.Mutex
	patterns map[patternKey]*Pattern
}

// Compile compiles a pattern, or finds it compiled already.
func Compile(source, flags string) (*Pattern, error) {
	compiled.Lock()
	defer compiled.Unlock()
	key := patternKey{source, flags}
	if p := compiled.patterns[key]; p != nil {
		return p, nil
	}
	p, err := compile(source, flags)
	if err != nil {
		return nil, err
	}
	remember(&compiled.patterns, key, p)
	return p, nil
}

func remember[K comparable, V any](cache *map[K]V, key K, value V) {
	if *cache == nil || len(*cache) >= cacheSize {
		*cache = map[K]V{}
	}
	(*cache)[key] = value
}

func compile(source, flags string) (*Pattern, error) {
	has := func(flag rune) bool { return strings.ContainsRune(flags, flag) }
	sorted := string(slices.DeleteFunc([]rune("dgimsuvy"), func(flag rune) bool { return !has(flag) }))
	if len(sorted) != len(flags) || has('u') && has('v') {
		return nil, errFlags
	}
	p := &Pattern{source: source, flags: sorted, global: has('g'), sticky: has('y'), indices: has('d')}
	p.unicode = has('u') || has('v')
	expression, names, err := translate(source, flags)
	if err == nil {
		err = p.buildEngines(expression)
	}
	if detail, ok := errors.AsType[*syntax.Error](err); ok {
		err = fmt.Errorf(string(detail.Code), detail.Args...)
	}
	if err != nil {
		return nil, fmt.Errorf("Invalid regular expression: %w", err)
	}
	p.literal = sync.OnceValue(func() *goja.Program {
		source, flags := standIn(p.source, p.flags)
		return goja.MustCompile("", "/"+source+"/"+flags, true)
	})
	p.names, p.named = names, strings.Join(names, "") != ""
	return p, nil
}

func (p *Pattern) options() regexp2.RegexOptions {
	options := regexp2.ECMAScript
	for _, flag := range p.flags {
		switch flag {
		case 'i':
			options |= regexp2.IgnoreCase
		case 'm':
			options |= regexp2.Multiline
		case 's':
			options |= regexp2.Singleline
		case 'u', 'v':
			options |= regexp2.Unicode
		}
	}
	return options
}

var quickenClock sync.Once

func (p *Pattern) buildEngines(expression string) (err error) {
	quickenClock.Do(func() { regexp2.SetTimeoutCheckPeriod(firstTry / 2) })
	searched := expression
	switch {
	case p.sticky:
		// The second branch always matches on the spot, so the search never moves on.
		searched = "(?:" + expression + ")|()"
	case p.unicode && surrogate().MatchString(expression):
		// regexp2 keeps a literal prefix as UTF-8, where a surrogate is lost. A branch
		// that starts anywhere and never matches leaves it no prefix to look for.
		searched = "(?:" + expression + `)|[^](?<![^])`
	}
	if searched != expression { // the brackets could mend a faulty pattern
		if _, err := p.newEngine(expression, firstTry); err != nil {
			return err
		}
	}
	p.quick, err = p.newEngine(searched, firstTry)
	p.patient = sync.OnceValue(func() *regexp2.Regexp {
		engine, _ := p.newEngine(searched, matchTimeout) // it has compiled before
		return engine
	})
	p.automaton = sync.OnceValues(func() (*automaton, error) { return newAutomaton(expression, p.options()) })
	return err
}

func (p *Pattern) newEngine(expression string, timeout time.Duration) (*regexp2.Regexp, error) {
	engine, err := regexp2.Compile(expression, p.options(), regexp2.OptionMaxBacktrackingStackSize(backtrackSlots))
	if err == nil {
		engine.MatchTimeout = timeout
	}
	return engine, err
}

// A match holds a start and an end for each group, in UTF-16 units; -1 if unset.
type match []int

// find returns the first match at or after start, or nil.
func (p *Pattern) find(text *subject, start int) (match, error) {
	start = text.runeIndex(start)
	if text.starts[p] == nil {
		if found, err := p.search(p.quick, text, start); err == nil {
			return found, nil
		}
	}
	found, err := p.findSlow(text, start)
	if err != nil {
		return nil, fmt.Errorf("the pattern /%s/%s backtracks too much on this text: %w", p.source, p.flags, err)
	}
	return found, nil
}

// findSlow skips the positions where no match starts, if an automaton can tell them.
func (p *Pattern) findSlow(text *subject, start int) (match, error) {
	automaton, err := p.automaton()
	if err != nil {
		return p.search(p.patient(), text, start)
	}
	if text.starts[p] == nil {
		starts, err := automaton.starts(text.runes, time.Now().Add(matchTimeout))
		if err != nil { // on a huge text, regexp2 may still be the quicker
			return p.search(p.patient(), text, start)
		}
		remember(&text.starts, p, starts)
	}
	starts := text.starts[p][start:]
	if p.sticky {
		starts = starts[:1]
	}
	skipped := slices.Index(starts, true)
	if skipped < 0 {
		return nil, nil
	}
	return p.search(p.patient(), text, start+skipped)
}

func (p *Pattern) search(engine *regexp2.Regexp, text *subject, start int) (found match, err error) {
	err = engine.FindRunesMatches(text.runes, start, func(view regexp2.MatchView) bool {
		if _, _, missed := view.GroupRange(len(p.names)); missed {
			return false
		}
		found = make(match, 0, 2*len(p.names))
		for group := range p.names {
			if at, length, ok := view.GroupRange(group); ok {
				found = append(found, text.unitIndex(at), text.unitIndex(at+length))
			} else {
				found = append(found, -1, -1)
			}
		}
		return false
	})
	return found, err
}
