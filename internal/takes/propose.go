package takes

import (
	"cmp"
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/model"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes/page"
	"github.com/calib/calib/internal/takes/trigram"
	"github.com/calib/calib/internal/timestamp"
	"github.com/calib/calib/queries"
)

// reading records that takes have been proposed from a page's text.
type reading struct {
	ingest.Derived
	Slug      string `json:"slug"`
	ProseHash string `json:"prose_hash"`
	// IsFailed says that the model gave no answer, so that the page is tried again, after the others.
	IsFailed bool `json:"is_failed,omitempty"`
}

var readingFormat = ingest.Learned[reading]("page reading", "page_readings")

//go:embed prompts/propose.txt
var proposePrompt string

const (
	chunksPerCall = 40
	mostKnown     = 100
)

// Proposed is what a run of Propose did.
type Proposed struct {
	Pages, Repeats int
	Takes          []Take
}

type unreadPage struct {
	ID                         int64
	Slug, UpdatedOn, ProseHash string
	// Holder is how the page's author is known.
	Holder string
}

// Propose extracts takes from up to limit pages that are new or have changed; with names, only from those.
// It reports what it kept even on failure.
func Propose(ctx context.Context, env ingest.Env, m *model.Model, names []string, limit int) (*Proposed, error) {
	done := &Proposed{}
	slugs := make([]string, len(names))
	for i, name := range names {
		slug, err := slugOf(ctx, env.DB, name)
		if err != nil {
			return done, err
		}
		slugs[i] = slug
		if isKnown, err := store.One[bool](ctx, env.DB, "SELECT 1 FROM page_rows WHERE slug = ?", slug); err != nil || !isKnown {
			return done, cmp.Or(err, fmt.Errorf("no ingested page has the slug %q; give its path under the pages' directory, without .md", slug))
		}
	}
	pages, err := store.Select[unreadPage](ctx, env.DB, queries.SQL("pages_unread"),
		sql.Named("slugs", jsonl.Marshal(slugs)), sql.Named("limit", limit))
	if err != nil {
		return done, err
	}
	var questions []model.Question[[]Take]
	var proposals []*proposal
	for _, page := range pages {
		prompts, err := page.prompts(ctx, env.DB, m)
		if err != nil {
			return done, err
		}
		proposed := &proposal{unreadPage: page, parts: make([][]Take, len(prompts)), awaited: len(prompts)}
		proposals = append(proposals, proposed)
		for i, prompt := range prompts {
			questions = append(questions, model.Question[[]Take]{
				About:  page.Slug,
				Prompt: prompt,
				Parse: func(answer jsonl.Value) ([]Take, error) {
					return model.List(answer, "takes", func(r *jsonl.Record) Take { return page.readProposal(r, m.Name) })
				},
				Merge: mergeProposals,
				Keep: func(takes []Take) error {
					if proposed.parts[i], proposed.awaited = takes, proposed.awaited-1; proposed.awaited > 0 {
						return nil
					}
					return done.keep(context.WithoutCancel(ctx), env, proposed)
				},
				KeepFailure: func(error) error { proposed.hasFailed = true; return nil },
			})
		}
	}
	err = model.Ask(ctx, env, m, questions)
	for _, proposed := range proposals {
		if proposed.hasFailed {
			err = errors.Join(err, done.keep(context.WithoutCancel(ctx), env, proposed))
		}
	}
	return done, err
}

// proposal gathers a page's takes. A long page takes several calls, and its takes are stored in order once all have ended.
type proposal struct {
	unreadPage
	parts     [][]Take
	awaited   int
	hasFailed bool
}

// mergeProposals adds to the second answer the claims of the first that it has neither repeated nor reworded.
func mergeProposals(earlier, later []Take) []Take {
	const rewordedFrom = 0.5
	return append(slices.DeleteFunc(earlier, func(first Take) bool {
		return slices.ContainsFunc(later, func(second Take) bool {
			return first.Claim == second.Claim || specificsOf(first.Claim).agreeWith(specificsOf(second.Claim)) &&
				trigram.Similarity(trigram.Of(first.Claim), trigram.Of(second.Claim)) >= rewordedFrom
		})
	}), later...)
}

