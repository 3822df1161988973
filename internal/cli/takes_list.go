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
