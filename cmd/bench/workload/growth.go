package workload

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Each generator here stresses one dimension. It fills a directory with sources, all of which are to be ingested.

// The size of a project in the dimension that does not grow.
const (
	UsualVerdicts = 100_000
	UsualCommits  = 10_000
)

// ManyVerdicts makes a project with the usual number of commits.
func ManyVerdicts(ctx context.Context, dir string, verdicts int) error {
	d := newDice("verdicts", verdicts)
	return d.project(ctx, dir, d.shop(), UsualCommits, verdicts)
}

// ManyCommits makes a project with the usual number of verdicts.
func ManyCommits(ctx context.Context, dir string, commits int) error {
	d := newDice("commits", commits)
	return d.project(ctx, dir, d.shop(), commits, UsualVerdicts)
}

// OneFile makes a generator whose only source is a file.
func OneFile(name string, write func(path string, size int) error) func(context.Context, string, int) error {
	return func(_ context.Context, dir string, size int) error {
		return write(filepath.Join(dir, name), size)
	}
}

// Fleet makes small repositories, each with a ledger of its own.
func Fleet(ctx context.Context, dir string, repos int) error {
	d := newDice("fleet", repos)
	for i := range repos {
		p := project{repo: fmt.Sprint("repo", i), paths: func() []string { return []string{unitPath(d.IntN(50))} }}
		if err := d.project(ctx, dir, p, FleetCommits, FleetVerdicts); err != nil {
			return err
		}
	}
	return nil
}

// The size of each project in a Fleet.
const (
	FleetCommits  = 100
	FleetVerdicts = 200
)

// VerdictsPerCommit holds for HotFile and Predicates.
const VerdictsPerCommit = 10

// HotFile makes a project in which every commit rewrites one line of the same file, and every verdict gates that file.
func HotFile(ctx context.Context, dir string, commits int) error {
	d, lines := newDice("hot", commits), make([]string, 300)
	for i := range lines {
		lines[i] = fmt.Sprintf("x%d = 0\n", i)
	}
	return d.project(ctx, dir, project{
		repo:  RepoName,
		paths: func() []string { return []string{"hot.go"} },
		content: func(commit int) string {
			lines[d.IntN(len(lines))] = fmt.Sprintf("y = %d\n", commit)
			return strings.Join(lines, "")
		},
	}, commits, VerdictsPerCommit*commits)
}

// Predicates makes a project in which hardly any two verdicts name the same falsifier.
func Predicates(ctx context.Context, dir string, commits int) error {
	d := newDice("predicates", commits)
	p := d.shop()
	p.predicate = func() string {
		return fmt.Sprintf("fix touching services/s%d/*/*.go,%s within 30d", d.IntN(40), unitPath(d.IntN(units)))
	}
	return d.project(ctx, dir, p, commits, VerdictsPerCommit*commits)
}

func (d dice) project(ctx context.Context, dir string, p project, commits, verdicts int) error {
	ledger := filepath.Join(dir, p.repo+"-ledger")
	if err := os.MkdirAll(ledger, 0o755); err != nil {
		return err
	}
	if err := d.ledger(filepath.Join(ledger, "runs.jsonl"), p, verdicts); err != nil {
		return err
	}
	return d.history(ctx, filepath.Join(dir, p.repo), p, commits)
}

// CommitsPerReviewer is how many commits each of the Reviewers approves.
const CommitsPerReviewer = 5

// Reviewers makes a repository whose commits have one Reviewed-by line each.
func Reviewers(ctx context.Context, dir string, reviewers int) error {
	d := newDice("reviewers", reviewers)
	p := d.shop()
	p.body = func(commit int) string {
		return fmt.Sprintf("\n\nReviewed-by: Reviewer %[1]d <reviewer%[1]d@example.com>", commit%reviewers)
	}
	return d.history(ctx, filepath.Join(dir, RepoName), p, CommitsPerReviewer*reviewers)
}

// MergedPulls makes a History, and a list of Pulls with one for each commit.
func MergedPulls(ctx context.Context, dir string, pulls int) error {
	repo := filepath.Join(dir, RepoName)
	if err := History(ctx, repo, pulls); err != nil {
		return err
	}
	hashes, err := runGit(ctx, repo, nil, "rev-list", "--reverse", "main")
	if err != nil {
		return err
	}
	return Pulls(filepath.Join(dir, "pulls.json"), strings.Fields(hashes))
}

// UnclosedQuote writes a CSV file of sound forecasts, after one whose question opens a quote and never closes it.
func UnclosedQuote(path string, forecasts int) error {
	return appendTo(path, func(out *sink) {
		out.printf("probability,outcome,question\n0.5,1,\"Best of five\n")
		for i := range forecasts {
			out.printf("0.7,1,Will team %d win its next game at home?\n", i)
		}
	})
}
