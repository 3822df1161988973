package main

import (
	"context"
	"slices"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/store"
)

// repair is a fix whose true culprits are known.
type repair struct {
	repo string
	// truths counts the true culprits, whether or not they are suspects.
	truths   int
	suspects []suspect
}

type suspect struct {
	features []float64
	isTrue   bool
}

type dataset struct {
	features []string
	repairs  []*repair
	// leastProbability is the setting under which nobody is named.
	leastProbability float64
}

// load reads the features as the stored views give them, so that the fit sees just what the score will.
func load(ctx context.Context, path string) (data dataset, err error) {
	db, err := store.Open(ctx, path, store.Options{Derivation: catalog.Derivation()})
	if err != nil {
		return data, err
	}
	defer db.Close()
	grid, err := db.Collect(ctx, `
		WITH truths AS MATERIALIZED (SELECT * FROM audit_truths), features AS MATERIALIZED (SELECT * FROM suspect_features),
		fixes AS (SELECT fix_id, repo_id, count(*) AS truths FROM truths GROUP BY fix_id)
		SELECT fixes.fix_id, name, truths, (fixes.fix_id, suspect_id) IN (SELECT fix_id, culprit_id FROM truths), features.*
		FROM fixes JOIN repos ON repos.id = repo_id LEFT JOIN features ON features.fix_id = fixes.fix_id
		ORDER BY fixes.fix_id, suspect_id DESC`)
	if err != nil {
		return data, err
	}
	first := slices.Index(grid.Columns, "suspect_id") + 1
	data.features = grid.Columns[first:]
	for i, cells := range grid.Rows {
		row := store.Args{}
		for _, cell := range cells {
			row = append(row, cell)
		}
		if i == 0 || cells[0] != grid.Rows[i-1][0] {
			data.repairs = append(data.repairs, &repair{repo: row.Text(1), truths: int(row.Integer(2))})
		}
		if last := data.repairs[len(data.repairs)-1]; row[first-1] != nil {
			s := suspect{isTrue: row.Integer(3) == 1}
			for column := first; column < len(row); column++ {
				s.features = append(s.features, row.Number(column))
			}
			last.suspects = append(last.suspects, s)
		}
	}
	data.leastProbability, err = store.One[float64](ctx, db, "SELECT least_culprit_probability FROM settings")
	return data, err
}
