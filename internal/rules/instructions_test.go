package rules

import (
	"strings"
	"testing"
)

func TestFoldersThatALineNames(t *testing.T) {
	index := indexFolders([]string{"logs/a", "records/runs/a", "old runs/a", "web/out/a", "api/out/a"})
	for _, c := range []struct{ home, line, want string }{
		{".", "Read the logs when the build does not remove them.", ""},
		{".", "Keep logs short.", ""},
		{".", "See logs/a, and `logs/a`.", ""},
		{".", "Never delete logs.", "logs"},
		{".", "The logs directory is big.", "logs"},
		{".", "Use `logs`.", "logs"},
		{".", "Run `tail ./logs/*.log`.", "logs"},
		{".", "**records/runs/** is big.", "records/runs"},
		{".", "Each is in /records/runs/<id>/trace.json.", "records/runs"},
		{".", `Each is in records\runs.`, "records/runs"},
		{".", "[Runs](runs/)", "records/runs"},
		{".", "Use `old runs/`.", "old runs,records/runs"},
		{".", "Use out/.", "web/out,api/out"},
		{"web", "Use out/, logs/ and ../api/out/.", "web/out,logs,api/out"},
	} {
		if got := strings.Join(index.namedIn(c.line, c.home), ","); got != c.want {
			t.Errorf("%q in %s: got %q, want %q", c.line, c.home, got, c.want)
		}
	}
}
