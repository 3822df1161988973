package scoring

import (
	"context"
	"fmt"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Cautions says what the view's sources hold that its score passes over or may have misread.
func (v View) Cautions(ctx context.Context, db *store.DB) (cautions []string, err error) {
	type source struct {
		Path, Example                       string
		SetAside, TornQuestions, Hindsights int
	}
	var sources []source
	err = v.Apply(ctx, db, func() (err error) {
		sources, err = store.Select[source](ctx, db, queries.SQL("score_cautions"))
		return err
	})
	var setAside []string
	for _, s := range sources {
		if s.SetAside > 0 {
			setAside = append(setAside, fmt.Sprintf("%s of %s", render.Count(s.SetAside, "row"), s.Path))
		}
		if s.TornQuestions > 0 {
			cautions = append(cautions, fmt.Sprintf("In %s, one forecaster's rows give both outcomes for %s, such as %.60q. "+
				"If those are different questions, name every column that tells them apart with --question.",
				s.Path, render.Count(s.TornQuestions, "question"), s.Example))
		}
		if s.Hindsights > 0 {
			cautions = append(cautions, fmt.Sprintf("In %s, the last update on %s is certain and right, so it was probably made after the event. "+
				"Try --updates first or --updates mean.", s.Path, render.Count(s.Hindsights, "question")))
		}
	}
	if setAside != nil {
		cautions = append(cautions, fmt.Sprintf("Wholly or partly set aside, and not scored: %s. `calib status --problems` says why.", strings.Join(setAside, ", ")))
	}
	return cautions, err
}
