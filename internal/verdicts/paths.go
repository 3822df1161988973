package verdicts

import (
	"context"
	"database/sql"
	"path"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// readPaths takes the gated paths from the line and from its overflow file.
func (v *verdict) readPaths(gated jsonl.Value, event *ingest.Event) {
	hasWarned := false
	add := func(written string) {
		for strings.HasPrefix(written, "./") {
			written = written[len("./"):]
		}
		if written == "" || len(v.paths) > mostPathsRead {
			return
		}
		v.paths = append(v.paths, written) // a file may really have the odd name
		if isPlain(written) {
			return
		}
		mended := asGitSpellsIt(written)
		if fault := whyNoFile(mended); fault != "" && !hasWarned {
			event.Warnf("gated_files holds %s such as %.60q, which no fix can match; list each file, from the repository's root", fault, written)
			hasWarned = true
		} else if fault == "" && mended != written {
			v.paths = append(v.paths, mended)
		}
	}
	if gated.IsArray() {
		v.paths = make([]string, 0, 8)
		gated.ForEach(func(_, member jsonl.Value) bool {
			if member.IsObject() || member.IsArray() {
				if !hasWarned {
					event.Warnf("gated_files holds %.60s, which no fix can match; list each file as text, such as \"a.go\"", member.Raw)
				}
				hasWarned = true
			}
			add(member.Str)
			return true
		})
	} else if !jsonl.IsNull(gated) {
		event.Warnf("gated_files is not a list such as [\"a.go\"]; no fix can match this verdict")
	}
	for line := range strings.FieldsFuncSeq(event.Attachment, func(r rune) bool { return r == '\r' || r == '\n' }) {
		add(line)
	}
}

// isPlain spares nearly every path the work of mending it.
func isPlain(written string) bool {
	last := byte('/')
	for _, c := range []byte(written) {
		isName := c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '-'
		if !isName && (c != '.' && c != '/' || last == '/' || last == '.') {
			return false
		}
		last = c
	}
	return last != '/'
}

// lineNumbers are how compilers and forges point into a file: a.go:12, a.go:12:5, a.go:12-20, a.go#L12-L20.
var lineNumbers = regexp.MustCompile(`(?::L?\d+(?:[-:,]L?\d+)*:?|#L\d+(?:-L?\d+)?)$`)

func asGitSpellsIt(written string) string {
	name := strings.TrimSpace(written)
	if unquoted, err := strconv.Unquote(name); err == nil { // as git prints a name that is not ASCII
		name = unquoted
	}
	name = norm.NFC.String(strings.ReplaceAll(lineNumbers.ReplaceAllString(name, ""), `\`, "/"))
	if strings.HasSuffix(name, "/") {
		return name
	}
	return path.Clean(name)
}

var absolute = regexp.MustCompile(`^(?:/|~/|[A-Za-z]+:/)`)

// whyNoFile names what a path is instead of a file in a repository, if it is something else.
func whyNoFile(name string) string {
	switch {
	case absolute.MatchString(name):
		return "absolute paths"
	case name == ".." || strings.HasPrefix(name, "../"):
		return "paths outside the repository"
	case name == "." || strings.HasSuffix(name, "/"):
		return "directories"
	case strings.Contains(name, "*"):
		return "globs"
	}
	return ""
}

// checkPaths finds the slips that only the history reveals, such as a path in the wrong letter case.
func checkPaths(ctx context.Context, db *store.DB) error {
	isDue, err := store.One[bool](ctx, db, queries.SQL("gated_paths_unchecked"))
	if err != nil || !isDue {
		return err
	}
	return db.Step(ctx, "gated_paths_check")
}

func (l Ledger) noteDoubtfulPaths(ctx context.Context, env ingest.Env) error {
	n, err := store.One[int](ctx, env.DB, queries.SQL("gated_paths_doubtful"), sql.Named("ledger_id", l.ID))
	if n > 0 {
		env.Console.Notef("%s names %s that no fix can match; see `calib status --problems`.", l.Runs, render.Count(n, "gated path"))
	}
	return err
}
