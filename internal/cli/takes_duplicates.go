package cli

import (
	"context"

	"github.com/calib/calib/queries"
)

type takesDuplicatesCmd struct{}

func (*takesDuplicatesCmd) Run(ctx context.Context, a *app) error {
	return a.list(ctx, listing{
		query: queries.SQL("take_duplicates"), brief: []string{"id", "duplicate_of", "similarity", "claim"},
		whyEmpty: "No take repeats an earlier one of its page and holder.",
	})
}
