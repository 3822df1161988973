package blame

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/secret"
)

// Patch is a commit's diff for someone to read, in short parts, so that it can be cut to what matters.
type Patch []part

type part struct {
	path  string
	role  Role
	start int
	// lines start with a space, a plus or a minus.
	lines     []string
	relevance float64
}

const (
	patchContext   = 4
	linesPerPart   = 16
	mostPatchFiles = 40
)

// ReadPatch reads a commit's diff against its first parent. Of many files it reads only some, starting with those of like.
func ReadPatch(repo *gitlog.Repo, commit *Commit, role func(string) Role, like Patch) (patch Patch, err error) {
	changes, err := commit.changesFrom(repo, 0)
	if err != nil {
		return nil, err
	}
	isSecret := map[gitlog.Hash]bool{} // by content, since a renamed file goes by its old name
	for _, change := range changes {
		if secret.IsUsuallyIn(change.Path) {
			isSecret[change.Old], isSecret[change.New] = !change.Old.IsZero(), !change.New.IsZero()
		}
	}
	changes = slices.DeleteFunc(withRenames(repo, changes), func(c gitlog.Change) bool { return role(c.Path) == Generated })
	rank := func(c gitlog.Change) int {
		if like.touches(c.Path) {
			return -1
		}
		return int(role(c.Path))
	}
	slices.SortStableFunc(changes, func(a, b gitlog.Change) int { return rank(a) - rank(b) })
	for _, change := range changes[:min(len(changes), mostPatchFiles)] {
		if isSecret[change.Old] || isSecret[change.New] {
			patch = append(patch, part{path: change.Path, role: role(change.Path), start: 1, lines: []string{" " + secret.Withheld}})
			continue
		}
		before, after, err := readTexts(repo, change)
		if isUnreadable(err) || len(before)+len(after) > 2*largestFile {
			continue
		} else if err != nil {
			return nil, err
		}
		patch = append(patch, partsOf(change.Path, role(change.Path), before, after)...)
	}
	return patch, nil
}

func (p Patch) touches(path string) bool {
	return slices.ContainsFunc(p, func(each part) bool { return each.path == path })
}

func partsOf(path string, role Role, oldText, newText []byte) (parts []part) {
	var before, after lines
	before.split(oldText)
	after.split(newText)
	hunks := diff(before.hashes, after.hashes)
	var shown []string
	mask := secret.MaskFor(path)
	show := func(mark string, from lines, start, end int) {
		for i := start; i < end; i++ {
			shown = append(shown, mark+render.Shorten(mask(string(bytes.TrimRight(from.span(i, i+1), " \t\r\n"))), longestText))
		}
	}
	start, next := 0, 0
	for i, h := range hunks {
		if len(shown) == 0 {
			start = max(next, h.newStart-patchContext)
			next = start
		}
		show(" ", after, next, h.newStart)
		show("-", before, h.oldStart, h.oldEnd)
		show("+", after, h.newStart, h.newEnd)
		if next = h.newEnd; i+1 < len(hunks) && hunks[i+1].newStart-next <= 2*patchContext {
			continue
		}
		show(" ", after, next, min(len(after.hashes), next+patchContext))
		for chunk := range slices.Chunk(shown, linesPerPart) {
			parts = append(parts, part{path: path, role: role, start: start + 1, lines: chunk})
			start += len(chunk) - count(chunk, "-")
		}
		shown = nil
	}
	return parts
}

func count(lines []string, mark string) (n int) {
	for _, line := range lines {
		if strings.HasPrefix(line, mark) {
			n++
		}
	}
	return n
}

// RelateTo ranks the parts by how much what they change has in common with a repair: whole lines most, and then rare names.
func (p Patch) RelateTo(repair Patch) {
	weights, names := map[string]float64{}, []uint32{}
	for _, each := range repair {
		for _, line := range each.lines {
			if text := strings.TrimSpace(line[1:]); len(text) > 8 && each.role == repair[0].role {
				weights[text] = max(weights[text], map[byte]float64{' ': 1, '+': 3, '-': 4}[line[0]])
			}
			names = appendNames(names, line)
		}
	}
	wanted, shared, spread := setOf(names), make([]set, len(p)), map[uint32]float64{}
	for i, each := range p {
		for _, line := range each.lines {
			if line[0] != ' ' {
				p[i].relevance += weights[strings.TrimSpace(line[1:])]
				shared[i] = appendNames(shared[i], line)
			}
		}
		shared[i] = setOf(shared[i])
		for _, name := range shared[i] {
			spread[name]++
		}
	}
	for i := range p {
		p[i].relevance += weigh(shared[i], wanted, func(name uint32) float64 { return 0.5 / spread[name] })
		if repair.touches(p[i].path) {
			p[i].relevance *= 2
		}
		if len(repair) > 0 && p[i].role == repair[0].role {
			p[i].role = Major // a repair of a test is about tests
		}
	}
}

// Text writes out the most relevant parts that fit in some bytes, and says so if it leaves any out.
func (p Patch) Text(room int) string {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(p[a].role, p[b].role), cmp.Compare(p[b].relevance, p[a].relevance))
	})
	texts, kept := make([]string, len(p)), 0
	for _, i := range order {
		text := fmt.Sprintf("@@ %s:%d\n%s\n", p[i].path, p[i].start, hexWord.ReplaceAllString(strings.Join(p[i].lines, "\n"), "…"))
		if len(text) > room {
			texts[i] = text[:strings.LastIndexByte(text[:room], '\n')+1]
			break
		}
		texts[i], room, kept = text, room-len(text), kept+1
	}
	if kept < len(p) {
		texts = append(texts, fmt.Sprintf("[cut: %d of the diff's %d parts are not shown in full]", len(p)-kept, len(p)))
	}
	return strings.Join(texts, "")
}
