//go:build unix

package main

import (
	"os"
	"strings"
	"testing"
)

func TestForecastRowsPastTheLimitsAreRefused(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	const start = "probability,outcome,category\n0.5,1,"
	check(t, os.WriteFile(box.path("endless.csv"), []byte(start), 0o644))
	check(t, os.Truncate(box.path("endless.csv"), 70<<20))
	box.startLimited(oneGigabyte, "ingest", "endless.csv").expectExit(1, ":2: the row is longer than 64 MiB")

	rows := start + strings.Repeat("x", 1<<20) + "\n0.5,1," + strings.Repeat(",", 1<<20) + "\n0.5,0,fine\n"
	check(t, os.WriteFile(box.path("swollen.csv"), []byte(rows), 0o644))
	box.startLimited(oneGigabyte, "ingest", "swollen.csv").
		expectExit(0, `(?s):2: category is longer than 64 KiB.*:3: the row has more than 100000 cells.*: 1 row, 2 lines set aside`)
}
