package passes

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

func readStore(ctx context.Context, run *ingest.Run, path string) error {
	return run.Mirror(ctx, Format, ingest.Document{
		Path: path, Fingerprint: ingest.Stamp(path) + ingest.Stamp(path+"-wal"), IsIncrement: true,
		Open: func() (string, iter.Seq2[ingest.Record, error], error) {
			records, err := storeRecords(ctx, path)
			if err != nil {
				return "", nil, err
			}
			isKnown := map[ingest.Record]bool{}
			err = store.Each(ctx, run.DB, func(known ingest.Record) error {
				isKnown[known] = true
				return nil
			}, `SELECT line, raw, attachment, coalesce(fault, '') AS fault
				FROM file_reads JOIN event_rows ON id BETWEEN first_event_id AND last_event_id
				WHERE source_id = ? AND path = ? AND attachment IS NOT NULL`, run.Source.ID, path)
			return "", ingest.Records(slices.DeleteFunc(records, func(r ingest.Record) bool { return isKnown[r] })), err
		},
	})
}

// storeRecords returns a mark for each execution that has any event, and the events that matter.
func storeRecords(ctx context.Context, path string) (records []ingest.Record, err error) {
	dir, err := os.MkdirTemp("", "calib-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a private copy of %s: %w; set TMPDIR to a directory that can be written", path, err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	private, err := snapshot(ctx, path, dir)
	if err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite", store.FileURI(private, "rw"))
	if err != nil {
		return nil, err
	}
	defer db.Close()
	// The store has moved between releases, and its sessions must keep their names.
	owner, _, _ := strings.Cut(path, string(filepath.Separator)+".stella"+string(filepath.Separator)+"private")
	owner = strings.TrimSuffix(owner, string(filepath.Separator)+filepath.Join(".stella", storeFile))
	if records, err = queryStore(ctx, db, owner); err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%s cannot be read as a Stella store (%s); name the workspace's .stella/private/store.db", path, err.Error())
	}
	return records, err
}

func queryStore(ctx context.Context, db *sql.DB, owner string) (records []ingest.Record, err error) {
	var hasSessions, hasResults bool
	err = db.QueryRowContext(ctx, `SELECT
		(SELECT count(*) FROM pragma_table_info('executions') WHERE name = 'session_id'),
		(SELECT count(*) = 3 FROM pragma_table_info('pull_requests') WHERE name IN ('session_id', 'url', 'ci_status'))`).Scan(&hasSessions, &hasResults)
	if err != nil {
		return nil, err
	}
	sessionColumn, resultMarks := "NULL", ""
	if hasSessions {
		sessionColumn = "executions.session_id"
	}
	if hasSessions && hasResults {
		resultMarks = `UNION ALL
			SELECT min(executions.id), 0, json_object('type', 'session', 'url', CAST(url AS TEXT))
			FROM pull_requests JOIN executions USING (session_id)
			WHERE ci_status IN ('passing', 'failing') AND EXISTS (SELECT 1 FROM events WHERE execution_id = executions.id)
			GROUP BY session_id, url`
	}
	rows, err := db.QueryContext(ctx, `
		WITH wanted AS (
			SELECT execution_id, seq, coalesce(payload, '') AS payload FROM events WHERE event_type IN (SELECT value FROM json_each(?))
			UNION ALL
			SELECT DISTINCT execution_id, 0, ? FROM events
			`+resultMarks+`
		)
		SELECT coalesce(`+sessionColumn+`, ? || '#' || execution_id) AS session, execution_id, seq, payload
		FROM wanted LEFT JOIN executions ON executions.id = wanted.execution_id
		ORDER BY execution_id, seq`, jsonl.Marshal(readTypes), sessionMark, owner)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	isMarked := map[string]bool{}
	for rows.Next() {
		var at place
		var record ingest.Record
		if err := rows.Scan(&at.Session, &at.Execution, &record.Line, &record.Raw); err != nil {
			return nil, err
		}
		if record.Raw == sessionMark {
			if isMarked[at.Session] {
				continue
			}
			isMarked[at.Session] = true
		}
		record.Attachment = jsonl.Marshal(at)
		records = append(records, record)
	}
	return records, rows.Err()
}
