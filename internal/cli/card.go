package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/scoring"
)

// writeCard lays the scorecard out: one table for a program, and for a person one per source, with side notes.
func writeCard(p *page, card scoring.Card, job scoring.Job, summary catalog.ReviewSummary) {
	columns := []string{"name:" + card.By, "n", "brier", "brier_low:low", "brier_high:high", "mean_probability:claimed", "hit_rate:right"}
	for _, sentence := range card.Conclusions() {
		p.note(sentence)
	}
	if !p.isForPeople() || len(card.Scores.Rows)+len(summary.Reviewers) == 0 {
		p.table(card.Scores.Table().Showing(columns...))
	}
	for _, source := range scoring.Sources {
		scores, shown := card.Scores.Where("source", source), slices.Clone(columns)
		if source == "verdicts" {
			shown = append(shown, "presumed", "unwatched")
		} else {
			shown[len(shown)-1] = "hit_rate:happened"
		}
		p.section(scoring.SourceTitles[source], scores, append(shown, "status")...)
		if off := scores.Without("calibration", nil); len(off.Rows) > scoring.MostNamed {
			p.section("Claims outside the 95% interval of what happened", off, columns[0], columns[5], shown[6], "calibration")
		}
		if card.Detail {
			p.section(scoring.SourceTitles[source]+", in detail", scores,
				columns[0], "log_loss", "certain_misses", "miscalibration", "discrimination", "uncertainty")
		}
	}
	if len(card.Scores.Rows) > 0 {
		p.note("Brier: 0 is perfect, and always saying 50% scores 0.25. Low and high bound its 95% interval.")
	}
	for _, advice := range card.Unwatched {
		p.note(advice)
	}
	writeReconciled(p, card, job, summary)
	p.section("Predicates", card.Predicates)
	p.section("Left out of the score", card.Exclusions)
}

func writeReconciled(p *page, card scoring.Card, how scoring.Job, summary catalog.ReviewSummary) {
	var ways []string
	for _, row := range card.Falsifications.Rows {
		ways = append(ways, fmt.Sprintf("%d by %s", row[1], row[0]))
	}
	lines := 0
	for _, outcome := range card.Outcomes {
		lines += outcome.Lines()
	}
	var sentences []string
	if how.Rule == scoring.Auto && card.UsesEvidence {
		sentences = append(sentences, how.Rule.Sentence())
	}
	if len(ways) > 0 {
		sentences = append(sentences, "Falsified: "+strings.Join(ways, ", ")+".")
	}
	if how.Rule == scoring.Evidence && how.Write {
		sentences = append(sentences, "Evidence replaced walkback for this run. Its scores are kept, and no ledger was written.")
	} else if how.Rule == scoring.Evidence {
		sentences = append(sentences, "Evidence replaced walkback for this run, and nothing was written.")
	} else if lines > 0 && how.Write {
		sentences = append(sentences, fmt.Sprintf("This run logged %s.", render.Count(lines, "new line")))
	} else if lines > 0 {
		sentences = append(sentences, fmt.Sprintf("This was a dry run; a real one would log %s.", render.Count(lines, "new line")))
	}
	if summary.WalkbackSupport != "" {
		sentences = append(sentences, summary.WalkbackSupport)
	}
	if len(sentences) > 0 {
		p.note(strings.Join(sentences, " "))
	}
}

func writeReviewSection(p *page, summary catalog.ReviewSummary) {
	const mostReviewers = 10
	if len(summary.Reviewers) > 0 {
		for _, sentence := range summary.Sentences() {
			p.note(sentence)
		}
		writeReviewers(p, "Reviews, by what became of each change", summary.Report, mostReviewers)
		p.note("`calib reviews` explains these figures, and what they cannot show.")
	}
}
