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
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

const (
	beginName   = "gbrain:takes:begin"
	beginMarker = "<!--- " + beginName + " -->"
	endMarker   = "<!--- gbrain:takes:end -->"
)

// fenceLayout is what reading a fence's row needs beside the row.
type fenceLayout struct {
	Slug   string   `json:"slug"`
	Header []string `json:"header"`
}

// readFence returns the rows of a page's first fence. Rows that only their place makes unfit carry a fault.
func readFence(page string) (header []string, records []ingest.Record) {
	lineAt := func(offset int) int64 { return int64(strings.Count(page[:offset], "\n") + 1) }
	lineOf := func(text string) int64 { return lineAt(strings.Index(page, text)) }
	faulty := func(text, fault string) []ingest.Record {
		return []ingest.Record{{Line: lineOf(text), Raw: text, Fault: fault + "; no takes were read from this page"}}
	}
	_, after, isBegun := strings.Cut(page, beginMarker)
	body, rest, isEnded := strings.Cut(after, endMarker)
	switch {
	case isBegun && !isEnded:
		return nil, faulty(beginMarker, "the takes fence is never closed; end it with "+endMarker)
	case !isBegun && strings.Contains(page, beginName):
		return nil, faulty(beginName, "the takes marker must be exactly "+beginMarker+", with three dashes")
	case !isBegun && strings.Contains(page, endMarker):
		return nil, faulty(endMarker, "the takes fence is never opened; begin it with "+beginMarker)
	case !isBegun:
		return nil, nil
	}
	seen, firstLine := map[int64]bool{}, lineOf(beginMarker)
	for i, line := range strings.Split(body, "\n") {
		record := ingest.Record{Line: firstLine + int64(i), Raw: strings.TrimSpace(line)}
		cells := splitRow(record.Raw)
		switch {
		case cells == nil, isSeparator(cells):
			continue
		case header == nil:
			names := splitRow(strings.ToLower(record.Raw))
			if slices.Contains(names, "claim") && slices.Contains(names, "kind") {
				header = names
				continue
			}
			record.Fault = "this row has no header above it; add one with the columns #, claim, kind, who, weight, since"
		default:
			if row, err := rowNumber(cells); err == nil && seen[row] {
				record.Fault = fmt.Sprintf("row number %d is used above, and the first wins; renumber this row", row)
			} else if err == nil {
				seen[row] = true
			}
		}
		records = append(records, record)
	}
	if second := strings.Index(rest, beginMarker); second >= 0 {
		records = append(records, ingest.Record{Line: lineAt(len(page) - len(rest) + second), Raw: beginMarker,
			Fault: "only a page's first takes fence is read; move this one's rows into it"})
	}
	return header, records
}

