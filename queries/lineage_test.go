package queries

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// viewsRead leaves out settings, which nearly all files read.
func viewsRead(query Query) []string {
	return slices.DeleteFunc(query.reads(), func(name string) bool { return name == "settings" })
}

func lineage() string {
	var table strings.Builder
	table.WriteString("| Folder | File | Reads |\n| --- | --- | --- |\n")
	for _, query := range All() {
		if views := viewsRead(query); len(views) > 0 && query.Kind != Step && query.Kind != Twin {
			fmt.Fprintf(&table, "| %s | `%s` | `%s` |\n", query.Subject, query.Name, strings.Join(views, "`, `"))
		}
	}
	return table.String()
}

func TestTheReadmeShowsTheLineage(t *testing.T) {
	const marker = "<!-- `go test ./queries -update` writes the rest. -->\n\n"
	stored, err := os.ReadFile("README.md")
	prose, _, isMarked := strings.Cut(string(stored), marker)
	if !isMarked {
		t.Fatalf("README.md lacks the line %q: %v", marker, err)
	}
	expectFile(t, "README.md", string(stored), prose+marker+lineage())
}

func TestTheLineageSeesViewsAndNotTheirNamesakes(t *testing.T) {
	for sql, want := range map[string][]string{
		"SELECT 1 FROM verdicts JOIN fixes USING (repo) JOIN verdicts AS again":       {"fixes", "verdicts"},
		"SELECT 1 FROM settings, forecasts WHERE id IN (SELECT id FROM takes)":        {"forecasts", "takes"},
		"SELECT reviewer, reviews FROM commit_rows -- and not FROM changes":           nil,
		"WITH fixes (id) AS MATERIALIZED (SELECT 1 FROM commits) SELECT 1 FROM fixes": {"commits"},
	} {
		if got := viewsRead(Query{SQL: sql}); !slices.Equal(got, want) {
			t.Errorf("%s reads %v, want %v", sql, got, want)
		}
	}
}
