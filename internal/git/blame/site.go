package blame

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/secret"
)

// Line is a line of code at or near a repair's change, as it was before the repair.
type Line struct {
	Path   string
	Number int
	Text   string
	// Distance is 0 if the repair removes or changes the line, and otherwise counts lines of code from a change.
	Distance int
	// IsMinor is true in a file that counts only when a repair has no others, such as a test.
	IsMinor bool
	// Origin is the commit that last touched the line, in the file then at OriginPath. It is nil if that cannot be told.
	Origin     *Commit
	OriginPath string

	// isByInsertion is set next to lines that the repair adds in place of none.
	isByInsertion bool
	// isHeader is set on the first line of the function that holds a change.
	isHeader bool
}

func (l *Line) isNear() bool { return l.Distance <= contextLines }

const (
	contextLines  = 3
	functionLines = 80 // how far from a change its function is followed
	mostFiles     = 300
	mostLines     = 5000
	longestText   = 120
)

// site is one file of a repair.
type site struct {
	path    string
	isMinor bool
	lines   []*Line
	churn
	nearNames []uint32
}

// readSites reads what a repair changes against its first parent. If that gives no lines to trace, it says why.
func (t *Tracer) readSites(repo *gitlog.Repo, repair *Commit) (sites []site, e Evidence, err error) {
	e.IsComplete, e.ChangesCode = true, true
	if repair.IsEdge {
		return nil, e.failing("the fix lies at a shallow clone's edge"), nil
	}
	changes, err := repair.changesFrom(repo, 0)
	if err != nil || len(changes) > mostFiles {
		return nil, e.failing(fmt.Sprintf("the fix changes over %d files", mostFiles)), err
	}
	e.Failure, e.ChangesCode = "the fix changes no earlier line of code, white space and comments aside", false
	isMajorUnread, nearLines := false, 0
	changes = withRenames(repo, changes)
	slices.SortStableFunc(changes, func(a, b gitlog.Change) int { return cmp.Compare(t.role(a.Path), t.role(b.Path)) })
	for _, change := range changes {
		isMinor := t.role(change.Path) != Major
		if isMinor && hasMajor(sites) {
			break
		}
		s, err := readSite(repo, change, isMinor)
		switch {
		case errors.Is(err, gitlog.ErrMissing):
			e.Failure, e.IsComplete = "the files' contents are not in this clone, which is blobless, or are a submodule's", change.IsSubmodule && e.IsComplete
		case isUnreadable(err):
			e.Failure = "the fix changes only " + err.Error()
		case err != nil:
			return nil, e, err
		}
		isMajorUnread = isMajorUnread || err != nil && !s.isMinor
		e.ChangesCode = e.ChangesCode || t.role(change.Path) != Supporting && (err != nil || s.isChanged(change))
		if nearLines += len(s.near()); nearLines > mostLines {
			e.ChangesCode = true
			return nil, e.failing(fmt.Sprintf("the fix changes too much to trace: over %d lines", mostLines)), nil
		}
		if len(s.lines) > 0 {
			sites = append(sites, s)
		}
	}
	// A test or a change log must not stand in for the file that could not be read.
	if len(sites) == 0 || isMajorUnread && !hasMajor(sites) {
		return nil, e, nil
	}
	return sites, e.failing(""), nil
}

func hasMajor(sites []site) bool {
	return slices.ContainsFunc(sites, func(s site) bool { return !s.isMinor })
}

// isChanged is false if only comments or white space differ. A file that came, went, moved or changed its mode is changed.
func (s site) isChanged(change gitlog.Change) bool {
	return len(s.added)+len(s.removed) > 0 || change.Old.IsZero() || change.New.IsZero() || change.Old == change.New
}

func (s site) near() []*Line {
	return slices.DeleteFunc(slices.Clone(s.lines), func(line *Line) bool { return !line.isNear() })
}

