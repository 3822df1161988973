package cli

import (
	"context"

	"github.com/calib/calib/queries"
)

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
