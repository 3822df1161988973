package takes

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/secret"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes/page"
	"github.com/calib/calib/queries"
)

// PagesKind reads a directory of Markdown pages: their takes, and their text as evidence.
var PagesKind = ingest.Kind{
	Name: "pages", Clues: pagesClues, Locate: locatePages, Read: readPages,
	Flags: func() ingest.Flags { return &pagesOptions{} }, Sweeping: []string{"lists"},
}

type pagesOptions struct {
	Lists *bool `json:"lists,omitempty" group:"Directories of pages (remembered):" negatable:"" help:"Read list items that end in a percentage as takes, where a page or heading is about predictions."`
}

func (*pagesOptions) Check() error { return nil }

// pageReaderVersion rises whenever the same file would now give another page or other lines, so that each is read again.
const pageReaderVersion = 3

func locatePages(path string) (string, error) {
	dir, info, err := ingest.RealPath(path)
	if err == nil && !info.IsDir() {
		err = fmt.Errorf("%s is a file; name the directory that holds the pages", path)
	}
	return dir, err
}

// pagesReading is one pass over a directory of pages.
type pagesReading struct {
	*ingest.Run
	// lists is nil until the user has said whether to read lists.
	lists *bool
	// byName and bySlug give each page's path.
	byName, bySlug map[string]string
	hasNewAliases  bool
	// opened counts the pages that had changed, and bets the predictions in their lists.
	opened, bets int
}

func readPages(ctx context.Context, run *ingest.Run) error {
	r := &pagesReading{Run: run, lists: ingest.OptionsOf[pagesOptions](run.Source).Lists, byName: map[string]string{}, bySlug: map[string]string{}}
	names, err := r.find(ctx)
	if err != nil {
		return err
	}
	meter := run.Console.Progress(filepath.Base(run.Source.Path), int64(len(names)))
	defer meter.Close()
	for _, name := range names {
		if err := r.read(ctx, name); err != nil {
			return err
		}
		meter.Add(1)
	}
	r.adviseOnLists()
	return r.finish(ctx)
}

func (r *pagesReading) adviseOnLists() {
	switch {
	case r.lists == nil && r.bets > 0:
		r.Console.Notef("These pages list %s with a percentage. To read them as takes, run `calib ingest %s --lists`.",
			render.Count(r.bets, "prediction"), render.ShellQuote(r.Source.Path))
	case ingest.Value(r.lists) && r.bets == 0 && r.opened == len(r.byName):
		r.Console.Notef(`No list of predictions was found. Write items like "Copper above 12K: 10%%", under a heading such as "Predictions".`)
	}
}

func (r *pagesReading) find(ctx context.Context) (names []string, err error) {
	for path, err := range pagePaths(r.Source.Path) {
		if err != nil {
			return nil, fmt.Errorf("%w; check its permissions", err)
		} else if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		name := pageName(r.Source.Path, path)
		if first, isTaken := r.byName[name]; isTaken {
			r.Console.Warnf("%s has the same slug as %s, and is not read; rename one", path, first)
			continue
		}
		r.byName[name], names = path, append(names, name)
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s holds no Markdown pages; check the path, and that its disk is mounted", r.Source.Path)
	}
	return names, nil
}

func (r *pagesReading) read(ctx context.Context, name string) error {
	path := r.byName[name]
	text, err := jsonl.ReadFile(path)
	if err != nil {
		return err
	}
	p := page.New(name, text)
	slug := p.Slug()
	// gbrain would keep one of two pages with the same slug. Here the other goes by its name, so that its takes still count.
	if rival := cmp.Or(r.bySlug[slug], r.byName[slug], path); rival != path {
		p.Warnings = append(p.Warnings, page.Warning{Line: 1, Text: fmt.Sprintf("%s has the slug %s too, so this page is known as %q; rename one", rival, slug, name)})
		slug = name
	}
	r.bySlug[slug] = path
	return r.Mirror(ctx, takeFormat, ingest.Document{
		Path: path, Fingerprint: ingest.Fingerprint(fmt.Sprintln(pageReaderVersion, ingest.Value(r.lists), slug, text)),
		Open: func() (string, iter.Seq2[ingest.Record, error], error) {
			written, updated := p.Dates(r.Now)
			fence := p.Fence()
			if fence.IsExample {
				r.Console.Notef("%s has a takes fence only in a code block, where it is an example and is not read.", path)
			}
			records, items := fence.Rows, p.Predictions()
			r.opened, r.bets = r.opened+1, r.bets+countBets(items)
			if ingest.Value(r.lists) {
				p.WarnOfStrayBets()
				records = append(records, itemRecords(items, holderOf(p), written, fence.LastRow)...)
			}
			for i, record := range records {
				records[i].Raw = secret.MaskText(record.Raw)
			}
			err := r.store(ctx, p, slug, updated)
			for _, warning := range p.Warnings {
				r.Console.Warnf("%s:%d: %s", path, warning.Line, warning.Text)
			}
			return jsonl.Marshal(pageLayout{slug, fence.Header}), ingest.Records(records), err
		},
	})
}

func (r *pagesReading) store(ctx context.Context, p *page.Page, slug string, date *page.Date) error {
	info, err := os.Stat(r.byName[p.Name])
	if err != nil {
		return err
	}
	var statedUs *int64
	if date != nil {
		statedUs = new(date.UnixMicro())
	}
	r.Count("page", 1)
	r.hasNewAliases = r.hasNewAliases || slug != p.Name
	passages, isGuarded := p.Passages()
	proseHash := ingest.Fingerprint(strings.Join(passages, " "))
	hasChanged, err := store.One[bool](ctx, r.DB, "SELECT prose_hash <> ? FROM page_rows WHERE slug = ? AND source_id = ?", proseHash, slug, r.Source.ID)
	if err == nil && hasChanged && isGuarded { // what it withholds now may have been stored before
		err = r.DB.NoteRemnants(ctx)
	}
	if err != nil {
		return err
	}
	return r.DB.Step(ctx, "page_store",
		sql.Named("source_id", r.Source.ID), sql.Named("slug", slug), sql.Named("name", p.Name), sql.Named("title", slug+" "+p.Title()),
		sql.Named("chunks", jsonl.Marshal(passages)), sql.Named("prose_hash", proseHash),
		sql.Named("stated_us", statedUs), sql.Named("is_dated_by_name", date != nil && date.IsFromName), sql.Named("modified_us", info.ModTime().UnixMicro()),
		sql.Named("holder", holderOf(p)), sql.Named("results_key", store.Null(page.ResultsKey(passages))),
		sql.Named("is_guarded", isGuarded), sql.Named("is_private", p.IsPrivate()))
}

// finish drops the pages that have gone, and brings what was kept under a page's name over to its slug.
func (r *pagesReading) finish(ctx context.Context) error {
	if _, err := r.Retain(ctx, takeFormat, slices.Collect(maps.Values(r.bySlug))...); err != nil {
		return err
	}
	slugs := jsonl.Marshal(slices.Collect(maps.Keys(r.bySlug)))
	gone, err := store.Select[string](ctx, r.DB, queries.SQL("pages_retain"), sql.Named("source_id", r.Source.ID), sql.Named("slugs", slugs))
	if err == nil && len(gone) > 0 {
		err = r.DB.NoteRemnants(ctx)
	}
	if err != nil {
		return err
	}
	if r.hasNewAliases { // the run itself settles only if a page's own takes have changed
		for _, step := range takeFormat.Settle {
			if err := r.DB.Step(ctx, step); err != nil {
				return err
			}
		}
	}
	return dateByCommits(ctx, r.Run, r.bySlug)
}
