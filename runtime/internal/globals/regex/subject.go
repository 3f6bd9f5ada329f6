package regex

import (
	"math/bits"
	"slices"
	"sort"
	"unicode/utf16"

	"github.com/dop251/goja"

	"modrun/runtime/internal/globals/longtext"
)

// A subject is a text in the form that the engine reads.
type subject struct {
	runes   []rune
	pairs   []int // the index of each rune that is two UTF-16 units, plus dropped
	dropped int   // runes taken off the start since it was filled
	// starts holds, for each pattern that was slow to search for, where its matches start.
	starts map[*Pattern][]bool
}

// fill makes it the subject of a text from an offset on.
func (s *subject) fill(text goja.String, offset int, unicode bool) {
	length := text.Length()
	text = flat(text)
	*s = subject{runes: slices.Grow(s.runes[:0], length-offset), pairs: s.pairs[:0]}
	for i := offset; i < length; i++ {
		r := rune(text.CharAt(i))
		if !unicode {
			r = proxyOf(r)
		} else if utf16.IsSurrogate(r) && i+1 < length {
			if pair := utf16.DecodeRune(r, rune(text.CharAt(i+1))); pair > 0xffff {
				s.pairs = append(s.pairs, len(s.runes))
				r = pair
				i++
			}
		}
		s.runes = append(s.runes, r)
	}
}

// flat saves a joined string the lock that it takes for each character. Reading one makes goja flatten it.
func flat(text goja.String) goja.String {
	if text.Length() == 0 {
		return text
	}
	text.CharAt(0)
	return text.ToString().(goja.String)
}

func (s *subject) unitIndex(runeIndex int) int {
	return runeIndex + sort.SearchInts(s.pairs, runeIndex+s.dropped)
}

// runeIndex moves an index in the middle of a pair past it.
func (s *subject) runeIndex(unitIndex int) int {
	return unitIndex - sort.Search(len(s.pairs), func(i int) bool { return s.pairs[i]-s.dropped+i+2 > unitIndex })
}

// drop takes units off the start, unless that would split a pair.
func (s *subject) drop(units int) bool {
	count := s.runeIndex(units)
	if s.unitIndex(count) != units {
		return false
	}
	*s = subject{runes: s.runes[count:], pairs: s.pairs[units-count:], dropped: s.dropped + count}
	return true
}

// shortText is the length below which converting again is cheaper than remembering.
const shortText = 64

// subjects remembers the last few texts, by identity: comparing contents would
// cost as much as converting them. Each size has a list of its own, so the work
// that a loop does on each match cannot push out the text that it loops over.
type subjects struct {
	scratch subject
	bySize  map[int]*[4]recentSubject // the latest first
}

type recentSubject struct {
	subject
	source  goja.String // keeps ending valid
	ending  longtext.Ending
	length  int
	unicode bool
}

// of returns the subject of source from an offset on. It is valid until the next call.
func (c *subjects) of(source goja.String, offset int, unicode bool) *subject {
	length := source.Length() - offset
	var ending longtext.Ending
	isKept := length >= shortText
	if isKept {
		ending, isKept = longtext.EndingOf(source)
	}
	if !isKept {
		c.scratch.fill(source, offset, unicode)
		return &c.scratch
	}
	size := bits.Len(uint(length)) / 2
	if c.bySize[size] == nil {
		remember(&c.bySize, size, new([4]recentSubject))
	}
	recent := c.bySize[size]
	at := 0
	// A lexer that slices off each token leaves a suffix of the text that it had before.
	for at < len(recent) && (recent[at].ending != ending || !recent[at].shrinkTo(length, unicode)) {
		at++
	}
	if at == len(recent) {
		at--
		oldest := &recent[at]
		oldest.source, oldest.ending, oldest.length, oldest.unicode = source, ending, length, unicode
		oldest.fill(source, offset, unicode)
	}
	if at > 0 {
		found := recent[at]
		copy(recent[1:], recent[:at])
		recent[0] = found
	}
	return &recent[0].subject
}

// shrinkTo makes it the subject of its last length units, if it can be.
func (r *recentSubject) shrinkTo(length int, unicode bool) bool {
	if r.unicode != unicode || r.length < length || r.length > length && !r.drop(r.length-length) {
		return false
	}
	r.length = length
	return true
}
