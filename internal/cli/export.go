package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/calib/calib/internal/atomicfile"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

type exportCmd struct {
	Dir string `arg:"" help:"Where to write. It is created if need be, and files of the same names are replaced."`
}

func (*exportCmd) Help() string {
	return `Writes CSV unless --format says otherwise, from the database as the last "calib score" left it.

Examples:

    calib export out
    calib export out --format jsonl --dedup`
}

// export is one file: a shipped query, run with some settings.
type export struct {
	file, query string
	settings    store.Settings
	// format, if set, overrides the one that was asked for.
	format   render.Format
	booleans []string
}

var exports = []export{
	{file: "scorecard", query: "scorecard"},
	{file: "scorecard_by_category", query: "scorecard", settings: store.Settings{"group_by": "category"}},
	{file: "scorecard_by_repo", query: "scorecard", settings: store.Settings{"group_by": "repo"}},
	{file: "scorecard_by_month", query: "scorecard", settings: store.Settings{"group_by": "month"}},
	{query: "scorecard_detail"},
	{query: "curve", settings: store.Settings{"group_by": "source"}},
	{query: "score_history"},
	{query: "forecasts"},
	{query: "exclusions"},
	{query: "exclusion_counts"},
	{query: "verdicts"},
	{query: "falsifications"},
	{query: "falsifications_by_source"},
	{query: "predicate_rates"},
	{query: "fixes"},
	{query: "culprits"},
	{query: "culprit_audit"},
	{query: "change_failure_rates"},
	{query: "takes", format: render.JSONL, booleans: takeBooleans},
	{query: "takes", booleans: takeBooleans},
	{query: "take_gate"},
	{query: "take_duplicates"},
	{query: "take_judgements"},
	{query: "take_timing"},
	{file: "take_scorecard_by_category", query: "take_scorecard"},
	{file: "take_scorecard_by_holder", query: "take_scorecard", settings: store.Settings{"group_takes_by": "holder"}},
	{query: "passes"},
	{query: "pass_rates"},
	{query: "pass_totals"},
	{query: "rule_history"},
	{query: "rule_rounds"},
	{query: "rule_overrules"},
	{query: "problems"},
}

func (c *exportCmd) Run(ctx context.Context, a *app) error {
	format := a.Format
	if format == render.Text {
		format = render.CSV
	}
	written := render.Grid{Columns: []string{"file", "rows"}}
	err := a.read(ctx, func(db *store.DB) error {
		if err := os.MkdirAll(c.Dir, 0o755); err != nil {
			return fmt.Errorf("cannot export: %w; name a directory that can be written", err)
		}
		for _, export := range exports {
			style := render.Style{Format: cmp.Or(export.format, format), Raw: a.Raw}
			path := filepath.Join(c.Dir, cmp.Or(export.file, export.query)+style.Format.Extension())
			if slices.ContainsFunc(written.Rows, func(row render.Row) bool { return row[0] == path }) {
				continue
			}
			rows, err := export.write(ctx, db, path, style)
			if err != nil {
				return err
			}
			written.Rows = append(written.Rows, render.Row{path, rows})
		}
		return nil
	})
	if err != nil || a.Quiet {
		return err
	}
	return a.show(written.Table(), "")
}

func (e export) write(ctx context.Context, db *store.DB, path string, style render.Style) (rows int, err error) {
	err = db.With(ctx, e.settings, func() error {
		return atomicfile.Write(path, func(w io.Writer) error {
			table, err := db.Table(ctx, queries.SQL(e.query))
			if err == nil {
				table.Booleans = e.booleans
				rows, err = render.Write(w, table, style)
			}
			return err
		})
	})
	return rows, err
}
