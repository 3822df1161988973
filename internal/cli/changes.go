package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

type changesCmd struct {
	followUp
	repairing
	By        []string `placeholder:"GROUP" help:"Group by month (default), week, quarter, year, agent, model, author, co-author, reviewer, directory, file, class, size or all, or by two, as in agent,month."`
	Depth     count    `default:"1" placeholder:"N" help:"How many levels of a directory's path to keep (default: 1)."`
	Failed    bool     `xor:"list" help:"List each change that failed, with its repair."`
	FailAbove *float64 `type:"share" xor:"list" placeholder:"RATE" help:"Exit 3 if a group with enough settled changes fails more often than this, such as 15%."`
	Split     period   `xor:"list" placeholder:"DATE" help:"Compare the changes before this day with those from it on."`
}

func (c *changesCmd) grouping() history.Grouping {
	if c.By == nil {
		return history.Grouping{By: []string{"month"}}
	}
	return history.Grouping{By: c.By, Depth: int(c.Depth)}
}

func (c *changesCmd) Validate() error {
	const deepest = 100
	if c.Depth > deepest {
		return fmt.Errorf("--depth goes up to %d", deepest)
	} else if c.Split.isGiven() && c.By != nil && !c.grouping().Has("all") {
		return errors.New("--split makes its own two groups, so drop --by")
	} else if c.RepairedSince.isGiven() && !c.Failed {
		return errors.New("--repaired-since picks from the list of failures, so add --failed; a rate goes by --since")
	}
	return c.grouping().Check()
}

func (c *changesCmd) Run(ctx context.Context, a *app) error {
	return readHistories(ctx, a, c.narrow(c.settings()), func(db *store.DB, coverage history.Coverage) error {
		if c.Failed {
			return listFailed(ctx, a, db, coverage)
		} else if c.Split.isGiven() {
			return compareSplit(ctx, a, db, coverage, c.Split.start)
		}
		rates, err := c.grouping().Read(ctx, db)
		if err != nil {
			return err
		}
		err = a.output(func(p *page) {
			if p.isForPeople() || len(rates.Groups) == 0 {
				a.writeCautions(p, []string{strings.TrimSpace(coverage.Headline() + " " + rates.Conclusion())})
			}
			writeRates(p, rates)
			a.writeCoverage(p, coverage, history.LowerBound)
		})
		if err != nil || c.FailAbove == nil {
			return err
		}
		return c.check(ctx, db, rates)
	})
}

func writeRates(p *page, rates history.Rates) {
	if !p.isForPeople() {
		p.table(rates.Grid.Table())
		return
	}
	settled := rates.Grid.Without("settled", int64(0)).Compared("versus_expected").
		AsPercent("rate_within", "rate_within_low", "rate_within_high", "expected_rate")
	if len(settled.Rows) == 0 {
		return
	}
	figures := []string{"settled", "failed_within:failed", "rate_within:rate", "rate_within_low:low", "rate_within_high:high", "expected_rate:expected", "ratio"}
	if rates.Has("file") { // paths need the room
		figures = append(figures[:3], "ratio")
	}
	if rates.Has("all") {
		p.table(settled.Table().Showing(append([]string{"repo"}, figures...)...))
	} else {
		writeEachRepo(p, rates.Grouping, settled, figures)
	}
	p.note(render.ComparisonLegend)
}

func writeEachRepo(p *page, grouping history.Grouping, rates render.Grid, figures []string) {
	const mostFiles = 20
	names := []string{"name:" + grouping.By[0]}
	if len(grouping.By) > 1 {
		names = grouping.By
	}
	for _, repo := range rates.Distinct("repo") {
		own, more := rates.Where("repo", repo), 0
		if grouping.Has("file") && len(own.Rows) > mostFiles {
			own.Rows, more = own.Rows[:mostFiles], len(own.Rows)-mostFiles
		}
		if p.section(repo, own, append(names, figures...)...); more > 0 {
			p.note(fmt.Sprintf("--format csv lists %d more.", more))
		}
	}
}

func (c *changesCmd) check(ctx context.Context, db *store.DB, rates history.Rates) error {
	bound := *c.FailAbove
	above, judged, err := rates.Above(ctx, db, bound)
	switch {
	case err != nil:
		return err
	case len(above) > 0:
		return checkFailedf("failure rate above %s: %s", render.Percent(&bound), strings.Join(above, ", "))
	case judged == 0:
		return checkFailedf("no group has enough settled changes, so --fail-above has nothing to check; widen --since, or group by all")
	}
	return nil
}
