package verdicts

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
	"github.com/calib/calib/queries"
)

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
	if err := attribution.reconsider(ctx, env.DB); err != nil {
		return err
	}
	line := jsonl.Marshal(attribution)
	if err := cmp.Or(checkSize(line), env.MayWrite(ctx, l.Manual, ManualFile)); err != nil {
		return err
	}
	err := withLock(ctx, env.Console, l.Manual, holder{attribution.Hash, "attribution"}, func() error {
		return appendLines(l.Manual, []string{line})
	})
	if err == nil { // other ledgers that hold the verdict learn of the line from the database
		_, err = env.Within(ctx, l.Source, l.readLogs)
	}
	return err
}

// reconsider keeps a line that calls a verdict wrong from bettering its score. A manual line is final,
// so it takes the place of a predicate that has fired or might, and of an earlier manual line.
func (a *Attribution) reconsider(ctx context.Context, db *store.DB) error {
	v, err := store.One[struct{ IsFail, HasPredicate, IsRefuted, CountsAsBadWork bool }](ctx, db,
		queries.SQL("verdict_before_attribution"), sql.Named("hash", a.Hash))
	switch {
	case err != nil || !a.Falsified:
		return err
	case v.IsFail && v.IsRefuted:
		return fmt.Errorf("%.12s is a FAIL that its predicate has shown wrong already; nothing was written", a.Hash)
	case v.IsFail && (v.HasPredicate || a.SignalType != BadImplementation):
		return fmt.Errorf("%.12s is a FAIL, which only its own predicate or a change that held can show wrong; a manual line would make it right for good, so nothing was written", a.Hash)
	case v.CountsAsBadWork:
		a.SignalType = BadImplementation
	}
	return nil
}

// LedgerOf returns the ledger in which to correct a verdict.
func LedgerOf(ctx context.Context, db *store.DB, verdict subject.Record) (Ledger, error) {
	sources, err := store.Select[ingest.Source](ctx, db, queries.SQL("ledgers_to_correct"), sql.Named("key", verdict.Key))
	if err != nil || len(sources) == 0 {
		return Ledger{}, err
	}
	writable := slices.IndexFunc(sources, func(source ingest.Source) bool { return Open(source).Manual != "" })
	return Open(sources[max(writable, 0)]), nil
}
