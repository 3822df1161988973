package main

import (
	"database/sql"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// releasedNotes gives a sandbox with some notes, and the database that the first release made of them.
func releasedNotes(t *testing.T) *sandbox {
	t.Parallel()
	box := newSandbox(t)
	dir, err := filepath.EvalSymlinks(box.copyDir(filepath.Join(testdata, "released_notes")))
	check(t, err)
	box.feed("", "sh", "-c", `gzip -dc released_notes/calib.db.gz > "$CALIB_DB"`)
	db, err := sql.Open("sqlite", box.path("calib.db"))
	check(t, err)
	_, err = db.ExecContext(t.Context(), "UPDATE source_rows SET path = replace(path, '/notes', ?1); UPDATE files SET path = replace(path, '/notes', ?1)", dir)
	check(t, err)
	check(t, db.Close())
	return box
}

func TestWhatWasLearnedFollowsAPageToItsSlug(t *testing.T) {
	box := releasedNotes(t)
	expect := func(when string, want ...string) {
		t.Helper()
		got := box.calib("sql", "--format", "csv", "SELECT id, resolved_quality, is_gradeable FROM takes")
		if diff := cmp.Diff(want, strings.Split(strings.TrimSpace(got), "\n")[1:]); diff != "" {
			t.Errorf("%s (-want +got):\n%s", when, diff)
		}
	}
	expect("opened", "People/Noor Vale#1,correct,1", "People/Noor Vale#2,incorrect,1",
		"People/Noor Vale#1000001,correct,1", "People/Noor Vale#1000002,incorrect,1", "people/noor-vale#1000001,,1")
	for _, command := range []string{"ingest", "rebuild"} {
		box.calib(command)
		// Both spellings had a take 1000001, and neither is lost.
		expect("after "+command, "People/Noor Vale#1000001,correct,1", "people/noor-vale#1,correct,1", "people/noor-vale#2,incorrect,1",
			"people/noor-vale#1000001,,1", "people/noor-vale#1000002,incorrect,1")
	}
	if story := box.calib("explain", "People/Noor Vale#1", "--format", "jsonl"); !strings.Contains(story, `"last_judgement":"correct at 1`) {
		t.Errorf("the released id does not lead to the verdict: %s", story)
	}
	box.calib("takes", "propose", "People/Noor Vale", "--model", "false") // it fails if the page is sent again
}

func TestAnUpgradeWipesPrivateFacts(t *testing.T) {
	box := releasedNotes(t)
	secret := regexp.MustCompile(`(?i)heartsurg|oldaddress`)
	if !secret.MatchString(readFile(t, box.path("calib.db"))) {
		t.Fatal("the released database holds no secret")
	}
	for _, test := range []struct{ command, wantEvidence string }{{"status", "Noor joined Quill"}, {"rebuild", "Noor joined Quill"}, {"ingest", "Odile runs Quill"}} {
		box.calib(test.command)
		if evidence := box.calib("takes", "evidence", "People/Noor Vale#1", "--format", "csv"); !strings.Contains(evidence, test.wantEvidence) {
			t.Errorf("after %s, the evidence lacks %q:\n%s", test.command, test.wantEvidence, evidence)
		}
		if found := secret.FindString(readFile(t, box.path("calib.db"))); found != "" {
			t.Errorf("after %s, the database file still holds %s", test.command, found)
		}
	}
}
