package verdicts

import (
	"strings"
	"testing"

	"github.com/calib/calib/internal/store"
)

func TestSQLiteMatchesListItemsSegmentBySegment(t *testing.T) {
	db, err := store.OpenMemory(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	for _, c := range []struct{ item, matches, misses string }{
		{"api/*.go", "api/a.go", "api/v1/a.go"},
		{"**/a.go", "api/a.go", "api/v1/a.go"},
		{"s/*/café.go", "s/v1/café.go", "t/v1/café.go"},
		{"a?c", "aéc", "a/c"},
		{"Makefile", "Makefile", "makefile"},
		{"[a-c].go", "b.go", "d.go"},
		{"[!a-c].go", "d.go", "b.go"},
		{"[^a].go", "^.go", "b.go"},
		{"[]a].go", "].go", "b.go"},
		{"a[b.go", "a[b.go", "ab.go"},
		{"a[b/c]", "a[b/c]", "ab"},
		{`a\*`, `a\b`, "a*"},
	} {
		item := parseList(c.item)[0]
		for path, want := range map[string]bool{c.matches: true, c.misses: false} {
			fromAnchoredEnd := path
			if item.IsAnchoredAtEnd {
				fromAnchoredEnd = reverse(path)
			}
			fits, err := store.One[bool](t.Context(), db, "SELECT ? GLOB ?", path, item.Pattern)
			got := fits && strings.Count(path, "/") == item.Slashes && strings.HasPrefix(fromAnchoredEnd, item.Anchor)
			if err != nil || got != want {
				t.Errorf("%q on %q: got %v (%v), want %v", c.item, path, got, err, want)
			}
		}
	}
}
