package blame

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/calib/calib/internal/git/gitlog"
)

// How far back lines are followed. The limits keep a busy file from costing more with each repair.
const (
	mostVersions    = 5000
	farLineVersions = 300 // for the rest of a function, and for what a line replaced
	recentVersions  = 5
	mostRewrites    = 3
)

// cursor is a line on its way back, at an index in the current version.
type cursor struct {
	line  *Line
	index int
	// rewrites counts the commits that were found to have written it or what it replaced.
	rewrites int
}

// trail follows the lines of one file of a repair, and tells the suspects what it finds.
type trail struct {
	*Tracer
	repo     *gitlog.Repo
	suspects *lineup
	// isBroken is set once a version could not be read.
	isBroken bool
}

// position is how far a trail has come.
type position struct {
	commit   *Commit
	path     string
	versions int
}

// link leads from a version to the same file in one parent.
type link struct {
	step
	path string
}

// follow sets each line's origin. Lines whose past cannot be read get none.
func (t *trail) follow(ctx context.Context, at position, cursors []cursor) error {
	for ; at.versions < mostVersions && (len(cursors) > 0 || at.versions < recentVersions); at.versions++ {
		changed, isKnown := t.paths.lastChange(at.commit, at.path)
		if !isKnown || ctx.Err() != nil {
			return ctx.Err()
		}
		links, err := t.linksOf(changed, at.path)
		if isUnreadable(err) {
			t.isBroken = true
			return nil
		} else if err != nil {
			return err
		}
		if at.versions == farLineVersions {
			cursors = slices.DeleteFunc(cursors, func(c cursor) bool { return c.rewrites > 0 || !c.line.isNear() })
		}
		if cursors, err = t.followMoves(ctx, changed, at, links, cursors); err != nil {
			return err
		}
		passed := t.pass(changed.Commit, at, links, cursors)
		if len(links) == 0 {
			return nil
		}
		if len(changed.Parents) > 1 && len(links) == 1 {
			at.versions-- // the merge only leads to the commit that made this version
		}
		for i := 1; i < len(links); i++ {
			if err := t.follow(ctx, position{changed.Parents[links[i].parent], links[i].path, at.versions + 1}, passed[i]); err != nil {
				return err
			}
		}
		at.commit, at.path, cursors = changed.Parents[links[0].parent], links[0].path, passed[0]
	}
	return nil
}

// followMoves follows the lines that a commit only moved to where they came from, and returns the other cursors.
func (t *trail) followMoves(ctx context.Context, v version, at position, links []link, cursors []cursor) (others []cursor, err error) {
	if len(v.file.moves) == 0 {
		return cursors, nil
	}
	moved := map[string][]cursor{}
	for _, c := range cursors {
		path, was, isMoved := v.file.moves.origin(c.index)
		if _, here := earlier(links, c.index); !isMoved || !here.isWritten { // as when the whole file was renamed
			others = append(others, c)
			continue
		}
		c.index = was
		moved[path] = append(moved[path], c)
	}
	for _, path := range slices.Sorted(maps.Keys(moved)) {
		if err == nil {
			err = t.follow(ctx, position{v.Parents[0], path, at.versions + 1}, moved[path])
		}
	}
	return others, err
}

// pass takes the cursors through one commit, and returns those that go on to each link.
func (t *trail) pass(commit *Commit, at position, links []link, cursors []cursor) [][]cursor {
	if len(commit.Parents) < 2 && !commit.IsIgnored {
		t.suspects.touched(commit, at.versions)
	}
	passed := make([][]cursor, max(1, len(links)))
	passed[0] = cursors[:0]
	for _, c := range cursors {
		parent, was := earlier(links, c.index)
		switch {
		case !was.isWritten:
			if was.isBesideCut && len(commit.Parents) == 1 && !commit.IsIgnored {
				t.suspects.cutBeside(commit, c)
			}
		case !commit.IsIgnored || !was.isReplacement:
			if c.rewrites == 0 {
				c.line.Origin, c.line.OriginPath = commit, at.path
			}
			t.suspects.wrote(commit, c)
			c.rewrites++
			if !was.isReplacement || c.rewrites == mostRewrites || c.line.Distance > 1 || at.versions >= farLineVersions {
				continue
			}
		}
		c.index = was.line
		passed[parent] = append(passed[parent], c)
	}
	return passed
}

// earlier finds the first parent that had a line or, failing that, the line that it replaced.
func earlier(links []link, index int) (parent int, was past) {
	was.isWritten = true
	for i, l := range links {
		if here := pastOf(l.hunks, index); !here.isWritten {
			return i, here
		} else if here.isReplacement && !was.isReplacement {
			parent, was = i, here
		}
	}
	return parent, was
}

func (t *trail) linksOf(v version, path string) (links []link, err error) {
	if v.file.isUnreadable {
		return nil, errBinary // or missing, which comes to the same here
	}
	for _, s := range v.file.steps {
		links = append(links, link{s, path})
	}
	if len(links) == len(v.Parents) || len(links) == 1 && len(links[0].hunks) == 0 {
		return links, nil
	}
	return t.renamed.get(fileAt{v.Commit, path}, func() ([]link, error) { return t.addRenames(v.Commit, path, links) })
}

// addRenames looks for a file under another name in the parents that lack it. Few trails need that, so it is not done for every commit.
func (t *trail) addRenames(commit *Commit, path string, links []link) ([]link, error) {
	for parent := range commit.Parents {
		if slices.ContainsFunc(links, func(l link) bool { return l.parent == parent }) {
			continue
		}
		renames, err := t.renames.get(parentOf{commit, parent}, func() ([]gitlog.Rename, error) {
			changes, err := commit.changesFrom(t.repo, parent)
			return t.repo.Renames(changes), err
		})
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(renames, func(r gitlog.Rename) bool { return r.To.Path == path })
		if i < 0 {
			continue
		}
		from, to := renames[i].From, renames[i].To
		if from.Old == to.New {
			return []link{{step{parent: parent}, from.Path}}, nil
		}
		before, after, err := readTexts(t.repo, gitlog.Change{Old: from.Old, New: to.New})
		if err != nil {
			return nil, err
		}
		links = append(links, link{step{parent, new(comparer).compare(before, after, syntaxOf(path), false).hunks}, from.Path})
	}
	slices.SortFunc(links, func(a, b link) int { return a.parent - b.parent })
	return links, nil
}

type fileAt struct {
	commit *Commit
	path   string
}

type parentOf struct {
	commit *Commit
	parent int
}

// memo computes each value once, whichever goroutine asks first.
type memo[K comparable, V any] struct{ values sync.Map }

func (m *memo[K, V]) get(key K, compute func() (V, error)) (V, error) {
	once, _ := m.values.LoadOrStore(key, sync.OnceValues(compute))
	return once.(func() (V, error))()
}
