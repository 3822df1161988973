package rules

import (
	"context"
	"database/sql"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/pathglob"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/rules/rulebook"
	"github.com/calib/calib/internal/secret"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Evidence is what a person sees of a glob.
type Evidence struct {
	Matches int      `json:"matches"`
	Sample  []string `json:"sample"`
	// Kept counts the matches that a keep rule holds.
	Kept       int      `json:"kept_by_other_rules,omitempty"`
	NearMisses []string `json:"near_misses"`
}

// dossier is what the judge sees of a nomination.
type dossier struct {
	ID       int               `json:"id"`
	Glob     pathglob.Glob     `json:"glob"`
	Lifetime rulebook.Lifetime `json:"lifetime"`
	Evidence
	Excerpts       []excerpt    `json:"excerpts"`
	LastCommits    []lastCommit `json:"last_commits"`
	References     []reference  `json:"references"`
	ReferenceCount int          `json:"reference_count"`
	Overlaps       []overlap    `json:"overlaps,omitempty"`

	related []relatedRejection
}

// overlap is another nomination that matches some of the same files.
type overlap struct {
	Glob     pathglob.Glob     `json:"nominated_glob"`
	Lifetime rulebook.Lifetime `json:"nominated_lifetime"`
	Files    int               `json:"shared_files"`
}

type excerpt struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

type lastCommit struct {
	Path    string `json:"path"`
	Date    string `json:"date"`
	Subject string `json:"subject"`
}

const (
	mostNearMisses = 5
	excerptsEach   = 3
	excerptLength  = 600
	// More is read than is shown, since a credential that is cut off would not be recognised.
	excerptBytes = 4 << 10
)

func (w *Workspace) survey(ctx context.Context, item *Item) (err error) {
	if item.matches, err = w.matches(ctx, item.Glob); err != nil {
		return err
	}
	reach, err := w.reach(ctx, item.Glob, "")
	if err != nil {
		return err
	}
	item.Evidence = Evidence{Matches: reach.Matches, Kept: reach.Kept, Sample: spread(item.matches, sampleSize)}
	item.Evidence.NearMisses, err = store.Select[string](ctx, w.env.DB, queries.SQL("glob_near_misses"),
		sql.Named("glob", item.Glob), sql.Named("words", wordsOf(item.Glob)), sql.Named("sample", jsonl.Marshal(spread(item.matches, excerptsEach))),
		sql.Named("most", mostNearMisses))
	return err
}

// wordsOf returns, as JSON, the words that a glob asks for in a name, other than its extension.
func wordsOf(glob pathglob.Glob) string {
	name := path.Base(string(glob))
	words := strings.FieldsFunc(strings.ToLower(strings.TrimSuffix(name, path.Ext(name))), func(r rune) bool { return !unicode.IsLetter(r) })
	return jsonl.Marshal(append([]string{}, slices.DeleteFunc(words, func(word string) bool { return len(word) < 3 })...))
}

// investigate gathers fresh evidence on each nomination. A model, which may change any of them, gets more.
func (w *Workspace) investigate(ctx context.Context, items []*Item, isForModel bool) ([]dossier, error) {
	var looked []string
	for _, item := range items {
		if err := w.survey(ctx, item); err != nil {
			return nil, err
		}
		looked = append(looked, spread(item.matches, excerptsEach)...)
	}
	references, err := w.references(ctx, items, isForModel)
	if err != nil {
		return nil, err
	}
	commits, err := w.lastCommits(ctx, looked)
	if err != nil {
		return nil, err
	}
	dossiers := make([]dossier, len(items))
	for i, item := range items {
		d := dossier{Glob: item.Glob, Lifetime: item.Lifetime, Evidence: item.Evidence, related: item.related}
		d.References, d.ReferenceCount = append([]reference{}, first(references[i], mostReferences)...), len(references[i])
		if isForModel {
			d.Overlaps = overlapsOf(item, items)
		}
		err := w.readTexts(ctx, spread(item.matches, excerptsEach), excerptBytes, func(file string, text []byte) {
			if len(text) > 0 {
				d.Excerpts = append(d.Excerpts, excerpt{file, render.Clip(secret.Mask(file, string(text)), excerptLength)})
			}
			if commit := commits[file]; commit != nil {
				d.LastCommits = append(d.LastCommits, lastCommit{file, commit.Committed.UTC().Format(time.DateOnly), render.Shorten(secret.MaskText(commit.Subject()), 200)})
			}
		})
		if err != nil {
			return nil, err
		}
		dossiers[i] = d
	}
	return dossiers, nil
}

func overlapsOf(item *Item, all []*Item) (overlaps []overlap) {
	for _, other := range all {
		if shared := item.filesSharedWith(other); other != item && shared > 0 {
			overlaps = append(overlaps, overlap{other.Glob, other.Lifetime, shared})
		}
	}
	slices.SortStableFunc(overlaps, func(a, b overlap) int { return b.Files - a.Files })
	return overlaps
}

func (item *Item) filesSharedWith(other *Item) (shared int) {
	for _, file := range item.matches {
		if _, isShared := slices.BinarySearch(other.matches, file); isShared {
			shared++
		}
	}
	return shared
}
