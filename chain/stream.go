package chain

import (
	"errors"

	"modrun/chain/loop"
)

// ErrClosed is the outcome of a stream that was closed before its end.
var ErrClosed = errors.New("the stream was closed before its result")

// Sink takes a chunk. Its future resolves when another is wanted, and is rejected if none ever will be.
type Sink func(chunk any) *loop.Future

func discard(any) *loop.Future { return loop.Resolved(nil) }

// Item is what a pull gives: a chunk, or with Done the result.
type Item struct {
	Value any
	Done  bool
}

// Stream is chunks and then a result, made only as they are pulled.
type Stream struct {
	Result loop.Future

	produce  func(Sink) *loop.Future // nil once started
	produced *loop.Future
	pulls    []*loop.Future // readers waiting for a chunk
	sent     []sentChunk    // chunks waiting for a reader
	paused   []*loop.Future // senders waiting for the next pull
	isSpent  bool           // its end has been read
	left     *loop.Future   // what Leave returned
	onLeave  func()
}

type sentChunk struct {
	chunk any
	taken *loop.Future
}

// NewStream returns a stream that calls produce at its first pull.
func NewStream(produce func(send Sink) *loop.Future) *Stream { return &Stream{produce: produce} }

// Pull returns a future of the next Item.
func (s *Stream) Pull() *loop.Future {
	if s.left != nil {
		return s.left.Map(func(any) (any, error) { return Item{Done: true}, nil })
	}
	pull := new(loop.Future)
	s.pulls = append(s.pulls, pull)
	if produce := s.produce; produce != nil {
		s.produce = nil
		s.produced = produce(s.send)
		s.produced.Then(func(result any, err error) {
			s.Result.Settle(result, err)
			s.deliver()
		})
	}
	s.deliver()
	return pull
}

func (s *Stream) send(chunk any) *loop.Future {
	if s.Result.Done() {
		return loop.Rejected(ErrClosed)
	}
	taken := new(loop.Future)
	s.sent = append(s.sent, sentChunk{chunk, taken})
	s.deliver()
	return taken
}

// deliver answers waiting readers, or wakes a sender for them. Each step may call back into the stream.
func (s *Stream) deliver() {
	for len(s.pulls) > 0 {
		switch {
		case len(s.sent) > 0:
			sent := shift(&s.sent)
			s.paused = append(s.paused, sent.taken)
			shift(&s.pulls).Resolve(Item{Value: sent.chunk})
		case len(s.paused) > 0:
			shift(&s.paused).Resolve(nil)
		case s.isSpent:
			shift(&s.pulls).Resolve(Item{Done: true})
		case s.Result.Done():
			s.isSpent = true
			result, err := s.Result.Outcome()
			shift(&s.pulls).Settle(Item{result, true}, err)
		default:
			return
		}
	}
}

func shift[T any](list *[]T) T {
	first := (*list)[0]
	*list = (*list)[1:]
	return first
}

// Leave is a reader's Close, which waits its turn behind the pulls already made. Its future
// tells whether that cut the producer short. A stream left before any pull never has a Result.
func (s *Stream) Leave() *loop.Future {
	if s.left != nil {
		return s.left.Map(func(any) (any, error) { return false, nil })
	}
	if s.produce != nil {
		s.produce, s.left = nil, loop.Resolved(false)
		return s.left
	}
	s.left = new(loop.Future)
	if s.onLeave != nil {
		s.onLeave()
	}
	turn := loop.Resolved(nil)
	if len(s.pulls) > 0 {
		turn = s.pulls[len(s.pulls)-1]
	}
	turn.Then(func(any, error) {
		isCutShort := !s.Result.Done()
		s.Close().Then(func(any, error) { s.left.Resolve(isCutShort) })
	})
	return s.left
}

// Close ends the stream at once. The future resolves once a producer that was
// waiting to be read has cleaned up.
func (s *Stream) Close() *loop.Future {
	if s.Result.Done() {
		return loop.Resolved(nil)
	}
	senders := s.paused
	for _, sent := range s.sent {
		senders = append(senders, sent.taken)
	}
	s.produce, s.paused, s.sent, s.isSpent = nil, nil, nil, true
	s.Result.Reject(ErrClosed)
	for _, sender := range senders {
		sender.Reject(ErrClosed)
	}
	s.deliver()
	if len(senders) == 0 || s.produced == nil {
		return loop.Resolved(nil)
	}
	cleaned := new(loop.Future)
	s.produced.Then(func(any, error) { cleaned.Resolve(nil) })
	return cleaned
}

// Pipe sends the rest of the stream to a sink, and returns a future of its result.
func (s *Stream) Pipe(to Sink) *loop.Future {
	return s.pipe(func(pull *loop.Future) *loop.Future { return pull }, to)
}

// pipe is Pipe with each pull shown to watch.
func (s *Stream) pipe(watch func(*loop.Future) *loop.Future, to Sink) *loop.Future {
	done := new(loop.Future)
	var step func(any, error)
	step = func(_ any, err error) {
		if err != nil {
			done.Reject(err)
			return
		}
		watch(s.Pull()).Then(func(pulled any, err error) {
			if item, _ := pulled.(Item); err != nil || item.Done {
				s.Result.Then(done.Settle)
			} else {
				to(item.Value).Then(step)
			}
		})
	}
	step(nil, nil)
	return done
}
