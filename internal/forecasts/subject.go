package forecasts

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/subject"
	"github.com/calib/calib/internal/timestamp"
)

// Subject is imported forecasts.
var Subject = subject.Subject{Kinds: []ingest.Kind{kind}, Formats: []*ingest.Format{Format}}

// kind reads a CSV, JSONL or JSON file of forecasts.
var kind = ingest.Kind{
	Name:    "forecasts",
	Clues:   clues,
	Flags:   func() ingest.Flags { return &Options{} },
	Locate:  ingest.LocateFile,
	Read:    read,
	Pending: ingest.FileSize,
}

// Options point at a table's columns, and say how to read them.
type Options struct {
	Probability []string         `json:"probability,omitempty" group:"Forecast files (remembered):" sep:"none" placeholder:"COLUMN" help:"The probabilities. Repeat it for one forecaster per column."`
	Outcome     string           `json:"outcome,omitempty" group:"Forecast files (remembered):" placeholder:"COLUMN" help:"What happened."`
	Forecaster  string           `json:"forecaster,omitempty" group:"Forecast files (remembered):" placeholder:"COLUMN" help:"Who forecast."`
	Category    string           `json:"category,omitempty" group:"Forecast files (remembered):" placeholder:"COLUMN" help:"What about."`
	Date        string           `json:"date,omitempty" group:"Forecast files (remembered):" placeholder:"COLUMN" help:"When."`
	DateOrder   *timestamp.Order `json:"date_order,omitempty" group:"Forecast files (remembered):" enum:"dmy,mdy" placeholder:"ORDER" help:"How to read 03/04/2026: dmy or mdy."`
	Percent     *bool            `json:"percent,omitempty" group:"Forecast files (remembered):" negatable:"" help:"Read a bare 70 as 70%."`
}

// Check accepts any names, since only the file can tell whether they fit.
func (*Options) Check() error { return nil }

var clues = ingest.Clues{
	Options: []string{"probability", "outcome"},
	Name: func(path string) (ingest.Fit, error) {
		if extension := strings.ToLower(filepath.Ext(path)); extension == ".csv" || extension == ".tsv" {
			return ingest.Certain, nil
		}
		return ingest.NoFit, nil
	},
	Lines: []ingest.Telltale{
		{Fit: ingest.Good, Pattern: regexp.MustCompile(`(?i)"probability"\s*:`)},
		{Fit: ingest.Faint, Pattern: regexp.MustCompile(`(?i)^(?:[^{]*[,;\t|])?[\s"]*(?:probability|outcome)[\s"]*(?:[,;\t|\r]|$)`)},
	},
}
