package forecasts

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
)

// Metaculus exports forecast_data.csv, and keeps each question's outcome in question_data.csv beside it.
const (
	metaculusQuestion    = "Question ID"
	metaculusProbability = "Probability Yes"
	metaculusOutcome     = "Resolution"
	// metaculusLast is a column that the rows of open questions leave out.
	metaculusLast = "PDF at Resolution"
)

func (f file) questionsPath() string {
	name := strings.Replace(filepath.Base(f.path), "forecast_data", "question_data", 1)
	if name == filepath.Base(f.path) {
		name = "question_data.csv"
	}
	return filepath.Join(filepath.Dir(f.path), name)
}

func (f file) lacksResolutions(header knownHeader) bool {
	return len(f.options.Outcome) == 0 && header.has(metaculusQuestion, metaculusProbability) && len(header.among([]string{metaculusOutcome, "outcome"})) == 0
}

// withResolutions makes a table of Metaculus' forecasts, with its question's outcome attached to each row.
func (f file) withResolutions(ctx context.Context, header []string, separator string, rows records) (*table, error) {
	resolutions, err := f.readResolutions(ctx)
	if err != nil {
		return nil, err
	}
	f.options.Outcome = names{metaculusOutcome}
	l, err := findColumns(append(slices.Clip(header), metaculusOutcome), f.options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.path, err)
	}
	l.Outcome.IsAttached = true
	l.fitTo(header, separator)
	question := (&columnSearch{header: header}).required("question", metaculusQuestion)
	return &table{l, f.path, header, func(yield func(ingest.Record, error) bool) {
		for record, err := range rows {
			split, _ := splitCells(record.Raw, separator) // decoding reports a damaged row
			id := cells{list: split}.at(question)
			resolution, isListed := resolutions[spelling(id)]
			if record.Attachment = resolution; !isListed && split != nil {
				record.Fault = fmt.Sprintf("question %.40q is not in %s; download the two files together", id, filepath.Base(f.questionsPath()))
			}
			if !yield(record, err) {
				return
			}
		}
	}}, nil
}

func (f file) readResolutions(ctx context.Context) (map[string]string, error) {
	questions := file{f.run, f.questionsPath(), Options{Probability: []string{metaculusQuestion}, Outcome: names{metaculusOutcome}, Encoding: f.options.Encoding}}
	if !ingest.Exists(questions.path) {
		return nil, fmt.Errorf("%s has no outcomes, which Metaculus exports in another file; put that beside it as %s", f.path, filepath.Base(questions.path))
	}
	t, err := questions.tableOfCSV(ctx)
	if err == nil {
		err = f.run.Mention(ctx, Format, questions.path)
	}
	if err != nil {
		return nil, err
	}
	resolutions := map[string]string{}
	for record, err := range t.rows {
		if err != nil {
			return nil, err
		}
		row, err := t.split(record)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", questions.path, record.Line, err)
		}
		resolutions[spelling(row.at(t.Probability[0]))] = row.at(t.Outcome)
	}
	return resolutions, nil
}
