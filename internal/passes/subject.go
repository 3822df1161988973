package passes

import (
	"regexp"
	"slices"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/subject"
)

// Subject is Stella's passes.
var Subject = subject.Subject{
	Kinds:   []ingest.Kind{Kind},
	Formats: []*ingest.Format{Format},
	Clashes: "session_clashes",
	Exports: subject.Exports("passes", "pass_rates", "pass_totals"),
}

// Kind reads a Stella workspace, its store, an event file, or a directory of event files.
var Kind = ingest.Kind{Name: "passes", Clues: ingest.Clues{Dir: fitOfDir, Lines: telltales}, Locate: ingest.LocatePath, Read: read}

var telltales = []ingest.Telltale{
	{Fit: ingest.Fair, Pattern: regexp.MustCompile(`^\{\s*(?:"ts"\s*:\s*\d+\s*,\s*)?"type"\s*:\s*"`)},
	{Fit: ingest.Fair, Pattern: regexp.MustCompile(`"type"\s*:\s*"(?:verdict|judge_verdict|pr|commit|event)"|^SQLite format 3\x00`)},
}

func fitOfDir(dir string) ingest.Fit {
	switch {
	case IsWorkspace(dir) || gitlog.IsRoot(dir) && len(Files(dir)) > 0:
		return ingest.Certain
	case slices.ContainsFunc(Files(dir), ingest.Clues{Lines: telltales}.Matches):
		return ingest.Fair
	case isPlainFolder(dir):
		looked := 0
		for range nestedFiles(dir, func() bool { looked++; return looked < mostEntriesGuessedFrom }) {
			return ingest.Fair
		}
	}
	return ingest.NoFit
}

// mostEntriesGuessedFrom keeps it quick to tell the kind of a huge folder. Reading one has no such limit.
const mostEntriesGuessedFrom = 20_000
