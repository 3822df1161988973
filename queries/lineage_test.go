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
	// A comment is any that starts a line or follows a space, outside quotes.
	quoteOrComment = regexp.MustCompile(`'[^'\n]*'|(?m:(?:^|\s)--.*$)`)
	tableList      = regexp.MustCompile(`\b(?:FROM|JOIN|IN)\s+(\w+(?:,\s*\w+)*)`)
	cteName        = regexp.MustCompile(`(\w+)(?: \([^()]*\))? AS (?:NOT )?(?:MATERIALIZED )?\(`)
)

// code is a file without its comments, which can be reworded without changing any result.
func (q Query) code() string {
	return quoteOrComment.ReplaceAllStringFunc(q.SQL, func(found string) string {
		if found[0] == '\'' {
			return found
		}
		return " "
	})
}

// namesRead lists the views and stored conclusions that a file names, in order.
func (q Query) namesRead() (names []string) {
	text := q.code()
	var own []string
	for _, match := range cteName.FindAllStringSubmatch(text, -1) {
		own = append(own, match[1])
	}
	for _, match := range tableList.FindAllStringSubmatch(text, -1) {
		for name := range strings.FieldsSeq(strings.ReplaceAll(match[1], ",", " ")) {
			if read, _ := Find(name); (read.Kind == View || read.Kind == Table) && !slices.Contains(own, name) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestTheStoredLineageIsCurrent(t *testing.T) {
	wanted := "`go test ./queries -update` writes this file.\n"
	for _, query := range All() {
		if names := query.namesRead(); len(names) > 0 {
			wanted += query.Name + ": " + strings.Join(names, " ") + "\n"
		}
	}
	expectFile(t, "lineage.txt", lineage, wanted)
}

// viewsRead leaves out settings, which nearly all files read.
func viewsRead(query Query) []string {
	return slices.DeleteFunc(query.namesRead(), func(name string) bool { return name == "settings" })
}

func lineageTable() string {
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
	expectFile(t, "README.md", string(stored), prose+marker+lineageTable())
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

func depthOf(query Query) (depth int) {
	for _, name := range query.namesRead() {
		if read := Named(name); read.Kind == View {
			depth = max(depth, depthOf(read))
		}
	}
	return depth + 1
}

func TestReviewsAndChangesAreAtMostThreeViewsDeep(t *testing.T) {
	for _, name := range []string{"reviews", "changes", "culprits", "repairs"} {
		if depth := depthOf(Named(name)); depth > 3 {
			t.Errorf("%s is %d views deep, settings included", name, depth)
		}
	}
}

func TestStoredConclusionsDependOnNoClockAndNoFlag(t *testing.T) {
	flagged := regexp.MustCompile(`\b(?:now_us|since_us|until_us FROM settings|within_days|attribution|only_(?:sources|forecasters|repos|categories|ledger_id))\b`)
	for _, query := range WithLineage(OfKind(Table)...) {
		if found := flagged.FindString(query.code()); found != "" && query.Name != "settings" {
			t.Errorf("a stored table rests on %s, which reads %s", query.Name, found)
		}
	}
}

func TestTheManualListsJustThePublicViews(t *testing.T) {
	page, err := os.ReadFile("../docs/sql.md")
	_, table, _ := strings.Cut(string(page), "| View | One row per |\n")
	table, _, _ = strings.Cut(table, "\n\n")
	var listed, public []string
	for row := range strings.Lines(table) {
		for _, name := range regexp.MustCompile("`(\\w+)`").FindAllStringSubmatch(strings.Split(row, "|")[1], -1) {
			listed = append(listed, name[1])
		}
	}
	for _, query := range All() {
		if query.IsPublic {
			public = append(public, query.Name)
		}
	}
	if slices.Sort(listed); err != nil || !slices.Equal(listed, slices.Sorted(slices.Values(public))) {
		t.Errorf("docs/sql.md lists %v (%v), and the public views are %v", listed, err, public)
	}
}
