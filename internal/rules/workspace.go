// Package rules applies a repository's lifecycle rules, proposes new ones and cleans by them.
// A wrong deletion rule destroys work and a missing one only leaves clutter, so every doubt resolves toward keeping.
package rules

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/pathglob"
	"github.com/calib/calib/internal/rules/rulebook"
	"github.com/calib/calib/internal/store"
)

func init() {
	store.RegisterFunction("path_matches", 2, func(args store.Args) (driver.Value, error) {
		return pathglob.Glob(args.Text(0)).Matches(args.Text(1)), nil
	})
	store.RegisterFunction("literal_length", 1, func(args store.Args) (driver.Value, error) {
		return int64(pathglob.Glob(args.Text(0)).LiteralLength()), nil
	})
}

const projectLayer = "project"

// pointerFile says where the substance of its directory's deleted files went.
const pointerFile = "extracted.md"

var builtIn = &rulebook.Book{Rules: []rulebook.Rule{{Glob: "**/" + pointerFile, Lifetime: rulebook.Keep}}}

// Workspace is a work tree and its rulebooks, laid out in TEMP tables for the queries.
type Workspace struct {
	Project, Global *rulebook.Book

	env   ingest.Env
	tree  *gitlog.WorkTree
	files []string
	// isGitMissing is true if git could not list the files, so that only committed ones are seen.
	isGitMissing bool
	// isMatched holds the globs whose matches have been found.
	isMatched map[pathglob.Glob]bool
}

// Open reads the work tree at root. The workspace must be closed.
func Open(ctx context.Context, env ingest.Env, root, globalRulebook string) (*Workspace, error) {
	w := &Workspace{env: env, Project: &rulebook.Book{Path: filepath.Join(root, rulebook.FileName)}, Global: &rulebook.Book{Path: globalRulebook}}
	if err := w.reload(ctx); err != nil {
		w.Close()
		return nil, err
	}
	for _, warning := range slices.Concat(w.Project.Warnings, w.Global.Warnings, w.gitignoreHabits(ctx)) {
		env.Console.Warnf("%s", warning)
	}
	return w, nil
}

// Close releases the repository.
func (w *Workspace) Close() {
	if w.tree != nil {
		w.tree.Close()
		w.tree = nil
	}
}

func (w *Workspace) root() string { return filepath.Dir(w.Project.Path) }

// reload reads the rulebooks and the files as they are now.
func (w *Workspace) reload(ctx context.Context) (err error) {
	w.Close()
	if info, err := os.Lstat(w.Project.Path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is a link or a directory; make it a plain file, and share rules through --global-rulebook", w.Project.Path)
	}
	if w.Project, err = rulebook.Read(w.Project.Path); err != nil {
		return err
	}
	if w.Global, err = rulebook.Read(w.Global.Path); err != nil {
		return err
	}
	if w.tree, err = gitlog.OpenWorkTree(w.root()); err != nil {
		return err
	}
	if w.files, err = w.listFiles(ctx); err != nil {
		return err
	}
	return w.load(ctx, w.files)
}

func (w *Workspace) isRulebook(file string) bool {
	return file == rulebook.FileName ||
		path.Base(file) == filepath.Base(w.Global.Path) && ingest.IsSameFile(filepath.Join(w.root(), file), w.Global.Path)
}

func (w *Workspace) isProtected(file string) bool {
	matches := func(glob pathglob.Glob) bool { return glob.Matches(file) }
	return rulebook.IsProtected(file) || slices.ContainsFunc(w.Project.Protected, matches) || slices.ContainsFunc(w.Global.Protected, matches)
}

// load lays out files and rulebooks, and works out which rule governs each file.
func (w *Workspace) load(ctx context.Context, files []string) error {
	db := w.env.DB
	w.isMatched = map[pathglob.Glob]bool{}
	return db.Snapshot(ctx, func() error {
		if err := db.Step(ctx, "workspace_begin"); err != nil {
			return err
		}
		batch := db.Batch("tree_files", []string{"path", "is_tracked", "is_protected"}, "")
		for _, file := range files {
			if err := batch.Add(ctx, file, w.tree.IsTracked(file), w.isProtected(file)); err != nil {
				return err
			}
		}
		if err := batch.Flush(ctx); err != nil {
			return err
		}
		if err := errors.Join(w.loadBook(ctx, projectLayer, w.Project), w.loadBook(ctx, "global", w.Global), w.loadBook(ctx, "built-in", builtIn)); err != nil {
			return err
		}
		return db.Step(ctx, "rules_govern")
	})
}

func (w *Workspace) loadBook(ctx context.Context, layer string, book *rulebook.Book) error {
	for _, rule := range book.Rules {
		err := w.env.DB.Exec(ctx, "INSERT INTO book_rules VALUES (NULL, ?, ?, ?, ?, ?, ?)",
			layer, rule.Glob, rule.Lifetime, store.Null(string(rule.EffectiveTier())), rule.EffectiveMaxAgeDays(), rule.Extract)
		if err = cmp.Or(err, w.match(ctx, rule.Glob)); err != nil {
			return err
		}
	}
	return nil
}

// match makes the matches of some globs known to the queries.
func (w *Workspace) match(ctx context.Context, globs ...pathglob.Glob) error {
	for _, glob := range globs {
		if w.isMatched[glob] {
			continue
		}
		w.isMatched[glob] = true
		prefix, needle := glob.Sieve()
		if err := w.env.DB.Step(ctx, "glob_match", sql.Named("glob", glob), sql.Named("prefix", prefix), sql.Named("needle", needle)); err != nil {
			return err
		}
	}
	return nil
}

func (w *Workspace) matches(ctx context.Context, glob pathglob.Glob) ([]string, error) {
	if err := w.match(ctx, glob); err != nil {
		return nil, err
	}
	return store.Select[string](ctx, w.env.DB, "SELECT path FROM glob_matches WHERE glob = ? ORDER BY path", glob)
}

// PoolSize counts the files that no rule matches.
func (w *Workspace) PoolSize(ctx context.Context) (int, error) {
	return store.One[int](ctx, w.env.DB, "SELECT count(*) FROM pool")
}
