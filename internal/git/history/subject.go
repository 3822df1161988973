package history

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/subject"
)

// Subject is git history, with its fixes and their culprits.
var Subject = subject.Subject{
	Kinds:   []ingest.Kind{Kind, correctionsKind},
	Formats: []*ingest.Format{correctionFormat, sharedCorrectionFormat, judgementFormat},
	Derivation: &subject.Derivation{
		Name: "commit messages", Version: 4, Rebuild: rebuild,
		Steps: slices.Concat(messageSteps, []string{"suspects_rank"}),
	},
	Explainer: &subject.Explainer{Noun: "commit", Lookup: "calib changes --failed", Find: "commits_find", Tell: explain},
	Warnings:  []string{"repo_warnings", "correction_warnings"},
	Forget:    "repo_forget",
	Leftovers: "history_leftovers_drop",
	Exports: slices.Concat(subject.Exports("fixes", "culprits", "culprit_audit"),
		[]subject.Export{{Query: "change_failure_rates", Read: monthlyRates}},
		subject.Exports("changes", "corrections", "repairs", "faults")),
}

// Kind reads a git repository.
var Kind = ingest.Kind{
	Name:     "repo",
	Clues:    ingest.Clues{Dir: fitOfDir},
	Flags:    func() ingest.Flags { return &Options{} },
	Sweeping: []string{"blame"},
	Locate:   locate,
	Read:     read,
}

func fitOfDir(dir string) ingest.Fit {
	if gitlog.IsRoot(dir) {
		return ingest.Certain
	}
	return ingest.NoFit
}

// Options shape how a repository is read.
type Options struct {
	Ref           *string  `json:"ref,omitempty" group:"Repositories (remembered):" placeholder:"REF" help:"The mainline (default: origin's default branch, main, master, HEAD)."`
	Name          []string `json:"names,omitempty" group:"Repositories (remembered):" sep:"none" placeholder:"NAME" help:"Another name that verdicts use for it. Repeatable."`
	FixPattern    *string  `json:"fix_pattern,omitempty" group:"Repositories (remembered):" placeholder:"REGEX" help:"Also take commits whose subject matches for fixes."`
	NotFixPattern *string  `json:"not_fix_pattern,omitempty" group:"Repositories (remembered):" placeholder:"REGEX" help:"Take no commit whose subject matches for a repair."`
	Agent         []string `json:"agents,omitempty" group:"Repositories (remembered):" sep:"none" placeholder:"NAME=EMAIL" help:"Another coding agent, and the address that it signs with; * stands for anything. Repeatable."`
	MergesOnly    *bool    `json:"merges_only,omitempty" group:"Repositories (remembered):" negatable:"" help:"Take only merges for fixes."`
	Blame         *bool    `json:"blame,omitempty" group:"Repositories (remembered):" negatable:"" help:"Size each change and trace each repair to its culprit (the default)."`
}

func (o *Options) isTracing() bool { return o.Blame == nil || *o.Blame }

// Check refuses a pattern that does not compile, and an agent without a name or an address.
func (o *Options) Check() error {
	if _, err := regexp.Compile(ingest.Value(o.FixPattern)); err != nil {
		return fmt.Errorf("--fix-pattern: %w", err)
	}
	if _, err := regexp.Compile(ingest.Value(o.NotFixPattern)); err != nil {
		return fmt.Errorf("--not-fix-pattern: %w", err)
	}
	_, err := parseAgents(o.Agent)
	return err
}
