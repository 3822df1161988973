package reviews

import (
	"database/sql/driver"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/calib/calib/internal/store"
)

// stated_risk(text, opening, closing, phrase, levels) is the position among the levels of the
// one that a text states, or null. The view review_bots explains the arguments.
func init() {
	var compiled sync.Map
	store.RegisterFunction("stated_risk", 5, func(args store.Args) (driver.Value, error) {
		row := [4]string{args.Text(1), args.Text(2), args.Text(3), args.Text(4)}
		w, ok := compiled.Load(row)
		if !ok {
			var err error
			if w, err = compileWording(row[0], row[1], row[2], row[3]); err != nil {
				return nil, err
			}
			compiled.Store(row, w)
		}
		if risk := w.(*wording).risk(args.Text(0)); risk >= 0 {
			return int64(risk), nil
		}
		return nil, nil
	})
}

// wording is one way in which a bot states its level.
type wording struct {
	// opening and closing are nil if the phrase may stand anywhere.
	opening, closing, phrase *regexp.Regexp
	levels                   []string
}

func compileWording(opening, closing, phrase, levels string) (w *wording, err error) {
	w = &wording{}
	if opening != "" {
		if w.opening, err = compileWrapped(opening); err != nil {
			return nil, err
		}
		if w.closing, err = compileWrapped(closing); err != nil {
			return nil, err
		}
	}
	if w.phrase, err = compileWrapped(phrase); err != nil {
		return nil, err
	}
	return w, json.Unmarshal([]byte(levels), &w.levels)
}

// escapeOrClass matches the parts of a pattern in which spaces and brackets mean only themselves.
const escapeOrClass = `\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]`

var spaceOrLiteral = regexp.MustCompile(escapeOrClass + `| +`)

// compileWrapped lets each space of a pattern match a line break too, also within a quotation.
func compileWrapped(pattern string) (*regexp.Regexp, error) {
	return regexp.Compile(spaceOrLiteral.ReplaceAllStringFunc(pattern, func(found string) string {
		if found[0] == ' ' {
			return "(?:" + gap + ")"
		}
		return found
	}))
}

// risk is -1 if the text states no level. Of several summaries the last stands.
func (w *wording) risk(text string) int {
	for _, summary := range slices.Backward(w.summaries(text)) {
		if risk := w.riskIn(summary); risk >= 0 {
			return risk
		}
	}
	return -1
}

// riskIn takes the first level that is named, since the prose that follows may mention others. A phrase with a group
// for each level is a marker or a count, of which a summary may have several, and the riskiest stands.
func (w *wording) riskIn(summary string) int {
	if w.phrase.NumSubexp() == 1 {
		if match := w.phrase.FindStringSubmatch(summary); match != nil {
			return slices.Index(w.levels, levelName(match[1]))
		}
		return -1
	}
	risk := -1
	for _, match := range w.phrase.FindAllStringSubmatch(summary, -1) {
		risk = max(risk, slices.IndexFunc(match[1:], func(group string) bool { return group != "" }))
	}
	return risk
}

func (w *wording) summaries(text string) (summaries []string) {
	if w.opening == nil {
		return []string{text}
	}
	for {
		start := w.opening.FindStringIndex(text)
		if start == nil {
			return summaries
		}
		text = text[start[1]:]
		end := w.closing.FindStringIndex(text)
		if end == nil {
			return summaries
		}
		summaries, text = append(summaries, text[:end[0]]), text[end[1]:]
	}
}

// gap is what wrapping may make of a space.
const gap = `\s+(?:>\s+)*`

var gaps = regexp.MustCompile(gap)

func levelName(written string) string {
	return strings.ToLower(strings.TrimSpace(gaps.ReplaceAllString(written, " ")))
}
