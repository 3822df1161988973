package cli

import (
	"context"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/takes"
)

type takesEvidenceCmd struct{ ripeness }

func (c *takesEvidenceCmd) Run(ctx context.Context, a *app) error {
	candidates, err := c.candidates(ctx, a)
	if err != nil {
		return err
	}
	grid := render.Grid{Columns: []string{"id", "claim", "slug", "date", "text"}}
	for _, take := range c.first(candidates) {
		evidence, err := takes.FindEvidence(ctx, a.db, take.Identity)
		if err != nil {
			return err
		} else if len(evidence) == 0 {
			a.console.Notef("No later page bears on %s. `calib ingest DIR --as pages` adds pages.", take.ID())
		}
		for _, passage := range evidence {
			grid.Rows = append(grid.Rows, render.Row{take.ID(), take.Claim, passage.Slug, passage.Date, passage.Text})
		}
	}
	return a.show(grid.Table().Showing("id", "slug", "date", "text"), "")
}
