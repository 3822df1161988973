package catalog

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
	"github.com/calib/calib/queries"
)

// Found is a record with the subject that can explain it.
type Found struct {
	subject.Record
	*subject.Explainer
}

// Find returns the one record that id names, whole or as a prefix. A whole match hides the others.
func Find(ctx context.Context, db *store.DB, id string) (Found, error) {
	var matches []Found
	var nouns, lookups, labels []string
	for _, s := range subjects {
		if s.Explainer == nil {
			continue
		}
		nouns, lookups = append(nouns, s.Explainer.Noun), append(lookups, "`"+s.Explainer.Lookup+"`")
		err := store.Each(ctx, db, func(record subject.Record) error {
			matches = append(matches, Found{record, s.Explainer})
			return nil
		}, queries.SQL(s.Explainer.Find), sql.Named("id", strings.TrimSpace(id)))
		if err != nil {
			return Found{}, err
		}
	}
	if slices.ContainsFunc(matches, func(f Found) bool { return f.IsWhole }) {
		matches = slices.DeleteFunc(matches, func(f Found) bool { return !f.IsWhole })
	}
	isNumber := strings.HasPrefix(id, "#")
	switch len(matches) {
	case 0:
		if isNumber {
			return Found{}, fmt.Errorf("no commit that calib has read landed %s; if it was merged, run `git fetch` and `calib ingest`", id)
		}
		if _, err := strconv.Atoi(id); err == nil {
			return Found{}, fmt.Errorf("nothing has the id %q; for a pull request, write '#%[1]s', with the quotes", id)
		}
		return Found{}, fmt.Errorf("no %s or %s has the id %q; run `calib ingest` if it is new, or look it up with %s",
			strings.Join(nouns[:len(nouns)-1], ", "), nouns[len(nouns)-1], id, strings.Join(lookups, " or "))
	case 1:
		return matches[0], nil
	}
	for _, match := range matches {
		labels = append(labels, match.Label)
	}
	remedy := "give more of it"
	if isNumber {
		remedy = "give a hash, or --repo if several repositories have it"
	}
	return Found{}, fmt.Errorf("%q is ambiguous; %s. It fits, among others, %s", id, remedy, strings.Join(labels, ", "))
}

// Explain tells the story of the record that id names, with its part in the score if it is a forecast.
func Explain(ctx context.Context, db *store.DB, id string) (subject.Story, error) {
	found, err := Find(ctx, db, id)
	if err != nil {
		return subject.Story{}, err
	}
	story, err := found.Tell(ctx, db, found.Record)
	if err == nil && found.Forecaster != "" {
		story.Facts, err = scoring.WithShare(ctx, db, story.Facts)
	}
	return story, err
}
