package cli

import (
	"context"
	"fmt"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/render"
)

type forgetCmd struct {
	Path   string `arg:"" help:"The source, as calib status lists it. It need not exist any more. - is all that was piped in."`
	As     string `placeholder:"KIND" completes:"kind" help:"Forget only this kind, if the path is several."`
	DryRun bool   `help:"Show what would go."`
}

func (c *forgetCmd) Run(ctx context.Context, a *app) error {
	env, err := a.open(ctx)
	if err != nil {
		return err
	}
	sources, err := catalog.Forgetting{Path: c.Path, Kind: c.As, IsDryRun: c.DryRun}.Run(ctx, env)
	if err != nil {
		return err
	}
	verb := "would forget"
	if !c.DryRun {
		verb = "forgot"
	}
	dropped := render.Grid{Columns: []string{"kind", "path", "records"}}
	var sentences []string
	for _, source := range sources {
		dropped.Rows = append(dropped.Rows, render.Row{source.Kind, source.Path, source.Records})
		sentences = append(sentences, fmt.Sprintf("%s %s %s, with %s", verb, source.Kind, source.Path, render.Count(source.Records, "record")))
	}
	return a.summarise(dropped.Table(), sentences...)
}
