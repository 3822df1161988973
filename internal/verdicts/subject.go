package verdicts

import (
	"context"
	"database/sql"
	"path/filepath"
	"regexp"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
	"github.com/calib/calib/queries"
)

// Subject is verdicts and what refuted them.
var Subject = subject.Subject{
	Kinds:      []ingest.Kind{Kind},
	Formats:    []*ingest.Format{verdictFormat, logFormat, manualFormat},
	Derivation: derivation,
	Forget:     "watches_forget",
	Exports:    subject.Exports("verdicts", "falsifications", "falsifications_by_source", "predicate_rates"),
	Explainer: &subject.Explainer{
		Noun: "verdict", Lookup: `calib sql "SELECT hash, run_id, skill FROM verdicts"`, Find: "verdicts_find", Tell: explain,
	},
}

// Kind reads a ledger directory, or one file of verdicts.
var Kind = ingest.Kind{
	Name:    "ledger",
	Clues:   clues,
	Flags:   func() ingest.Flags { return &Options{} },
	Locate:  ingest.LocatePath,
	Read:    read,
	Pending: func(path string) int64 { return ingest.FileSize(Open(ingest.Source{Path: path}).Runs) },
}

// Options say where the other files of a lone file of verdicts are.
type Options struct {
	Falsification     string `json:"falsification,omitempty" group:"A lone file of verdicts (remembered):" type:"path" placeholder:"FILE" help:"Where its falsification log is."`
	ManualAttribution string `json:"manual_attribution,omitempty" group:"A lone file of verdicts (remembered):" type:"path" placeholder:"FILE" help:"Where its manual lines are."`
	BrierOut          string `json:"brier_out,omitempty" kong:"-"`
}

// Check accepts any paths, since the files need not exist yet.
func (*Options) Check() error { return nil }

var clues = ingest.Clues{
	Dir: func(dir string) ingest.Fit {
		if defaultDir, _ := DefaultDir(); IsDir(dir) || ingest.IsSameFile(dir, defaultDir) {
			return ingest.Certain
		}
		return ingest.NoFit
	},
	Name: func(path string) (ingest.Fit, error) {
		if filepath.Base(path) == RunsFile {
			return ingest.Faint, nil
		}
		return ingest.NoFit, nil
	},
	Lines: []ingest.Telltale{
		{Fit: ingest.Certain, Pattern: regexp.MustCompile(`"ledger_entry_hash"`), Refusal: "is part of a ledger; name its directory instead"},
		{Fit: ingest.Strong, Pattern: regexp.MustCompile(`(?i)"run_id"\s*:.*"skill"\s*:|"skill"\s*:.*"run_id"\s*:`)},
	},
	Part: func(path string) (string, bool) { return filepath.Dir(path), filepath.Base(path) == RunsFile },
}

func explain(ctx context.Context, db *store.DB, record subject.Record) (story subject.Story, err error) {
	if story.Facts, err = db.Collect(ctx, queries.SQL("verdict_explanation"), sql.Named("key", record.Key)); err != nil {
		return story, err
	}
	if story.Facts.Cell(0, "verdict") == "PASS" && story.Facts.Cell(0, "via") == nil && story.Facts.Cell(0, "evidence_chain") != nil {
		story.Hint = "Walkback has not blamed this verdict, but the evidence does; `--attribution evidence` counts that."
	}
	return story, nil
}
