package workload

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/calib/calib/internal/cli"
)

var (
	sampleFiles = []string{"runs.jsonl", "takes.jsonl", "forecasts.csv", "stella-events.jsonl"}
	sampleRepos = []string{RepoName, "edited/" + RepoName, "cluttered"}
)

// generateSample runs every generator, and returns the directory, each file's content and each repository's head.
func generateSample(t *testing.T) (string, map[string]string) {
	t.Helper()
	dir, ctx, d := t.TempDir(), t.Context(), newDice("sample", 1)
	in := func(name string) string { return filepath.Join(dir, name) }
	err := errors.Join(Repairs(ctx, in("edited"), 3), History(ctx, in(RepoName), 20), ClutteredTree(ctx, in("cluttered"), 100),
		d.ledger(in("runs.jsonl"), d.shop(), 50), Tick(in("runs.jsonl"), 0, 5), Tick(in("runs.jsonl"), 1, 5),
		Takes(in("takes.jsonl"), 60, 6), Forecasts(in("forecasts.csv"), 40), StellaLog(in("stella-events.jsonl"), 100_000))
	if err != nil {
		t.Fatal(err)
	}
	contents := map[string]string{}
	for _, name := range sampleFiles {
		content, err := os.ReadFile(in(name))
		if err != nil {
			t.Fatal(err)
		}
		contents[name] = string(content)
	}
	for _, name := range sampleRepos {
		if contents[name], err = runGit(ctx, in(name), nil, "rev-parse", "HEAD"); err != nil {
			t.Fatal(err)
		}
	}
	return dir, contents
}

func TestInputIsRepeatableAndSound(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	dir, first := generateSample(t)
	if _, second := generateSample(t); !cmp.Equal(first, second) {
		t.Errorf("two runs differ:\n%s", cmp.Diff(first, second))
	}

	t.Chdir(dir)
	t.Setenv("XDG_CONFIG_HOME", dir)
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "CALIB_") || strings.HasPrefix(name, "CRUCIBLE_") {
			t.Setenv(name, "")
		}
	}
	calib := func(args ...string) []byte {
		var stdout, stderr bytes.Buffer
		if cli.Run(t.Context(), append(args, "--db=calib.db", "--format=jsonl"), strings.NewReader(""), &stdout, &stderr) != 0 {
			t.Fatalf("calib %v: %s", args, &stderr)
		}
		return stdout.Bytes()
	}
	calib(append([]string{"ingest", "--strict"}, sampleFiles...)...)
	calib(append([]string{"ingest", "--strict"}, sampleRepos...)...)
	var got map[string]int
	row := calib("sql", "SELECT verdicts, commits, takes, imported_forecasts, (SELECT count(*) FROM problems) AS problems, "+
		"(SELECT count(*) FROM stella_events WHERE passed IS NOT NULL) AS stella_verdicts FROM inventory")
	if err := json.Unmarshal(row, &got); err != nil {
		t.Fatal(err)
	}
	want := map[string]int{"verdicts": 60, "commits": 20 + 13 + 3, "takes": 60, "imported_forecasts": 40, "stella_verdicts": 1, "problems": 0}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("what calib read (-want +got):\n%s", diff)
	}
}
