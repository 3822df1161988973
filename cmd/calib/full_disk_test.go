//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// filesUpTo stands in for a full disk. Unlike permissions, it holds for root too.
func filesUpTo(size int) string { return fmt.Sprint("-f ", size/512) }

// roomyLimit leaves a small project's database room, so that only a file padded to nearly this size fills up.
const roomyLimit = 4 << 20

func paddingShortOfLimit(room int) string { return strings.Repeat(" ", roomyLimit-room-1) + "\n" }

func TestADatabaseThatCannotGrowLosesNothing(t *testing.T) {
	t.Parallel()
	p := newProject(rand.New(rand.NewPCG(3, 3)), 150, 40, true)
	box := p.checkOut(t).fromNothing()
	const complaint = `calib: .*calib\.db .*space`
	for _, size := range []int{0, 64 << 10, 1 << 20} {
		box.startLimited(filesUpTo(size), "ingest", "-q", "shop", "ledger").expectExit(1, complaint)
	}
	box.calib("ingest", "shop", "ledger")
	box.startLimited(filesUpTo(64<<10), "score", "--write").expectExit(1, `calib: .*space`)
	expectSame(t, "conclusions", p.checkOut(t).cronTick(), box.cronTick())
}

// The other tests start from a database that has its schema already.
func TestAFullDiskOnTheFirstRunIsNamed(t *testing.T) {
	t.Parallel()
	for size := 16 << 10; size < 1<<20; size += size / 2 {
		box := newSandbox(t)
		check(t, os.WriteFile(box.path("calib.db"), nil, 0o600))
		box.startLimited(filesUpTo(size), "ingest").expectExit(1, `^calib: .*calib\.db .*space`)
	}
}

func TestALogTornByAFullDiskIsCompletedByTheNextRun(t *testing.T) {
	t.Parallel()
	calm, box := smallProject().checkOut(t), smallProject().checkOut(t)
	check(t, os.WriteFile(box.path("ledger", "falsification.jsonl"), []byte(paddingShortOfLimit(1000)), 0o644))
	box.calib("ingest", "shop", "ledger")
	box.startLimited(filesUpTo(roomyLimit), "score", "--write").expectExit(1, "cannot write to the ledger.*space")
	expectSame(t, "is locked", false, box.ageLock())
	expectSame(t, "conclusions", calm.cronTick(), box.cronTick())
	expectSame(t, "the log", wholeLines(calm.falsificationLog()), wholeLines(box.falsificationLog()))
}

func TestAVerdictTornByAFullDiskCanBeRecordedAgain(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	check(t, os.Mkdir(box.path("ledger"), 0o755))
	box.writeRuns(paddingShortOfLimit(60))
	record := []string{"record", "--ledger", "ledger", "--skill", "review", "--verdict", "PASS", "--run-id", "r1"}
	box.startLimited(filesUpTo(roomyLimit), record...).expectExit(1, "cannot write to the ledger.*space")
	box.calib(record...)
	box.calib("ingest", "ledger")
	expectSame(t, "verdicts", "run_id\nr1\n", box.calib("sql", "SELECT run_id FROM verdicts", "--format", "csv"))
}

func TestAnOutputThatDoesNotFitLeavesTheOldOne(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	box.calib("ingest")
	check(t, os.Mkdir(box.path("out"), 0o755))
	box.calib("sql", "SELECT 'old' AS a", "-o", "out/a.csv")
	box.startLimited(filesUpTo(roomyLimit), "sql", "SELECT hex(zeroblob(4000000))", "-o", "out/a.csv").expectExit(1, "cannot write out/a.csv")
	expectSame(t, "the output", "a\nold\n", readFile(t, box.dir, "out", "a.csv"))
	files, err := filepath.Glob(box.path("out", "*"))
	check(t, err)
	expectSame(t, "files", []string{box.path("out", "a.csv")}, files)
}
