package verdicts

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
)

var manualFormat = &ingest.Format{
	Name:       "manual line",
	Version:    1,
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
}

// decodeManualLine works out the line that a person's attribution becomes in the falsification log.
func decodeManualLine(event *ingest.Event) ([]manualRow, error) {
	given, hash, err := parseHashedLine(event.Raw)
	if err != nil {
		return nil, err
	}
	if len(hash) != sha256.Size {
		event.Warnf("ledger_entry_hash is not 64 hex digits, so it names no verdict; `calib attribute` accepts a prefix")
	}
	if falsified := given["falsified"]; !falsified.IsBool() && !jsonl.IsNull(falsified) {
		event.Warnf("falsified is %.40s, which reads as absent and so as true; write true or false without quotes", falsified.Raw)
	}
	line := logLine{
		Hash:       given["ledger_entry_hash"].Str,
		Falsified:  given["falsified"].Raw != "false",
		Confidence: cmp.Or(given["confidence"].Str, "low"),
		Reasoning:  cmp.Or(given["reasoning"].Str, "manual attribution"),
		CrossCut:   jsonl.IsTrue(given["cross_cut"]),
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
	return []manualRow{{LedgerID: event.SourceID, Hash: hash, LogLine: text, Gist: logged[0].Gist}}, nil
}

// Attribution is a person's word on a verdict.
type Attribution struct {
	Hash       string `json:"ledger_entry_hash"`
	Falsified  bool   `json:"falsified"`
	Confidence string `json:"confidence,omitempty"`
	Reasoning  string `json:"reasoning,omitempty"`
	Commit     string `json:"commit,omitempty"`
	SignalType string `json:"signal_type,omitempty"`
}

// Attribute appends a manual line.
func (l Ledger) Attribute(ctx context.Context, env ingest.Env, attribution Attribution) error {
	if err := l.checkPresent(ctx, env.DB); err != nil {
		return err
	}
	if l.Manual == "" {
		return fmt.Errorf("%s is a lone file, which calib never writes beside; ingest it with --manual-attribution FILE", l.Path)
	}
	line := jsonl.Marshal(attribution)
	if err := checkSize(line); err != nil {
		return err
	}
	return withLock(ctx, env.Console, l.Manual, holder{attribution.Hash, "attribution"}, func() error {
		return appendLines(l.Manual, []string{line})
	})
}

// LedgerOf returns the ledger whose copy of a verdict counts.
func LedgerOf(ctx context.Context, db *store.DB, verdict subject.Record) (Ledger, error) {
	source, err := store.One[ingest.Source](ctx, db, `
		SELECT source_rows.* FROM verdict_rows
		CROSS JOIN verdict_profiles ON verdict_profiles.id = profile_id
		CROSS JOIN source_rows ON source_rows.id = ledger_id
		WHERE event_id = ?`, verdict.Key)
	return Open(source), err
}
