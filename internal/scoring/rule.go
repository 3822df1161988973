package scoring

import (
	"context"

	"github.com/calib/calib/internal/store"
)

// Rule is a rule of blame: how a verdict is found to be wrong.
type Rule string

// The rules. Auto is Evidence for a verdict that names its change, and Walkback for any other.
const (
	Auto     Rule = "auto"
	Evidence Rule = "evidence"
	Walkback Rule = "walkback"
)

// Apply makes the views go by the rule.
func (r Rule) Apply(ctx context.Context, db *store.DB) error {
	return db.Set(ctx, r.settings())
}

func (r Rule) settings() store.Settings {
	return store.Settings{"attribution": string(r)}
}

// UsesEvidence reports whether any figure may rest on traced lines.
func (r Rule) UsesEvidence(ctx context.Context, db *store.DB) (bool, error) {
	if r != Auto {
		return r == Evidence, nil
	}
	return store.One[bool](ctx, db, "SELECT EXISTS (SELECT 1 FROM verdict_profiles WHERE names_change)")
}

// Sentence puts the rule into words.
func (r Rule) Sentence() string {
	switch r {
	case Evidence:
		return "Verdicts are blamed by evidence: each is judged by what became of its change."
	case Walkback:
		return "Verdicts are blamed by walkback: a fix blames the earliest verdict that shares a file with it."
	}
	return "A verdict that names its commit or pull request is judged by what became of that change. " +
		"Any other goes by walkback: a fix blames the earliest verdict that shares a file with it."
}
