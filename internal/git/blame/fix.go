package blame

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/render"
)

// Line is a line of code at or near a fix's change, as it was before the fix.
type Line struct {
	Path   string
	Number int
	Text   string
	// Distance is 0 if the fix removes or changes the line, and otherwise counts lines of code from a change.
	Distance int
	// IsMinor is true in a test, lock or generated file, or a change log.
	IsMinor bool
	// Origin is the commit that last touched the line, in the file then at OriginPath. It is zero if that cannot be told.
	Origin     gitlog.Hash
	OriginPath string
}

// Version rises whenever a fix would now give other lines, so that stored ones are traced again.
const Version = 1

const (
	contextLines = 3
	mostFiles    = 300
	mostLines    = 5000
	longestText  = 120
)

// Fix traces the lines that a commit changes, against its first parent. If there are none, it says why.
func (t *Tracer) Fix(ctx context.Context, hash gitlog.Hash) (lines []*Line, whyNone string, err error) {
	commit, err := t.repo.Commit(hash)
	if err != nil {
		return nil, "", err
	}
	changes, err := t.repo.Changes(commit)
	switch {
	case err != nil:
		return nil, "", err
	case commit.IsEdge:
		return nil, "the fix lies at a shallow clone's edge", nil
	case len(changes) > mostFiles:
		return nil, fmt.Sprintf("the fix changes over %d files", mostFiles), nil
	}
	whyNone = "the fix changes no earlier line of code, white space and comments aside"
	isMajorUnread := false
	for _, change := range t.withRenames(changes) {
		cursors, err := t.nearChanges(change)
		isMajorUnread = isMajorUnread || isUnreadable(err) && !minorPath.MatchString(change.Path)
		switch {
		case errors.Is(err, gitlog.ErrMissing):
			whyNone = "the files' contents are not in this clone, which is blobless, or are a submodule's"
		case isUnreadable(err):
			whyNone = "the fix changes only " + err.Error()
		case err != nil:
			return nil, "", err
		case len(lines)+len(cursors) > mostLines:
			return nil, fmt.Sprintf("the fix changes too much to trace: over %d lines", mostLines), nil
		}
		for _, c := range cursors {
			lines = append(lines, c.line)
		}
		if len(cursors) > 0 {
			if err := t.trace(ctx, version{commit.Parents[0], change.Path}, cursors); err != nil {
				return nil, "", err
			}
		}
	}
	// A test or a change log must not stand in for the file that could not be read.
	if len(lines) == 0 || isMajorUnread && !slices.ContainsFunc(lines, func(line *Line) bool { return !line.IsMinor }) {
		return nil, whyNone, nil
	}
	return lines, "", nil
}

// withRenames lists the files that existed before, each with what it became under any name.
func (t *Tracer) withRenames(changes []gitlog.Change) []gitlog.Change {
	became := map[string]gitlog.Hash{}
	for _, rename := range t.repo.Renames(changes) {
		became[rename.From.Path] = rename.To.New
	}
	var earlier []gitlog.Change
	for _, change := range changes {
		if change.New = cmp.Or(change.New, became[change.Path]); !change.Old.IsZero() && change.Old != change.New {
			earlier = append(earlier, change)
		}
	}
	return earlier
}

// nearChanges picks a file's old lines that are changed or lie near a change.
func (t *Tracer) nearChanges(change gitlog.Change) (cursors []cursor, err error) {
	hunks, err := t.compare(change.Old, change.New, change.Path, change.Path)
	if err != nil || len(hunks) == 0 {
		return nil, err
	}
	old, err := t.code(change.Old, change.Path)
	if err != nil {
		return nil, err
	}
	distances := map[int]int{}
	for _, h := range hunks {
		for i := max(0, h.oldStart-contextLines); i < min(len(old.hashes), h.oldEnd+contextLines); i++ {
			distance := max(0, h.oldStart-i, i-h.oldEnd+1)
			if known, ok := distances[i]; !ok || distance < known {
				distances[i] = distance
			}
		}
	}
	text, err := t.repo.Blob(change.Old)
	if err != nil {
		return nil, err
	}
	texts, isMinor := bytes.Split(text, []byte("\n")), isMinor(change.Path, text)
	for _, i := range slices.Sorted(maps.Keys(distances)) {
		number := int(old.numbers[i])
		cursors = append(cursors, cursor{index: i, line: &Line{
			Path: change.Path, Number: number, Distance: distances[i], IsMinor: isMinor,
			Text: render.Shorten(string(bytes.TrimSpace(texts[number-1])), longestText),
		}})
	}
	return cursors, nil
}

var (
	minorPath = regexp.MustCompile(`(?i)(?:^|/)(?:tests?|testdata|__tests__|__snapshots__|spec|fixtures|vendor|node_modules)/` +
		`|(?:^|/)test[_-][^/]*$|[._-](?:tests?|spec)\.\w+$|\.(?:lock|lockb|sum|snap|pb\.go|min\.js|min\.css)$|-lock\.\w+$|[._]generated\.` +
		`|(?:^|/)(?:changelog|changes|news|version)(?:\.(?:md|rst|txt))?$`)
	generatedMark = regexp.MustCompile(`(?i)code generated .* do not edit|@generated|auto-?generated .*do not`)
)

func isMinor(path string, text []byte) bool {
	return minorPath.MatchString(path) || generatedMark.Match(text[:min(len(text), 1000)])
}
