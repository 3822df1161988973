package blame

import (
	"context"
	"slices"

	"github.com/calib/calib/internal/git/gitlog"
)

// Version rises whenever a repair would now give other evidence, so that stored ones are traced again.
const Version = 3

// Repair is a commit whose culprit is sought.
type Repair struct {
	*Commit
	Message string
}

// Evidence is what tracing a repair found.
type Evidence struct {
	Lines    []*Line
	Suspects []Suspect
	Shape
	// Failure says why there are no suspects.
	Failure string
	// ChangesCode is false if the repair changes only comments, white space and supporting files.
	ChangesCode bool
	// IsComplete is false if a file could not be read, which may yet change.
	IsComplete bool
}

func (e Evidence) failing(why string) Evidence {
	e.Failure = why
	return e
}

// Tracer traces repairs through one history.
type Tracer struct {
	repo    *gitlog.Repo
	commits []*Commit
	role    func(path string) Role

	paths            pathIndex
	bringers, titles *nameIndex
	renames          memo[parentOf, []gitlog.Rename]
	renamed          memo[fileAt, []link]
}

// NewTracer takes every commit, with its digest, in the order in which they landed.
func NewTracer(repo *gitlog.Repo, commits []*Commit, role func(path string) Role) *Tracer {
	return &Tracer{repo: repo, commits: commits, role: role, paths: indexPaths(commits)}
}

// Trace gathers the evidence on some repairs, on all cores. It passes over the whole history once, so give it many.
func (t *Tracer) Trace(ctx context.Context, repairs []Repair) ([]Evidence, error) {
	evidence := make([]Evidence, len(repairs))
	lineups, vocabularies := make([]*lineup, len(repairs)), make([]vocabulary, len(repairs))
	err := t.repo.Each(ctx, len(repairs), func(repo *gitlog.Repo, i int) error {
		sites, e, err := t.readSites(repo, repairs[i].Commit)
		if evidence[i] = e; err != nil || len(sites) == 0 {
			return err
		}
		lineups[i], sites, err = t.followSites(ctx, repo, repairs[i].Commit, sites, &evidence[i])
		vocabularies[i] = vocabularyOf(repairs[i], sites)
		return err
	})
	if err != nil {
		return nil, err
	}
	t.indexNames(vocabularies)
	return evidence, t.repo.Each(ctx, len(repairs), func(_ *gitlog.Repo, i int) error {
		if evidence[i].Failure == "" {
			evidence[i].Suspects = t.describe(lineups[i], repairs[i].Commit, vocabularies[i])
			evidence[i].Shape = t.shapeOf(repairs[i].Commit, vocabularies[i])
		}
		return nil
	})
}

// followSites traces the files that count, and returns them.
func (t *Tracer) followSites(ctx context.Context, repo *gitlog.Repo, repair *Commit, sites []site, e *Evidence) (*lineup, []site, error) {
	if hasMajor(sites) {
		sites = slices.DeleteFunc(sites, func(s site) bool { return s.isMinor })
	}
	sites = withoutIncidentals(sites)
	suspects := &lineup{suspects: map[*Commit]*Suspect{}, touches: map[*Commit]*Suspect{}}
	trail := trail{Tracer: t, repo: repo, suspects: suspects}
	for _, s := range sites {
		cursors := make([]cursor, len(s.lines))
		for i, line := range s.lines {
			cursors[i] = cursor{line: line, index: line.Number - 1}
		}
		suspects.site++
		if err := trail.follow(ctx, position{commit: repair.Parents[0], path: s.path}, cursors); err != nil {
			return nil, nil, err
		}
		e.Lines = append(e.Lines, s.near()...)
	}
	nearest := slices.MinFunc(e.Lines, func(a, b *Line) int { return a.Distance - b.Distance }).Distance
	if !slices.ContainsFunc(e.Lines, func(line *Line) bool { return line.Distance == nearest && line.Origin != nil }) {
		e.Failure = "its lines go back beyond a shallow clone's edge, or through a version that cannot be read"
	}
	e.IsComplete = e.IsComplete && !trail.isBroken
	return suspects, sites, nil
}

func (t *Tracer) indexNames(vocabularies []vocabulary) {
	t.bringers, t.titles = newNameIndex(), newNameIndex()
	for _, v := range vocabularies {
		t.bringers.want(slices.Concat(v.line, v.near, v.message, v.title))
		t.titles.want(v.title)
	}
	var words []uint32
	for _, commit := range t.commits {
		if len(commit.Parents) < 2 && !commit.IsIgnored {
			t.bringers.add(commit, commit.Digest.brought)
			words = appendNames(words[:0], commit.Title)
			t.titles.add(commit, words)
		}
	}
}
