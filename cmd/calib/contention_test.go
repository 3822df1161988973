//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

func smallProject() project { return newProject(rand.New(rand.NewPCG(7, 7)), 50, 4, true) }

func (s *sandbox) lockLedger(holder string) {
	check(s.t, os.Mkdir(s.lockDir(), 0o755))
	if holder != "" {
		check(s.t, os.WriteFile(filepath.Join(s.lockDir(), "holder"), []byte(holder), 0o644))
	}
}

func holderWithPID(pid int) string { return fmt.Sprintf("run:review:%d:2025-01-01T00:00:00Z", pid) }

func (s *sandbox) deadPID() int {
	run := s.start("true")
	run.expectExit(0, "^$")
	return run.Process.Pid
}

func TestAnAbandonedLockIsBroken(t *testing.T) {
	t.Parallel()
	box := smallProject().checkOut(t)
	box.calib("ingest", "shop", "ledger")
	for _, holder := range []string{holderWithPID(box.deadPID()), "", "run:review", "run:review:pid:time"} {
		box.lockLedger(holder)
		box.ageLock()
		box.start("calib", "score", "--write", "-q").expectExit(0, "^$")
		if box.ageLock() {
			t.Fatalf("the lock of %q is still there", holder)
		}
	}
}

func TestALockFromAnotherTimeIsBroken(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	check(t, os.Mkdir(box.path("ledger"), 0o755))
	for _, lock := range []struct {
		pid int
		age time.Duration
	}{{os.Getpid(), 30 * 24 * time.Hour}, {os.Getpid(), -30 * 24 * time.Hour}, {box.deadPID(), -time.Hour}} {
		box.lockLedger(holderWithPID(lock.pid))
		check(t, os.Chtimes(box.lockDir(), time.Time{}, time.Now().Add(-lock.age)))
		box.start("calib", "record", "-q", "--ledger", "ledger", "--skill", "review", "--verdict", "FAIL").expectExit(0, "^$")
	}
	expectSame(t, "verdicts", 3, strings.Count(readFile(t, box.dir, "ledger", "runs.jsonl"), "\n"))
}

func TestALockThatIsYoungOrLiveIsWaitedFor(t *testing.T) {
	t.Parallel()
	calm, young, live := smallProject().checkOut(t), smallProject().checkOut(t), smallProject().checkOut(t)
	calm.cronTick()
	young.lockLedger(holderWithPID(young.deadPID()))
	live.lockLedger(holderWithPID(os.Getpid()))
	live.ageLock()
	young.calib("ingest", "shop", "ledger")
	score := young.start("calib", "score", "--write")
	record := live.start("calib", "record", "--ledger", "ledger", "--skill", "review", "--verdict", "PASS")

	score.awaitNotice("waiting for the ledger's lock")
	// What the holder logs meanwhile must be read before anything is decided.
	check(t, os.WriteFile(young.path("ledger", "falsification.jsonl"), []byte(calm.falsificationLog()), 0o644))
	young.ageLock()
	score.expectExit(0, "")
	expectSame(t, "the log", calm.falsificationLog(), young.falsificationLog())

	record.awaitNotice("waiting for the ledger's lock")
	check(t, record.Process.Signal(syscall.SIGINT))
	record.expectExit(130, "interrupted")
	expectSame(t, "the holder", holderWithPID(os.Getpid()), readFile(t, live.lockDir(), "holder"))
	expectSame(t, "the verdicts", smallProject().runs(), readFile(t, live.dir, "ledger", "runs.jsonl"))
}

func TestOverlappingRunsEqualOne(t *testing.T) {
	t.Parallel()
	calm, box := smallProject().checkOut(t), smallProject().checkOut(t).fromNothing()
	var runs []process
	// Two databases share the ledger, so only its own lock keeps their lines from doubling.
	for _, db := range []string{"calib.db", "calib.db", "calib.db", "other.db", "other.db"} {
		runs = append(runs, box.start("env", "CALIB_DB="+db, "sh", "-c", "calib ingest -q shop ledger && calib score -q --write"))
	}
	for _, run := range runs {
		run.expectExit(0, "")
	}
	expectSame(t, "conclusions", calm.cronTick(), box.conclusions())
	expectSame(t, "the log", calm.falsificationLog(), box.falsificationLog())
}

