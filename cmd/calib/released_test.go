package main

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var release = flag.String("release", "", "write a database for later releases to open, under this name")

// releasedViews are read from each released database. Those that follow the clock are read at releaseTime.
var releasedViews = strings.Fields(`forecasts exclusions scorecard score_history verdicts verdict_files falsifications commits commit_files
	fixes culprits takes take_duplicates take_judgements pages passes rule_history rule_rounds rule_overrules sources events problems runs
	changes reviews corrections`)

const releaseTime = "2026-07-01T00:00:00Z"

// viewDigest stands for a view's rows in the columns that it had when it was released. A blame's `probability` is left out, since it now means more.
type viewDigest struct {
	Columns string
	Rows    int
	SHA256  string
}

// TestReleasedDatabases shows that each earlier release's database opens whole, and stays so through a rebuild.
func TestReleasedDatabases(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(testdata, "databases")
	if *release != "" {
		writeRelease(t, filepath.Join(dir, *release))
	}
	databases, _ := filepath.Glob(filepath.Join(dir, "*.db.gz"))
	if len(databases) == 0 {
		t.Fatal("no released database")
	}
	for _, database := range databases {
		t.Run(filepath.Base(database), func(t *testing.T) {
			t.Parallel()
			var released map[string]viewDigest
			check(t, json.Unmarshal([]byte(readFile(t, strings.TrimSuffix(database, ".db.gz")+".json")), &released))
			box := unpack(t, database)
			for _, command := range []string{"status", "rebuild"} {
				box.calib(command)
				box.calib("status", "--check")
				for view, want := range released {
					if got := digest(box, want.Columns, view); got != want {
						t.Errorf("after %s, %s is %+v and was %+v", command, view, got, want)
					}
				}
			}
		})
	}
}

// unpack gives a sandbox whose database is a compressed one from the test data.
func unpack(t *testing.T, path ...string) *sandbox {
	box := newSandbox(t)
	box.feed(readFile(t, path...), "sh", "-c", `gzip -dc > "$CALIB_DB"`)
	return box
}

// TestAnUpgradeRebuildsUnasked gives a released database only a command that reads, and none of its sources.
func TestAnUpgradeRebuildsUnasked(t *testing.T) {
	t.Parallel()
	box := unpack(t, testdata, "databases", "v1.db.gz")
	// The release had no titles or repairs, and the demo marks each fix in its title.
	rows := box.csvRows("sql", `SELECT count(*) > 0, count(*) = count(title), (SELECT count(*) FROM fixes) = (SELECT count(*) FROM repairs)
		FROM commit_rows LEFT JOIN commit_titles ON commit_id = id`)
	expectSame(t, "has commits, titles them all, takes each fix for a repair", []string{"1,1,1"}, rows)
	upgraded := readFile(t, box.path("calib.db"))
	if box.calib("sql", "SELECT 1"); readFile(t, box.path("calib.db")) != upgraded {
		t.Error("the next command changed the database again")
	}
}

func digest(box *sandbox, columns, view string) viewDigest {
	lines := strings.Split(box.calib("sql", "--format", "csv", "--now", releaseTime, "SELECT "+columns+" FROM "+view), "\n")
	slices.Sort(lines[1:])
	return viewDigest{strings.TrimSpace(lines[0]), len(lines) - 2, fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(lines, "\n"))))}
}

// writeRelease stores the demo's database, with something in it of each kind that calib learns itself.
func writeRelease(t *testing.T, stem string) {
	// The database records its sources' paths, so they should say nothing of who made it.
	shell := demoShell{t, "/tmp/calib-release"}
	check(t, os.MkdirAll(filepath.Join(shell.home, "demo", "shop"), 0o755))
	t.Cleanup(func() { check(t, os.RemoveAll(shell.home)) })
	shell.run(`set -e; export CALIB_NOW=`+releaseTime+`; cd; rm -r demo; calib demo demo; cd demo/shop
		printf 'probability,outcome\n0.7,1\n0.2,0\n70,1\n' > ../imported.csv; calib ingest ../imported.csv
		calib takes add 'Birch will double its sales by June 2030' --page birch; calib takes add 'Birch will double its sales, by June 2030' --page birch
		calib attribute $(calib culprits --format csv | sed -n '2s/^[^,]*,\([^,]*\),.*/\1/p') --not-a-fix
		calib takes classify
		echo "echo '{\"verdict\":\"correct\",\"confidence\":1,\"reasoning\":\"It closed.\"}'" > ../judge.sh
		calib takes grade --judge-model 'sh ../judge.sh' --apply
		calib rules apply $(calib rules calibrate --format csv | sed -n '2s/,.*//p') --approved-by demo --accept 1,3 --decline 2`, "")
	check(t, os.WriteFile(stem+".db.gz", []byte(shell.run(`gzip -9nc "$CALIB_DB"`, "")), 0o644))
	box, digests := unpack(t, stem+".db.gz"), map[string]viewDigest{}
	for _, view := range releasedViews {
		digests[view] = digest(box, "*", view)
	}
	text, err := json.MarshalIndent(digests, "", "  ")
	check(t, err)
	check(t, os.WriteFile(stem+".json", append(text, '\n'), 0o644))
}

// TestAnUpgradeMergesTwoClones opens a database in which an earlier release read one repository at two places.
func TestAnUpgradeMergesTwoClones(t *testing.T) {
	t.Parallel()
	box := unpack(t, testdata, "released_clones", "calib.db.gz")
	box.calib("status", "--check")
	expectSame(t, "sources", []string{"/tmp/calib-release/src/shop,3,^Hurry"}, box.csvRows("sql", "SELECT path, records, options ->> 'fix_pattern' FROM sources"))
	expectSame(t, "reviews", []string{"shop,Bo,2"}, box.csvRows("sql", "SELECT repo, reviewer, count(*) FROM reviews GROUP BY repo, reviewer"))
}

// TestAnUpgradeClearsSecrets opens a database in which an earlier release stored them, with a command that only reads.
func TestAnUpgradeClearsSecrets(t *testing.T) {
	t.Parallel()
	box := unpack(t, testdata, "released_secrets", "calib.db.gz")
	secrets := func() []string {
		found := regexp.MustCompile(`hunter2(?:url|env|key)`).FindAllString(readFile(t, box.path("calib.db")), -1)
		return slices.Compact(slices.Sorted(slices.Values(found)))
	}
	expectSame(t, "secrets before", []string{"hunter2env", "hunter2key", "hunter2url"}, secrets())
	box.calib("status", "--check")
	expectSame(t, "secrets after", 0, len(secrets()))
	expectSame(t, "the judge's choice", []string{"1"}, box.csvRows("sql", "SELECT count(*) FROM culprit_judgement_rows"))
}

func TestBlamesFromBeforeAnUpgradeAreSaidToBeUnweighed(t *testing.T) {
	t.Parallel()
	box := unpack(t, testdata, "databases", "v3.db.gz")
	if output := box.calib("changes", "--now", releaseTime); !strings.Contains(output, "52 blames from before the upgrade") {
		t.Errorf("got:\n%s", output)
	}
}
