package rules

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/rules/rulebook"
	"github.com/calib/calib/internal/store"
)

// Proposal is what one round puts before a person.
type Proposal struct {
	ID        string `json:"-"`
	Pass      int    `json:"pass"`
	Round     int    `json:"round"`
	Pool      int    `json:"pool"`
	Nominator string `json:"nominator"`
	Judge     string `json:"judge"`
	Items     []Item `json:"items"`
	// Waiting counts the clusters past the most that a round takes.
	Waiting             int  `json:"waiting"`
	IsInventoryWithheld bool `json:"is_inventory_withheld"`
	// CommittedPackages lists folders such as node_modules/ that git tracks.
	CommittedPackages []string `json:"committed_packages,omitempty"`
	// Fingerprint covers the rulebooks and the matches that the report showed.
	Fingerprint string `json:"fingerprint"`
}

// Kind is what became of a nomination.
type Kind string

// The kinds of item, in the order of the report.
const (
	Flagged  Kind = "flagged"
	Proposed Kind = "rule"
	Rejected Kind = "rejection"
	Dropped  Kind = "dropped"
	Question Kind = "consult"
)

var kindOrder = []Kind{Flagged, Proposed, Rejected, Dropped, Question}

// Item is one nomination on its way through a round.
type Item struct {
	// Number is what a decision names. Only rules and consults have one.
	Number int  `json:"number,omitempty"`
	Kind   Kind `json:"kind"`
	// Why is the reason for a rule, a rejection or a flag, or a consult's question.
	rulebook.Rule
	ConsiderInstead string `json:"consider_instead,omitempty"`
	// Proposed is the judge's rule behind a consult. An answer keeps its terms.
	Proposed *rulebook.Rule `json:"proposed,omitempty"`
	// Notes say how the glob was changed on its way, and what other rules would do to it.
	Notes    []string `json:"notes,omitempty"`
	Evidence Evidence `json:"evidence"`

	cluster cluster
	related []relatedRejection
	matches []string
}

// isOpen is true while nothing has stopped the nomination.
func (item *Item) isOpen() bool { return item.Kind == Proposed }

func (item *Item) close(kind Kind, format string, args ...any) {
	item.Kind, item.Why = kind, fmt.Sprintf(format, args...)
}

// ask leaves the lifetime to a person.
func (item *Item) ask(question string) {
	if item.HasOwnTerms() {
		item.Proposed = new(item.Rule)
	}
	item.Kind, item.Rule = Question, rulebook.Rule{Glob: item.Glob, Why: question}
}

func (item *Item) notef(format string, args ...any) {
	item.Notes = append(item.Notes, fmt.Sprintf(format, args...))
}

// Of lists the items of one kind.
func (p *Proposal) Of(kind Kind) []Item {
	return slices.DeleteFunc(slices.Clone(p.Items), func(item Item) bool { return item.Kind != kind })
}

// IsEmpty is true if there is nothing to decide or to write.
func (p *Proposal) IsEmpty() bool {
	return len(p.Of(Proposed))+len(p.Of(Rejected))+len(p.Of(Question)) == 0
}

// Find returns the rule or consult that a number or a glob names.
func (p *Proposal) Find(name string, kind Kind) (Item, error) {
	for _, item := range p.Items {
		if item.Kind == kind && (name == strconv.Itoa(item.Number) || name == string(item.Glob)) {
			return item, nil
		}
	}
	return Item{}, fmt.Errorf("proposal %s has no %s %q; give its number or its glob, as the report shows them", p.ID, kind, name)
}

func (p *Proposal) number() {
	slices.SortStableFunc(p.Items, func(a, b Item) int {
		return cmp.Or(slices.Index(kindOrder, a.Kind)-slices.Index(kindOrder, b.Kind), cmp.Compare(a.Glob, b.Glob))
	})
	next := 1
	for i := range p.Items {
		if item := &p.Items[i]; item.Kind == Proposed || item.Kind == Question {
			item.Number, next = next, next+1
		}
	}
}

func (w *Workspace) fingerprint(ctx context.Context, items []Item) (string, error) {
	parts := []string{w.Project.Text, w.Global.Text}
	for _, item := range items {
		if item.Number == 0 {
			continue
		}
		matches, err := w.matches(ctx, item.Glob)
		if err != nil {
			return "", err
		}
		parts = append(parts, strings.Join(matches, "\x00"))
	}
	return ingest.Fingerprint(strings.Join(parts, "\x00\x00")), nil
}

const idLength = 8

// save names a proposal by its content, so that a repeated round stores and counts nothing twice.
func (w *Workspace) save(ctx context.Context, p *Proposal, acts []act) (err error) {
	if p.Fingerprint, err = w.fingerprint(ctx, p.Items); err != nil {
		return err
	}
	document := jsonl.Marshal(p)
	p.ID = ingest.Fingerprint(document)[:idLength]
	return w.env.DB.Tx(ctx, func() error {
		if known, err := w.document(ctx, p.ID); err != nil || known != "" {
			return err
		}
		if err := ingest.Learn(ctx, w.env, proposalFormat, storedProposal{Repo: w.root(), ProposalID: p.ID, Document: document}); err != nil {
			return err
		}
		return w.record(ctx, p.ID, acts)
	})
}

func (w *Workspace) document(ctx context.Context, id string) (string, error) {
	return store.One[string](ctx, w.env.DB, "SELECT document FROM rule_proposals WHERE repo = ? AND proposal_id = ?", w.root(), id)
}

// Proposal returns a stored proposal.
func (w *Workspace) Proposal(ctx context.Context, id string) (*Proposal, error) {
	document, err := w.document(ctx, id)
	if err != nil {
		return nil, err
	} else if document == "" {
		return nil, fmt.Errorf("there is no proposal %q for %s; give the id that `calib rules calibrate` printed there", id, w.root())
	}
	p := &Proposal{ID: id}
	return p, json.Unmarshal([]byte(document), p)
}
