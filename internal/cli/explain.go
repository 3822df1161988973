package cli

import (
	"context"

	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/store"
)

type explainCmd struct {
	ID string `arg:"" help:"A verdict's hash or run id, a take's slug#row, or a unique prefix."`
}

func (*explainCmd) Help() string {
	return `Shows the record as the last "calib score" left it.

Examples:

    calib explain 4e9dfffd
    calib explain 'companies/alder#3' --format json`
}

func (c *explainCmd) Run(ctx context.Context, a *app) error {
	return a.read(ctx, func(db *store.DB) error {
		record, err := scoring.Find(ctx, db, c.ID)
		if err != nil {
			return err
		}
		story, err := scoring.Explain(ctx, db, record)
		if err != nil {
			return err
		}
		return a.show(story, "")
	})
}
