package spawn

import (
	"io"
	"os"
)

// Most workers that run a whole command end by their own choice and leave nothing behind. Their supervisor has nothing
// to do, and its initializing would only slow them. So it waits until there is something to do.

// exitIfAllStaysQuiet ends this process as w does, unless a signal comes first, or w has last words or leftovers.
func exitIfAllStaysQuiet(w *Worker) {
	signals, spoke := Listen(), make(chan bool, 2)
	w.LastWords, w.Leftovers = overhear(w.LastWords, spoke), overhear(w.Leftovers, spoke)
	for range cap(spoke) {
		select {
		case received := <-signals:
			select {
			case signals <- received: // for the next listener
			default: // another has come since
			}
			return
		case hasSpoken := <-spoke:
			if hasSpoken {
				return
			}
		}
	}
	if state, err := w.Wait(); err == nil && state.Exited() && len(signals) == 0 {
		os.Exit(state.ExitCode())
	}
}

// overhear returns all that pipe gives, and tells spoke whether that is anything.
func overhear(pipe io.ReadCloser, spoke chan<- bool) io.ReadCloser {
	out, in := io.Pipe()
	go func() {
		defer pipe.Close()
		var first [1]byte
		n, err := pipe.Read(first[:])
		spoke <- n > 0
		if n > 0 {
			_, _ = in.Write(first[:]) // if nobody reads, the copy fails too
			_, err = io.Copy(in, pipe)
		}
		in.CloseWithError(err)
	}()
	return out
}