// splitRow returns a table row's cells, or nil for any other line.
func splitRow(line string) []string {
	inner, isRow := strings.CutPrefix(line, "|")
	if !isRow || !strings.Contains(inner, "|") {
		return nil
	}
	cells := []string{}
	for _, piece := range strings.Split(inner, "|") {
		if last := len(cells) - 1; last >= 0 && strings.HasSuffix(cells[last], `\`) {
			cells[last] = strings.TrimSuffix(cells[last], `\`) + "|" + piece
		} else {
			cells = append(cells, piece)
		}
	}
	if cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

func isSeparator(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell == "" || strings.Trim(cell, "-: ") != "" })
}

const fewestCells = 6

var (
	integerPrefix = regexp.MustCompile(`^[-+]?\d+`)
	numberPrefix  = regexp.MustCompile(`^[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`)
	weightPrefix  = regexp.MustCompile(`^([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?)\s*(%)?`)
	// What follows the prefix in 1/2, 0.6-0.8, 2,400 or 2.4M, but not in "0.7 (was 0.6)" or "12 hires".
	numberGoesOn = regexp.MustCompile(`(?i)^(?:[^(]*\d|\s*(?:[kmb]|bn|thousand|million|billion)\b)`)
	dateRange    = regexp.MustCompile(`\s*(?:→|->)\s*`)
)

func rowNumber(cells []string) (int64, error) {
	if len(cells) < fewestCells {
		return 0, fmt.Errorf("the row has %s; give at least #, claim, kind, who, weight and since", render.Count(len(cells), "cell"))
	}
	row, err := strconv.ParseInt(integerPrefix.FindString(cells[0]), 10, 64)
	if err != nil || row < 1 || row > lastRow {
		return 0, fmt.Errorf("row number %.20q is not a whole number from 1; renumber the row", cells[0])
	}
	return row, nil
}

func parseFenceRow(event *ingest.Event) (Take, error) {
	var layout fenceLayout
	if err := json.Unmarshal([]byte(event.Context), &layout); err != nil {
		return Take{}, err
	}
	cells := splitRow(event.Raw)
	row, err := rowNumber(cells)
	if err != nil {
		return Take{}, err
	}
	take := Take{Identity: Identity{layout.Slug, row, cells[1]}, Kind: strings.ToLower(cells[2]), Holder: cells[3], Active: true}
	if !slices.Contains(Kinds, take.Kind) {
		return Take{}, fmt.Errorf("kind %.40q is unknown; use one of %s, and write a | in a claim as \\|", cells[2], strings.Join(Kinds, ", "))
	}
	if take.Weight, err = parseWeight(cells[4], event); err != nil {
		return Take{}, err
	}
	if inner := strings.TrimSuffix(strings.TrimPrefix(take.Claim, "~~"), "~~"); len(inner) == len(take.Claim)-4 && !strings.Contains(inner, "~~") {
		take.Claim, take.Active = strings.TrimSpace(inner), false
	}
	switch {
	case take.Claim == "" || take.Holder == "":
		return Take{}, errors.New("the claim or its holder is empty; fill both in")
	case !utf8.ValidString(event.Raw):
		return Take{}, errors.New("not UTF-8 text; save the page as UTF-8")
	}
	dates := append(dateRange.Split(cells[5], 2), "")
	take.SinceDate, take.UntilDate = store.Null(dates[0]), store.Null(dates[1])
	if len(cells) > fewestCells {
		take.Source = store.Null(cells[fewestCells])
	}
	take.DueDate, take.Resolution = store.Null(layout.cell(cells, "due")), layout.resolution(cells, event)
	return take, nil
}

func parseWeight(cell string, event *ingest.Event) (float64, error) {
	match := weightPrefix.FindStringSubmatch(cell)
	if match == nil {
		return 0, fmt.Errorf("weight %.40q is not a number; write it like 0.8", cell)
	}
	weight, _ := strconv.ParseFloat(strings.Replace(match[1], ",", ".", 1), 64) // too large a one is infinite, and is clamped
	if match[2] != "" {
		weight /= 100
	}
	if numberGoesOn.MatchString(cell[len(match[0]):]) {
		event.Warnf("weight %.40q is read as %v; write it as one number, like 0.8", cell, weight)
	}
	return weight, nil
}

// cell reads a column that is found by name.
func (l fenceLayout) cell(cells []string, name string) string {
	if i := slices.Index(l.Header, name); i >= 0 && i < len(cells) {
		return cells[i]
	}
	return ""
}

func (l fenceLayout) resolution(cells []string, event *ingest.Event) Resolution {
	cell := func(name string) string { return l.cell(cells, name) }
	r := Resolution{
		ResolvedAt: store.Null(cell("resolved")), ResolvedSource: store.Null(cell("evidence")),
		ResolvedUnit: store.Null(cell("unit")), ResolvedBy: store.Null(cell("by")), OutcomeDate: store.Null(cell("happened")),
	}
	if quality := strings.ToLower(cell("quality")); slices.Contains(Qualities, quality) {
		r.ResolvedQuality = &quality
	} else if quality != "" {
		event.Warnf("quality %.40q is not one of %s; the take counts as pending", quality, strings.Join(Qualities, ", "))
	}
	digits := numberPrefix.FindString(cell("value"))
	if value, err := strconv.ParseFloat(digits, 64); err == nil {
		if r.ResolvedValue = &value; numberGoesOn.MatchString(cell("value")[len(digits):]) {
			event.Warnf("value %.40q is read as %v; write it in digits alone, like 2400000", cell("value"), value)
		}
	} else if strings.ContainsFunc(cell("value"), unicode.IsDigit) {
		event.Warnf("value %.40q is left out; write it in digits alone, like 2400000", cell("value"))
	}
	return r
}
