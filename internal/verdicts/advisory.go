package verdicts

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/timestamp"
	"github.com/calib/calib/queries"
)

const (
	staleAfter  = 7 * timestamp.Day
	silentAfter = 30 * timestamp.Day
)

// Advisory is a warning for whoever is about to rely on a skill. With no skill, it asks for a new run.
type Advisory struct{ Skill, Text string }

// Advisories warns about one skill or, if skill is empty, about all. The ledger is at path, or is the default one.
func Advisories(ctx context.Context, env ingest.Env, path, skill string) ([]Advisory, error) {
	if path == "" {
		path, _ = DefaultDir() // with no home there is no ledger, and so no advisory
	} else if filepath.Base(path) == RunsFile {
		path = filepath.Dir(path)
	}
	advisories, err := Open(ingest.Source{Path: path}).advisories(ctx, env.DB, env.Now)
	return slices.DeleteFunc(advisories, func(a Advisory) bool { return skill != "" && a.Skill != skill }), err
}

// advisories reads the ledger's files and nothing else; db only lends its rules. Missing or
// corrupt files give no advisory, since a gate must never fail over one.
func (l Ledger) advisories(ctx context.Context, db *store.DB, now time.Time) ([]Advisory, error) {
	info, err := os.Stat(l.Log)
	if err != nil {
		return nil, nil //nolint:nilerr // never reconciled
	}
	var advisories []Advisory
	age, staleness := now.Sub(info.ModTime()), ""
	days := age.Round(timestamp.Day) / timestamp.Day
	if age > staleAfter {
		staleness = fmt.Sprintf(" (scores are %d days old)", days)
		advisories = append(advisories, Advisory{Text: fmt.Sprintf(
			"The ledger was last reconciled %d days ago; run `calib ingest && calib score`.", days)})
	}
	rolling, _ := jsonl.ReadFile(l.Rolling)
	if _, err := jsonl.ParseObject(rolling); err != nil || age > silentAfter {
		return advisories, nil //nolint:nilerr // nothing to go on
	}
	type poor struct {
		Skill string
		N     int64
		Brier float64
	}
	err = store.Each(ctx, db, func(p poor) error {
		advisories = append(advisories, Advisory{p.Skill, fmt.Sprintf(
			"%s is poorly calibrated: Brier score %.2f over n=%d verdicts; treat its confidence with caution%s.", p.Skill, p.Brier, p.N, staleness)})
		return nil
	}, queries.SQL("skills_miscalibrated"), sql.Named("rolling", rolling))
	return advisories, err
}
