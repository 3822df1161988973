package cli

import (
	"context"
	"fmt"

	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/reviews"
	"github.com/calib/calib/internal/store"
)

type reviewsCmd struct {
	followUp
	Reviewer   []string `group:"filter" aliases:"forecaster" sep:"none" placeholder:"NAME" help:"Only this reviewer. Repeatable."`
	By         string   `enum:"reviewer,level" default:"reviewer" help:"One row per reviewer, or per reviewer and level."`
	MaxFailure *float64 `type:"share" placeholder:"RATE" help:"Say which levels are shown to fail less often than this, such as 5%."`
}

func (c *reviewsCmd) Run(ctx context.Context, a *app) error {
	settings := c.settings()
	if len(c.Reviewer) > 0 {
		settings["only_forecasters"] = jsonl.Marshal(c.Reviewer)
	}
	settings["max_failure"] = render.Nullable(c.MaxFailure)
	return readHistories(ctx, a, settings, func(db *store.DB, coverage history.Coverage) error {
		report, err := reviews.Read(ctx, db)
		if err != nil {
			return err
		}
		notes, err := reviews.Notes(ctx, db, report)
		if err != nil {
			return err
		}
		if c.MaxFailure != nil {
			report.Scores = report.WithChosenLevels()
		}
		return a.output(func(p *page) {
			a.writeCautions(p, c.sentences(report, p.isForPeople()))
			if c.By == "level" {
				writeLevels(p, report)
			} else {
				writeReviewers(p, "Reviewers", report, len(report.Reviewers))
			}
			if len(report.Reviewers) > 0 && c.By != "level" {
				p.note(reviews.Legend)
			}
			a.writeCoverage(p, coverage, notes...)
		})
	})
}

func (c *reviewsCmd) sentences(report reviews.Report, isForPeople bool) (sentences []string) {
	if c.MaxFailure != nil {
		return report.Thresholds(*c.MaxFailure)
	} else if !isForPeople {
		return nil
	}
	return report.Sentences()
}

// writeReviewers shows a person at most so many, and the AUC only where there is one.
func writeReviewers(p *page, title string, report reviews.Report, most int) {
	if !p.isForPeople() {
		p.table(report.Scores.Table())
		return
	}
	scores := report.Scores.Compared("versus_expected").AsPercent("failure_rate", "failure_rate_low", "failure_rate_high", "expected_rate")
	scores.Rows = scores.Rows[:min(most, len(scores.Rows))]
	p.section(title, scores, "reviewer", "reviews", "pending", "failed",
		"failure_rate:rate", "failure_rate_low:low", "failure_rate_high:high", "expected_rate:expected", "ratio")
	p.section("Do their levels tell which changes will fail?", report.Scores.Without("auc", nil),
		"reviewer", "auc", "auc_low:low", "auc_high:high", "size_auc", "finding")
	if more := len(report.Reviewers) - len(scores.Rows); more > 0 {
		p.note(fmt.Sprintf("`calib reviews` lists %d more.", more))
	}
}

func writeLevels(p *page, report reviews.Report) {
	if !p.isForPeople() {
		p.table(report.Levels.Table())
		return
	}
	levels := report.Levels.AsPercent("failure_rate", "failure_rate_low", "failure_rate_high", "share_up_to", "rate_up_to", "rate_up_to_high")
	p.section("Failures at each level, safest first", levels, "reviewer", "level", "reviews", "failed", "failure_rate:rate",
		"failure_rate_low:low", "failure_rate_high:high", "share_up_to:share", "rate_up_to:up_to", "rate_up_to_high:at_most")
	if len(levels.Rows) > 0 {
		p.note("The last three columns take a level with all safer ones: their share of the reviews, their failure rate, and the top of its 95% interval.")
	}
}
