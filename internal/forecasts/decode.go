package forecasts

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
)

// forecast is a row of import_rows.
type forecast struct {
	ingest.Derived
	SourceID           int64
	Forecaster         string
	Category, Question *string
	MadeUs             *int64
	Probability        float64
	Outcome            *bool
	IsAnnulled         bool
}

// decoder remembers the last layout, since a whole file shares one.
type decoder struct {
	context string
	layout
}

func (d *decoder) decode(event *ingest.Event) ([]forecast, error) {
	if event.Context != d.context {
		*d = decoder{context: event.Context}
		if err := json.Unmarshal([]byte(event.Context), &d.layout); err != nil {
			return nil, err
		}
	}
	row, err := d.split(event.Record)
	if err != nil || !hasForecast(row, d.Probability...) {
		return nil, err
	}
	shared := forecast{SourceID: event.SourceID, Category: store.Null(label(row.at(d.Category))), Question: d.question(row)}
	if d.Paired == nil {
		if err := d.resolve(&shared, row, d.Outcome); err != nil {
			return nil, err
		}
	}
	if date, err := parseDate(row.at(d.Date), d.DateOrder); err == nil {
		shared.MadeUs = new(date.UnixMicro())
	} else if !isMissing(row.at(d.Date)) {
		event.Warnf("%v; scored as undated", err)
	}
	var forecasts []forecast
	for i, column := range d.Probability {
		cell, f := row.at(column), shared
		if isMissing(cell) {
			continue
		}
		f.Forecaster = d.forecaster(row, column)
		if f.Probability, err = parseProbability(cell, d.Scale); err != nil {
			err = fmt.Errorf("%s %w", column.Name, err)
		} else if d.Paired != nil {
			err = d.resolve(&f, row, d.Paired[i])
		}
		if err != nil {
			event.SetPartAside(err)
		} else {
			forecasts = append(forecasts, f)
		}
	}
	return forecasts, nil
}

// label keeps what only looks different to a computer, such as a detached accent or a no-break space, from splitting a group.
func label(cell string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, cell))
}

func (l *layout) forecaster(row cells, probability *column) string {
	name := label(row.at(l.Forecaster))
	if name != "" && len(l.Probability) > 1 {
		return name + "/" + probability.Name
	}
	return cmp.Or(name, probability.Name)
}

// question joins the cells that name the question. It is nil if none holds anything.
func (l *layout) question(row cells) *string {
	var parts []string
	isNamed := false
	for _, column := range l.Question {
		cell := row.at(column)
		parts, isNamed = append(parts, strings.Join(strings.Fields(cell), " ")), isNamed || !isMissing(cell)
	}
	if !isNamed {
		return nil
	}
	return new(label(strings.Join(parts, " / ")))
}

func (l *layout) resolve(f *forecast, row cells, outcome *column) error {
	switch l.meaningOf(row, outcome) {
	case yes:
		f.Outcome = new(true)
	case no:
		f.Outcome = new(false)
	case annulled:
		f.IsAnnulled = true
	case pending:
	case unknown:
		if l.Answer != nil {
			return fmt.Errorf("%s is empty; give the answer that the confidence is in, or leave that empty too", l.Answer.Name)
		}
		return fmt.Errorf("%s %.40q is not an outcome; write 1 or 0, or leave it empty, or say what it means with %s", outcome.Name, row.at(outcome), codingFlags)
	}
	return nil
}

func (l *layout) meaningOf(row cells, outcome *column) meaning {
	if l.Answer != nil {
		return compareLabels(row.at(outcome), row.at(l.Answer))
	}
	return l.Coding.read(row.at(outcome), outcome.IsSigned)
}
