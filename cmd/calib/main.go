// Command calib answers "how often were we wrong, and how sure did we sound?"
package main

import (
	"os"

	"github.com/calib/calib/internal/cli"
)

func main() { os.Exit(cli.Main()) }
