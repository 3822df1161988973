// Package forecasts imports any table of probabilities and outcomes.
package forecasts

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/timestamp"
)

// Format is a table's row. It holds one forecast for each column of probabilities.
var Format = &ingest.Format{
	Name:    "row",
	Version: 1,
	Tables:  []string{"import_rows"},
	NewDecoder: func(db *store.DB) ingest.Decoder {
		return ingest.Into("import_rows", (&decoder{}).decode)(db)
	},
}

type records = iter.Seq2[ingest.Record, error]

func read(ctx context.Context, run *ingest.Run) error {
	path, options := run.Source.Path, ingest.OptionsOf[Options](run.Source)
	fingerprint, err := ingest.FingerprintFile(path)
	if err != nil {
		return err
	}
	return run.Mirror(ctx, Format, ingest.Document{
		Path: path, Fingerprint: fingerprint + ingest.Fingerprint(jsonl.Marshal(options)),
		Open: func() (string, records, error) {
			l, rows, err := openTable(ctx, run, path, options)
			if err == nil && l.Date != nil && l.DateOrder == timestamp.Unknown {
				l.DateOrder, err = l.findDateOrder(path, rows)
			}
			if ingest.Value(options.Percent) {
				l.Scale = percentages
			} else if err == nil {
				l.Scale = l.findScale(rows)
			}
			return jsonl.Marshal(l), rows, err
		},
	})
}

// openTable works out a file's layout, and returns its rows, which can be read more than once.
func openTable(ctx context.Context, run *ingest.Run, path string, options Options) (layout, records, error) {
	isJSON, rows, err := jsonRows(ctx, run, path)
	switch {
	case err != nil:
		return layout{}, nil, err
	case isJSON:
		l, err := layoutOfJSON(path, rows, options)
		return l, rows, err
	}
	return layoutOfCSV(path, csvRows(ctx, run, path), options)
}

type row struct {
	ingest.Derived
	Forecaster  string
	Category    *string
	MadeUs      *int64
	Probability float64
	Outcome     *bool
}

// decoder remembers the last layout, since a whole file shares one.
type decoder struct {
	context string
	layout  layout
}

func (d *decoder) decode(event *ingest.Event) ([]row, error) {
	if event.Context != d.context {
		d.context, d.layout = event.Context, layout{}
		if err := json.Unmarshal([]byte(event.Context), &d.layout); err != nil {
			return nil, err
		}
	}
	l := d.layout
	cell, err := l.cells(event.Raw)
	if err != nil {
		return nil, err
	}
	// An accent can be stored in two ways that look alike, and must not split a group.
	shared := row{Forecaster: norm.NFC.String(cell(l.Forecaster)), Category: store.Null(norm.NFC.String(cell(l.Category)))}
	if !utf8.ValidString(shared.Forecaster + cell(l.Category)) {
		return nil, errors.New("not UTF-8 text; save the file as CSV UTF-8")
	}
	if shared.Outcome, err = parseOutcome(cell(l.Outcome)); err != nil {
		return nil, fmt.Errorf("%s %w", l.Outcome.Name, err)
	}
	if date, err := timestamp.ParseDate(cell(l.Date), l.DateOrder); err == nil {
		shared.MadeUs = new(date.UnixMicro())
	} else if !isMissing(cell(l.Date)) {
		event.Warnf("%v; scored as undated", err)
	}
	var rows []row
	for _, column := range l.Probability {
		forecast := shared
		if forecast.Forecaster = cmp.Or(shared.Forecaster, column.Name); isMissing(cell(column)) {
			continue
		}
		if forecast.Probability, err = parseProbability(cell(column), l.Scale); err != nil {
			event.SetPartAside(fmt.Errorf("%s %w", column.Name, err))
		} else {
			rows = append(rows, forecast)
		}
	}
	return rows, nil
}
