package history

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// clone is what a repository is known by.
type clone struct {
	Path, Name         string
	WebURL, ClonedFrom *string
	IsShallow          bool
	// Mainline is a JSON array of hashes, from the tip down.
	Mainline string
}

// original returns the id of the repository that the clone is a copy of, or 0.
func (c clone) original(ctx context.Context, db *store.DB, exceptID int64) (int64, error) {
	return store.One[int64](ctx, db, queries.SQL("clone_of"), sql.Named("repo_id", exceptID),
		sql.Named("path", c.Path), sql.Named("name", c.Name), sql.Named("web_url", c.WebURL), sql.Named("cloned_from", c.ClonedFrom),
		sql.Named("is_shallow", c.IsShallow), sql.Named("mainline", c.Mainline))
}

// originalAt is original for the clone at a path. One that cannot be read is a copy of none.
func originalAt(ctx context.Context, db *store.DB, path string) (int64, error) {
	c, err := readClone(path)
	if err != nil {
		return 0, nil //nolint:nilerr // reading it will say why
	}
	return c.original(ctx, db, 0)
}

func readClone(path string) (clone, error) {
	repo, err := gitlog.Open(path)
	if err != nil {
		return clone{}, err
	}
	defer repo.Close()
	tip, err := repo.Mainline("")
	mainline, w := []string{}, walk{repo: repo, ownURLs: webURLs(repo)}
	for next := []gitlog.Hash{tip.Hash}; err == nil && len(next) > 0 && !next[0].IsZero(); next, _, err = w.parents(next[0]) {
		mainline = append(mainline, next[0].String())
	}
	row := describe(repo, checkout{Repo: repo, tip: tip}, Options{})
	return clone{path, row.Name, row.WebURL, row.ClonedFrom, row.Shallow != "", jsonl.Marshal(mainline)}, err
}

// SourceAt returns the repository that has a clone at a path, or a source with no ID.
func SourceAt(ctx context.Context, db *store.DB, path string) (ingest.Source, error) {
	return store.One[ingest.Source](ctx, db, "SELECT * FROM source_rows WHERE id = (SELECT repo_id FROM repo_clones WHERE path = ?)", path)
}

// ForgetClone stops reading a repository from one of its other clones.
func ForgetClone(ctx context.Context, db *store.DB, path string) error {
	return db.Tx(ctx, func() error { return db.Exec(ctx, "DELETE FROM repo_clones WHERE path = ?", path) })
}

// otherClones lists where a repository was found beside its source's path, oldest first.
func otherClones(ctx context.Context, db *store.DB, source ingest.Source) ([]string, error) {
	return store.Select[string](ctx, db, "SELECT path FROM repo_clones WHERE repo_id = ? AND path <> ? ORDER BY id", source.ID, source.Path)
}

// GroupClones finds out which repository each of some clones belongs to now, for SourceAt to tell. It returns the
// clones of those repositories that have become repositories of their own, with the options that they shared.
func GroupClones(ctx context.Context, env ingest.Env, paths []string) (separated []ingest.Source, err error) {
	for _, path := range paths {
		if err := adopt(ctx, env, path); err != nil {
			return nil, err
		}
	}
	sources, err := store.Select[ingest.Source](ctx, env.DB,
		"SELECT * FROM source_rows WHERE id IN (SELECT repo_id FROM repo_clones WHERE path IN (SELECT value FROM json_each(?)))", jsonl.Marshal(paths))
	for i := 0; err == nil && i < len(sources); i++ {
		var own []string
		own, err = regroup(ctx, env, sources[i])
		for _, path := range own {
			separated = append(separated, ingest.Source{Path: path, Options: sources[i].Options})
		}
	}
	return separated, err
}

// adopt notes a path that is new as one more clone of an ingested repository, if it is that.
func adopt(ctx context.Context, env ingest.Env, path string) error {
	mayBeCopy, err := store.One[bool](ctx, env.DB, "SELECT EXISTS (SELECT 1 FROM repos) AND ? NOT IN (SELECT path FROM repo_clones)", path)
	if err != nil || !mayBeCopy {
		return err
	}
	repoID, err := originalAt(ctx, env.DB, path)
	if err != nil || repoID == 0 {
		return err
	}
	if err := env.DB.Exec(ctx, "INSERT INTO repo_clones (repo_id, path) VALUES (?, ?)", repoID, path); err != nil {
		return err
	}
	source, err := SourceAt(ctx, env.DB, path)
	if gitlog.IsRoot(source.Path) {
		noteCopy(env, path, source.Path)
	}
	return err
}

func noteCopy(env ingest.Env, path, original string) {
	env.Console.Notef("%s is a clone of the same repository as %s, so they count as one", path, original)
}

// regroup lets go of the clones that are no longer copies of a source. If the one at its own path is such, or gone,
// the source moves to one that still is.
func regroup(ctx context.Context, env ingest.Env, source ingest.Source) (separated []string, err error) {
	others, err := otherClones(ctx, env.DB, source)
	if err != nil || len(others) == 0 {
		return nil, err
	}
	var copies []string
	for _, path := range slices.Concat([]string{source.Path}, others) {
		if c, unreadable := readClone(path); unreadable != nil {
			continue // its disk may come back
		} else if repoID, err := c.original(ctx, env.DB, 0); err != nil {
			return nil, err
		} else if repoID == source.ID {
			copies = append(copies, path)
		} else {
			separated = append(separated, path)
		}
	}
	if len(copies) > 0 && (!gitlog.IsRoot(source.Path) || slices.Contains(separated, source.Path)) {
		env.Console.Notef("%s no longer holds its repository, which is now read from %s", source.Path, copies[0])
		source.Path, err = copies[0], env.DB.Exec(ctx, "UPDATE source_rows SET path = ? WHERE id = ?", copies[0], source.ID)
		separated = append(separated, source.Path) // so that it is read in this run
	}
	return separated, cmp.Or(err,
		env.DB.Exec(ctx, "DELETE FROM repo_clones WHERE path IN (SELECT value FROM json_each(?)) AND path <> ?", jsonl.Marshal(separated), source.Path))
}

// IsIngested reports whether the clone at a path is the one that calib read there, and not another in its place.
func IsIngested(ctx context.Context, db *store.DB, path string) (bool, error) {
	ends, err := store.Select[string](ctx, db, `
		SELECT coalesce(hash, '') FROM repo_clones LEFT JOIN commit_rows AS ends ON ends.repo_id = repo_clones.repo_id AND is_mainline
			AND landing IN (1, (SELECT max(landing) FROM commit_rows WHERE repo_id = repo_clones.repo_id))
		WHERE path = ?`, path)
	if len(ends) == 0 || slices.Contains(ends, "") || !gitlog.Lookup(path, ends...).IsZero() {
		return len(ends) > 0, err
	}
	return store.One[bool](ctx, db, "SELECT EXISTS (SELECT 1 FROM repo_clones JOIN commit_rows USING (repo_id) WHERE path = ? AND hash = ?)",
		path, gitlog.Lookup(path, "HEAD").String())
}

// SourceOf returns the ingested repository that the clone at a path is, or is a copy of. Otherwise the source has no ID.
func SourceOf(ctx context.Context, db *store.DB, path string) (ingest.Source, error) {
	if isIngested, err := IsIngested(ctx, db, path); err != nil {
		return ingest.Source{}, err
	} else if isIngested {
		return SourceAt(ctx, db, path)
	}
	repoID, err := originalAt(ctx, db, path)
	if err != nil {
		return ingest.Source{}, err
	}
	return store.One[ingest.Source](ctx, db, "SELECT * FROM source_rows WHERE id = ?", repoID)
}
