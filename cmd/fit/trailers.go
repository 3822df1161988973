package main

import (
	"context"

	"github.com/calib/calib/internal/store"
)

// repair is a fix whose true culprits are known.
type repair struct {
	// repo is a path, since clones may share a name.
	repo string
	// truths counts the true culprits, whether or not they are suspects.
	truths   int
	suspects choice
}

// loadRepairs reads the features as the stored view gives them, so that the fit sees just what the score will.
func loadRepairs(ctx context.Context, db *store.DB) (features []string, repairs []repair, err error) {
	grid, err := db.Collect(ctx, `
		WITH truths AS MATERIALIZED (SELECT * FROM audit_truths), features AS MATERIALIZED (SELECT * FROM suspect_features),
		fixes AS (SELECT fix_id, repo_id, count(*) AS truths FROM truths GROUP BY fix_id)
		SELECT fixes.fix_id, path, truths, (fixes.fix_id, suspect_id) IN (SELECT fix_id, culprit_id FROM truths), features.*
		FROM fixes JOIN source_rows ON source_rows.id = repo_id LEFT JOIN features ON features.fix_id = fixes.fix_id
		ORDER BY fixes.fix_id, suspect_id DESC`)
	if err != nil {
		return nil, nil, err
	}
	features, rows := splitAfter("suspect_id", grid)
	for i, row := range rows {
		if i == 0 || row.keys[0] != rows[i-1].keys[0] {
			repairs = append(repairs, repair{repo: row.keys.Text(1), truths: int(row.keys.Integer(2))})
		}
		if last := &repairs[len(repairs)-1]; row.keys[len(row.keys)-1] != nil {
			last.suspects = append(last.suspects, option{row.features, row.keys.Integer(3) == 1})
		}
	}
	return features, repairs, nil
}
