// Command modrun runs Claude Code mods outside Claude Code.
package main

import (
	"os"

	"modrun/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
