package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

type forgetCmd struct {
	Path   string `arg:"" help:"The source, as calib status lists it. It need not exist any more."`
	As     string `placeholder:"KIND" help:"Forget only this kind, if the path is several."`
	DryRun bool   `help:"Show what would go."`
}

func (*forgetCmd) Help() string {
	return `Only the database changes; the source's own files stay as they are. Lines that were rotated out
of a log since calib read them are lost with it.

Examples:

    calib forget ~/src/old-service --dry-run
    calib forget ~/brain --as pages`
}

func (c *forgetCmd) Run(ctx context.Context, a *app) error {
	env, err := a.open(ctx)
	if err != nil {
		return err
	}
	known, err := ingest.Sources(ctx, env.DB)
	if err != nil {
		return err
	}
	sources := slices.DeleteFunc(catalog.Remembered(c.Path, known), func(s ingest.Source) bool { return c.As != "" && s.Kind != c.As })
	if len(sources) == 0 {
		return fmt.Errorf("%s is not a remembered source; `calib status` lists them", c.Path)
	}
	verb := "would forget"
	if !c.DryRun {
		verb = "forgot"
	}
	dropped := render.Grid{Columns: []string{"kind", "path", "records"}}
	var sentences []string
	for _, source := range sources {
		records, err := store.One[int](ctx, env.DB, "SELECT records FROM sources WHERE id = ?", source.ID)
		if err != nil {
			return err
		}
		dropped.Rows = append(dropped.Rows, render.Row{source.Kind, source.Path, records})
		sentences = append(sentences, fmt.Sprintf("%s %s %s, with %s", verb, source.Kind, source.Path, render.Count(records, "record")))
	}
	if !c.DryRun {
		if err := catalog.Forget(ctx, env.DB, sources); err != nil {
			return err
		}
	}
	return a.summarise(dropped.Table(), sentences...)
}
