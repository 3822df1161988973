package queries

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	tableList = regexp.MustCompile(`\b(?:FROM|JOIN|IN)\s+(\w+(?:,\s*\w+)*)`)
	cteName   = regexp.MustCompile(`(\w+)(?: \([^()]*\))? AS (?:NOT )?(?:MATERIALIZED )?\(`)
)

// viewsRead lists the views that a file names. It leaves out settings, which nearly all of them read.
func viewsRead(query Query) (views []string) {
	text, skipped := code(query), []string{"settings"}
	for _, match := range cteName.FindAllStringSubmatch(text, -1) {
		skipped = append(skipped, match[1])
	}
	for _, match := range tableList.FindAllStringSubmatch(text, -1) {
		for name := range strings.FieldsSeq(strings.ReplaceAll(match[1], ",", " ")) {
			if read, _ := Find(name); read.Kind == View && !slices.Contains(skipped, name) {
				views = append(views, name)
			}
		}
	}
	slices.Sort(views)
	return slices.Compact(views)
}

func lineage() string {
	var table strings.Builder
	table.WriteString("| Folder | View or query | Reads |\n| --- | --- | --- |\n")
	for _, query := range All() {
		if views := viewsRead(query); len(views) > 0 && (query.Kind == View || query.Kind == Select) {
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
