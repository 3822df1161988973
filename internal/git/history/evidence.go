package history

import (
	"cmp"
	"context"
	"fmt"
	"regexp"

	"github.com/calib/calib/internal/git/blame"
	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
)

type lineRow struct {
	FixID, PathID  int64
	Line, Distance int
	IsMinor        bool
	OriginID       *int64
	OriginPathID   int64
	Text           string
}

var fullHashLine = regexp.MustCompile(`(?m)^\s*([0-9a-fA-F]{40})\b`)

// traceFixes gathers line evidence for each fix that lacks it, or whose evidence is out of date.
func traceFixes(ctx context.Context, run *ingest.Run, repo *gitlog.Repo, tip gitlog.Hash) error {
	list, err := repo.TextAt(tip, ".git-blame-ignore-revs")
	if err != nil {
		return err
	}
	var ignored []gitlog.Hash
	for _, match := range fullHashLine.FindAllStringSubmatch(list, -1) {
		ignored = append(ignored, gitlog.ParseHash(match[1]))
	}
	basis := ingest.Fingerprint(fmt.Sprint(blame.Version, ignored, repo.Edges(), repo.IsPartial()))
	type fix struct {
		ID   int64
		Hash string
	}
	fixes, err := store.Select[fix](ctx, run.DB, `
		SELECT fix_id AS id, hash FROM repairs
		WHERE repo_id = ? AND fix_id NOT IN (SELECT fix_id FROM traced_fixes WHERE basis = ?) ORDER BY fix_id`, run.Source.ID, basis)
	if err != nil || len(fixes) == 0 {
		return err
	}
	history, err := loadGraph(ctx, run.DB, run.Source.ID)
	if err != nil {
		return err
	}
	w := evidenceWriter{run.DB, history, run.DB.Paths(), store.NewInserter[lineRow](run.DB, "fix_lines", ""), basis}
	tracer := blame.NewTracer(repo, history, ignored)
	meter := run.Console.Progress("tracing fixes", int64(len(fixes)))
	defer meter.Close()
	for _, fix := range fixes {
		lines, whyNone, err := tracer.Fix(ctx, gitlog.ParseHash(fix.Hash))
		if err == nil {
			err = w.write(ctx, fix.ID, lines, whyNone)
		}
		if err != nil {
			return err
		}
		meter.Add(1)
	}
	run.Count("traced fix", len(fixes))
	return w.rows.Flush(ctx)
}

type evidenceWriter struct {
	db      *store.DB
	history *graph
	paths   *store.Paths
	rows    *store.Inserter[lineRow]
	basis   string
}

func (w evidenceWriter) write(ctx context.Context, fixID int64, lines []*blame.Line, whyNone string) error {
	if err := w.db.Exec(ctx, "DELETE FROM fix_lines WHERE fix_id = ?", fixID); err != nil {
		return err
	}
	for _, line := range lines {
		row := lineRow{FixID: fixID, Line: line.Number, Distance: line.Distance, IsMinor: line.IsMinor, Text: line.Text}
		if origin := w.history.byHash[line.Origin]; origin != nil {
			row.OriginID = &origin.id
		}
		var err error
		if row.PathID, err = w.paths.ID(ctx, line.Path); err != nil {
			return err
		}
		if row.OriginPathID, err = w.paths.ID(ctx, cmp.Or(line.OriginPath, line.Path)); err != nil {
			return err
		}
		if err := w.rows.Add(ctx, row); err != nil {
			return err
		}
	}
	return w.db.Exec(ctx, "REPLACE INTO traced_fixes (fix_id, basis, failure) VALUES (?, ?, ?)", fixID, w.basis, store.Null(whyNone))
}
