package history

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

// repoRow is how a repository was last read.
type repoRow struct {
	Name, Ref, Shallow, Shape      string
	FixPattern, NotFixPattern      *string
	MergesOnly                     bool
	WebURL, ClonedFrom             *string
	RemoteNames, WebUrls, RefDoubt string
}

// walkVersion rises whenever commits would now be placed or compared differently, so that they are all read again.
const walkVersion = "3"

// describe takes the name and the remotes from the clone at the source's path, and the rest from the one that is read.
func describe(home *gitlog.Repo, clone checkout, options Options) repoRow {
	row := repoRow{
		Name: home.Names()[0], Ref: clone.tip.Ref, RefDoubt: clone.tip.Doubt, Shape: walkVersion + clone.Shape(),
		WebURL: store.Null(cmp.Or(webURLs(home)...)), ClonedFrom: store.Null(clonedFrom(home)),
		RemoteNames: jsonl.Marshal(home.RemoteNames()), WebUrls: strings.Join(webURLs(home), " "),
		FixPattern: store.Null(ingest.Value(options.FixPattern)), NotFixPattern: store.Null(ingest.Value(options.NotFixPattern)),
		MergesOnly: ingest.Value(options.MergesOnly),
	}
	if edges := clone.Edges(); len(edges) > 0 {
		row.Shallow = ingest.Fingerprint(fmt.Sprint(edges))
	}
	return row
}

func (r repoRow) save(ctx context.Context, db *store.DB, source ingest.Source) (before repoRow, err error) {
	if before, err = store.One[repoRow](ctx, db, "SELECT * FROM repos WHERE id = ?", source.ID); err != nil {
		return before, err
	}
	const columns = "name, ref, shallow, shape, fix_pattern, not_fix_pattern, merges_only, web_url, cloned_from, remote_names, web_urls, ref_doubt"
	const values = "?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13"
	err = cmp.Or(
		db.Exec(ctx, "INSERT INTO repos (id, "+columns+") VALUES (?1, "+values+") ON CONFLICT DO UPDATE SET ("+columns+") = ("+values+")", source.ID,
			r.Name, r.Ref, r.Shallow, r.Shape, r.FixPattern, r.NotFixPattern, r.MergesOnly, r.WebURL, r.ClonedFrom, r.RemoteNames, r.WebUrls, r.RefDoubt),
		db.Exec(ctx, "INSERT OR IGNORE INTO repo_clones (repo_id, path) VALUES (?, ?)", source.ID, source.Path))
	if err == nil && before.RemoteNames != "" && before.RemoteNames != r.RemoteNames {
		err = db.NoteRemnants(ctx) // an earlier release may have taken part of a credential for a name
	}
	if err != nil || r.remote() == before.remote() {
		return before, err
	}
	// What was fetched from the old remote says nothing of the new, and with the new it may be another repository's copy.
	return before, cmp.Or(db.Exec(ctx, "UPDATE repos SET fetched_us = 0 WHERE id = ?", source.ID), markStale(ctx, db, "repo_id = ?", source.ID))
}

func (r repoRow) remote() string { return ingest.Value(cmp.Or(r.WebURL, r.ClonedFrom)) }

func (r repoRow) marksFixesLike(other repoRow) bool {
	return r.MergesOnly == other.MergesOnly && ingest.Value(r.FixPattern) == ingest.Value(other.FixPattern) &&
		ingest.Value(r.NotFixPattern) == ingest.Value(other.NotFixPattern)
}

// placesCommitsUnlike reports whether the stored commits must all be read again. The remotes matter only to what `git pull` merged.
func (r repoRow) placesCommitsUnlike(ctx context.Context, db *store.DB, repoID int64, before repoRow) (bool, error) {
	if r.Shape != before.Shape || r.WebUrls == before.WebUrls {
		return r.Shape != before.Shape, nil
	}
	type merge struct {
		Subject      string
		BasePosition int
	}
	merges, err := store.Select[merge](ctx, db, "SELECT subject, base_position FROM commit_rows WHERE repo_id = ? AND parent_count = 2", repoID)
	return slices.ContainsFunc(merges, func(m merge) bool { return basePosition(m.Subject, 2, strings.Fields(r.WebUrls)) != m.BasePosition }), err
}

// addNames reports whether any is new. Names are never dropped: verdicts go on naming a work tree after it is removed.
func addNames(ctx context.Context, run *ingest.Run, clones checkouts, names []string) (bool, error) {
	for _, clone := range clones {
		names = append(names, clone.Names()...)
	}
	added, err := store.Select[string](ctx, run.DB, "INSERT OR IGNORE INTO repo_names SELECT ?, value FROM json_each(?) RETURNING name",
		run.Source.ID, jsonl.Marshal(names))
	if err != nil || len(added) == 0 {
		return false, err
	}
	// Verdicts tell repositories apart by name alone.
	return true, store.Each(ctx, run.DB, func(other struct{ Name, Path string }) error {
		run.Console.Notef("%s is also the name of %s, so fixes in either can refute a verdict on that name", other.Name, other.Path)
		return nil
	}, "SELECT name, path FROM repo_names JOIN source_rows ON id = repo_id WHERE repo_id <> ? AND name IN (SELECT value FROM json_each(?))",
		run.Source.ID, jsonl.Marshal(added))
}
