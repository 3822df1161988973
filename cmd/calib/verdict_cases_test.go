package main

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// refutation is what a falsified standing line says.
type refutation struct {
	Commit     any  `json:"commit"`
	Confidence any  `json:"confidence"`
	CrossCut   bool `json:"cross_cut"`
}

// refutationsIn reads a falsification log without calib's help.
func refutationsIn(log string) map[string]refutation {
	standing := map[string]refutation{}
	for line := range strings.Lines(log) {
		var entry map[string]any
		if json.Unmarshal([]byte(line), &entry) != nil {
			continue
		}
		hash, _ := entry["ledger_entry_hash"].(string)
		by, _ := entry["falsified_by"].(map[string]any)
		if delete(standing, hash); hash != "" && entry["falsified"] == true {
			standing[hash] = refutation{by["commit"], entry["confidence"], entry["cross_cut"] == true}
		}
	}
	return standing
}

type skillScore struct {
	N     int
	Brier float64
}

func TestVerdictCases(t *testing.T) {
	eachCase(t, "verdicts", func(box *sandbox, dir string) {
		t := box.t
		want := decode[struct {
			Now          string
			LookbackDays int    `json:"lookback_days"`
			RepoName     string `json:"repo_name"`
			Falsified    map[string]refutation
			Brier        map[string]skillScore
		}](t, readFile(t, dir, "expected.json"))
		box.env = append(box.env, "CALIB_NOW="+want.Now)
		ledger := box.copyDir(dir + "/ledger")
		box.calib("ingest", "--as", "repo", box.repository(want.RepoName, readFile(t, dir, "history.fi")))
		box.calib("ingest", "--as", "ledger", ledger)

		score := []string{"score", "--write", "--lookback-days", strconv.Itoa(want.LookbackDays), "--format", "json"}
		printed := map[string]skillScore{}
		for _, row := range decode[[]struct {
			Name string
			skillScore
		}](t, box.calib(score...)) {
			printed[row.Name] = row.skillScore
		}
		log := readFile(t, ledger, "falsification.jsonl")
		expectSame(t, "falsified", want.Falsified, refutationsIn(log))
		expectSame(t, "score", want.Brier, printed)
		expectSame(t, "brier-rolling.json", want.Brier, decode[map[string]skillScore](t, readFile(t, ledger, "brier-rolling.json")))

		box.calib("ingest")
		box.calib(score...)
		expectSame(t, "the log after a second run", log, readFile(t, ledger, "falsification.jsonl"))
	})
}

// expectSame allows numbers to differ by rounding.
func expectSame[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-9)); diff != "" {
		t.Errorf("%s (-want +got):\n%.3000s", what, diff)
	}
}
