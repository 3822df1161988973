// Package takes reads claims that people hold with a confidence, and classifies, proposes and grades them.
package takes

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"time"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/secret"
	"github.com/calib/calib/internal/timestamp"
)

// Take is one record, as JSONL holds it.
type Take struct {
	Identity
	Holder                 string   `json:"holder"`
	Kind                   string   `json:"kind"`
	Weight                 float64  `json:"weight"`
	IsWeightExact          bool     `json:"is_weight_exact,omitempty"`
	SinceDate              *string  `json:"since_date,omitempty"`
	UntilDate              *string  `json:"until_date,omitempty"`
	DueDate                *string  `json:"due_date,omitempty"`
	Source                 *string  `json:"source,omitempty"`
	Active                 bool     `json:"active"`
	SupersededBy           *int64   `json:"superseded_by,omitempty"`
	Falsifiability         *float64 `json:"falsifiability,omitempty"`
	FalsifiabilityCategory *string  `json:"falsifiability_category,omitempty"`
	ClassifiedBy           *string  `json:"classified_by,omitempty"`
	Resolution
}

// Identity names a take, and the claim that it made at the time.
type Identity struct {
	PageSlug string `json:"page_slug"`
	RowNum   int64  `json:"row_num"`
	Claim    string `json:"claim"`
}

// ID is slug#row.
func (i Identity) ID() string { return fmt.Sprintf("%s#%d", i.PageSlug, i.RowNum) }

func (i Identity) compare(other Identity) int {
	return cmp.Or(cmp.Compare(i.PageSlug, other.PageSlug), cmp.Compare(i.RowNum, other.RowNum))
}

// Resolution is how a take turned out.
type Resolution struct {
	ResolvedQuality *string  `json:"resolved_quality,omitempty"`
	ResolvedAt      *string  `json:"resolved_at,omitempty"`
	ResolvedValue   *float64 `json:"resolved_value,omitempty"`
	ResolvedUnit    *string  `json:"resolved_unit,omitempty"`
	ResolvedSource  *string  `json:"resolved_source,omitempty"`
	ResolvedBy      *string  `json:"resolved_by,omitempty"`
	OutcomeDate     *string  `json:"outcome_date,omitempty"`
}

// DefaultHolder is gbrain's name for whoever keeps the notes.
const DefaultHolder = "brain"

const (
	notPrediction   = "not_prediction"
	otherPrediction = "other_prediction"
	unresolvable    = "unresolvable"
)

// The values that a take's fields may have.
var (
	Kinds      = []string{"fact", "take", "bet", "hunch"}
	Qualities  = []string{"correct", "incorrect", "partial", unresolvable}
	Categories = []string{"company_outcome", "fundraising", "technology", "people_move", "market_call", otherPrediction, notPrediction}
)

var takeFormat = &ingest.Format{
	Name:       "take",
	Version:    3,
	Tables:     []string{"take_rows"},
	NewDecoder: ingest.Into("take_rows", decodeTake),
	Settle:     []string{"slugs_follow", "latest_take_wins", "grades_follow", "duplicates_mark", "gate_apply"},
}

type takeRow struct {
	ingest.Derived
	Take
	SinceUs, DueUs, OutcomeUs *int64
}

var holderSyntax = regexp.MustCompile(`^(?:people/|companies/)?[._\-\p{Ll}\p{Lm}\p{Lo}\pM\pN]+$`)

// decodeTake reads a JSON object or, if the event comes from a page, a list item or a row of its fence.
func decodeTake(event *ingest.Event) ([]takeRow, error) {
	parse := parseJSON
	if event.Attachment != "" {
		parse = parseListItem
	} else if event.Context != "" {
		parse = parseFenceRow
	}
	take, err := parse(event)
	if err != nil {
		return nil, err
	}
	take.Claim = secret.MaskText(take.Claim)
	if !holderSyntax.MatchString(take.Holder) {
		event.Warnf("holder %.60q is not like world, people/NAME or companies/NAME, in lower case; kept as it is", take.Holder)
	}
	if !isFraction(take.Weight) {
		event.Warnf("weight %v is outside 0..1 (write 80%% as 0.8); read as %v", take.Weight, clamp(take.Weight))
	}
	if take.Weight = clamp(take.Weight); !take.IsWeightExact {
		take.Weight = math.Floor(float64(take.Weight*20)+0.5) / 20 // the conversion forbids a fused multiply-add
	}
	row := takeRow{Take: take}
	row.SinceUs = tidyDate(event, "since_date", row.SinceDate)
	row.DueDate = dueDate(row.Take) // once since_date is tidy
	row.DueUs = tidyDate(event, "due_date", row.DueDate)
	row.OutcomeUs = tidyDate(event, "outcome_date", row.OutcomeDate)
	tidyDate(event, "until_date", row.UntilDate)
	if _, err := timestamp.Parse(ingest.Value(row.ResolvedAt)); err != nil {
		tidyDate(event, "resolved_at", row.ResolvedAt)
	}
	return []takeRow{row}, nil
}

func isFraction(x float64) bool { return x >= 0 && x <= 1 }

func clamp(x float64) float64 { return max(0, min(1, x)) }

// tidyDate respells a date as YYYY-MM-DD or YYYY-MM and returns its time. One that cannot be read stays as it is.
func tidyDate(event *ingest.Event, field string, text *string) *int64 {
	if text == nil {
		return nil
	}
	date, err := timestamp.ParseDate(*text, timestamp.Unknown)
	if err != nil {
		event.Warnf("%s: %v; kept as text, so write it as YYYY-MM-DD", field, err)
		return nil
	}
	*text = date.String()
	return new(date.Truncate(24 * time.Hour).UnixMicro()) // the text drops the time of day, and an export must read back the same
}
