//go:build unix

package main

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	oneGigabyte = "-d 1048576"
	counting    = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers) "
)

func TestLinesPastTheLimitsAreSetAside(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	nested := func(id string, depth int) string {
		return `{"run_id":"` + id + `","skill":"s","x":` + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "}\n"
	}
	file, err := os.Create(box.path("runs.jsonl"))
	check(t, err)
	_, err = file.WriteString(nested("deepest", 200) + nested("deeper", 201) + nested("abyss", 1_000_000) + `{"run_id":"long`)
	check(t, err)
	// The hole makes a line that is larger than the memory cap and takes no room on disk.
	_, err = file.WriteAt([]byte("\n"+nested("after", 2)), 1100<<20)
	check(t, err)
	check(t, file.Close())

	box.startLimited(oneGigabyte, "ingest", "--as", "ledger", "runs.jsonl").
		expectExit(0, `(?s):2: nested deeper than 200.*:3: nested deeper than 200.*:4: the line is longer than 64 MiB`)
	expectSame(t, "verdicts", "run_id\nafter\ndeepest\n", box.calib("sql", "SELECT run_id FROM verdicts ORDER BY run_id", "--format", "csv"))
	box.startLimited(oneGigabyte, "sql", "-f", "runs.jsonl").expectExit(1, "larger than 64 MiB")
}

func TestManyLongLinesAreRead(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	file, err := os.Create(box.path("runs.jsonl"))
	check(t, err)
	padding := strings.Repeat("x", 60_000_000)
	for i := range 6 {
		_, err = fmt.Fprintf(file, `{"run_id":"r%d","skill":"s%[1]d","notes":"%s"}`+"\n", i, padding)
		check(t, err)
	}
	check(t, file.Close())

	box.startLimited(oneGigabyte, "ingest", "--strict", "runs.jsonl").expectExit(0, ": 6 verdicts")
	box.startLimited(oneGigabyte, "rebuild").expectExit(0, "^$")
}

func TestLinesThatWouldSwellAreSetAside(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	const start = `{"run_id":"r","skill":"s",`
	check(t, os.WriteFile(box.path("runs.jsonl"), []byte(strings.Join([]string{
		start + `"gated_files":[` + strings.Repeat(`"a",`, 15_000_000) + `"a"]}`,
		start + `"repo":"` + strings.Repeat("x", 1<<20) + `"}`,
		start + strings.Repeat(`"k":1,`, 100_000) + `"k":1}`,
		start + `"repo":"shop"}`,
	}, "\n")), 0o644))

	box.startLimited(oneGigabyte, "ingest", "runs.jsonl").
		expectExit(0, `(?s):1: gated_files holds more than 250000 paths.*:2: repo, .* more than 64 KiB.*:3: .*more than 100000 keys`)
	expectSame(t, "verdicts", "repo\nshop\n", box.calib("sql", "SELECT repo FROM verdicts", "--format", "csv"))
}

// longCall takes hours inside one call of a function, where SQLite looks for no interrupt.
const longCall = "SELECT instr(printf('%.*c', 40000000, 'a'), printf('%.*c', 20000000, 'a') || 'b')"

func TestRunawayQueriesStop(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	box.calib("ingest")
	const fiveLargeValues = "length(group_concat(text, 1)), length(group_concat(text, 2)), length(group_concat(text, 3)), " +
		"length(group_concat(text, 4)), length(group_concat(text, 5))"
	const stopped, tooLarge = "stopped after 300ms", "needs more than .* MiB of memory"
	for _, c := range []struct{ timeout, query, complaint string }{
		{"0.3", counting + "SELECT count(*) FROM numbers", stopped},
		{"0.3", counting + "SELECT n FROM numbers", stopped},
		{"0.3", counting + "SELECT n FROM numbers WHERE n = 1", stopped},
		{"0.3", longCall, stopped},
		{"0.3", "SELECT 1 UNION ALL " + longCall, stopped},
		{"0", "SELECT similarity(text, 'x' || text) FROM (SELECT hex(randomblob(9000000)) AS text)", "more than 16 MiB of text"},
		{"0", "SELECT similarity(text, 'x' || text) FROM (SELECT hex(randomblob(8000000)) AS text)", tooLarge},
		{"0", counting + "SELECT " + fiveLargeValues + " FROM (SELECT n, hex(zeroblob(1000000)) AS text FROM numbers LIMIT 40)", tooLarge},
		{"0", "SELECT zeroblob(2000000000)", tooLarge},
		{"0", "WITH RECURSIVE doubling (s) AS (SELECT 'x' UNION ALL SELECT s || s FROM doubling) SELECT max(length(s)) FROM doubling", tooLarge},
		{"0", counting + "SELECT group_concat(zeroblob(1000000) || n) FROM (SELECT n FROM numbers LIMIT 200)", tooLarge},
	} {
		box.startLimited(oneGigabyte, "sql", "--timeout", c.timeout, c.query).expectExit(1, c.complaint)
	}
}

func TestCtrlCStopsAQueryAfterItsFirstRow(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	box.calib("ingest")
	// The first row is larger than any buffer, so seeing it shows that the query is under way.
	run := box.start("sh", "-c", `exec calib sql --timeout 0 --format jsonl "$0" >&2`,
		counting+"SELECT hex(zeroblob(10000)) FROM numbers WHERE n <= 2")
	run.awaitNotice("0000")
	check(t, run.Process.Signal(syscall.SIGINT))
	run.expectExit(130, "interrupted")
}

func TestASignalStopsOneLongCall(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	box.calib("ingest")
	run := box.start("sh", "-c", `exec calib sql --timeout 0 --format jsonl "$0" >&2`,
		strings.Repeat("SELECT hex(zeroblob(10000)) UNION ALL ", 2)+longCall)
	run.awaitNotice("0000")
	time.Sleep(300 * time.Millisecond) // for the call to start
	check(t, run.Process.Signal(syscall.SIGTERM))
	run.expectExit(130, "interrupted")
}

func TestAValueThatEscapesSwellIsWritten(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	box.calib("ingest")
	for _, format := range []string{"json", "markdown"} {
		box.startLimited(oneGigabyte, "sql", "--timeout", "0", "--format", format, "SELECT cast(zeroblob(90000000) AS text)").expectExit(0, "^$")
	}
}
