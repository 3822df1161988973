package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/calib/calib/cmd/bench/workload"
)

const stellaLogSize = 128 * megabyte

// raceOnLog times a command on the Stella log beside Python, and returns the log too.
func raceOnLog(ctx context.Context, t *trial, command string) (result, string, error) {
	python, err := findPython(ctx)
	if err != nil {
		return result{}, "", err
	}
	log, err := t.input("stella", t.size(stellaLogSize), "stella-events.jsonl", workload.StellaLog)
	if err != nil {
		return result{}, "", err
	}
	r, err := t.race(t.afresh(t.calib(ctx, command, log)), t.pythonLoop(ctx, python, log))
	return r, log, err
}

func passesReport(ctx context.Context, t *trial) ([]result, error) {
	r, log, err := raceOnLog(ctx, t, "passes")
	if err != nil {
		return nil, err
	}
	return []result{r}, verifyPasses(ctx, t, log, log)
}

// passesIngest also checks that the database is no larger than one made from the log without its chatter.
func passesIngest(ctx context.Context, t *trial) ([]result, error) {
	r, log, err := raceOnLog(ctx, t, "ingest")
	if err != nil {
		return nil, err
	}
	if err := verifyPasses(ctx, t, log, "--all"); err != nil {
		return nil, err
	}
	whole, err := os.Stat(t.database())
	if err != nil {
		return nil, err
	}
	events, err := linesOfType(log, "verdict", "pr")
	if err != nil {
		return nil, err
	}
	quietLog := t.path(filepath.Base(log))
	if err := os.WriteFile(quietLog, bytes.Join(events, nil), 0o600); err != nil {
		return nil, err
	}
	if _, err := t.afresh(t.calib(ctx, "ingest", quietLog))(); err != nil {
		return nil, err
	}
	quiet, err := os.Stat(t.database())
	if err != nil {
		return nil, err
	}
	r.note = fmt.Sprintf("the database is %d kB, and %d kB from the log's %d verdict and pull request lines alone", whole.Size()/1000, quiet.Size()/1000, len(events))
	if whole.Size() > quiet.Size()*11/10 {
		return nil, fmt.Errorf("the database grows with the log: %s", r.note)
	}
	return []result{r}, nil
}

// verifyPasses checks that `calib passes SOURCE` sees every verdict in the log.
func verifyPasses(ctx context.Context, t *trial, log, source string) error {
	verdicts, err := linesOfType(log, "verdict")
	if err != nil {
		return err
	}
	var report struct {
		Verdicts int `json:"verdicts_observed"`
	}
	if _, err := t.calib(ctx, "passes", source, "--format=json")(); err != nil {
		return err
	}
	if err := t.decode(&report); err != nil || report.Verdicts == len(verdicts) {
		return err
	}
	return fmt.Errorf("calib saw %d verdicts of the log's %d", report.Verdicts, len(verdicts))
}

func linesOfType(log string, types ...string) (lines [][]byte, err error) {
	text, err := os.ReadFile(log)
	for line := range bytes.Lines(text) {
		for _, name := range types {
			if bytes.Contains(line, []byte(`"type":"`+name+`"`)) {
				lines = append(lines, line)
			}
		}
	}
	return lines, err
}
