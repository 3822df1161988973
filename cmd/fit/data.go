package main

import (
	"context"
	"database/sql"
	"slices"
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
	db, err := sql.Open("sqlite", path)
	if err != nil {
		return data, err
	}
	defer db.Close()
	if err := db.QueryRowContext(ctx, "SELECT least_culprit_probability FROM settings").Scan(&data.leastProbability); err != nil {
		return data, err
	}
	rows, err := db.QueryContext(ctx, `
		WITH truths AS MATERIALIZED (SELECT * FROM audit_truths), features AS MATERIALIZED (SELECT * FROM suspect_features),
		fixes AS (SELECT fix_id, repo_id, count(*) AS truths FROM truths GROUP BY fix_id)
		SELECT fixes.fix_id, name, truths, (fixes.fix_id, suspect_id) IN (SELECT fix_id, culprit_id FROM truths), features.*
		FROM fixes JOIN repos ON repos.id = repo_id LEFT JOIN features ON features.fix_id = fixes.fix_id
		ORDER BY fixes.fix_id, suspect_id DESC`)
	if err != nil {
		return data, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return data, err
	}
	data.features = columns[slices.Index(columns, "suspect_id")+1:]
	var fixID, lastFixID int64
	var next repair
	var isTrue sql.NullBool
	var suspectID sql.NullInt64
	values := make([]sql.NullFloat64, len(data.features))
	targets := []any{&fixID, &next.repo, &next.truths, &isTrue, new(sql.NullInt64), &suspectID}
	for i := range values {
		targets = append(targets, &values[i])
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return data, err
		}
		if fixID != lastFixID {
			data.repairs, lastFixID = append(data.repairs, new(next)), fixID
		}
		if suspectID.Valid {
			s, last := suspect{make([]float64, len(values)), isTrue.Bool}, data.repairs[len(data.repairs)-1]
			for i, value := range values {
				s.features[i] = value.Float64
			}
			last.suspects = append(last.suspects, s)
		}
	}
	return data, rows.Err()
}
