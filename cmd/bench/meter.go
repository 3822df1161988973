package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"time"
)

// usage is what some work took.
type usage struct {
	Time time.Duration
	// Peak is the most resident memory of any one process in bytes, or 0 where that cannot be measured.
	Peak int64
}

// plus is the usage of doing one thing and then another.
func (u usage) plus(next usage) usage {
	return usage{Time: u.Time + next.Time, Peak: max(u.Peak, next.Peak)}
}

// best merges two runs of the same work into the shorter time and the higher peak. The zero usage is no run.
func (u usage) best(other usage) usage {
	peak := max(u.Peak, other.Peak)
	if u.Time == 0 || other.Time < u.Time {
		u = other
	}
	u.Peak = peak
	return u
}

// meterVariable turns this program into a meter, and names the file for its report.
const meterVariable = "CALIB_BENCH_METER"

// meter runs a command and reports its usage. It is a process of its own because on Linux a child's peak
// memory starts at its parent's: a fresh meter is smaller than calib, but the harness may have grown.
func meter(ctx context.Context, report string, command []string) error {
	if err := os.Unsetenv(meterVariable); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	start := time.Now()
	failure := cmd.Run()
	if cmd.ProcessState == nil {
		return failure
	}
	text, err := json.Marshal(usage{Time: time.Since(start), Peak: peakMemory(cmd.ProcessState)})
	if err != nil {
		return err
	}
	return errors.Join(failure, os.WriteFile(report, text, 0o600))
}
