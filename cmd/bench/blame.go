package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strings"
	"time"

	"github.com/calib/calib/cmd/bench/workload"
)

// fixedLine is a line that a fix replaced.
type fixedLine struct {
	Fix, Path string
	Line      int
}

const tracedLines = `
	SELECT fix.hash AS fix, paths.path, fix_lines.line, origin.hash AS origin
	FROM fix_lines
	JOIN commit_rows AS fix ON fix.id = fix_lines.fix_id
	JOIN commit_rows AS origin ON origin.id = fix_lines.origin_id
	JOIN paths ON paths.id = fix_lines.path_id
	WHERE fix_lines.distance = 0`

// blame asks git only about the lines that each fix replaces. In its time calib also reads the
// history, finds those lines, and traces the ones around them.
func blame(ctx context.Context, t *trial) ([]result, error) {
	fixes := t.size(2000)
	repo, hunks, err := editedHistory(ctx, t, fixes)
	if err != nil {
		return nil, err
	}
	ours, theirs := map[fixedLine]string{}, map[fixedLine]string{}
	r, err := t.race(t.afresh(t.calib(ctx, "ingest", "--blame", repo)), func() (usage, error) {
		start := time.Now()
		for _, hunk := range hunks {
			lines := fmt.Sprintf("%d,%d", hunk.First, hunk.Last)
			text, err := output(t.command(ctx, "git", "-C", repo, "blame", "-l", "-s", "--root", "-L", lines, hunk.Parent, "--", hunk.Path))
			if err != nil {
				return usage{}, err
			}
			for i, line := range strings.Split(strings.TrimSpace(text), "\n") {
				theirs[fixedLine{hunk.Fix, hunk.Path, hunk.First + i}], _, _ = strings.Cut(line, " ")
			}
		}
		return usage{Time: time.Since(start)}, nil
	})
	if err != nil {
		return nil, err
	}
	traced, err := query[struct {
		fixedLine
		Origin string
	}](ctx, t, tracedLines)
	if err != nil {
		return nil, err
	}
	for _, line := range traced {
		ours[line.fixedLine] = line.Origin
	}
	if !maps.Equal(ours, theirs) {
		return nil, fmt.Errorf("the origins differ: calib traced %d lines, git %d", len(ours), len(theirs))
	}
	r.note = fmt.Sprintf("%d calls of git blame; both sides agree on all %d lines", len(hunks), len(ours))
	return []result{r}, t.verify(ctx, equals("fixes", fixes))
}

// editedHistory keeps the fixes' hunks in a file beside the repository, for runs that reuse it.
func editedHistory(ctx context.Context, t *trial, fixes int) (repo string, hunks []workload.Hunk, err error) {
	const ending = "-hunks.json"
	repo, err = t.repo(ctx, "edits", fixes, func(ctx context.Context, dir string, fixes int) error {
		hunks, err := workload.EditedHistory(ctx, dir, fixes)
		if err != nil {
			return err
		}
		text, err := json.Marshal(hunks)
		if err != nil {
			return err
		}
		return os.WriteFile(dir+ending, text, 0o644)
	})
	if err == nil {
		err = readJSON(repo+ending, &hunks)
	}
	return repo, hunks, err
}