func TestEightWritersRecordEachVerdictOnce(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	check(t, os.Mkdir(box.path("ledger"), 0o755))
	// They start by racing to break a dead run's lock.
	box.lockLedger(holderWithPID(box.deadPID()))
	box.ageLock()
	want := strings.Fields("s1 s2 s3 s4 s5 s6 s7 s8")
	// An overflow file is written between the search for a duplicate and the append, which widens the race.
	script := "for id in " + strings.Join(want, " ") + " $0; do " +
		"calib record -q --ledger ledger --skill review --verdict PASS --run-id $id" + strings.Repeat(" a.go", 501) + "; done"
	var writers []process
	for i := range 8 {
		own := fmt.Sprint("own", i)
		want, writers = append(want, own), append(writers, box.start("sh", "-ec", script, own))
	}
	for _, writer := range writers {
		writer.expectExit(0, "")
	}
	var got []string
	for line := range strings.Lines(readFile(t, box.dir, "ledger", "runs.jsonl")) {
		got = append(got, decode[map[string]any](t, line)["run_id"].(string))
	}
	expectSame(t, "run ids", slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got)))
}

// holdInShell keeps a transaction open in the sqlite3 shell until release is called.
func (s *sandbox) holdInShell(begin string) (release func()) {
	shell := s.command("sqlite3", "-bail", "calib.db")
	stdin, err := shell.StdinPipe()
	check(s.t, err)
	stdout, err := shell.StdoutPipe()
	check(s.t, err)
	check(s.t, shell.Start())
	_, err = io.WriteString(stdin, begin+";\nSELECT count(*) FROM commits;\n")
	check(s.t, err)
	_, err = bufio.NewReader(stdout).ReadString('\n')
	check(s.t, err)
	return func() {
		check(s.t, stdin.Close())
		check(s.t, shell.Wait())
	}
}

func TestAShellHoldingAReadStopsNothing(t *testing.T) {
	needSQLiteShell(t)
	t.Parallel()
	box := smallProject().checkOut(t)
	box.calib("ingest", "shop")
	defer box.holdInShell("BEGIN")()
	expectSame(t, "conclusions", smallProject().checkOut(t).cronTick(), box.cronTick())
}

func TestAShellHoldingAWriteIsWaitedFor(t *testing.T) {
	needSQLiteShell(t)
	t.Parallel()
	box := smallProject().checkOut(t)
	box.calib("ingest", "shop")
	release := box.holdInShell("BEGIN IMMEDIATE")
	ingest := box.start("calib", "ingest", "ledger")
	ingest.awaitNotice("waiting for another process")
	release()
	ingest.expectExit(0, "added ledger")
}

func TestReadingByEvidenceNeedsNoWriteLock(t *testing.T) {
	needSQLiteShell(t)
	t.Parallel()
	box := smallProject().checkOut(t)
	box.calib("ingest", "shop", "ledger")
	defer box.holdInShell("BEGIN IMMEDIATE")()
	for _, command := range [][]string{{"score"}, {"curve"}, {"sql", "--query", "scorecard"}, {"export", "out"}} {
		box.start("calib", append(command, "--attribution", "evidence")...).expectExit(0, "")
	}
}

func TestTheNextCommandFinishesWhatAnInterruptedIngestLeftStale(t *testing.T) {
	t.Parallel()
	box := smallProject().checkOut(t)
	box.calib("ingest", "shop", "ledger")
	want := box.csvRows("sql", "SELECT * FROM changes")
	check(t, box.openDatabase("calib.db").Exec(t.Context(), "INSERT INTO stale_changes SELECT repo_id, landing FROM change_facts; DELETE FROM change_facts"))
	expectSame(t, "changes", want, box.csvRows("sql", "SELECT * FROM changes"))
}
