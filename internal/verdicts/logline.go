package verdicts

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

var logFormat = &ingest.Format{
	Name:       "falsification",
	Version:    2,
	IsShared:   true,
	Tables:     []string{"falsification_rows"},
	NewDecoder: ingest.Into("falsification_rows", decodeLogLine),
	Settle:     []string{"repeated_blames_mark", "standing_lines_link"},
}

// logLine is a line of falsification.jsonl as calib writes it.
type logLine struct {
	Hash        string          `json:"ledger_entry_hash"`
	Falsified   bool            `json:"falsified"`
	FalsifiedBy json.RawMessage `json:"falsified_by"`
	Confidence  string          `json:"confidence"`
	Reasoning   string          `json:"reasoning"`
	CrossCut    bool            `json:"cross_cut"`
	Via         string          `json:"via,omitempty"`
	SignalType  string          `json:"signal_type,omitempty"`

	commit *string
	fixKey string
}

// cause is the falsified_by object, which repeats the outer values.
type cause struct {
	Commit         *string `json:"commit"`
	Reason         string  `json:"reason"`
	Confidence     string  `json:"confidence"`
	CrossCut       bool    `json:"cross_cut"`
	Via            string  `json:"via,omitempty"`
	ManualOverride bool    `json:"manual_override,omitempty"`
	SignalType     string  `json:"signal_type,omitempty"`
	FixKey         string  `json:"fix_key,omitempty"`
}

// encode writes the line, shortening its reasoning until it fits.
func (l logLine) encode() (string, error) {
	for hasOwnCause := l.FalsifiedBy != nil; ; {
		if !hasOwnCause {
			l.FalsifiedBy = json.RawMessage(jsonl.Marshal(
				cause{l.commit, l.Reasoning, l.Confidence, l.CrossCut, l.Via, l.SignalType != "", l.SignalType, l.fixKey}))
		}
		line, length := jsonl.Marshal(l), utf8.RuneCountInString(l.Reasoning)
		if err := checkSize(line); err == nil || length <= 2 {
			return line, err
		}
		l.Reasoning = render.Shorten(l.Reasoning, min(length*3/4, maxLineBytes))
	}
}

type logRow struct {
	ingest.Derived
	LedgerID                                          int64
	Hash                                              []byte
	IsFalsified, IsCrossCut                           bool
	Via, SignalType, CommitRef, Confidence, Reasoning *string
	FixKey                                            *string
	Gist                                              string
}

func decodeLogLine(event *ingest.Event) ([]logRow, error) {
	line, hash, err := parseHashedLine(event.Raw)
	if err != nil {
		return nil, err
	}
	by := jsonl.Members(line["falsified_by"])
	row := logRow{
		LedgerID:    event.SourceID,
		Hash:        hash,
		IsFalsified: isTrue("falsified", line["falsified"], event),
		IsCrossCut:  isTrue("cross_cut", line["cross_cut"], event),
		Via:         store.Null(cmp.Or(line["via"].Str, by["via"].Str)),
		SignalType:  store.Null(cmp.Or(line["signal_type"].Str, by["signal_type"].Str)),
		CommitRef:   store.Null(strings.ToLower(strings.TrimSpace(by["commit"].Str))),
		FixKey:      store.Null(by["fix_key"].Str),
		Confidence:  store.Null(line["confidence"].Str),
		Reasoning:   store.Null(cmp.Or(line["reasoning"].Str, by["reason"].Str)),
	}
	if row.SignalType == nil && jsonl.IsTrue(by["manual_override"]) {
		row.SignalType = new(manualOverride)
	}
	// Decoding and encoding again sorts the keys, so that their order says nothing.
	said, _ := json.Marshal([]any{row.IsFalsified, row.IsCrossCut, row.Via, row.SignalType, row.Confidence, row.Reasoning, line["falsified_by"].Value()})
	row.Gist = ingest.Fingerprint(string(said))
	return []logRow{row}, nil
}

func parseHashedLine(raw string) (map[string]jsonl.Value, []byte, error) {
	object, err := jsonl.ParseObject(raw)
	if err != nil {
		return nil, nil, err
	}
	line := jsonl.Members(object)
	text := strings.TrimSpace(line["ledger_entry_hash"].Str)
	if text == "" {
		return nil, nil, errors.New("no ledger_entry_hash; add the verdict's, which `calib explain` shows")
	}
	hash, err := hex.DecodeString(text)
	if err != nil {
		hash = []byte(text) // it names no verdict, but it still stands for itself
	}
	return line, hash, nil
}

const maxLineBytes = 16384

func checkSize(line string) error {
	if size := len(line) + len("\n"); size > maxLineBytes {
		return fmt.Errorf("the ledger line would take %d bytes, over the limit of %d; shorten its text", size, maxLineBytes)
	}
	return nil
}
