package takes

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"slices"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/model"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Class says how checkable a claim is, and what it is about. One with no values clears the classes before it.
type Class struct {
	ingest.Derived
	Claim          string   `json:"claim"`
	Falsifiability *float64 `json:"falsifiability"`
	Category       *string  `json:"category"`
	ClassifiedBy   *string  `json:"classified_by"`
	// IsManual marks a person's word, which outranks the input and which no classifier replaces.
	IsManual bool `json:"is_manual,omitempty"`
}

var classFormat = ingest.Learned[Class]("class", "take_classes", "gate_apply")

// Heuristics is the name under which the built-in classifier's answers are kept.
const Heuristics = "heuristics"

const (
	claimsPerCall = 25
	// A prompt shows this much of a claim, in characters, as the model's context allows.
	shortestClaim, longestClaim = 200, 2000
)

var (
	//go:embed prompts/classes.txt
	classesGuide string
	//go:embed prompts/classify.txt
	classifyPrompt string
)

// unclassified is a claim as a classifier sees it.
type unclassified struct {
	Claim string `json:"claim"`
	IsBet bool   `json:"is_bet,omitempty"`
	// IsPrivate is true if a private page makes the claim.
	IsPrivate bool `json:"-"`
}

// Classify gives a class to each claim that lacks one: by the model or, if that is nil or the claim is private, by heuristics.
// With again, it replaces what any other classifier said. It returns the classes that it kept, even on failure.
func Classify(ctx context.Context, env ingest.Env, m *model.Model, again bool) (kept []Class, err error) {
	classifier := Heuristics
	if m != nil {
		classifier = m.Name
	}
	claims, err := store.Select[unclassified](ctx, env.DB, queries.SQL("claims_unclassified"),
		sql.Named("again", again), sql.Named("classifier", classifier), sql.Named("private_classifier", Heuristics))
	if err != nil {
		return nil, err
	}
	keep := func(classes []Class) error {
		// An answer that has been paid for is kept, even as the run is interrupted.
		err := ingest.Learn(context.WithoutCancel(ctx), env, classFormat, classes...)
		if err == nil {
			kept = append(kept, classes...)
		}
		return err
	}
	var guessed, asked []unclassified
	for _, claim := range claims {
		if m == nil || claim.IsPrivate {
			guessed = append(guessed, claim)
		} else {
			asked = append(asked, claim)
		}
	}
	if m != nil {
		if len(guessed) > 0 {
			env.Console.Notef("The heuristics classify %s from private pages, which no model is sent.", render.Count(len(guessed), "claim"))
		}
		err = model.Ask(ctx, env, m, classQuestions(m, asked, keep))
	}
	err = errors.Join(err, guessClasses(ctx, guessed, keep))
	return kept, err
}

func guessClasses(ctx context.Context, claims []unclassified, keep func([]Class) error) error {
	const claimsPerCommit = 20_000
	for batch := range slices.Chunk(claims, claimsPerCommit) {
		classes := make([]Class, len(batch))
		for i, claim := range batch {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			falsifiability, category := guessClass(render.Clip(claim.Claim, longestClaim), claim.IsBet)
			classes[i] = Class{Claim: claim.Claim, Falsifiability: &falsifiability, Category: &category, ClassifiedBy: new(Heuristics)}
		}
		if err := keep(classes); err != nil {
			return err
		}
	}
	return nil
}

func classQuestions(m *model.Model, claims []unclassified, keep func([]Class) error) (questions []model.Question[[]*Class]) {
	for group := range slices.Chunk(claims, claimsPerCall) {
		for _, batch := range model.Split(m, group, func(batch []unclassified) string { return classesPrompt(batch, longestClaim) }) {
			prompt := func(length int) string { return classesPrompt(batch, length) }
			questions = append(questions, model.Question[[]*Class]{
				Prompt: withFittedClaims(m, prompt),
				Parse: func(answer jsonl.Value) ([]*Class, error) {
					return model.Numbered(answer, "claims", len(batch), readClass)
				},
				Merge: model.MergeNumbered[Class],
				Keep: func(answers []*Class) error {
					var classes []Class
					for i, class := range answers {
						if class != nil {
							class.Claim, class.ClassifiedBy = batch[i].Claim, &m.Name
							classes = append(classes, *class)
						}
					}
					return keep(classes)
				},
			})
		}
	}
	return questions
}

// withFittedClaims cuts a prompt's claims as little as will make it fit, and never to nonsense.
func withFittedClaims(m *model.Model, prompt func(claimLength int) string) string {
	if whole := prompt(longestClaim); m.Fits(whole) {
		return whole
	}
	return prompt(max(shortestClaim, m.Fit(longestClaim, prompt)))
}

func classesPrompt(claims []unclassified, claimLength int) string {
	type numbered struct {
		ID int `json:"id"`
		unclassified
	}
	list := make([]numbered, len(claims))
	for i, claim := range claims {
		list[i] = numbered{i + 1, unclassified{Claim: render.Shorten(claim.Claim, claimLength), IsBet: claim.IsBet}}
	}
	return classifyPrompt + classesGuide + model.Data("Claims", list)
}

func readClass(r *jsonl.Record) Class {
	category := "category"
	if r.Has("falsifiability_category") {
		category = "falsifiability_category"
	}
	r.Require("falsifiability", category)
	return Class{Falsifiability: r.Fraction("falsifiability"), Category: r.OneOf(category, Categories)}
}
