package takes

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/takes/page"
)

// parseJSON reads a take from a JSON object. Absent, null and blank mean the same.
func parseJSON(event *ingest.Event) (Take, error) {
	object, err := jsonl.ParseObject(event.Raw)
	if err != nil {
		return Take{}, err
	}
	r := jsonl.NewRecord(object)
	switch {
	case r.Has("claim_text") && !r.Has("row_num"):
		return Take{}, errors.New("this is one of gbrain's unaccepted proposals, not a take; accept it there and export with `gbrain takes list --json`")
	case r.Has("take_id") && r.Has("score"):
		event.Warnf("gbrain's search results carry no resolutions; export with `gbrain takes list --json`")
	}
	r.Require("page_slug", "row_num", "claim", "holder")
	take := Take{
		Identity:               Identity{ingest.Value(r.Text("page_slug")), ingest.Value(r.Integer("row_num")), strings.TrimSpace(ingest.Value(r.Text("claim")))},
		Holder:                 ingest.Value(r.Text("holder")),
		Kind:                   strings.ToLower(*cmp.Or(r.Text("kind"), new("take"))),
		Weight:                 *cmp.Or(r.Number("weight"), new(0.5)),
		IsWeightExact:          ingest.Value(r.Bool("is_weight_exact")),
		SinceDate:              r.Text("since_date"),
		UntilDate:              r.Text("until_date"),
		DueDate:                r.Text("due_date"),
		Source:                 r.Text("source"),
		Active:                 *cmp.Or(r.Bool("active"), new(true)),
		SupersededBy:           r.Integer("superseded_by"),
		Falsifiability:         r.Fraction("falsifiability"),
		FalsifiabilityCategory: r.OneOf("falsifiability_category", Categories),
		ClassifiedBy:           r.Text("classified_by"),
		Resolution: Resolution{
			ResolvedQuality: r.OneOf("resolved_quality", Qualities),
			ResolvedAt:      r.Text("resolved_at"),
			ResolvedValue:   r.Number("resolved_value"),
			ResolvedUnit:    r.Text("resolved_unit"),
			ResolvedSource:  r.Text("resolved_source"),
			ResolvedBy:      r.Text("resolved_by"),
			OutcomeDate:     r.Text("outcome_date"),
		},
	}
	if outcome := r.Bool("resolved_outcome"); outcome != nil {
		implied := map[bool]string{true: "correct", false: "incorrect"}[*outcome]
		if take.ResolvedQuality = cmp.Or(take.ResolvedQuality, &implied); *take.ResolvedQuality != implied {
			r.Failf("resolved_outcome %v disagrees with resolved_quality %q; drop one of them", *outcome, *take.ResolvedQuality)
		}
	}
	if take.RowNum < 1 || take.RowNum > page.HighestRow {
		r.Failf("row_num %d is out of range; number the rows from 1", take.RowNum)
	}
	if take.PageSlug != strings.TrimSpace(take.PageSlug) {
		event.Warnf("page_slug %.60q starts or ends with white space, which makes it a page of its own; kept as it is", take.PageSlug)
	}
	if !slices.Contains(Kinds, take.Kind) {
		event.Warnf("kind %.40q is not one of %s; kept as it is", take.Kind, strings.Join(Kinds, ", "))
	}
	return take, r.Err()
}
