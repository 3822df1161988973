package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/calib/calib/cmd/bench/workload"
)

const stellaLogSize = 128 * megabyte

var stellaLog = workload.OneFile("stella-events.jsonl", workload.StellaLog)

// onStellaLog times a command on the log beside Python, and checks that `calib passes` then sees every verdict in it.
func onStellaLog(command string) func(context.Context, *trial) ([]result, error) {
	return func(ctx context.Context, t *trial) ([]result, error) {
		python, err := findPython(ctx)
		if err != nil {
			return nil, err
		}
		dir, err := t.input(ctx, "passes", t.size(stellaLogSize), stellaLog)
		if err != nil {
			return nil, err
		}
		log := filepath.Join(dir, "stella-events.jsonl")
		r, err := t.race(t.afresh(t.calib(ctx, command, log)), t.pythonLoop(ctx, python, log))
		if err != nil {
			return nil, err
		}
		source := map[string]string{"passes": log, "ingest": "--all"}[command]
		var report struct {
			Verdicts int `json:"verdicts_observed"`
		}
		text, readErr := os.ReadFile(log)
		_, err = inTurn(t.calib(ctx, "passes", source, "--format=json"), untimed(func() error { return cmp.Or(readErr, t.decode(&report)) }))()
		if want := bytes.Count(text, []byte(`,"type":"verdict"`)); err == nil && report.Verdicts != want {
			err = fmt.Errorf("calib saw %d verdicts of the log's %d", report.Verdicts, want)
		}
		return []result{r}, err
	}
}
