package cli

import (
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/store"
)

// ranking are the flags of `score` for a file with many forecasters.
type ranking struct {
	Category []string `group:"filter" sep:"none" placeholder:"NAME" help:"A category or artifact type. Repeatable."`
	MinN     int64    `group:"filter" name:"min-n" placeholder:"N" help:"Hide groups with fewer forecasts."`
	Against  string   `placeholder:"NAME" help:"Compare each imported forecaster with this one, on the questions that both answered."`
	Updates  *string  `enum:"first,last,mean" placeholder:"WHICH" help:"Which update on a question counts in this run: first, last or mean."`
	Sort     string   `enum:"name,n,brier,pairs,difference" default:"name" placeholder:"COLUMN" help:"name (default), n, brier, pairs or difference. Most or best first."`
	Reverse  bool     `help:"Sort the other way."`
}

func (r ranking) check(by string) error {
	switch {
	case r.MinN < 0:
		return usageErrorf("--min-n is a number of forecasts, such as 20")
	case r.Against != "" && by != "forecaster":
		return usageErrorf("--against compares forecasters, so drop --by %s; --category, --since and --until narrow the comparison", by)
	case r.Against == "" && slices.Contains([]string{"pairs", "difference"}, r.Sort):
		return usageErrorf("--sort %s needs --against NAME", r.Sort)
	}
	return nil
}

// narrow adds to the settings of the other filters.
func (r ranking) narrow(settings store.Settings) store.Settings {
	if len(r.Category) > 0 {
		settings["only_categories"] = jsonl.Marshal(r.Category)
	}
	if r.Updates != nil {
		settings["updates"] = *r.Updates
	}
	return settings
}

func (r ranking) order() scoring.Ranking {
	column := r.Sort
	if column == "difference" {
		column = "brier_difference"
	}
	return scoring.Ranking{Against: norm.NFC.String(r.Against), MinN: r.MinN, Sort: column, Reverse: r.Reverse}
}

func (r ranking) writeComparison(p *page, scores render.Grid) {
	if r.Against == "" {
		return
	}
	pairs := slices.Index(scores.Columns, "pairs")
	scores.Rows = slices.DeleteFunc(slices.Clone(scores.Rows), func(row render.Row) bool { return row[pairs] == nil })
	p.section("Against "+r.Against, scores, "name:forecaster", "pairs", "brier_difference:difference", "brier_difference_low:low", "brier_difference_high:high")
	if len(scores.Rows) > 0 {
		p.note(fmt.Sprintf("A difference below 0 beats %s. If low and high lie on either side of 0, it may be chance.", r.Against))
	}
}
