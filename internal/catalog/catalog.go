// Package catalog lists the subjects, and does what concerns them all: it tells what a path is, and
// reads, forgets, rebuilds, exports and explains.
package catalog

import (
	"fmt"
	"slices"

	"github.com/calib/calib/internal/forecasts"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/model"
	"github.com/calib/calib/internal/passes"
	"github.com/calib/calib/internal/reviews"
	"github.com/calib/calib/internal/rules"
	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/subject"
	"github.com/calib/calib/internal/takes"
	"github.com/calib/calib/internal/verdicts"
)

// subjects are derived and exported in this order.
var subjects = []subject.Subject{
	scoring.Subject,
	verdicts.Subject,
	history.Subject.With(reviews.Repositories),
	takes.Subject,
	passes.Subject,
	forecasts.Subject,
	rules.Subject,
	reviews.Subject,
	{Formats: []*ingest.Format{model.Format}, Exports: subject.Exports("problems")},
}

func gather[T any](part func(subject.Subject) []T) (all []T) {
	for _, s := range subjects {
		all = append(all, part(s)...)
	}
	return all
}

// stepsOf lists one kind of step, for the subjects that have it.
func stepsOf(step func(subject.Subject) string) (steps []string) {
	for _, s := range subjects {
		if name := step(s); name != "" {
			steps = append(steps, name)
		}
	}
	return steps
}

// Kinds lists every kind of source.
func Kinds() []ingest.Kind { return gather(func(s subject.Subject) []ingest.Kind { return s.Kinds }) }

// Exports lists the files of `calib export`.
func Exports() []subject.Export {
	return gather(func(s subject.Subject) []subject.Export { return s.Exports })
}

func formats() []*ingest.Format {
	return gather(func(s subject.Subject) []*ingest.Format { return s.Formats })
}

func kindOf(target Target) (ingest.Kind, error) {
	kinds := Kinds()
	if i := slices.IndexFunc(kinds, func(kind ingest.Kind) bool { return kind.Name == target.Kind }); i >= 0 {
		return kinds[i], nil
	}
	return ingest.Kind{}, fmt.Errorf("%s is a source of the kind %q, which this calib cannot read; upgrade calib", target.Path, target.Kind)
}
