package forecasts

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/subject"
)

// Subject is imported forecasts.
var Subject = subject.Subject{Kinds: []ingest.Kind{Kind}, Formats: []*ingest.Format{Format}}

// Kind reads a CSV, JSONL or JSON file of forecasts.
var Kind = ingest.Kind{
	Name:    "forecasts",
	Clues:   clues,
	Flags:   func() ingest.Flags { return &Options{} },
	Locate:  ingest.LocateFile,
	Read:    read,
	Pending: ingest.FileSize,
}

var (
	confidenceKey = `"(?:` + strings.Join(confidenceHeadings, "|") + `)"\s*:`
	answerKey     = `"(?:correct|is_correct|` + strings.Join(answerHeadings, "|") + `)"\s*:`
)

var clues = ingest.Clues{
	Options: []string{"probability", "outcome", "answer"},
	Name: func(path string) (ingest.Fit, error) {
		if extension := strings.ToLower(filepath.Ext(path)); extension == ".csv" || extension == ".tsv" {
			return ingest.Certain, nil
		}
		return ingest.NoFit, nil
	},
	Lines: []ingest.Telltale{
		{Fit: ingest.Good, Pattern: regexp.MustCompile(`(?i)"probability"\s*:`)},
		{Fit: ingest.Faint, Pattern: regexp.MustCompile(`(?i)^(?:[^{]*[,;\t|])?[\s"]*(?:probability|outcome)[\s"]*(?:[,;\t|\r]|$)`)},
		{Fit: ingest.Faint, Pattern: regexp.MustCompile(`(?i)"probability.yes"\s*:|` + confidenceKey + `.*` + answerKey + `|` + answerKey + `.*` + confidenceKey)},
		{Fit: ingest.Faint, Pattern: regexp.MustCompile(regexp.QuoteMeta(fatebookProbability))},
	},
}
