//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestARerunAfterKillEqualsAnUndisturbedRun(t *testing.T) { signalAtRandom(t, syscall.SIGKILL) }

func TestARerunAfterCtrlCEqualsAnUndisturbedRun(t *testing.T) { signalAtRandom(t, syscall.SIGINT) }

func signalAtRandom(t *testing.T, signal syscall.Signal) {
	const attempts = 8
	eachSeed(t, 2, func(t *testing.T, random *rand.Rand) {
		p := newProject(random, 150, 20, true)
		calm, box, stopped := p.checkOut(t).fromNothing(), p.checkOut(t).fromNothing(), 0
		for _, args := range [][]string{{"ingest", "shop", "ledger"}, {"score", "--write"}} {
			begun := time.Now()
			calm.calib(args...)
			// One signal falls in each part of the time that the command takes.
			part := time.Since(begun) / attempts
			for attempt := range attempts {
				run := box.start("calib", args...)
				time.Sleep(time.Duration((float64(attempt) + random.Float64()) * float64(part)))
				check(t, run.Process.Signal(signal))
				switch status, stderr := run.finish(); {
				case status == -1, status == 130 && strings.Contains(stderr, "interrupted"):
					stopped++
				case status != 0:
					t.Fatalf("%s ended with status %d:\n%s", args[0], status, stderr)
				}
				if box.ageLock() && signal == syscall.SIGINT {
					t.Fatal("Ctrl-C left the ledger locked")
				}
			}
			box.calib(args...)
		}
		if stopped == 0 {
			t.Fatal("no signal came in time")
		}
		expectSame(t, "conclusions", calm.conclusions(), box.conclusions())
		expectSame(t, "the log", wholeLines(calm.falsificationLog()), wholeLines(box.falsificationLog()))
	})
}

// wholeLines leaves out what a write that was cut short has torn.
func wholeLines(log string) []string {
	return slices.DeleteFunc(strings.Split(log, "\n"), func(line string) bool { return !json.Valid([]byte(line)) })
}

func (s *sandbox) lockDir() string { return s.path("ledger", ".lock-runs-jsonl") }

// ageLock makes the ledger's lock old enough to be broken, and reports whether there is one.
func (s *sandbox) ageLock() bool {
	s.t.Helper()
	past := time.Now().Add(-61 * time.Second) // any older, and it could predate a fresh machine's boot
	err := os.Chtimes(s.lockDir(), past, past)
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	check(s.t, err)
	return true
}