var incidentalLine = regexp.MustCompile(`^(?:import |from \S+ import |(?:pub )?use [\w:]+(?:::|;)|#\s*include\b|using [\w.]+;|\} from ['"]|(?:(?:export|pub|const|var|let|val|static|final|#define) )*(?i:"?\w*version_*"?)(?::? ?&?\w+)? *[:= ] *['"]v?\d+\.\d)`)

// withoutIncidentals drops imports and version numbers, which change along with anything, unless the repair is to nothing else.
func withoutIncidentals(sites []site) []site {
	isIncidental := func(line *Line) bool { return incidentalLine.MatchString(line.Text) }
	var rest []site
	hasChange := false
	for _, s := range sites {
		s.lines = slices.DeleteFunc(slices.Clone(s.lines), isIncidental)
		hasChange = hasChange || slices.ContainsFunc(s.lines, func(line *Line) bool { return line.Distance == 0 || line.isByInsertion })
		rest = append(rest, s)
	}
	if !hasChange {
		return sites
	}
	return rest
}

// withRenames makes one change of each file that was renamed, under its old name.
func withRenames(repo *gitlog.Repo, changes []gitlog.Change) (joined []gitlog.Change) {
	became, isSequel := map[string]gitlog.Hash{}, map[string]bool{}
	for _, rename := range repo.Renames(changes) {
		became[rename.From.Path], isSequel[rename.To.Path] = rename.To.New, true
	}
	for _, change := range changes {
		if change.New = cmp.Or(change.New, became[change.Path]); !isSequel[change.Path] {
			joined = append(joined, change)
		}
	}
	return joined
}

var generatedMark = regexp.MustCompile(`(?i)code generated .* do not edit|@generated|auto-?generated .*do not`)

func isGenerated(text []byte) bool {
	head := bytes.ToLower(text[:min(len(text), 1000)])
	return bytes.Contains(head, []byte("generated")) && generatedMark.Match(head)
}

func readSite(repo *gitlog.Repo, change gitlog.Change, isMinor bool) (site, error) {
	s := site{path: change.Path, isMinor: isMinor}
	oldText, newText, err := readTexts(repo, change)
	for _, text := range [][]byte{oldText, newText} {
		if len(text) > largestFile || bytes.Count(text, newline) > mostFileLines {
			err = errHuge
		}
	}
	if err != nil {
		return s, err
	}
	s.isMinor = isMinor || isGenerated(oldText)
	before, after := syntaxOf(change.Path).parseVersions(oldText, newText)
	hunks := diff(before.hashes, after.hashes)
	if len(hunks) == 0 && isIndentCode(change.Path) {
		hunks = reindented(before, after)
	}
	byIndex := map[int]*Line{}
	for _, h := range hunks {
		s.note(before, after, h, hunk{})
		start, end, header := enclosingFunction(before.texts, h)
		for i := max(0, min(start, h.oldStart-contextLines)); i < min(len(before.hashes), max(end, h.oldEnd+contextLines)); i++ {
			distance := max(0, h.oldStart-i, i-h.oldEnd+1)
			if byIndex[i] == nil {
				byIndex[i] = &Line{Path: s.path, Number: before.places[i] + 1, Distance: distance, IsMinor: s.isMinor}
			}
			line := byIndex[i]
			line.Distance, line.isHeader = min(line.Distance, distance), line.isHeader || i == header
			line.isByInsertion = line.isByInsertion || h.oldLines() == 0 && distance == 1
		}
	}
	mask := secret.MaskFor(change.Path)
	for _, i := range slices.Sorted(maps.Keys(byIndex)) {
		line := byIndex[i]
		if s.lines = append(s.lines, line); line.isNear() || line.isHeader {
			line.Text = render.Shorten(mask(string(bytes.TrimSpace(before.texts[i]))), longestText)
			s.nearNames = appendNames(s.nearNames, before.texts[i])
		}
	}
	return s, nil
}
