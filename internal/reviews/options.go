package reviews

import (
	"context"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/subject"
)

// Repositories adds the options for reviews to `calib ingest REPO`.
var Repositories = subject.Extension{
	Kind:  "repo",
	Flags: func() ingest.Flags { return &RepoOptions{} },
	Read:  extendRead,
}

// RepoOptions say where a repository's reviews come from.
type RepoOptions struct {
	Pulls         *bool    `json:"pulls,omitempty" group:"Repositories (remembered):" negatable:"" help:"Fetch its pull requests from GitHub, through gh."`
	ReviewPattern []string `json:"review_patterns,omitempty" group:"Repositories (remembered):" sep:"none" placeholder:"NAME=REGEX" help:"What your own review bot writes, with its levels safest first, as in 'gatebot=Risk: (low|high)'. It holds for every repository. NAME= removes it. Repeatable."`
}

// Check refuses a pattern that does not compile, or names no levels.
func (o *RepoOptions) Check() error {
	_, err := parsePatterns(o.ReviewPattern)
	return err
}

func extendRead(ctx context.Context, run *ingest.Run) error {
	options := ingest.OptionsOf[RepoOptions](run.Source)
	isFetching := ingest.Value(options.Pulls) && !run.Offline
	if err := readTeamPatterns(ctx, run); err != nil || !isFetching && len(options.ReviewPattern) == 0 {
		return err
	}
	// A pattern is kept as an event, since it is no one repository's.
	if err := run.DropOption(ctx, "review_patterns"); err != nil {
		return err
	}
	return run.Afterwards(ctx, func() error {
		if err := learnPatterns(ctx, run.Env, options.ReviewPattern); err != nil || !isFetching {
			return err
		}
		return fetchPulls(ctx, run)
	})
}
