package takes

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes/page"
)

// pageLayout is what reading a line of a page needs beside the line.
type pageLayout struct {
	Slug   string   `json:"slug"`
	Header []string `json:"header"`
}

// fenceRow is a row of a takes fence. Its first seven cells go by position, and the others by name.
type fenceRow struct {
	*ingest.Event
	header, cells []string
}

const sourceCell = 6

var (
	namedColumns = strings.Fields("due happened resolved quality evidence value unit by falsifiability category falsifiability_category")

	numberPrefix   = regexp.MustCompile(`^[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`)
	fractionPrefix = regexp.MustCompile(`^([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?)\s*([%％])?`)
	// What follows the prefix in 1/2, 0.6-0.8, 2,400 or 2.4M, but not in "0.7 (was 0.6)" or "12 hires".
	numberGoesOn = regexp.MustCompile(`(?i)^(?:[^(]*\d|\s*(?:[kmb]|bn|thousand|million|billion)\b)`)
	dateRange    = regexp.MustCompile(`\s*(?:→|->)\s*`)
)

func parseFenceRow(event *ingest.Event) (Take, error) {
	var layout pageLayout
	if err := json.Unmarshal([]byte(event.Context), &layout); err != nil {
		return Take{}, err
	}
	row := fenceRow{event, layout.Header, page.SplitRow(page.PlainSpaces(event.Raw))}
	number, err := page.RowNumber(row.cells)
	if err != nil {
		return Take{}, err
	}
	// The claim keeps its own spaces, since resolutions and classes find it by its exact text.
	take := Take{Identity: Identity{layout.Slug, number, page.SplitRow(event.Raw)[1]}, Kind: strings.ToLower(row.cells[2]), Holder: row.cells[3], Active: true}
	if !slices.Contains(Kinds, take.Kind) {
		return Take{}, fmt.Errorf("kind %.40q is unknown; use one of %s, and write a | in a claim as \\|", row.cells[2], strings.Join(Kinds, ", "))
	}
	if take.Weight, err = row.fraction("weight", row.cells[4]); err != nil {
		return Take{}, err
	}
	if inner := strings.TrimSuffix(strings.TrimPrefix(take.Claim, "~~"), "~~"); len(inner) == len(take.Claim)-4 && !strings.Contains(inner, "~~") {
		take.Claim, take.Active = strings.TrimSpace(inner), false
	}
	switch {
	case take.Claim == "" || take.Holder == "":
		return Take{}, errors.New("the claim or its holder is empty; fill both in")
	case !utf8.ValidString(event.Raw):
		return Take{}, errPageEncoding
	case len(row.cells) > max(len(row.header), sourceCell+1):
		event.Warnf("the row has %d cells and its header %d, so some may be in the wrong column; write a | in a cell as \\|", len(row.cells), len(row.header))
	}
	dates := append(dateRange.Split(row.cells[5], 2), "")
	take.SinceDate, take.UntilDate, take.DueDate = store.Null(dates[0]), store.Null(dates[1]), store.Null(row.cell("due"))
	take.Source, take.Resolution = store.Null(row.source()), row.resolution()
	take.Falsifiability, take.FalsifiabilityCategory = row.falsifiability(), row.category()
	return take, nil
}

var errPageEncoding = errors.New("not UTF-8 text; save the page as UTF-8")

// cell reads the first of some columns that the header has.
func (r fenceRow) cell(names ...string) string {
	if i := slices.IndexFunc(r.header, func(name string) bool { return slices.Contains(names, name) }); i >= 0 && i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

func (r fenceRow) source() string {
	if len(r.cells) <= sourceCell || len(r.header) > sourceCell && slices.Contains(namedColumns, r.header[sourceCell]) {
		return ""
	}
	return r.cells[sourceCell]
}

func (r fenceRow) fraction(column, cell string) (float64, error) {
	match := fractionPrefix.FindStringSubmatch(cell)
	if match == nil {
		return 0, fmt.Errorf("%s %.40q is not a number; write it like 0.8", column, cell)
	}
	value, _ := strconv.ParseFloat(strings.Replace(match[1], ",", ".", 1), 64) // too large a one is infinite, and so out of range
	if match[2] != "" {
		value /= 100
	}
	if numberGoesOn.MatchString(cell[len(match[0]):]) {
		r.Warnf("%s %.40q is read as %v; write it as one number, like 0.8", column, cell, value)
	}
	return value, nil
}

func (r fenceRow) falsifiability() *float64 {
	cell := r.cell("falsifiability")
	if cell == "" {
		return nil
	}
	value, err := r.fraction("falsifiability", cell)
	if err != nil || !isFraction(value) {
		r.Warnf("falsifiability %.40q is left out; write a number from 0 to 1", cell)
		return nil
	}
	return &value
}

func (r fenceRow) category() *string {
	cell := r.cell("category", "falsifiability_category")
	category := strings.ReplaceAll(strings.ToLower(cell), " ", "_")
	if slices.Contains(Categories, category) {
		return &category
	} else if cell != "" {
		r.Warnf("category %.40q is left out; use one of %s", cell, strings.Join(Categories, ", "))
	}
	return nil
}

func (r fenceRow) resolution() Resolution {
	resolution := Resolution{
		ResolvedAt: store.Null(r.cell("resolved")), ResolvedSource: store.Null(r.cell("evidence")), ResolvedValue: r.value(),
		ResolvedUnit: store.Null(r.cell("unit")), ResolvedBy: store.Null(r.cell("by")), OutcomeDate: store.Null(r.cell("happened")),
	}
	if quality := strings.ToLower(r.cell("quality")); slices.Contains(Qualities, quality) {
		resolution.ResolvedQuality = &quality
	} else if quality != "" {
		r.Warnf("quality %.40q is not one of %s; the take counts as pending", quality, strings.Join(Qualities, ", "))
	}
	return resolution
}

func (r fenceRow) value() *float64 {
	cell := r.cell("value")
	digits := numberPrefix.FindString(cell)
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		if strings.ContainsFunc(cell, unicode.IsDigit) {
			r.Warnf("value %.40q is left out; write it in digits alone, like 2400000", cell)
		}
		return nil
	}
	if numberGoesOn.MatchString(cell[len(digits):]) {
		r.Warnf("value %.40q is read as %v; write it in digits alone, like 2400000", cell, value)
	}
	return &value
}
