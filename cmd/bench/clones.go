package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

// clone is a real repository, which the benchmarks only read.
type clone struct {
	path, tip string
	// now is the time of the tip, so that the same changes are settled whenever this runs.
	now     string
	commits int
}

// eachClone runs a race on each repository that --repo names.
func eachClone(name string, race func(context.Context, *trial, clone) (result, error)) func(context.Context, *trial) ([]result, error) {
	return func(ctx context.Context, t *trial) (results []result, err error) {
		if len(t.Repo) == 0 {
			return nil, skipped("it needs a repository; give --repo")
		}
		for _, path := range t.Repo {
			c, err := t.readClone(ctx, path)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			r, err := race(ctx, t, c)
			if err == nil {
				err = t.verify(ctx, equals("commits", c.commits), "EXISTS (SELECT 1 FROM changes WHERE size > 0)")
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			r.label, r.note = name+": "+filepath.Base(path), fmt.Sprintf("%d commits, up to %.10s", c.commits, c.tip)
			results = append(results, r)
		}
		return results, nil
	}
}

func (t *trial) readClone(ctx context.Context, path string) (c clone, err error) {
	head, err := output(t.command(ctx, "git", "-C", path, "log", "-1", "--format=%H %cI"))
	if err != nil {
		return clone{}, err
	}
	count, err := output(t.command(ctx, "git", "-C", path, "rev-list", "--count", "HEAD"))
	if err != nil {
		return clone{}, err
	}
	c.path = path
	c.tip, c.now, _ = strings.Cut(strings.TrimSpace(head), " ")
	c.commits, err = strconv.Atoi(strings.TrimSpace(count))
	return c, err
}

// reviews reads the history up to a commit, and reports on its reviewers.
func (t *trial) reviews(ctx context.Context, c clone, commit string) side {
	return inTurn(t.calib(ctx, "ingest", "--now", c.now, "--ref", commit, c.path), t.calib(ctx, "reviews", "--now", c.now))
}

func firstReviews(ctx context.Context, t *trial, c clone) (result, error) {
	return t.race(t.afresh(t.reviews(ctx, c, c.tip)), func() (usage, error) {
		return t.measure(ctx, "git", "-C", c.path, "log", "--numstat", "--no-renames")
	})
}

// tenMoreCommits counts along the mainline, so a merge brings its branch with it.
func tenMoreCommits(ctx context.Context, t *trial, c clone) (result, error) {
	earlier, err := output(t.command(ctx, "git", "-C", c.path, "rev-parse", "--verify", c.tip+"~10"))
	if err != nil {
		return result{}, err
	}
	// The peer has to go first here, since it leaves the database that the next run adds to.
	r, err := t.race(t.afresh(t.reviews(ctx, c, strings.TrimSpace(earlier))), t.reviews(ctx, c, c.tip))
	return result{ours: r.theirs, theirs: r.ours}, err
}

// checkBranch holds the last mainline commit back, and checks it as a branch.
func checkBranch(ctx context.Context, t *trial, c clone) (result, error) {
	t.workDir = c.path
	r, err := t.race(t.afresh(t.reviews(ctx, c, c.tip+"~1")), t.calib(ctx, "check", "--now", c.now, c.tip))
	if err == nil {
		_, err = t.reviews(ctx, c, c.tip)()
	}
	return result{ours: r.theirs, theirs: r.ours}, err
}
