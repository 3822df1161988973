package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/calib/calib/cmd/bench/workload"
)

// dimension is one way for the input to grow, and the commands that must keep up with it.
type dimension struct {
	name string
	// size is that of the smaller input.
	size     int
	generate func(ctx context.Context, dir string, size int) error
	// commands follow a first ingest. Their words are split at spaces.
	commands []string
	// explained, if set, is a query for the id of a record to explain.
	explained string
	// holds gives the conditions that show that the work was done.
	holds func(size int) []string
	// refusal, if set, is what ingest has to say in refusing the input.
	refusal string
}

const (
	aBlamedVerdict = "SELECT max(run_id) AS id FROM falsifications"
	aCulprit       = "SELECT max(hash) AS id FROM changes WHERE failed"
)

var (
	repositories = dimension{
		name: "repositories", size: 10, generate: workload.Fleet,
		commands: []string{"score --write", "changes", "reviews"},
		holds:    func(repos int) []string { return scored(repos*workload.FleetVerdicts, repos*workload.FleetCommits) },
	}
	hotFile = dimension{
		name: "hot file", size: 500, generate: workload.HotFile, explained: aBlamedVerdict,
		commands: []string{"score --write", "score --attribution=evidence", "reviews"},
		holds:    func(commits int) []string { return scored(commits*workload.VerdictsPerCommit, commits) },
	}
	predicates = dimension{
		name: "predicates", size: 200, generate: workload.Predicates,
		commands: []string{"score --write"},
		holds: func(commits int) []string {
			return append(scored(commits*workload.VerdictsPerCommit, commits), "EXISTS (SELECT 1 FROM falsifications WHERE via = 'predicate')")
		},
	}
	unclosedQuote = dimension{
		name: "unclosed quote", size: 20_000, generate: workload.UnclosedQuote, refusal: "is never closed",
		holds: func(int) []string { return []string{equals("imported_forecasts", 0)} },
	}
	repairs = dimension{
		name: "repairs", size: 200, generate: workload.Repairs, explained: aCulprit,
		commands: []string{"changes", "culprits", "export export"},
		holds:    func(fixes int) []string { return []string{equals("(SELECT count(*) FROM traced_fixes)", fixes)} },
	}
	pulls = dimension{
		name: "pulls", size: 1000, generate: workload.MergedPulls, explained: aCulprit,
		commands: []string{"reviews --by=level", "changes --by=reviewer", "export export"},
		holds:    func(pulls int) []string { return hasReviews(pulls * workload.ReviewsPerPull) },
	}
	reviewers = dimension{
		name: "reviewers", size: 200, generate: workload.Reviewers,
		commands: []string{"reviews", "changes --by=reviewer"},
		holds:    func(reviewers int) []string { return hasReviews(reviewers * workload.CommitsPerReviewer) },
	}
)

func hasReviews(count int) []string { return []string{equals("(SELECT count(*) FROM reviews)", count)} }

func (d dimension) run(ctx context.Context, t *trial) ([]result, error) {
	return tenfold(t, func(t *trial, times int) (script, error) {
		size, label := times*t.size(d.size), "10× "+d.name+": "
		ingest, err := d.ingest(ctx, t, size)
		steps := []step{{label + "ingest", ingest}}
		for _, command := range d.commands {
			steps = append(steps, step{label + strings.TrimSuffix(command, " export"), t.calib(ctx, strings.Fields(command)...)})
		}
		if d.explained != "" {
			steps = append(steps, step{label + "explain", t.explain(ctx, d.explained)})
		}
		return script{steps, func() error { return t.verify(ctx, d.holds(size)...) }}, err
	})
}

// ingest is a first ingest of a fresh copy of the input, since scoring writes to a ledger.
func (d dimension) ingest(ctx context.Context, t *trial, size int) (side, error) {
	original, err := t.repo(ctx, strings.ReplaceAll(d.name, " ", "-"), size, d.generate)
	if err != nil {
		return nil, err
	}
	sources, err := os.ReadDir(original)
	dir, args := t.path("sources"), []string{"ingest"}
	for _, source := range sources {
		args = append(args, filepath.Join(dir, source.Name()))
	}
	ingest := t.calib(ctx, args...)
	if d.refusal != "" {
		ingest = refused(ingest, d.refusal)
	}
	return t.afresh(
		untimed(func() error { return os.RemoveAll(dir) }),
		untimed(func() error { return os.CopyFS(dir, os.DirFS(original)) }),
		ingest), err
}

// explain times `calib explain` on the id that a query finds.
func (t *trial) explain(ctx context.Context, lookup string) side {
	return func() (usage, error) {
		found, err := query[struct{ ID string }](ctx, t, lookup)
		if err != nil {
			return usage{}, err
		}
		return t.calib(ctx, "explain", found[0].ID)()
	}
}

// manyReviews ingests and reports 10,000 reviews, and 100,000, with the history that they are about.
func manyReviews(ctx context.Context, t *trial) ([]result, error) {
	return tenfold(t, func(t *trial, times int) (script, error) {
		size := times * t.size(10_000/workload.ReviewsPerPull)
		ingest, err := pulls.ingest(ctx, t, size)
		return script{[]step{{run: inTurn(ingest, t.calib(ctx, "reviews"))}}, func() error { return t.verify(ctx, pulls.holds(size)...) }}, err
	})
}
