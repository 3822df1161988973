// Package blame finds the commits that last touched the lines that a fix changes. It follows only
// those lines, and lets an index of the history skip the commits that leave their file alone.
package blame

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/calib/calib/internal/git/gitlog"
)

// History knows which commits changed which paths.
type History interface {
	// LastChange returns the first commit, from the given one down its first parents, that changed a path.
	LastChange(from gitlog.Hash, path string) (gitlog.Hash, bool)
}

// Tracer traces lines through one repository, remembering each comparison that it makes.
type Tracer struct {
	repo      *gitlog.Repo
	history   History
	isIgnored map[gitlog.Hash]bool

	steps   *lru.Cache[version, []step]
	codes   *lru.Cache[parsed, *code]
	renames *lru.Cache[[2]gitlog.Hash, []gitlog.Rename]
}

// NewTracer makes a tracer that sees through the ignored commits.
func NewTracer(repo *gitlog.Repo, history History, ignored []gitlog.Hash) *Tracer {
	t := &Tracer{repo: repo, history: history, isIgnored: map[gitlog.Hash]bool{}}
	for _, hash := range ignored {
		t.isIgnored[hash] = true
	}
	t.steps, _ = lru.New[version, []step](200_000) // only a size under 1 fails
	t.codes, _ = lru.New[parsed, *code](256)
	t.renames, _ = lru.New[[2]gitlog.Hash, []gitlog.Rename](256)
	return t
}

// version is a file as of a commit.
type version struct {
	commit gitlog.Hash
	path   string
}

// step leads from a version to the same file in one parent.
type step struct {
	parent version
	hunks  []hunk
}

// cursor is a line on its way back, at an index among the current version's lines of code.
type cursor struct {
	line  *Line
	index int
}

// trace sets each line's origin. Lines whose past cannot be read get none.
func (t *Tracer) trace(ctx context.Context, at version, cursors []cursor) error {
	for len(cursors) > 0 {
		var isKnown bool
		if at.commit, isKnown = t.history.LastChange(at.commit, at.path); !isKnown || ctx.Err() != nil {
			return ctx.Err()
		}
		steps, err := t.stepsFrom(at)
		if isUnreadable(err) {
			return nil
		} else if err != nil {
			return err
		}
		passed := make([][]cursor, len(steps))
		for _, c := range cursors {
			if parent, index, ok := earlier(steps, c.index, t.isIgnored[at.commit]); ok {
				passed[parent] = append(passed[parent], cursor{c.line, index})
			} else {
				c.line.Origin, c.line.OriginPath = at.commit, at.path
			}
		}
		if len(steps) == 0 {
			return nil
		}
		for i := 1; i < len(steps); i++ {
			if err := t.trace(ctx, steps[i].parent, passed[i]); err != nil {
				return err
			}
		}
		at, cursors = steps[0].parent, passed[0]
	}
	return nil
}

// earlier finds the first parent that had a line.
func earlier(steps []step, index int, isIgnored bool) (parent, oldIndex int, ok bool) {
	for _, seeThrough := range []bool{false, isIgnored} {
		for i, step := range steps {
			if oldIndex, ok := oldLine(step.hunks, index, seeThrough); ok {
				return i, oldIndex, true
			}
		}
	}
	return 0, 0, false
}

// stepsFrom compares a version with each parent that has the file. A parent that has it unchanged is the only one.
func (t *Tracer) stepsFrom(at version) (steps []step, err error) {
	if cached, ok := t.steps.Get(at); ok {
		return cached, nil
	}
	commit, err := t.repo.Commit(at.commit)
	if err != nil {
		return nil, err
	} else if commit.IsEdge {
		return nil, errBeyondEdge
	}
	blob, err := t.repo.FileAt(commit.Tree, at.path)
	if err != nil {
		return nil, err
	}
	for _, parent := range commit.Parents {
		was, err := t.inParent(commit, parent, at.path)
		if err != nil {
			return nil, err
		}
		next := step{parent: version{parent, was.Path}}
		if was.Old == blob {
			steps = []step{next}
			break
		} else if was.Old.IsZero() {
			continue
		}
		if next.hunks, err = t.compare(was.Old, blob, was.Path, at.path); err != nil {
			return nil, err
		}
		steps = append(steps, next)
	}
	t.steps.Add(at, steps)
	return steps, nil
}

// inParent finds a file in a parent, under its name or the one that it was renamed from.
func (t *Tracer) inParent(commit gitlog.Commit, hash gitlog.Hash, path string) (was gitlog.Change, err error) {
	parent, err := t.repo.Commit(hash)
	if err != nil {
		return was, err
	}
	was.Path = path
	if was.Old, err = t.repo.FileAt(parent.Tree, path); err != nil || !was.Old.IsZero() {
		return was, err
	}
	trees := [2]gitlog.Hash{parent.Tree, commit.Tree}
	renames, ok := t.renames.Get(trees)
	if !ok {
		changes, err := t.repo.Diff(parent.Tree, commit.Tree)
		if err != nil {
			return was, err
		}
		renames = t.repo.Renames(changes)
		t.renames.Add(trees, renames)
	}
	if i := slices.IndexFunc(renames, func(r gitlog.Rename) bool { return r.To.Path == path }); i >= 0 {
		return renames[i].From, nil
	}
	return was, nil
}

func (t *Tracer) compare(before, after gitlog.Hash, oldPath, newPath string) ([]hunk, error) {
	olds, err := t.code(before, oldPath)
	if err != nil {
		return nil, err
	}
	news, err := t.code(after, newPath)
	if err != nil {
		return nil, err
	}
	return diff(olds.hashes, news.hashes), nil
}

// Why a file's lines cannot be traced.
var (
	errBinary     = errors.New("binary files")
	errHuge       = fmt.Errorf("files over %d MiB or %d lines", largestFile>>20, mostFileLines)
	errBeyondEdge = errors.New("beyond a shallow clone's edge")
)

const (
	largestFile   = 2 << 20
	mostFileLines = 50_000
	// sniffed is how far git too looks for the NUL that marks a binary file.
	sniffed = 8000
)

func isUnreadable(err error) bool {
	return errors.Is(err, errBinary) || errors.Is(err, errHuge) || errors.Is(err, errBeyondEdge) || errors.Is(err, gitlog.ErrMissing)
}

// code reads a blob as the language of its path. A zero blob is empty.
func (t *Tracer) code(blob gitlog.Hash, path string) (*code, error) {
	if blob.IsZero() {
		return &code{}, nil
	}
	key := parsed{blob, syntaxOf(path)}
	if cached, ok := t.codes.Get(key); ok {
		return cached, nil
	}
	text, err := t.repo.Blob(blob)
	switch {
	case errors.Is(err, gitlog.ErrTooLarge):
		return nil, errHuge
	case err != nil:
		return nil, err
	case bytes.IndexByte(text[:min(len(text), sniffed)], 0) >= 0:
		return nil, errBinary
	case len(text) > largestFile || bytes.Count(text, []byte("\n")) > mostFileLines:
		return nil, errHuge
	}
	c := parseCode(text, key.syntax)
	t.codes.Add(key, c)
	return c, nil
}

type parsed struct {
	blob   gitlog.Hash
	syntax syntax
}
