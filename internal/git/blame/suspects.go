package blame

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sort"
)

// Suspect is a commit that a repair may mend, with the facts that speak for or against it. The table `suspect_rows` explains each.
type Suspect struct {
	SuspectID int64

	ChangedLines, AdjacentLines, FunctionLines, HeaderLines, ReplacedLines, CutsBeside int
	NearWeight                                                                         float64
	FilesWritten, FilesTouched                                                         int
	Recency                                                                            *int

	RemovedNames, AddedNames, LineNames, NearNames, MessageNames, RestoredNames, TitleWords float64
	RestoredLines                                                                           int

	AddedLines, RemovedLines int
	MovedShare               float64
	IsOnBranch               bool

	// lastWritten and lastTouched are the sites that were last counted, from 1.
	lastWritten, lastTouched int
}

// lineup gathers the suspects of one repair.
type lineup struct {
	suspects map[*Commit]*Suspect
	// site counts the files whose trails were begun.
	site int
	// touches is how recently each commit touched one of the files; most of them never become suspects.
	touches map[*Commit]*Suspect
}

func (l *lineup) admit(commit *Commit) *Suspect {
	if l.suspects[commit] == nil {
		l.suspects[commit] = cmp.Or(l.touches[commit], &Suspect{})
	}
	return l.suspects[commit]
}

func (l *lineup) touched(commit *Commit, versionsAgo int) {
	if versionsAgo >= farLineVersions {
		return
	}
	s := cmp.Or(l.suspects[commit], l.touches[commit], &Suspect{})
	l.touches[commit] = s
	if s.Recency == nil || versionsAgo < *s.Recency {
		s.Recency = &versionsAgo
	}
	if s.lastTouched != l.site {
		s.FilesTouched, s.lastTouched = s.FilesTouched+1, l.site
	}
	if versionsAgo < recentVersions {
		l.admit(commit)
	}
}

func (l *lineup) wrote(commit *Commit, c cursor) {
	s := l.admit(commit)
	if c.line.isNear() && s.lastWritten != l.site {
		s.FilesWritten, s.lastWritten = s.FilesWritten+1, l.site
	}
	switch {
	case c.rewrites > 0:
		s.ReplacedLines++
		return
	case c.line.Distance == 0:
		s.ChangedLines++
	case c.line.isNear():
		s.NearWeight += 1 / float64(c.line.Distance)
	}
	s.FunctionLines++
	if c.line.isByInsertion {
		s.AdjacentLines++
	}
	if c.line.isHeader {
		s.HeaderLines++
	}
}

func (l *lineup) cutBeside(commit *Commit, c cursor) {
	if c.line.Distance <= 1 && c.rewrites == 0 {
		l.admit(commit).CutsBeside++
	}
}

// vocabulary is the names that a repair deals with.
type vocabulary struct {
	// removed and added are net of each other; line is all that is on the lines that it changes or adds.
	removed, added, line, near, message, title set
	addedLines                                 set
}

func vocabularyOf(repair Repair, sites []site) (v vocabulary) {
	var all churn
	for _, s := range sites {
		all.add(s.churn)
		v.near = append(v.near, s.nearNames...)
	}
	v.line, v.near = setOf(slices.Concat(all.addedNames, all.removedNames)), setOf(v.near)
	v.added, v.removed, _ = balance(all.addedNames, all.removedNames)
	v.addedLines, _ = all.netLines()
	v.title, v.message = setOf(appendNames(nil, Blind(repair.Title))), setOf(appendNames(nil, Blind(repair.Message)))
	return v
}

const (
	rareName     = 40 // a name that more commits brought in points at none of them
	mostByName   = 6
	tinyHistory  = 20
	shortHistory = 100
	mostSuspects = 40
)

// admitByName adds the commits that brought in the most of the repair's rare names.
func (t *Tracer) admitByName(l *lineup, repair *Commit, v vocabulary) {
	weights := map[*Commit]float64{}
	for _, name := range slices.Concat(v.line, v.near, v.title) {
		if holders := t.bringers.before(repair, name); len(holders) <= rareName {
			for _, commit := range holders {
				weights[commit] += 1 / float64(len(holders))
			}
		}
	}
	likeliest := slices.SortedFunc(maps.Keys(weights), func(a, b *Commit) int {
		return cmp.Or(cmp.Compare(weights[b], weights[a]), newestFirst(a, b))
	})
	for _, commit := range likeliest[:min(len(likeliest), mostByName)] {
		l.admit(commit)
	}
}

func newestFirst(a, b *Commit) int {
	return cmp.Or(cmp.Compare(b.Landing, a.Landing), cmp.Compare(b.ID, a.ID))
}

// describe lists the suspects with the closest ties to the repair's lines, and measures each against its names.
func (t *Tracer) describe(l *lineup, repair *Commit, v vocabulary) (suspects []Suspect) {
	commits := slices.SortedFunc(maps.Keys(l.suspects), func(a, b *Commit) int {
		closeness := func(s *Suspect) float64 {
			return float64(2*s.ChangedLines+s.ReplacedLines+s.CutsBeside) + s.NearWeight
		}
		return cmp.Or(cmp.Compare(closeness(l.suspects[b]), closeness(l.suspects[a])), newestFirst(a, b))
	})
	for _, commit := range commits[min(len(commits), mostSuspects):] {
		delete(l.suspects, commit)
	}
	t.admitByName(l, repair, v)
	// In a short history every word is rare, so that says little.
	earlier := float64(sort.Search(len(t.commits), func(i int) bool { return t.commits[i].ID >= repair.Start }))
	trust := earlier / (earlier + shortHistory)
	if earlier < tinyHistory {
		trust = 0
	}
	rarity := func(name uint32) float64 { return trust / float64(max(1, len(t.bringers.before(repair, name)))) }
	for _, commit := range slices.SortedFunc(maps.Keys(l.suspects), newestFirst) {
		s, d := l.suspects[commit], commit.Digest
		s.SuspectID, s.AddedLines, s.RemovedLines = commit.ID, d.addedLines, d.removedLines
		s.MovedShare, s.IsOnBranch = d.movedShare(), commit.Start == repair.Start
		s.RemovedNames, s.AddedNames = weigh(v.removed, d.brought, rarity), weigh(v.added, d.brought, rarity)
		s.LineNames, s.NearNames = weigh(v.line, d.brought, rarity), weigh(v.near, d.brought, rarity)
		s.MessageNames, s.RestoredNames = weigh(v.message, d.brought, rarity), weigh(v.added, d.dropped, rarity)
		s.RestoredLines = int(weigh(v.addedLines, d.cut, func(uint32) float64 { return 1 }))
		s.TitleWords = weigh(v.title, titleWords(commit), func(word uint32) float64 {
			return trust / math.Sqrt(float64(max(1, len(t.titles.before(repair, word)))))
		})
		suspects = append(suspects, *s)
	}
	return suspects
}

func titleWords(commit *Commit) set { return setOf(appendNames(nil, commit.Title)) }

// weigh sums the weights of what two sets share.
func weigh(a, b set, weight func(uint32) float64) (sum float64) {
	if len(a) > len(b) {
		a, b = b, a
	}
	for _, hash := range a {
		if b.has(hash) {
			sum += weight(hash)
		}
	}
	return sum
}
