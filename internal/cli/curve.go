package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

type curveCmd struct {
	filters
	attributing
	settling
	By         string  `enum:"source,forecaster,category,repo,week,month,quarter,year" default:"source" help:"One curve per source, forecaster, category, repo, week, month, quarter or year."`
	BucketSize float64 `type:"share" default:"0.1" aliases:"bucket" placeholder:"SIZE" help:"The width of a bucket (default: 0.1)."`
}

func (c *curveCmd) Validate() error {
	if c.BucketSize < 1e-6 {
		return errors.New("--bucket-size lies between 0.000001 and 1, such as 0.1")
	}
	return nil
}

func (c *curveCmd) Run(ctx context.Context, a *app) error {
	settings := c.apply(c.settings())
	settings["bucket_size"] = c.BucketSize
	return c.read(ctx, a, nil, func(db *store.DB) error {
		return scoring.View{By: c.By, Filters: settings}.Apply(ctx, db, func() error {
			buckets, err := store.Select[scoring.Bucket](ctx, db, queries.SQL("curve"))
			if err != nil {
				return err
			}
			if len(buckets) > 0 && a.Format == render.Text {
				card, err := scoring.ReadCard(ctx, db, scoring.View{By: c.By, Filters: settings})
				if slices.ContainsFunc(buckets, func(b scoring.Bucket) bool { return b.Source == "verdicts" }) {
					card.Unwatched = append(card.Unwatched, c.Attribution.Sentence())
				}
				return cmp.Or(err, a.output(func(p *page) { drawCurves(p, buckets, card.Unwatched) }))
			}
			c.noteRule(a)
			var why string
			if len(buckets) == 0 {
				why, err = scoring.WhyEmpty(ctx, db)
			}
			return cmp.Or(err, a.list(ctx, listing{query: queries.SQL("curve"), whyEmpty: why}))
		})
	})
}

const scaleWidth = 50

func drawCurves(p *page, buckets []scoring.Bucket, advice []string) {
	scale := fmt.Sprintf("%-*s%-*s%s", scaleWidth/2-1, "0%", scaleWidth/2-2, "50%", "100%")
	grid := render.Grid{Columns: []string{"bucket", "n", "claimed", "observed", scale}}
	for i, b := range buckets {
		if isLast := 2*b.BucketHi-b.BucketLo > 1+1e-9; isLast {
			b.BucketHi = 1 // it takes in what is left over
		}
		grid.Rows = append(grid.Rows, render.Row{fmt.Sprintf("%v-%v", b.BucketLo, b.BucketHi), b.N, b.Predicted, b.Observed, drawBucket(b)})
		if i+1 == len(buckets) || buckets[i+1].Source != b.Source || buckets[i+1].Name != b.Name {
			p.section(strings.TrimSuffix(scoring.SourceTitles[b.Source]+": "+b.Name, ": all"), grid)
			grid.Rows = nil
		}
	}
	p.note("| is what was claimed, ● what happened, and ─ its 95% interval. A | beyond the interval is miscalibration.")
	for _, sentence := range advice {
		p.note(sentence)
	}
}

func drawBucket(b scoring.Bucket) string {
	line := []rune(strings.Repeat("·", scaleWidth+1))
	at := func(share float64) int { return int(math.Round(share * scaleWidth)) }
	for i := at(b.ObservedLow); i <= at(b.ObservedHigh); i++ {
		line[i] = '─'
	}
	line[at(b.Predicted)] = '|'
	line[at(b.Observed)] = '●'
	return string(line)
}
