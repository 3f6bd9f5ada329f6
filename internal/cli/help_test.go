package cli

import (
	"strings"
	"testing"
)

func TestEveryCommandShowsExamplesOfFlagsThatItHas(t *testing.T) {
	for _, command := range newRoot(nil).Commands() {
		if command.Hidden {
			continue
		}
		if !strings.Contains(command.Example, command.CommandPath()) {
			t.Errorf("%s has no example", command.CommandPath())
		}
		for _, word := range strings.Fields(command.Example) {
			word, _, _ = strings.Cut(word, "=")
			if name, isFlag := strings.CutPrefix(word, "--"); isFlag && command.Flag(name) == nil {
				t.Errorf("an example of %s uses %s, which it does not take", command.CommandPath(), word)
			}
		}
	}
}
