// Package rulebook reads and writes the file that says how long each class of file lives.
package rulebook

import (
	"cmp"
	"slices"

	"github.com/calib/calib/internal/pathglob"
)

// FileName is the project's rulebook, at the root of its repository.
const FileName = ".dochygiene-rules.json"

const schemaVersion = 1

// Lifetime says when a file may go.
type Lifetime string

// The lifetimes.
const (
	OnceServed Lifetime = "delete-once-served"
	Temporary  Lifetime = "temporary"
	Keep       Lifetime = "keep"
)

// Lifetimes are in the order in which a rulebook groups its rules.
var Lifetimes = []string{string(OnceServed), string(Temporary), string(Keep)}

// Tier says whether deleting needs a person's word.
type Tier string

// The tiers.
const (
	Auto    Tier = "auto"
	Confirm Tier = "confirm"
)

// Who can reject a rule.
const (
	Human = "human"
	Judge = "judge"
)

const defaultMaxAgeDays = 30

// Rule gives a lifetime to the files that a glob matches. A field that the file left out stays out.
type Rule struct {
	Glob       pathglob.Glob `json:"glob"`
	Lifetime   Lifetime      `json:"lifetime"`
	Tier       Tier          `json:"tier,omitempty"`
	MaxAgeDays *int64        `json:"max_age_days,omitempty"`
	Extract    *bool         `json:"extract,omitempty"`
	Why        string        `json:"why,omitempty"`
	unknown
}

// Deletes is true for every rule but keep.
func (r Rule) Deletes() bool { return r.Lifetime != Keep }

// EffectiveTier is the tier in force, which is empty for a keep rule.
func (r Rule) EffectiveTier() Tier {
	switch r.Lifetime {
	case Keep:
		return ""
	case Temporary:
		return cmp.Or(r.Tier, Confirm)
	default:
		return Confirm
	}
}

// EffectiveMaxAgeDays is the age in force, which only a temporary rule has.
func (r Rule) EffectiveMaxAgeDays() *int64 {
	if r.Lifetime != Temporary {
		return nil
	}
	return cmp.Or(r.MaxAgeDays, new(int64(defaultMaxAgeDays)))
}

// Extracts reports whether a file's substance is saved before the file is deleted.
func (r Rule) Extracts() bool { return r.Deletes() && r.Extract != nil && *r.Extract }

// HasOwnTerms reports whether a rule says more than its lifetime implies.
func (r Rule) HasOwnTerms() bool {
	return r.Extracts() || r.Tier == Auto || r.MaxAgeDays != nil && *r.MaxAgeDays != defaultMaxAgeDays
}

// Consult is a question that nobody has answered yet.
type Consult struct {
	Glob     pathglob.Glob `json:"glob"`
	Question string        `json:"question"`
	// Proposed is the judge's rule, if it has terms that a lifetime alone would lose.
	Proposed *Rule `json:"proposed,omitempty"`
	unknown
}

// Rejection is a rule that was turned down. With no lifetime, it turns down every rule on its glob.
type Rejection struct {
	Glob            pathglob.Glob `json:"glob"`
	Lifetime        Lifetime      `json:"lifetime,omitempty"`
	RejectedBy      string        `json:"rejected_by,omitempty"`
	Why             string        `json:"why,omitempty"`
	ConsiderInstead string        `json:"consider_instead,omitempty"`
	unknown
}

// Book is one rulebook file.
type Book struct {
	Path string
	// Text is the file as it was read. It is empty if there was none.
	Text      string
	Rules     []Rule
	Consults  []Consult
	Rejected  []Rejection
	Protected []pathglob.Glob
	// Warnings name the fields that calib keeps but does not know.
	Warnings []string
	// Doubt names the first of those that looks like a safeguard with a mistake in it.
	Doubt string

	unknown, unknownInNominations unknown
}

// SetRule adds a rule in place of any on the same glob, which settles a consult on that glob.
func (b *Book) SetRule(rule Rule) {
	b.Settle(rule.Glob)
	b.Rules = append(slices.DeleteFunc(b.Rules, func(r Rule) bool { return r.Glob == rule.Glob }), rule)
}

// Reject remembers a rejection. Only a person's settles a consult.
func (b *Book) Reject(rejection Rejection) {
	if rejection.RejectedBy == Human {
		b.Settle(rejection.Glob)
	}
	if !slices.ContainsFunc(b.Rejected, func(r Rejection) bool { return r.Glob == rejection.Glob && r.Lifetime == rejection.Lifetime }) {
		b.Rejected = append(b.Rejected, rejection)
	}
}

// Ask opens a consult. One that is open on that glob keeps its question.
func (b *Book) Ask(consult Consult) {
	if i := slices.IndexFunc(b.Consults, func(c Consult) bool { return c.Glob == consult.Glob }); i >= 0 {
		b.Consults[i].Proposed = cmp.Or(consult.Proposed, b.Consults[i].Proposed)
	} else {
		b.Consults = append(b.Consults, consult)
	}
}

// Settle closes the consult on a glob, if there is one.
func (b *Book) Settle(glob pathglob.Glob) {
	b.Consults = slices.DeleteFunc(b.Consults, func(c Consult) bool { return c.Glob == glob })
}
