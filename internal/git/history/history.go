// Package history keeps a repository's commits in the database and marks its fixes.
package history

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"regexp"
	"sync"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

func locate(path string) (string, error) {
	dir, _, err := ingest.RealPath(path)
	if err != nil {
		return "", err
	}
	repo, err := gitlog.Open(dir)
	if err != nil {
		return "", err
	}
	defer repo.Close()
	return repo.Root, nil
}

// repoRow is how a repository was last read.
type repoRow struct {
	Name, Ref, Shallow string
	FixPattern         *string
	MergesOnly         bool
	RemoteNames        string
}

func read(ctx context.Context, run *ingest.Run) error {
	repo, err := gitlog.Open(run.Source.Path)
	if err != nil {
		return err
	}
	defer repo.Close()
	options, db, repoID := ingest.OptionsOf[Options](run.Source), run.DB, run.Source.ID
	tip, err := repo.Mainline(ingest.Value(options.Ref))
	if err != nil {
		return err
	}
	now := repoRow{Name: repo.Names()[0], Ref: tip.Ref, RemoteNames: jsonl.Marshal(repo.RemoteNames()),
		FixPattern: store.Null(ingest.Value(options.FixPattern)), MergesOnly: ingest.Value(options.MergesOnly)}
	if edges := repo.Edges(); len(edges) > 0 {
		now.Shallow = ingest.Fingerprint(fmt.Sprint(edges))
	}
	before, err := saveRepo(ctx, db, repoID, now)
	if err != nil {
		return err
	}
	// Names are never dropped: verdicts go on naming a work tree after it is removed.
	newNames, err := store.Select[string](ctx, db, "INSERT OR IGNORE INTO repo_names SELECT ?, value FROM json_each(?) RETURNING name",
		repoID, jsonl.Marshal(append(repo.Names(), options.Name...)))
	if err != nil {
		return err
	}
	if err := noteNamesakes(ctx, run, newNames); err != nil {
		return err
	}
	firstNewID, err := db.NextID(ctx, "commit_rows")
	if err != nil {
		return err
	}
	isReshaped := before.Shallow != now.Shallow
	if err := syncCommits(ctx, run, repo, tip.Hash, isReshaped); err != nil {
		return err
	}
	if isReshaped || before.MergesOnly != now.MergesOnly || ingest.Value(before.FixPattern) != ingest.Value(now.FixPattern) {
		firstNewID = 0
	}
	if firstNewID == 0 || len(newNames) > 0 {
		// Old commits may match verdicts now, so the next reconciliation must take them all as new.
		if err := db.Exec(ctx, "UPDATE repos SET revision = revision + 1 WHERE id = ?", repoID); err != nil {
			return err
		}
	}
	if err := readMessages(ctx, db, repoID, firstNewID); err != nil {
		return err
	}
	if err := readIssues(ctx, run, repo); err != nil {
		return err
	}
	if err := readMailmap(ctx, db, repoID, repo, tip.Hash); err != nil {
		return err
	}
	if err := countRenames(ctx, db, repoID, repo); err != nil || !ingest.Value(options.Blame) {
		return err
	}
	return traceFixes(ctx, run, repo, tip.Hash)
}

func saveRepo(ctx context.Context, db *store.DB, repoID int64, now repoRow) (before repoRow, err error) {
	if before, err = store.One[repoRow](ctx, db, "SELECT * FROM repos WHERE id = ?", repoID); err != nil {
		return before, err
	}
	return before, db.Exec(ctx, `
		INSERT INTO repos (id, name, ref, shallow, fix_pattern, merges_only, remote_names) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
		ON CONFLICT DO UPDATE SET (name, ref, shallow, fix_pattern, merges_only, remote_names) = (?2, ?3, ?4, ?5, ?6, ?7)`,
		repoID, now.Name, now.Ref, now.Shallow, now.FixPattern, now.MergesOnly, now.RemoteNames)
}

// countRenames looks for renames in the commits whose size matters.
func countRenames(ctx context.Context, db *store.DB, repoID int64, repo *gitlog.Repo) error {
	type pending struct {
		ID        int64
		Hash      string
		CanRename bool
	}
	commits, err := store.Select[pending](ctx, db, queries.SQL("renames_pending"), sql.Named("repo_id", repoID))
	if err != nil {
		return err
	}
	type counted struct{ CommitID, Renames int64 }
	counts := make([]counted, len(commits))
	for i, row := range commits {
		if counts[i].CommitID = row.ID; !row.CanRename {
			continue
		}
		commit, err := repo.Commit(gitlog.ParseHash(row.Hash))
		if err != nil {
			return err
		}
		changes, err := repo.Changes(commit)
		if err != nil {
			return err
		}
		counts[i].Renames = int64(len(repo.Renames(changes)))
	}
	return store.Insert(ctx, db, "commit_renames", counts)
}

var compiledPatterns sync.Map

// SQLite leaves the REGEXP operator for programs to define.
func init() {
	store.RegisterFunction("regexp", 2, func(args store.Args) (driver.Value, error) {
		compiled, ok := compiledPatterns.Load(args.Text(0))
		if !ok {
			var err error
			if compiled, err = regexp.Compile(args.Text(0)); err != nil {
				return nil, err
			}
			compiledPatterns.Store(args.Text(0), compiled)
		}
		return compiled.(*regexp.Regexp).MatchString(args.Text(1)), nil
	})
}

// noteNamesakes speaks up when a name is first shared, since verdicts tell repositories apart by name alone.
func noteNamesakes(ctx context.Context, run *ingest.Run, newNames []string) error {
	return store.Each(ctx, run.DB, func(other struct{ Name, Path string }) error {
		run.Console.Notef("%s is also the name of %s, so fixes in either can refute a verdict on that name", other.Name, other.Path)
		return nil
	}, "SELECT name, path FROM repo_names JOIN source_rows ON id = repo_id WHERE repo_id <> ? AND name IN (SELECT value FROM json_each(?))",
		run.Source.ID, jsonl.Marshal(newNames))
}
