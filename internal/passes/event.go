// Package passes reads the logs of the coding agent Stella, and reports how often its passing verdicts were wrong.
package passes

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
)

// Format holds the few events that matter, and a mark for each session.
var Format = &ingest.Format{
	Name:       "Stella event",
	Version:    3,
	IsLog:      true,
	Tables:     []string{"stella_rows"},
	NewDecoder: ingest.Into("stella_rows", decodeEvent),
	Settle:     []string{"sessions_split", "stella_order_fill"},
}

// sessionMark says that a session exists. With a url, it adds that the store lists a final CI result for that pull request.
const sessionMark = `{"type":"session"}`

// readTypes are the events that the report reads.
var readTypes = []string{"verdict", "judge_verdict", "commit", "pr"}

// place says where an event of the store belongs. A file's events have their session as the read's context.
type place struct {
	Session   string `json:"session"`
	Execution *int64 `json:"execution"`
}

type row struct {
	ingest.Derived
	place
	SourceID, Position                                            int64
	Name, Gist, Type                                              string
	HasSnapshot                                                   bool
	Passed, Deterministic                                         *bool
	Flip, TouchedTestsPassed, VerifyDoneFlip, VerifierIndependent *bool
	Sha, URL, PrRepo, FinalCi                                     *string
	PrNumber                                                      *int64
}

// matters looks only as far into a line as its type, since nearly every line is chatter.
func matters(line []byte) bool {
	kind := gjson.GetBytes(line, "type")
	if kind.Str == "event" {
		kind = gjson.GetBytes(line, "event.type")
	}
	if !kind.Exists() { // a damaged verdict is worth a warning
		return bytes.Contains(bytes.ToLower(line[:min(len(line), 4096)]), []byte(`verdict"`))
	}
	// Lines that end in a bare CR arrive as one, and the first's type does not speak for the rest.
	return intendedType(kind.Str) != "" || bytes.IndexByte(line, '\r') >= 0
}

// intendedType returns the one of readTypes that a type spells, perhaps in other case or with something around it.
func intendedType(kind string) string {
	kind = strings.TrimFunc(norm.NFKC.String(kind), func(r rune) bool { return !unicode.IsLetter(r) })
	for _, known := range readTypes {
		if strings.EqualFold(kind, known) {
			return known
		}
	}
	return ""
}

func decodeEvent(event *ingest.Event) ([]row, error) {
	r := row{place: place{Session: event.Context}, SourceID: event.SourceID, Position: event.Line, Gist: ingest.Fingerprint(event.Raw)}
	if event.Attachment != "" {
		if err := json.Unmarshal([]byte(event.Attachment), &r.place); err != nil {
			return nil, err
		}
	}
	r.Name = r.Session
	object, err := jsonl.ParseObject(event.Raw)
	if err != nil {
		return nil, err
	}
	fields := jsonl.Members(object)
	if fields["type"].Str == "event" {
		fields = jsonl.Members(fields["event"])
	}
	switch r.Type = fields["type"].Str; r.Type {
	case "session":
		r.URL = text(fields["url"])
	case "verdict", "judge_verdict":
		err = r.readVerdict(fields)
	case "commit":
		if r.Sha = text(fields["sha"]); r.Sha == nil {
			err = errors.New("a commit event needs sha, as text")
		}
	case "pr":
		err = r.readPullRequest(fields)
	default:
		if intended := intendedType(r.Type); intended != "" {
			return nil, fmt.Errorf("type %.40q is none of Stella's; write it as %q", r.Type, intended)
		}
		return nil, nil
	}
	return []row{r}, err
}

func (r *row) readVerdict(fields map[string]jsonl.Value) error {
	evidence := jsonl.Members(fields["evidence"])
	r.Type, r.Passed, r.Deterministic = "verdict", boolean(fields["passed"]), boolean(evidence["deterministic"])
	if r.Passed == nil || r.Deterministic == nil {
		return errors.New("a verdict needs passed and evidence.deterministic, each true or false")
	}
	ladder := jsonl.Members(evidence["ladder"])
	r.HasSnapshot = evidence["ladder"].IsObject()
	r.Flip = cmp.Or(flip(ladder["flip"]), flip(ladder["flip_achieved"]))
	r.TouchedTestsPassed, r.VerifyDoneFlip = boolean(ladder["touched_tests_passed"]), boolean(ladder["verify_done_flip"])
	r.VerifierIndependent = boolean(ladder["verifier_independent"])
	return nil
}

var pullRequestURL = regexp.MustCompile(`/([^/]+)/(?:-/)?(?:pulls?|merge_requests|pull-requests)/(\d{1,15})\b`)

func (r *row) readPullRequest(fields map[string]jsonl.Value) error {
	if r.URL = text(fields["url"]); r.URL == nil {
		return errors.New("a pr event needs url, as text")
	}
	if ci := fields["ci"].Str; ci == "passing" || ci == "failing" {
		r.FinalCi = &ci
	}
	if jsonl.IsNumber(fields["number"]) {
		r.PrNumber = new(fields["number"].Int())
	}
	if match := pullRequestURL.FindStringSubmatch(*r.URL); match != nil {
		number, _ := strconv.ParseInt(match[2], 10, 64)
		r.PrRepo, r.PrNumber = &match[1], cmp.Or(r.PrNumber, &number)
	}
	return nil
}

func text(value jsonl.Value) *string {
	if !jsonl.IsText(value) {
		return nil
	}
	return &value.Str
}

func boolean(value jsonl.Value) *bool {
	if !value.IsBool() {
		return nil
	}
	return new(jsonl.IsTrue(value))
}

func flip(value jsonl.Value) *bool {
	switch value.Str {
	case "achieved":
		return new(true)
	case "not_achieved", "unobserved":
		return new(false)
	}
	return boolean(value)
}
