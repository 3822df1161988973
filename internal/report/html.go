package report

import (
	_ "embed"
	"html/template"
	"io"
	"strconv"
	"strings"

	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/scoring"
)

var (
	//go:embed page.html
	layout string
	//go:embed style.css
	style string
)

// WriteHTML writes the page. The template escapes all that comes from users.
func (p Page) WriteHTML(w io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"style":      func() template.CSS { return template.CSS(style) },
		"text":       func(text string) string { return render.Shorten(render.Escape(text), longestText) },
		"round":      render.Round,
		"percent":    percent,
		"rate":       render.Percent,
		"count":      render.Count[int64],
		"title":      func(source string) string { return scoring.SourceTitles[source] },
		"spans":      func(sentence string) []string { return strings.Split(render.Escape(sentence), "`") },
		"days":       func(days float64) string { return strconv.FormatFloat(days, 'f', 1, 64) },
		"isOdd":      func(n int) bool { return n%2 == 1 },
		"lowerBound": func() string { return history.LowerBound },
	}).Parse(layout)
	if err != nil {
		return err
	}
	return page.Execute(w, p)
}

const longestText = 200

func percent(rate float64) string { return render.Percent(&rate) }

// Outcome says what a forecast of this source is scored on.
func (s Source) Outcome() string {
	if s.Name == "verdicts" {
		return "held up"
	}
	return "came true"
}

// table is a scorecard whose rows past the first few are folded away.
type table struct {
	Heading, Outcome string
	Rows             []row
	Rest             *table
}

type row struct {
	Score
	Bar bar
}

const unfoldedRows = 15

// Table lays scores out on one scale.
func (s Source) Table(heading string, scores []Score) table {
	t, ceiling := table{Heading: heading, Outcome: s.Outcome()}, scaleFor(scores)
	for _, score := range scores {
		t.Rows = append(t.Rows, row{score, newBar(score.Brier, score.BrierLow, score.BrierHigh, coinToss, ceiling)})
	}
	if len(t.Rows) > unfoldedRows {
		t.Rows, t.Rest = t.Rows[:unfoldedRows], &table{Heading: heading, Outcome: t.Outcome, Rows: t.Rows[unfoldedRows:]}
	}
	return t
}

// Miscalibrated counts the forecasters that did worse than a coin.
func (s Source) Miscalibrated() (n int) {
	for _, score := range s.Forecasters {
		if score.Status == scoring.Miscalibrated {
			n++
		}
	}
	return n
}
