package catalog

import (
	"context"
	"slices"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
	"github.com/calib/calib/queries"
)

const mostWarningsOfAKind = 20

// warnOfWhatIsAmiss gives each subject's warnings. A quiet run gives only the new ones, so that cron mails each once.
func warnOfWhatIsAmiss(ctx context.Context, env ingest.Env) error {
	db := env.DB
	return db.Tx(ctx, func() error {
		given, err := store.Select[string](ctx, db, "DELETE FROM given_warnings RETURNING warning")
		if err != nil {
			return err
		}
		for _, query := range gather(func(s subject.Subject) []string { return s.Warnings }) {
			warnings, err := store.Select[string](ctx, db, queries.SQL(query))
			if err != nil {
				return err
			}
			if err := db.Exec(ctx, "INSERT OR IGNORE INTO given_warnings SELECT value FROM json_each(?) WHERE type = 'text'", jsonl.Marshal(warnings)); err != nil {
				return err
			}
			warnings = slices.DeleteFunc(warnings, func(warning string) bool { return env.Console.Quiet && slices.Contains(given, warning) })
			for _, warning := range warnings[:min(len(warnings), mostWarningsOfAKind)] {
				env.Console.Warnf("%s", warning)
			}
			if more := len(warnings) - mostWarningsOfAKind; more > 0 {
				env.Console.Warnf("and %d more; `calib sql --query %s` lists them", more, query)
			}
		}
		return nil
	})
}