func (p unreadPage) prompts(ctx context.Context, db *store.DB, m *model.Model) (prompts []string, err error) {
	chunks, err := store.Select[string](ctx, db, "SELECT text FROM page_chunks WHERE page_id = ? ORDER BY id", p.ID)
	if err != nil {
		return nil, err
	}
	known, err := store.Select[string](ctx, db, "SELECT claim FROM take_standings WHERE page_slug = ? AND NOT is_private ORDER BY row_num DESC LIMIT ?", p.Slug, mostKnown)
	// The instructions and the known claims get half of the room at most.
	known = known[:m.Fit(len(known), func(n int) string { return strings.Repeat(p.prompt(known[:n], nil), 2) })]
	prompt := func(part []string) string { return p.prompt(known, part) }
	for group := range slices.Chunk(chunks, chunksPerCall) {
		for _, part := range model.Split(m, group, prompt) {
			prompts = append(prompts, prompt(part))
		}
	}
	return prompts, err
}

func (p unreadPage) prompt(known, chunks []string) string {
	return proposePrompt + classesGuide + model.Data("Page", struct {
		Slug   string   `json:"slug"`
		Date   string   `json:"date"`
		Author string   `json:"author"`
		Known  []string `json:"known_claims,omitempty"`
		Text   string   `json:"text"`
	}{p.Slug, p.UpdatedOn, p.Holder, known, strings.Join(chunks, " ")})
}

func (p unreadPage) readProposal(r *jsonl.Record, proposer string) Take {
	r.Require("claim", "weight")
	class := readClass(r)
	return Take{
		Identity:       Identity{Claim: strings.TrimSpace(ingest.Value(r.Text("claim")))},
		Holder:         p.holderNamed(ingest.Value(r.Text("holder"))),
		Kind:           *cmp.Or(r.OneOf("kind", Kinds), new("take")),
		Weight:         ingest.Value(r.Fraction("weight")),
		IsWeightExact:  true,
		SinceDate:      cmp.Or(readDate(r, "since_date"), new(p.UpdatedOn)),
		DueDate:        readDueDate(r),
		Source:         new("proposed by " + proposer),
		Falsifiability: class.Falsifiability, FalsifiabilityCategory: class.Category, ClassifiedBy: &proposer,
	}
}

// holderNamed spells a model's holder as a slug, and gives the page's author one name however the model calls them.
func (p unreadPage) holderNamed(written string) string {
	holder := page.Slugify(written)
	name, author := strings.TrimPrefix(holder, "people/"), strings.TrimPrefix(p.Holder, "people/")
	if slices.Contains([]string{"", DefaultHolder, "author", "the-author", "me", "i", author}, name) || slices.Contains(strings.Split(author, "-"), name) {
		return p.Holder
	}
	return holder
}

// readDueDate also takes a year, even as a number. Whatever else is no date is kept as text, with a warning.
func readDueDate(r *jsonl.Record) *string {
	written := strings.TrimSpace(r.Value("due_date").String())
	if slices.Contains([]string{"null", "none", "unknown", "n/a"}, strings.ToLower(written)) {
		return nil
	}
	return store.Null(written)
}

// readDate reads a date that a model may leave out. One that is no date, such as "soon", is left out too.
func readDate(r *jsonl.Record, name string) *string {
	date, err := timestamp.ParseDate(ingest.Value(r.Text(name)), timestamp.Unknown)
	if err != nil {
		return nil
	}
	return new(date.String())
}

func (d *Proposed) keep(ctx context.Context, env ingest.Env, p *proposal) error {
	var added []Take
	offered := slices.Concat(p.parts...)
	err := env.DB.Tx(ctx, func() (err error) {
		if added, err = Add(ctx, env, p.Slug, offered); err != nil {
			return err
		}
		return ingest.Learn(ctx, env, readingFormat, reading{Slug: p.Slug, ProseHash: p.ProseHash, IsFailed: p.hasFailed})
	})
	if err != nil {
		return err
	}
	if d.Repeats, d.Takes = d.Repeats+len(offered)-len(added), append(d.Takes, added...); !p.hasFailed {
		d.Pages++
	}
	return nil
}
