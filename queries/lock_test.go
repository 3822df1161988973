package queries

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "record new files and raised versions in the locks, and rewrite the lineage")

type locked struct {
	version int
	hash    string
}

func lockOf(query Query) locked {
	text := query.Applies + query.Refills + strings.Join(strings.Fields(query.code()), " ")
	return locked{query.Version, fmt.Sprintf("%.8x", sha256.Sum256([]byte(text)))}
}

// objection says why a file cannot replace what is locked, whether or not the lock is being updated.
func objection(was, now locked) string {
	switch {
	case now.hash != was.hash && now.version <= was.version:
		return fmt.Sprintf("its SQL has changed; raise its version above %d", was.version)
	case now.hash == was.hash && now.version != was.version:
		return fmt.Sprintf("its SQL has not changed; put its version back to %d", was.version)
	}
	return ""
}

func TestVersionsAreLocked(t *testing.T) {
	bySubject := map[string]map[string]locked{}
	for _, query := range All() {
		if bySubject[query.Subject] == nil {
			bySubject[query.Subject] = map[string]locked{}
		}
		bySubject[query.Subject][query.Name] = lockOf(query)
		if IsRetired(query.Name) {
			t.Errorf("%s is in retired.txt; a retired name is never used again", query.Name)
		}
	}
	for subject, current := range bySubject {
		checkLock(t, filepath.Join(subject, "versions.lock"), current)
	}
}

func checkLock(t *testing.T, file string, current map[string]locked) {
	stored, _ := os.ReadFile(file)
	for line := range strings.Lines(string(stored)) {
		var name string
		var was locked
		if _, err := fmt.Sscan(line, &name, &was.version, &was.hash); err != nil {
			t.Fatalf("%s: %q: %v", file, line, err)
		}
		if query, exists := Find(name); !exists && !IsRetired(name) {
			t.Errorf("%s is gone; add it to retired.txt", name)
		} else if why := objection(was, lockOf(query)); exists && why != "" {
			t.Errorf("%s: %s", name, why)
		}
	}
	var wanted strings.Builder
	for _, name := range slices.Sorted(maps.Keys(current)) {
		fmt.Fprintln(&wanted, name, current[name].version, current[name].hash)
	}
	expectFile(t, file, string(stored), wanted.String())
}

func expectFile(t *testing.T, file, stored, wanted string) {
	switch {
	case stored == wanted || t.Failed():
	case !*update:
		t.Errorf("%s is out of date; run `go test ./queries -update`", file)
	default:
		if err := os.WriteFile(file, []byte(wanted), 0o644); err != nil {
			t.Error(err)
		}
	}
}

func TestTheLockSeesCodeAndNotComments(t *testing.T) {
	was := lockOf(Query{Version: 1, SQL: "-- It's old.\nSELECT '--', 1"})
	for _, c := range []struct {
		version   int
		sql       string
		isAllowed bool
	}{
		{1, "-- New words.\nSELECT  '--',\n    1 -- why", true},
		{1, "SELECT '--', 2", false},
		{1, "SELECT '-- ', 1", false},
		{2, "SELECT '--', 1", false},
		{2, "SELECT '--', 2", true},
	} {
		if why := objection(was, lockOf(Query{Version: c.version, SQL: c.sql})); (why == "") != c.isAllowed {
			t.Errorf("version %d of %q: objection %q", c.version, c.sql, why)
		}
	}
}
