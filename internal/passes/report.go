package passes

import (
	"context"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Cohort is a group of passes and how many of them were wrong.
type Cohort struct {
	Name              string   `json:"-"`
	IsGrader          bool     `json:"-"`
	Passes            int64    `json:"passes"`
	Reconciled        int64    `json:"reconciled"`
	FalsePositives    int64    `json:"false_positives"`
	FalsePositiveRate *float64 `json:"false_positive_rate"`
	RateLow           *float64 `json:"false_positive_rate_low"`
	RateHigh          *float64 `json:"false_positive_rate_high"`
	Reverted          int64    `json:"reverted"`
}

// Rate gives the false-positive rate with its denominator.
func (c Cohort) Rate() string {
	return fmt.Sprintf("%s (%d of %d)", render.Percent(c.FalsePositiveRate), c.FalsePositives, c.Reconciled)
}

// Interval gives the rate's 95% interval.
func (c Cohort) Interval() string {
	if c.RateLow == nil {
		return render.Unmeasured
	}
	return render.Percent(c.RateLow) + " to " + render.Percent(c.RateHigh)
}

// Totals are the figures that belong to no one cohort.
type Totals struct {
	Sessions, VerdictsObserved, SnapshottedVerdicts, UncorroboratedVerdicts int64
	UncorroboratedRate                                                      *float64
	UnprovenPassesStandingAlone, SettledByLateEvidence, UnreconciledPasses  int64
}

// Report is the false-positive report.
type Report struct {
	Totals
	Cohorts, Graders []Cohort
	Missing          MissingJournals
}

// MissingJournals counts the CI results that a store lists, but whose place among the events is lost.
type MissingJournals struct {
	Sessions, Results int64
	Example           *string
}

// Warning says what the report lacks, or nothing.
func (m MissingJournals) Warning() string {
	if m.Example == nil {
		return ""
	}
	return fmt.Sprintf("no journal was read for %s (such as %s), so the report lacks %s. Stella prunes old journals; `calib ingest` keeps what they held, if it runs before that",
		render.Count(m.Sessions, "session"), *m.Example, render.Count(m.Results, "CI result"))
}

// ReadReport reads the report as the database stands.
func ReadReport(ctx context.Context, db *store.DB) (report Report, err error) {
	if report.Totals, err = store.One[Totals](ctx, db, queries.SQL("pass_totals")); err != nil {
		return report, err
	}
	if report.Missing, err = store.One[MissingJournals](ctx, db, queries.SQL("missing_journals")); err != nil {
		return report, err
	}
	err = store.Each(ctx, db, func(cohort Cohort) error {
		if cohort.IsGrader {
			report.Graders = append(report.Graders, cohort)
		} else {
			report.Cohorts = append(report.Cohorts, cohort)
		}
		return nil
	}, queries.SQL("pass_rates"))
	return report, err
}

// WhyEmpty says why there is no rate to give, or nothing if there are passes.
func (r Report) WhyEmpty() string {
	switch {
	case r.VerdictsObserved == 0:
		return fmt.Sprintf("No verdicts in %s, so there is nothing to measure. That is usual: Stella logs one only when it verifies its work.",
			render.Count(r.Sessions, "session"))
	case !slices.ContainsFunc(r.Cohorts, func(c Cohort) bool { return c.Passes > 0 }):
		return fmt.Sprintf("No passes among %s, so none can be a false positive.", render.Count(r.VerdictsObserved, "verdict"))
	}
	return ""
}

// Row gives the report under Stella's keys. Unless nested, each grader's figures are columns too.
func (r Report) Row(isNested bool) render.Table {
	var columns []string
	var row render.Row
	add := func(column string, cell any) { columns, row = append(columns, column), append(row, cell) }
	add("schema_version", 1)
	add("sessions", r.Sessions)
	add("verdicts_observed", r.VerdictsObserved)
	flat, nested := slices.Clone(r.Cohorts), map[string]Cohort{}
	for _, grader := range r.Graders {
		if nested[grader.Name] = grader; !isNested {
			flat = append(flat, grader)
		}
	}
	for _, c := range flat {
		add(c.Name+"_passes", c.Passes)
		add(c.Name+"_reconciled", c.Reconciled)
		add(c.Name+"_false_positives", c.FalsePositives)
		add(c.Name+"_false_positive_rate", render.Nullable(c.FalsePositiveRate))
		add(c.Name+"_false_positive_rate_low", render.Nullable(c.RateLow))
		add(c.Name+"_false_positive_rate_high", render.Nullable(c.RateHigh))
		add(c.Name+"_reverted", c.Reverted)
	}
	add("snapshotted_verdicts", r.SnapshottedVerdicts)
	add("uncorroborated_verdicts", r.UncorroboratedVerdicts)
	add("uncorroborated_rate", render.Nullable(r.UncorroboratedRate))
	add("unproven_passes_standing_alone", r.UnprovenPassesStandingAlone)
	add("settled_by_late_evidence", r.SettledByLateEvidence)
	add("unreconciled_passes", r.UnreconciledPasses)
	if isNested {
		add("by_grader", nested)
	}
	return render.NewTable(columns, row)
}

// SideBySide lays cohorts out for a person, one to a column.
func SideBySide(cohorts []Cohort) render.Grid {
	grid := render.Grid{Columns: []string{""}, Rows: []render.Row{{"passes"}, {"reconciled"}, {"false-positive rate"}, {"95% interval"}, {"found by a revert"}}}
	for _, c := range cohorts {
		grid.Columns = append(grid.Columns, c.Name)
		for i, cell := range []string{fmt.Sprint(c.Passes), fmt.Sprint(c.Reconciled), c.Rate(), c.Interval(), fmt.Sprint(c.Reverted)} {
			grid.Rows[i] = append(grid.Rows[i], cell)
		}
	}
	return grid
}
