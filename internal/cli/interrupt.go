package cli

import (
	"context"
	"os"
	"os/signal"
	"time"

	"modrun/api"
	"modrun/chain/loop"
	"modrun/internal/hosted"
	"modrun/internal/worker"
)

const (
	// windDownTime is how long an interrupted worker has to run its SessionEnd hooks and end its children.
	windDownTime = 10 * time.Second
	// stuckAfter is how long, within that time, a mod's code may keep the session from doing anything else.
	stuckAfter = 750 * time.Millisecond
	// echoTime is how long after an interrupt another counts as the same. Under a launcher such as npm's,
	// one Ctrl-C arrives from the terminal and again from the launcher.
	echoTime = time.Second
)

// exitOnInterrupt is for a command whose workers have nothing to wind down.
func exitOnInterrupt(cleanUps ...func()) {
	signals := worker.Listen()
	go func() {
		status := worker.StatusAfter(<-signals)
		worker.EndAll()
		for _, cleanUp := range cleanUps {
			cleanUp()
		}
		os.Exit(status)
	}()
}

// relayingInterrupts passes on an interrupt while it waits for a worker. A second one
// kills, as does the worker's not ending. The exit status is then the first one's.
func relayingInterrupts(send func(os.Signal), wait func() error) error {
	signals, ended := worker.Listen(), make(chan error, 1)
	defer signal.Stop(signals)
	go func() { ended <- wait() }()
	var first os.Signal
	var firstAt time.Time
	var late <-chan time.Time
	for {
		select {
		case received := <-signals:
			if first == nil {
				first, firstAt, late = received, time.Now(), time.After(windDownTime)
				send(received)
			} else if time.Since(firstAt) > echoTime {
				send(os.Kill)
			}
		case <-late:
			send(os.Kill)
		case err := <-ended:
			if first != nil {
				return &exitError{status: worker.StatusAfter(first)}
			}
			return err
		}
	}
}

// abandonIfStuck ends this worker if, once ctx has ended, a mod keeps the session from winding down.
// Interrupting only the mod's code would have its hook skipped, and let through what that was guarding.
func abandonIfStuck(ctx context.Context, config *hosted.Config) (stop func()) {
	self, isWorker := ctx.Value(selfKey{}).(*worker.Self)
	watching, stop := context.WithCancel(context.Background())
	config.WatchEngine(func(engine *api.Engine) {
		context.AfterFunc(ctx, func() {
			for isWorker && watching.Err() == nil {
				if !settles(watching, engine.Loop) {
					self.Abandon()
				}
				time.Sleep(stuckAfter / 10)
			}
		})
	})
	return stop
}

func settles(watching context.Context, session *loop.Loop) bool {
	settled := make(chan struct{})
	session.Send(func() { session.Settled().Then(func(any, error) { close(settled) }) })
	select {
	case <-settled:
	case <-watching.Done():
	case <-time.After(stuckAfter):
		return false
	}
	return true
}
