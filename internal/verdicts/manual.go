package verdicts

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

var manualFormat = &ingest.Format{
	Name:       "manual line",
	Version:    2,
	IsShared:   true,
	Settle:     []string{"short_hashes_expand"},
	Tables:     []string{"manual_rows"},
	NewDecoder: ingest.Into("manual_rows", decodeManualLine),
}

const (
	manualOverride = "manual_override"
	// BadImplementation marks work that was passed and turned out badly in a way that no fix reveals.
	BadImplementation = "bad_implementation"
)

type manualRow struct {
	ingest.Derived
	LedgerID      int64
	Hash          []byte
	LogLine, Gist string
	ShortHash     *string
}

// decodeManualLine works out the line that a person's attribution becomes in the falsification log.
func decodeManualLine(event *ingest.Event) ([]manualRow, error) {
	given, hash, err := parseHashedLine(event.Raw)
	if err != nil {
		return nil, err
	}
	row := manualRow{LedgerID: event.SourceID, Hash: hash}
	if text := strings.ToLower(strings.TrimSpace(given["ledger_entry_hash"].Str)); !hexHash.MatchString(text) {
		event.Warnf("ledger_entry_hash is not 7 to 64 hex digits, so it names no verdict; `calib attribute` accepts a run id")
	} else if len(text) < 2*sha256.Size {
		row.ShortHash = &text
	}
	if falsified := given["falsified"]; !falsified.IsBool() && !jsonl.IsNull(falsified) {
		event.Warnf("falsified is %.40s, which reads as absent and so as true; write true or false without quotes", falsified.Raw)
	}
	line := logLine{
		Hash:       given["ledger_entry_hash"].Str,
		Falsified:  given["falsified"].Raw != "false",
		Confidence: cmp.Or(given["confidence"].Str, "low"),
		Reasoning:  cmp.Or(given["reasoning"].Str, "manual attribution"),
		CrossCut:   isTrue("cross_cut", given["cross_cut"], event),
		SignalType: cmp.Or(strings.ToLower(strings.TrimSpace(given["signal_type"].Str)), manualOverride),
		commit:     store.Null(given["commit"].Str),
	}
	if own := given["falsified_by"]; own.IsObject() {
		members := map[string]json.RawMessage{}
		if err := json.Unmarshal([]byte(own.Raw), &members); err != nil {
			return nil, err
		}
		members["signal_type"] = json.RawMessage(jsonl.Marshal(line.SignalType))
		line.FalsifiedBy = json.RawMessage(jsonl.Marshal(members))
	}
	text, err := line.encode()
	if err != nil {
		return nil, err
	}
	logged, err := decodeLogLine(&ingest.Event{Record: ingest.Record{Raw: text}})
	if err != nil {
		return nil, err
	}
	row.LogLine, row.Gist = text, logged[0].Gist
	return []manualRow{row}, nil
}
