package takes

import (
	"context"
	"database/sql"
	_ "embed"
	"slices"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/model"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Class says how checkable a claim is, and what it is about.
type Class struct {
	ingest.Derived
	Claim          string  `json:"claim"`
	Falsifiability float64 `json:"falsifiability"`
	Category       string  `json:"category"`
	ClassifiedBy   string  `json:"classified_by"`
}

var classFormat = ingest.Learned[Class]("class", "take_classes", "gate_apply")

// Heuristics is the name under which the built-in classifier's answers are kept.
const Heuristics = "heuristics"

const (
	claimsPerCall = 25
	longestClaim  = 2000
)

var (
	//go:embed prompts/classes.txt
	classesGuide string
	//go:embed prompts/classify.txt
	classifyPrompt string
)

// Classify gives a class to each claim that lacks one: by the model or, if that is nil, by heuristics.
// With again, it replaces what any other classifier said. It returns the classes that it kept, even on failure.
func Classify(ctx context.Context, env ingest.Env, m *model.Model, again bool) (kept []Class, err error) {
	classifier := Heuristics
	if m != nil {
		classifier = m.Name
	}
	claims, err := store.Select[string](ctx, env.DB, queries.SQL("claims_unclassified"), sql.Named("again", again), sql.Named("classifier", classifier))
	if err != nil {
		return nil, err
	}
	keep := func(claims []string, classes []Class) error {
		for i := range classes {
			classes[i].Claim, classes[i].ClassifiedBy = claims[i], classifier
		}
		err := ingest.Learn(ctx, env, classFormat, classes...)
		if err == nil {
			kept = append(kept, classes...)
		}
		return err
	}
	if m == nil {
		classes := make([]Class, len(claims))
		for i, claim := range claims {
			classes[i] = guessClass(render.Clip(claim, longestClaim))
		}
		err = keep(claims, classes)
		return kept, err
	}
	var questions []model.Question[[]Class]
	for batch := range slices.Chunk(claims, claimsPerCall) {
		questions = append(questions, model.Question[[]Class]{
			Prompt: classifyPrompt + classesGuide + model.Data("Claims", numbered(batch)),
			Parse: func(answer jsonl.Value) ([]Class, error) {
				return model.Numbered(answer, "claims", len(batch), readClass)
			},
			Keep: func(classes []Class) error { return keep(batch, classes) },
		})
	}
	err = model.Ask(ctx, env, m, questions)
	return kept, err
}

type promptClaim struct {
	ID    int    `json:"id"`
	Claim string `json:"claim"`
}

func numbered(claims []string) []promptClaim {
	list := make([]promptClaim, len(claims))
	for i, claim := range claims {
		list[i] = promptClaim{i + 1, render.Shorten(claim, longestClaim)}
	}
	return list
}

func readClass(r *jsonl.Record) Class {
	category := "category"
	if r.Has("falsifiability_category") {
		category = "falsifiability_category"
	}
	r.Require("falsifiability", category)
	return Class{Falsifiability: ingest.Value(r.Fraction("falsifiability")), Category: ingest.Value(r.OneOf(category, Categories))}
}
