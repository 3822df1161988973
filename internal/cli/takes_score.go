package cli

import (
	"cmp"
	"context"
	"strings"

	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes"
)

type takesScoreCmd struct {
	holders
	By string `enum:"category,holder,all" default:"category" help:"Group by category, holder or all."`
}

func (c *takesScoreCmd) Run(ctx context.Context, a *app) error {
	return c.read(ctx, a, func(db *store.DB) error {
		scores, err := takes.Score(ctx, db, c.By)
		if err != nil {
			return err
		}
		err = a.output(func(p *page) {
			p.table(scores.Table().Showing("name:"+c.By, "n", "correct", "incorrect", "partial", "unresolvable_count:unresolvable", "pending", "accuracy", "brier"))
			if p.isForPeople() {
				p.fail(writeTakeNotes(ctx, p, db))
			}
		})
		if len(scores.Rows) == 0 {
			a.console.Notef("No gradeable take is selected; `calib takes gate` says where they fell out, and `calib takes list` names the holders.")
		}
		return cmp.Or(err, takes.Advise(ctx, a.env()))
	})
}

func writeTakeNotes(ctx context.Context, p *page, db *store.DB) error {
	timing, cautions, err := takes.ScoreNotes(ctx, db)
	p.section("Timing: how many months early the calls were; negative is late", timing)
	if len(cautions) > 0 {
		p.note(strings.Join(cautions, " "))
	}
	return err
}
