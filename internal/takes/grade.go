package takes

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/model"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

// Judgement is a judge's verdict on a take, given some evidence.
type Judgement struct {
	ingest.Derived
	Identity
	anchor
	Judge         string   `json:"judge"`
	PromptVersion int      `json:"prompt_version"`
	EvidenceHash  string   `json:"evidence_hash"`
	Evidence      string   `json:"evidence"`
	IsUnreadable  bool     `json:"is_unreadable"`
	Verdict       string   `json:"verdict"`
	Confidence    *float64 `json:"confidence"`
	IsClamped     bool     `json:"is_clamped,omitempty"`
	Reasoning     string   `json:"reasoning"`
	OutcomeDate   *string  `json:"outcome_date,omitempty"`
}

var judgementFormat = ingest.Learned[Judgement]("judgement", "judgement_rows")

// promptVersion rises whenever grade.txt changes what a judge would say.
const promptVersion = 2

//go:embed prompts/grade.txt
var gradePrompt string

const longestReasoning = 400

// Grading is one run of a judge over some takes.
type Grading struct {
	Judge *model.Model
	Limit int
	// Apply makes a verdict the take's resolution if its confidence reaches the Threshold, which defaults to the settings'.
	Apply     bool
	Threshold *float64
	// Graded lists the new verdicts, and the earlier ones that this run applied, by take.
	Graded []Graded
	// Unchanged counts the takes that this judge has seen with the same evidence, and Private those that it may not see.
	Unchanged, Private int
}

// Graded is a verdict and whether it was applied.
type Graded struct {
	Judgement
	IsApplied bool
}

// Run asks the judge about each candidate whose evidence it has not seen, up to the limit.
func (g *Grading) Run(ctx context.Context, env ingest.Env, candidates []Candidate) error {
	sure, err := store.One[float64](ctx, env.DB, "SELECT sure_verdict FROM settings")
	if err != nil {
		return err
	}
	g.Threshold = cmp.Or(g.Threshold, &sure)
	defer func() { slices.SortFunc(g.Graded, func(a, b Graded) int { return a.compare(b.Identity) }) }()
	var questions []model.Question[Judgement]
	for opened := 0; len(candidates) > 0 && opened < g.Limit; candidates = candidates[1:] {
		take := candidates[0]
		if take.IsPrivate {
			g.Private++
			continue
		}
		evidence, err := FindEvidence(ctx, env.DB, take.Identity)
		if err != nil {
			return err
		}
		evidence = g.fit(take, evidence)
		blank := Judgement{Identity: take.Identity, Judge: g.Judge.Name, PromptVersion: promptVersion,
			Evidence: evidence.String(), EvidenceHash: ingest.Fingerprint(evidence.String()), Verdict: unresolvable}
		earlier, err := store.One[Judgement](ctx, env.DB, `
			SELECT * FROM judgement_rows
			WHERE (page_slug, row_num, claim, judge, prompt_version, evidence_hash) = (?, ?, ?, ?, ?, ?) AND NOT is_unreadable`,
			take.PageSlug, take.RowNum, take.Claim, blank.Judge, promptVersion, blank.EvidenceHash)
		switch {
		case err != nil:
		case earlier.Verdict != "" && g.applies(earlier):
			err = g.apply(ctx, env, earlier)
		case earlier.Verdict != "":
			g.Unchanged++
		case len(evidence) == 0:
			blank.Reasoning = noEvidence
			opened, err = opened+1, g.keep(ctx, env, blank)
		default:
			opened, questions = opened+1, append(questions, g.question(context.WithoutCancel(ctx), env, take, blank))
		}
		if err != nil {
			return err
		}
	}
	return model.Ask(ctx, env, g.Judge, questions)
}

// fit drops the weakest passages until the judge can read the rest. The best one always stays.
func (g *Grading) fit(take Candidate, evidence Evidence) Evidence {
	n := g.Judge.Fit(len(evidence), func(n int) string { return judgePrompt(take, evidence[:n].String(), longestClaim) })
	return evidence[:min(max(n, 1), len(evidence))]
}

func judgePrompt(take Candidate, evidence string, claimLength int) string {
	return gradePrompt + model.Data("Take", struct {
		Claim  string  `json:"claim"`
		Holder string  `json:"holder"`
		Since  *string `json:"made_on"`
		Due    *string `json:"due_on,omitempty"`
	}{render.Shorten(take.Claim, claimLength), take.Holder, take.SinceDate, take.DueDate}) + model.Data("Evidence", strings.Split(evidence, "\n"))
}

func (g *Grading) question(ctx context.Context, env ingest.Env, take Candidate, blank Judgement) model.Question[Judgement] {
	return model.Question[Judgement]{
		About:  take.ID(),
		Prompt: withFittedClaims(g.Judge, func(length int) string { return judgePrompt(take, blank.Evidence, length) }),
		Parse: func(answer jsonl.Value) (Judgement, error) {
			r, judged := jsonl.NewRecord(answer), blank
			r.Require("verdict", "confidence")
			judged.Verdict = ingest.Value(r.OneOf("verdict", Qualities))
			stated := ingest.Value(r.Number("confidence"))
			judged.Confidence, judged.IsClamped = new(clamp(stated)), clamp(stated) != stated
			judged.Reasoning = render.Clip(ingest.Value(r.Text("reasoning")), longestReasoning)
			judged.OutcomeDate = readDate(r, "outcome_date")
			return judged, r.Err()
		},
		Keep: func(judged Judgement) error { return g.keep(ctx, env, judged) },
		KeepFailure: func(cause error) error {
			if !errors.Is(cause, model.ErrUnreadable) {
				return nil
			}
			judged := blank
			judged.IsUnreadable, judged.Confidence, judged.Reasoning = true, new(0.0), render.Clip(cause.Error(), longestReasoning)
			return g.keep(ctx, env, judged)
		},
	}
}

func (g *Grading) keep(ctx context.Context, env ingest.Env, judged Judgement) (err error) {
	if judged.anchor, err = anchorOf(ctx, env.DB, judged.Identity); err != nil {
		return err
	}
	if err := ingest.Learn(ctx, env, judgementFormat, judged); err != nil {
		return err
	}
	if g.applies(judged) {
		return g.apply(ctx, env, judged)
	}
	g.Graded = append(g.Graded, Graded{judged, false})
	return nil
}

// applies distrusts a clamped confidence: a judge that says 85 more likely means 0.85 than 1.
func (g *Grading) applies(judged Judgement) bool {
	return g.Apply && judged.Verdict != unresolvable && !judged.IsClamped && *judged.Confidence >= *g.Threshold
}

func (g *Grading) apply(ctx context.Context, env ingest.Env, judged Judgement) error {
	how := Resolution{ResolvedQuality: &judged.Verdict, ResolvedSource: store.Null(judged.Reasoning), ResolvedBy: &judged.Judge, OutcomeDate: judged.OutcomeDate}
	err := Resolve(ctx, env, judged.Identity, how, false)
	if g.Graded = append(g.Graded, Graded{judged, err == nil}); errors.Is(err, ErrResolved) {
		return nil
	}
	return err
}
