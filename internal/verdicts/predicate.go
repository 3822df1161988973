package verdicts

import (
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

// predicate states beforehand what would refute a verdict.
type predicate struct {
	form, verb string
	// argument is the hex digits of the artifact_hash form, or the token of the referencing form.
	argument string
	globs    []glob
	days     int
}

// glob is an item of a predicate's list, in a form that SQL can match by itself. A path matches
// if it has as many slashes and fits the pattern, for then no wildcard can have taken a slash.
type glob struct {
	Pattern string `json:"pattern"`
	Slashes int    `json:"slashes"`
	// Anchor is the literal text at one end, read from that end, by which an index narrows the paths to try.
	Anchor          string `json:"anchor"`
	IsAnchoredAtEnd bool   `json:"is_anchored_at_end"`
}

const (
	deferredPredicate = "<DEFERRED:pre-phase-7>"
	longestPredicate  = 8192 // keeps a pattern within what SQLite's GLOB accepts
	mostDays          = 365
)

var predicateSyntax = regexp.MustCompile(strings.NewReplacer(`~`, `[\s\v\x85\p{Z}]`, `!~`, `[^\s\v\x85\p{Z}]`).Replace(
	`(?is)^(fix|hotfix|revert|merge|cve|postmortem)~+` +
		`(?:touching~+(!~.*?)|of~+artifact_hash=([0-9a-f]+)(?:~+without~+touching~+(!~.*?))?|referencing~+(!~+))` +
		`~+within~+([0-9]+)~*d$`))

func parsePredicate(text string) (predicate, bool) {
	if len(text) > longestPredicate {
		return predicate{}, false
	}
	match := predicateSyntax.FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return predicate{}, false
	}
	touching, hex, without, token := match[2], match[3], match[4], match[5]
	p := predicate{verb: strings.ToLower(match[1]), globs: parseList(touching + without)}
	p.days, _ = strconv.Atoi(match[6])
	switch {
	case hex != "":
		p.form, p.argument = "artifact_hash", strings.ToLower(hex)
	case token != "":
		p.form, p.argument = "referencing", token
	case len(p.globs) > 0:
		p.form = "touching"
	}
	return p, p.form != "" && p.days >= 1 && p.days <= mostDays
}

func parseList(list string) []glob {
	globs := []glob{}
	for item := range strings.SplitSeq(list, ",") {
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		segments := strings.Split(item, "/")
		for i, segment := range segments {
			segments[i] = bracket.ReplaceAllStringFunc(segment, translateBracket)
		}
		anchor, isAtEnd := anchorOf(item)
		globs = append(globs, glob{strings.Join(segments, "/"), len(segments) - 1, anchor, isAtEnd})
	}
	return globs
}

// anchorOf picks the end of a glob that says more. An extension says little, since many files share it.
func anchorOf(item string) (anchor string, isAtEnd bool) {
	start, end := item[:strings.IndexAny(item+"*", "*?[")], item[strings.LastIndexAny(item, "*?[]")+1:]
	if len(end)-len(path.Ext(end)) > len(start) || start == "" {
		return reverse(end), true
	}
	return start, false
}

// bracket finds a set, in which a "]" that comes first is a member, or else a lone "[".
var bracket = regexp.MustCompile(`(?s)\[(?:!.|[^!])[^\]]*\]|\[`)

func translateBracket(set string) string {
	switch {
	case set == "[":
		return "[[]"
	case set[1] == '!':
		return "[^" + set[2:]
	case set[1] == '^':
		return "[/" + set[1:] // only a leading caret negates, and a slash adds nothing that could match
	}
	return set
}

type predicateRow struct {
	EventID, ProjectID                        int64
	Text                                      string
	Form, Verb, Argument, Globs, ArtifactHash *string
	Days                                      *int
}

// predicateOf returns nil for a verdict that has no predicate.
func predicateOf(v verdict) *predicateRow {
	if v.predicate == "" || v.predicate == deferredPredicate {
		return nil
	}
	row := &predicateRow{Text: v.predicate, ArtifactHash: store.Null(strings.ToLower(v.artifactHash))}
	if p, ok := parsePredicate(v.predicate); ok {
		row.Form, row.Verb, row.Argument, row.Days = &p.form, &p.verb, store.Null(p.argument), &p.days
		row.Globs = new(jsonl.Marshal(p.globs))
	}
	return row
}
