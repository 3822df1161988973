package cli

import (
	"context"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/takes"
	"github.com/calib/calib/queries"
)

type takesListCmd struct {
	holders
	Page      string `placeholder:"PREFIX" help:"Only pages whose slug starts so."`
	Category  string `placeholder:"NAME" help:"Only this category."`
	Gradeable bool   `help:"Only takes that pass the gate."`
	Pending   bool   `help:"Only takes with no resolution."`
}

func (c *takesListCmd) Run(ctx context.Context, a *app) error {
	whyEmpty := noTakes
	if len(c.Holder) > 0 || c.Page+c.Category != "" || c.Gradeable || c.Pending {
		whyEmpty = "No take matches; run `calib takes list` without filters."
	}
	return a.list(ctx, listing{
		query: `
			SELECT * FROM takes
			WHERE (?1 = 'null' OR holder IN (SELECT value FROM json_each(?1))) AND instr(page_slug, ?2) = 1
				AND ?3 IN ('', coalesce(falsifiability_category, 'uncategorized'))
				AND (is_gradeable OR NOT ?4) AND (resolved_quality IS NULL OR NOT ?5)`,
		brief:    []string{"id", "claim", "holder", "weight", "falsifiability_category:category", "resolved_quality:result"},
		booleans: takes.Booleans, optional: []string{"falsifiability_category", "resolved_quality"}, whyEmpty: whyEmpty,
	}, jsonl.Marshal(c.Holder), c.Page, c.Category, c.Gradeable, c.Pending)
}

type takesDuplicatesCmd struct{}

func (*takesDuplicatesCmd) Help() string {
	return `A take is a duplicate if an earlier one of the same page and holder has a trigram similarity above
0.8 and the same numbers, dates and negation. Duplicates are dropped only where --dedup is given.`
}

func (*takesDuplicatesCmd) Run(ctx context.Context, a *app) error {
	return a.list(ctx, listing{
		query: queries.SQL("take_duplicates"), brief: []string{"id", "duplicate_of", "similarity", "claim"},
		whyEmpty: "No take repeats an earlier one of its page and holder.",
	})
}

type takesGateCmd struct{}

func (*takesGateCmd) Help() string {
	return `A take can be graded if it is a prediction with a falsifiability of 0.7 or more. One with no
falsifiability passes too, unless --require-falsifiability is given.`
}

func (*takesGateCmd) Run(ctx context.Context, a *app) error {
	if err := a.list(ctx, listing{query: queries.SQL("take_gate")}); err != nil {
		return err
	}
	return a.adviseOnTakes(ctx, a.db)
}
