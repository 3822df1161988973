// Package forecasts imports any table of probabilities and outcomes.
package forecasts

import (
	"context"
	"fmt"
	"iter"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

// Format is a table's row. It holds one forecast for each column of probabilities.
var Format = &ingest.Format{
	Name:    "row",
	Version: 3,
	Tables:  []string{"import_rows"},
	NewDecoder: func(db *store.DB) ingest.Decoder {
		return ingest.Into("import_rows", (&decoder{}).decode)(db)
	},
}

type records = iter.Seq2[ingest.Record, error]

// table is a file whose columns have been found. Its rows can be read more than once.
type table struct {
	layout
	path   string
	header []string
	rows   records
}

func read(ctx context.Context, run *ingest.Run) error {
	f := file{run: run, path: run.Source.Path, options: ingest.OptionsOf[Options](run.Source)}
	if err := f.options.Check(); err != nil { // a new flag may not fit a remembered one
		return fmt.Errorf("%s: %w", f.path, err)
	}
	fingerprint, err := ingest.FingerprintFile(f.path)
	if err != nil {
		return err
	}
	if questions, err := ingest.FingerprintFile(f.questionsPath()); err == nil {
		fingerprint += questions
	}
	// The version is part of it so that a file which an earlier release misread is surveyed again.
	fingerprint += ingest.Fingerprint(fmt.Sprint(Format.Version, jsonl.Marshal(f.options)))
	return run.Mirror(ctx, Format, ingest.Document{Path: f.path, Fingerprint: fingerprint, Open: func() (string, records, error) {
		t, err := f.openTable(ctx)
		if err != nil {
			return "", nil, err
		}
		hints, err := t.survey()
		for _, hint := range hints {
			run.Console.Notef("%s: %s", f.path, hint)
		}
		return jsonl.Marshal(t.layout), t.rows, err
	}})
}

func (f file) openTable(ctx context.Context) (*table, error) {
	switch rows, isJSON, err := f.jsonRows(ctx); {
	case err != nil:
		return nil, err
	case isJSON:
		return f.tableOfJSON(rows)
	}
	return f.tableOfCSV(ctx)
}
