package takes

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/timestamp"
)

// PagesKind reads a directory of Markdown pages: their takes fences, and their text as evidence.
var PagesKind = ingest.Kind{Name: "pages", Clues: pagesClues, Locate: locatePages, Read: readPages}

func locatePages(path string) (string, error) {
	dir, info, err := ingest.RealPath(path)
	if err == nil && !info.IsDir() {
		err = fmt.Errorf("%s is a file; name the directory that holds the pages", path)
	}
	return dir, err
}

// What gbrain passes over.
var (
	skippedDirs  = setOf("node_modules vendor dist build venv")
	skippedPages = setOf("README.md index.md log.md schema.md RESOLVER.md")
)

// Pages yields the path of each page under a directory.
func Pages(root string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			name := filepath.Base(path)
			switch {
			case err == nil && entry.IsDir() && path != root && (name[0] == '.' || skippedDirs[name]):
				return fs.SkipDir
			case err == nil && (!entry.Type().IsRegular() || !strings.EqualFold(filepath.Ext(name), ".md") || name[0] == '_' || skippedPages[name]):
				return nil
			case !yield(path, err):
				return fs.SkipAll
			}
			return nil
		})
	}
}

// HasPages reports whether a directory has a page of its own or one level down.
func HasPages(root string) bool {
	for path, err := range Pages(root) {
		if dir := filepath.Dir(path); err == nil && (dir == root || filepath.Dir(dir) == root) {
			return true
		}
	}
	return false
}

// HasFence reports whether any page under a directory has a takes fence. One in a code block or
// a test fixture is only an example, and does not make a project's repository a collection of notes.
func HasFence(root string) bool {
	for path, err := range Pages(root) {
		if err != nil || strings.Contains(filepath.ToSlash(strings.TrimPrefix(path, root)), "/testdata/") {
			continue
		}
		text, _ := jsonl.ReadFile(path)
		if before, _, isThere := strings.Cut(text, beginMarker); isThere && strings.Count("\n"+before, "\n```")%2 == 0 {
			return true
		}
	}
	return false
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func readPages(ctx context.Context, run *ingest.Run) error {
	root := run.Source.Path
	paths, slugs := map[string]string{}, []string{}
	for path, err := range Pages(root) {
		if err != nil {
			return fmt.Errorf("%w; check its permissions", err)
		}
		relative, _ := filepath.Rel(root, path)
		slug := strings.ToValidUTF8(filepath.ToSlash(relative[:len(relative)-len(".md")]), "\uFFFD")
		if first, isTaken := paths[slug]; isTaken {
			run.Console.Warnf("%s has the same slug as %s, and is not read; rename one", path, first)
			continue
		}
		paths[slug], slugs = path, append(slugs, slug)
	}
	if len(slugs) == 0 {
		return fmt.Errorf("%s holds no Markdown pages; check the path, and that its disk is mounted", root)
	}
	meter := run.Console.Progress(filepath.Base(root), int64(len(slugs)))
	defer meter.Close()
	for _, slug := range slugs {
		if err := readPage(ctx, run, slug, paths[slug]); err != nil {
			return err
		}
		meter.Add(1)
	}
	if _, err := run.Retain(ctx, takeFormat, slices.Collect(maps.Values(paths))...); err != nil {
		return err
	}
	err := run.DB.Exec(ctx, "DELETE FROM page_rows WHERE source_id = ? AND slug NOT IN (SELECT value FROM json_each(?))",
		run.Source.ID, jsonl.Marshal(slugs))
	if err != nil {
		return err
	}
	return dateByCommits(ctx, run, paths)
}

func readPage(ctx context.Context, run *ingest.Run, slug, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	text, err := jsonl.ReadFile(path)
	if err != nil {
		return err
	}
	text = lineEnds.Replace(text)
	fingerprint := ingest.Fingerprint(text)
	return run.Mirror(ctx, takeFormat, ingest.Document{
		Path: path, Fingerprint: fingerprint,
		Open: func() (string, iter.Seq2[ingest.Record, error], error) {
			p := parsePage(text)
			var statedUs *int64
			if date, err := timestamp.ParseDate(p.stated, timestamp.Unknown); err == nil {
				statedUs = new(date.UnixMicro())
			} else if p.stated != "" {
				run.Console.Warnf("%s:%d: %v; write it as YYYY-MM-DD. The page is dated by its last commit or its file", path, p.statedLine, err)
			}
			run.Count("page", 1)
			header, rows := readFence(text)
			return jsonl.Marshal(fenceLayout{slug, header}), ingest.Records(rows), run.DB.Step(ctx, "page_store",
				sql.Named("source_id", run.Source.ID), sql.Named("slug", slug), sql.Named("title", slug+" "+p.title),
				sql.Named("chunks", jsonl.Marshal(p.chunks)), sql.Named("prose_hash", ingest.Fingerprint(strings.Join(p.chunks, " "))),
				sql.Named("stated_us", statedUs), sql.Named("modified_us", info.ModTime().UnixMicro()))
		},
	})
}

// dateByCommits looks up the last commit of each undated page whose committed content has changed.
func dateByCommits(ctx context.Context, run *ingest.Run, paths map[string]string) error {
	root, isInRepo := gitlog.FindRoot(run.Source.Path)
	if !isInRepo {
		return nil
	}
	type undated struct {
		ID                  int64
		Slug, CommittedBlob string
	}
	pages, err := store.Select[undated](ctx, run.DB, "SELECT * FROM page_rows WHERE source_id = ? AND stated_us IS NULL", run.Source.ID)
	if err != nil || len(pages) == 0 {
		return err
	}
	head, err := gitlog.OpenHead(root)
	if err != nil {
		run.Console.Notef("%v. Pages with no date of their own are dated by their files", err)
		return nil
	}
	defer head.Close()
	changed := map[string]int64{}
	for _, page := range pages {
		relative, _ := filepath.Rel(root, paths[page.Slug])
		if blob, ok := head.Files[filepath.ToSlash(relative)]; ok && blob.String() != page.CommittedBlob {
			changed[filepath.ToSlash(relative)] = page.ID
		}
	}
	commits, err := head.LastCommits(ctx, slices.Collect(maps.Keys(changed)))
	for path, commit := range commits {
		if err == nil {
			err = run.DB.Exec(ctx, "UPDATE page_rows SET committed_us = ?, committed_blob = ? WHERE id = ?",
				commit.Committed.UnixMicro(), head.Files[path].String(), changed[path])
		}
	}
	return err
}
