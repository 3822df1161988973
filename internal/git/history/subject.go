package history

import (
	"fmt"
	"regexp"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/subject"
)

// Subject is git history, with its fixes and their culprits.
var Subject = subject.Subject{
	Kinds:      []ingest.Kind{Kind},
	Derivation: &subject.Derivation{Name: "commit messages", Version: 1, Steps: []string{"commit_marks_fill"}, Rebuild: rebuild},
	Forget:     "repo_forget",
	Exports:    subject.Exports("fixes", "culprits", "culprit_audit", "change_failure_rates"),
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
	Ref        *string  `json:"ref,omitempty" group:"Repositories (remembered):" placeholder:"REF" help:"The mainline (default: origin's default branch, main, master, HEAD)."`
	Name       []string `json:"names,omitempty" group:"Repositories (remembered):" sep:"none" placeholder:"NAME" help:"Another name that verdicts use for it. Repeatable."`
	FixPattern *string  `json:"fix_pattern,omitempty" group:"Repositories (remembered):" placeholder:"REGEX" help:"Also take commits whose subject matches for fixes."`
	MergesOnly *bool    `json:"merges_only,omitempty" group:"Repositories (remembered):" negatable:"" help:"Take only merges for fixes."`
	Blame      *bool    `json:"blame,omitempty" group:"Repositories (remembered):" negatable:"" help:"Trace the lines that each fix changes, for culprits."`
}

// Check refuses a pattern that does not compile.
func (o *Options) Check() error {
	if _, err := regexp.Compile(ingest.Value(o.FixPattern)); err != nil {
		return fmt.Errorf("--fix-pattern: %w", err)
	}
	return nil
}
