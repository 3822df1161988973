package cli

import (
	"context"

	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes"
	"github.com/calib/calib/queries"
)

type takesListCmd struct {
	holders
	takes.Filter
}

func (c *takesListCmd) Run(ctx context.Context, a *app) error {
	whyEmpty := takes.NoTakes
	if len(c.Holder) > 0 || c.Filter != (takes.Filter{}) {
		whyEmpty = "No take matches; run `calib takes list` without filters."
	}
	return c.read(ctx, a, func(*store.DB) error {
		return a.list(ctx, listing{
			query:    queries.SQL("takes_list"),
			brief:    []string{"id", "claim", "holder", "weight", "falsifiability_category:category", "resolved_quality:result"},
			booleans: takes.Booleans, optional: []string{"falsifiability_category", "resolved_quality"}, whyEmpty: whyEmpty,
		}, c.Arguments()...)
	})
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
	return takes.Advise(ctx, a.env())
}
