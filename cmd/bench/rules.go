package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/calib/calib/cmd/bench/workload"
)

const treeFiles = 100_000

func rulesCheck(ctx context.Context, t *trial) ([]result, error) {
	return raceInTree(ctx, t, []string{"rules", "check", "--format=json"}, func() error {
		var files []struct{ Glob string }
		if err := t.decode(&files); err != nil {
			return err
		}
		ruled := 0
		for _, file := range files {
			if file.Glob != "" {
				ruled++
			}
		}
		if want := workload.RuledFiles(t.size(treeFiles)); ruled != want {
			return fmt.Errorf("calib found a rule for %d files, not %d", ruled, want)
		}
		return nil
	})
}

// With no model and no terminal, calibrate reports on one round and writes no rule.
func rulesCalibrate(ctx context.Context, t *trial) ([]result, error) {
	return raceInTree(ctx, t, []string{"rules", "calibrate"}, func() error {
		report, err := os.ReadFile(t.path("stdout"))
		if err == nil && !strings.Contains(string(report), workload.UnruledStem) {
			return fmt.Errorf("the report does not mention the %s files, which no rule matches", workload.UnruledStem)
		}
		return err
	})
}

// raceInTree times a command, with no database yet, beside `git status` in the cluttered repository.
func raceInTree(ctx context.Context, t *trial, args []string, checkOutput func() error) ([]result, error) {
	repo, err := t.input(ctx, "clutter", t.size(treeFiles), workload.ClutteredTree)
	if err != nil {
		return nil, err
	}
	t.workDir = repo
	// Git rereads every file as new as its index, until a later status has written the index again.
	time.Sleep(time.Second)
	status := func() (usage, error) { return t.measure(ctx, "git", "status") }
	if _, err := status(); err != nil {
		return nil, err
	}
	r, err := t.race(t.afresh(t.calib(ctx, args...), untimed(checkOutput)), status)
	return []result{r}, err
}
