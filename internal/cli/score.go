package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/scoring"
)

type scoreCmd struct {
	reconciling
	filters
	attributing
	settling
	ranking
	By        string   `enum:"forecaster,category,repo,week,month,quarter,year" default:"forecaster" help:"Group by forecaster, category, repo, week, month, quarter or year."`
	Detail    bool     `help:"Add log loss, and split the Brier score into its parts."`
	FailAbove *float64 `placeholder:"BRIER" help:"Exit 3 if a group with enough forecasts scores above this."`
}

func (c *scoreCmd) Run(ctx context.Context, a *app) error {
	if c.FailAbove != nil && !ingest.IsProbability(*c.FailAbove) {
		return usageErrorf("--fail-above is a Brier score, which lies between 0 and 1, such as 0.25")
	}
	if err := c.check(c.By); err != nil {
		return err
	}
	env, err := a.open(ctx)
	if err != nil {
		return err
	}
	job := scoring.Job{Reconciliation: c.how(a), Command: "score", Rule: c.Attribution, RollingRule: scoring.Auto}
	if job.Rule == scoring.Evidence {
		job.Write = c.Write
	}
	if err := c.warn(ctx, a); err != nil {
		return err
	}
	var card scoring.Card
	var cautions []string
	var summary catalog.ReviewSummary
	err = job.Run(ctx, env, func(outcomes []scoring.Outcome) (err error) {
		card, err = scoring.ReadCard(ctx, env.DB, scoring.View{By: c.By, Filters: c.narrow(c.apply(c.settings())), Detail: c.Detail})
		if card.Outcomes = outcomes; err == nil {
			cautions, err = card.Cautions(ctx, env.DB)
		}
		if err == nil && a.Format.IsForPeople() && !a.isHushed() {
			summary, err = catalog.SummariseReviews(ctx, env.DB, card.Filters)
		}
		if err != nil {
			return err
		}
		return c.order().Apply(ctx, env.DB, &card)
	})
	if err != nil {
		return err
	}
	if !a.isHushed() {
		if err := a.output(func(p *page) {
			writeCard(p, card, job, summary)
			c.writeComparison(p, card.Scores)
			a.writeCautions(p, cautions)
			writeReviewSection(p, summary)
		}); err != nil {
			return err
		}
	}
	if !a.Format.IsForPeople() {
		c.noteRule(a)
	}
	if len(summary.Reviewers) > 0 && len(card.Groups)+len(card.Exclusions.Rows) == 0 {
		card.Gaps = nil // a team with no ledger has had its answer
	}
	for _, advice := range card.Gaps {
		a.console.Notef("%s", advice)
	}
	if c.FailAbove == nil {
		return nil
	}
	if len(card.Filters) > 0 && len(card.Groups)+len(card.Exclusions.Rows) == 0 {
		return checkFailedf("nothing matches the filters, so --fail-above has nothing to check; look for a typo")
	}
	var failures []string
	for _, group := range card.Above(*c.FailAbove) {
		failures = append(failures, fmt.Sprintf("%s (%.4f)", group.Name, group.Brier))
	}
	if len(failures) > 0 {
		return checkFailedf("Brier score above %v: %s", *c.FailAbove, strings.Join(failures, ", "))
	}
	return nil
}
