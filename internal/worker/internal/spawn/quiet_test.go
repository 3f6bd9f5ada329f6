package spawn

import (
	"io"
	"strings"
	"testing"
)

func TestOverhearingLosesNothing(t *testing.T) {
	for _, said := range []string{"", "x", strings.Repeat("last words ", 1<<16)} {
		spoke := make(chan bool, 1)
		pipe := overhear(io.NopCloser(strings.NewReader(said)), spoke)
		if hasSpoken := <-spoke; hasSpoken != (said != "") {
			t.Errorf("of %d bytes, it reports %v", len(said), hasSpoken)
		}
		if heard, err := io.ReadAll(pipe); string(heard) != said || err != nil {
			t.Errorf("of %d bytes, it passes on %d, and %v", len(said), len(heard), err)
		}
	}
}
