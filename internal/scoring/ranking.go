package scoring

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Ranking says which of a card's groups to show, in what order, and beside whom.
type Ranking struct {
	// Against is the forecaster that the others are compared with, if any.
	Against string
	// MinN is the fewest forecasts that a group is shown with.
	MinN int64
	// Sort is a column of the card: a count sorts largest first, and anything else smallest first.
	Sort    string
	Reverse bool
}

// Apply arranges a card that has been read from the database as it stands.
func (r Ranking) Apply(ctx context.Context, db *store.DB, card *Card) error {
	if r.Against != "" {
		if err := r.compare(ctx, db, card); err != nil {
			return err
		}
	}
	r.dropSmall(card)
	r.sort(card.Scores)
	return nil
}

// compare adds the columns of the comparison to the scores.
func (r Ranking) compare(ctx context.Context, db *store.DB, card *Card) error {
	isKnown, err := store.One[bool](ctx, db, "SELECT EXISTS (SELECT 1 FROM import_rows WHERE forecaster = ?)", r.Against)
	if err != nil || !isKnown {
		return cmp.Or(err, fmt.Errorf("no imported forecaster is named %q; `calib score --source forecasts` lists the names for --against", r.Against))
	}
	var comparison render.Grid
	err = card.Apply(ctx, db, func() error {
		return db.With(ctx, store.Settings{"against": r.Against}, func() (err error) {
			comparison, err = db.Collect(ctx, queries.SQL("comparison"))
			return err
		})
	})
	if err != nil {
		return err
	}
	figuresOf := map[string]render.Row{}
	for _, row := range comparison.Rows {
		figuresOf[row[0].(string)] = row[1:]
	}
	added := comparison.Columns[1:]
	for i, row := range card.Scores.Rows {
		figures, name := make(render.Row, len(added)), card.Scores.Cell(i, "name").(string)
		if card.Scores.Cell(i, "source") == "forecasts" && name != r.Against {
			figures[0] = int64(0) // pairs
			copy(figures, figuresOf[name])
		}
		card.Scores.Rows[i] = append(row, figures...)
	}
	card.Scores.Columns = slices.Concat(card.Scores.Columns, added)
	if len(comparison.Rows) == 0 {
		card.Gaps = append(card.Gaps, fmt.Sprintf("Nobody shares a scored question or row with %s. "+
			"If each row holds one forecaster's answer, ingest the file with --question COLUMN.", r.Against))
	}
	return nil
}

func (r Ranking) dropSmall(card *Card) {
	all, n := *card, slices.Index(card.Scores.Columns, "n")
	card.Scores.Rows, card.Groups = nil, nil
	for i, row := range all.Scores.Rows {
		if row[n].(int64) >= r.MinN {
			card.Scores.Rows, card.Groups = append(card.Scores.Rows, row), append(card.Groups, all.Groups[i])
		}
	}
	if hidden := len(all.Groups) - len(card.Groups); hidden > 0 {
		card.Gaps = append(card.Gaps, fmt.Sprintf("--min-n %d hides %d of %s.", r.MinN, hidden, render.Count(len(all.Groups), "group")))
	}
}

// sort orders the rows of each source. Those with no figure come last either way, and so do scores that nothing has tested.
func (r Ranking) sort(scores render.Grid) {
	source, column, sign := slices.Index(scores.Columns, "source"), slices.Index(scores.Columns, cmp.Or(r.Sort, "name")), 1
	if r.Reverse {
		sign = -1
	}
	status := slices.Index(scores.Columns, "status")
	key := func(row render.Row) any {
		if r.Sort == "brier" && row[status] == Unwatched {
			return nil
		}
		return row[column]
	}
	slices.SortStableFunc(scores.Rows, func(a, b render.Row) int {
		return cmp.Or(cmp.Compare(a[source].(string), b[source].(string)), compareCells(key(a), key(b), sign))
	})
}

func compareCells(a, b any, sign int) int {
	switch {
	case a == nil && b == nil:
		return 0
	case a == nil:
		return 1
	case b == nil:
		return -1
	}
	switch a := a.(type) {
	case int64:
		return sign * cmp.Compare(b.(int64), a)
	case float64:
		return sign * cmp.Compare(a, b.(float64))
	default:
		return sign * cmp.Compare(a.(string), b.(string))
	}
}
