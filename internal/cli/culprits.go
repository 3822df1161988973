package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

type culpritsCmd struct {
	histories
	Audit bool  `help:"Measure each rule against the history's own Fixes: trailers."`
	Judge bool  `help:"Have --judge-model confirm or clear each blame. This sends it source code."`
	Limit count `default:"50" placeholder:"N" help:"How many repairs --judge asks about (default: 50)."`
}

func (c *culpritsCmd) Run(ctx context.Context, a *app) error {
	var failure error
	if c.Judge {
		// What was answered is shown even if some calls failed.
		var judging history.Judging
		if judging, failure = c.judge(ctx, a); judging.Said == nil || ctx.Err() != nil {
			return failure
		}
		a.console.Notef("The model's answers: %d named a culprit, %d found no fault, and %d cleared all the suspects.",
			judging.Said[history.Culprit], judging.Said[history.NotAFix], judging.Said[history.None])
	}
	return errors.Join(failure, readHistories(ctx, a, c.settings(), func(db *store.DB, _ history.Coverage) error {
		if c.Audit {
			return cmp.Or(writeAudit(ctx, a, db), a.adviseOnTracing(ctx, db))
		}
		culprits, err := db.Collect(ctx, queries.SQL("culprits"))
		if err != nil {
			return err
		}
		table := culprits.Table().Showing("fix", "culprit", "culprit_pull_request:pr", "evidence", "probability:sure", "status", "days", "fix_subject", "culprit_subject")
		table.Optional = []string{"culprit", "days", "reason", "culprit_subject", "probability", "culprit_pull_request"}
		if a.Format.IsForPeople() {
			table.Rows = withReasons(culprits).Table().Rows
		}
		const whyEmpty = "No repairs or reverts were found. If your team marks them its own way, run `calib ingest PATH --fix-pattern REGEX`."
		if len(culprits.Rows) == 0 {
			return a.show(table, whyEmpty)
		}
		return cmp.Or(a.output(func(p *page) {
			p.table(table)
			p.note(countStatuses(culprits))
		}), a.adviseOnTracing(ctx, db))
	}))
}

// withReasons shows why a culprit is unknown or cleared where its subject would be, since a terminal has no room for both.
func withReasons(culprits render.Grid) render.Grid {
	subject := slices.Index(culprits.Columns, "culprit_subject")
	for i, row := range culprits.Rows {
		if status := culprits.Cell(i, "status"); status == "unknown" || status == "cleared" {
			row[subject] = culprits.Cell(i, "reason")
		}
	}
	return culprits
}

func countStatuses(culprits render.Grid) string {
	count := func(status string) int { return len(culprits.Where("status", status).Rows) }
	return fmt.Sprintf("%d counted, %d doubtful, %d cleared and %d unknown. Only a blame that is likelier than not is counted. It fails a change if the repair came in time.",
		count("counted"), count("doubtful"), count("cleared"), count("unknown"))
}

func (c *culpritsCmd) judge(ctx context.Context, a *app) (judging history.Judging, err error) {
	judging = history.Judging{Limit: int(c.Limit), IsAudit: c.Audit}
	if judging.Model, err = a.model(a.JudgeModel); err != nil {
		return judging, err
	} else if judging.Model == nil {
		return judging, usageErrorf("--judge needs a model; give --judge-model CMD, or set CALIB_JUDGE_MODEL")
	}
	if known, err := a.known(ctx); err != nil || !catalog.HasRepo(known) {
		return judging, cmp.Or(err, errors.New("no repository is ingested, so the model's answers could not be kept; run `calib ingest` first"))
	}
	if err := a.db.Set(ctx, c.settings()); err != nil {
		return judging, err
	}
	err = judging.Run(ctx, a.env())
	return judging, cmp.Or(err, catalog.Update(ctx, a.env()))
}

func writeAudit(ctx context.Context, a *app, db *store.DB) error {
	rules, err := db.Collect(ctx, queries.SQL("culprit_audit"))
	if err != nil {
		return err
	}
	table := rules.Table()
	if table.Optional = []string{"stated", "among_six"}; len(rules.Rows) == 0 {
		return a.show(table, "No commit has a \"Fixes: SHA\" trailer that names a commit, so there is nothing to measure the rules against.")
	}
	bands, err := db.Collect(ctx, queries.SQL("culprit_audit_bands"))
	return cmp.Or(err, a.output(func(p *page) {
		p.table(table)
		p.section("How sure the likeliest suspect was said to be, and how often it was right", bands)
		p.note("The rule evidence is the one that calib uses, and overlap is walkback's. Precision is hits over named, and recall hits over pairs. " +
			"Stated is the mean probability of what was named, and among_six how often a true culprit was one of the six likeliest suspects.")
	}))
}
