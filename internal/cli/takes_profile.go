package cli

import (
	"cmp"
	"context"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes"
)

type takesProfileCmd struct {
	holders
	Who []string `arg:"" optional:"" name:"holder" help:"The same as --holder."`
}

func (c *takesProfileCmd) Run(ctx context.Context, a *app) error {
	c.Holder = append(c.Holder, c.Who...)
	return c.read(ctx, a, func(db *store.DB) error {
		remarks, err := takes.Profile(ctx, db, cmp.Or(strings.Join(c.Holder, ", "), "Overall"))
		if err != nil {
			return err
		}
		grid := render.Grid{Columns: []string{"topic", "sentence"}}
		var sentences []string
		for _, remark := range remarks {
			grid.Rows, sentences = append(grid.Rows, render.Row{remark.Topic, remark.Text}), append(sentences, remark.Text)
		}
		return cmp.Or(a.tell(grid.Table(), sentences...), takes.Advise(ctx, a.env()))
	})
}
