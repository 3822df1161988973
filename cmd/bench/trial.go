package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/calib/calib/cmd/bench/workload"
	"github.com/calib/calib/internal/timestamp"
)

// trial is where one benchmark runs: a home of its own, which holds the database and all else that is written.
type trial struct {
	options
	home string
	// workDir is where commands run.
	workDir string
}

func withTrial(o options, temp string, work func(*trial) error) error {
	home, err := os.MkdirTemp(temp, "home-")
	if err != nil {
		return err
	}
	return errors.Join(work(&trial{options: o, home: home, workDir: home}), os.RemoveAll(home))
}

// size scales a full-size count.
func (t *trial) size(full int) int { return max(10, int(float64(full)*t.Scale)) }

func (t *trial) path(name string) string { return filepath.Join(t.home, name) }

func (t *trial) database() string { return t.path("calib.db") }

// reset removes what calib has written, so that its next run is a first run.
func (t *trial) reset() (err error) {
	for _, name := range []string{"calib.db", "calib.db-wal", "calib.db-shm", "export"} {
		err = errors.Join(err, os.RemoveAll(t.path(name)))
	}
	return err
}

// command prepares a program to run with none of the user's settings.
func (t *trial) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = t.workDir
	cmd.Env = []string{
		"HOME=" + t.home, "USERPROFILE=" + t.home, "GIT_CONFIG_NOSYSTEM=1",
		"CALIB_DB=" + t.database(), "CALIB_NOW=" + timestamp.Format(workload.Now),
	}
	for _, name := range []string{"PATH", "TMPDIR", "TEMP", "TMP"} {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	// An interrupt, unlike a kill, lets a meter stop its own child.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 10*time.Second
	return cmd
}

// measure runs a program under a meter. What it prints goes to a file, which no reader can slow; see decode.
func (t *trial) measure(ctx context.Context, program string, args ...string) (used usage, err error) {
	self, err := os.Executable()
	if err != nil {
		return usage{}, err
	}
	stdout, err := os.Create(t.path("stdout"))
	if err != nil {
		return usage{}, err
	}
	var stderr bytes.Buffer
	cmd := t.command(ctx, self, append([]string{program}, args...)...)
	cmd.Env = append(cmd.Env, meterVariable+"="+t.path("usage.json"))
	cmd.Stdout, cmd.Stderr = stdout, &stderr
	err = errors.Join(cmd.Run(), stdout.Close(), readJSON(t.path("usage.json"), &used))
	why, _, _ := strings.Cut(stderr.String(), "\nbench: ")
	return used, explain(err, why)
}

// decode reads the output of the last program that was measured, as JSON.
func (t *trial) decode(into any) error { return readJSON(t.path("stdout"), into) }

func readJSON(path string, into any) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// output runs a command that needs no meter.
func output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	text, err := cmd.Output()
	return string(text), explain(err, stderr.String())
}

// explain prefers a failed program's own words to its exit status.
func explain(err error, stderr string) error {
	if why := strings.TrimSpace(stderr); err != nil && why != "" {
		return errors.New(why)
	}
	return err
}

// query returns the rows of a query on the trial's database.
func query[Row any](ctx context.Context, t *trial, sql string) (rows []Row, err error) {
	text, err := output(t.command(ctx, t.Calib, "sql", "--format=json", "--timeout=0", sql))
	if err != nil {
		return nil, err
	}
	return rows, json.Unmarshal([]byte(text), &rows)
}

// verify checks that each SQL condition holds and that no line had a problem. A condition may name the inventory's columns.
func (t *trial) verify(ctx context.Context, conditions ...string) error {
	for _, condition := range append(conditions, "NOT EXISTS (SELECT 1 FROM problems)") {
		rows, err := query[struct{}](ctx, t, "SELECT 1 AS holds FROM inventory WHERE "+condition)
		if err != nil {
			return err
		}
		if len(rows) == 0 {
			return fmt.Errorf("calib did not do the work: expected %s", condition)
		}
	}
	return nil
}

func equals(expression string, want int) string { return fmt.Sprintf("%s = %d", expression, want) }
