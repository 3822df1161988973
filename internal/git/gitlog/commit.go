package gitlog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"golang.org/x/text/encoding/htmlindex"
)

// Commit is a commit's metadata.
type Commit struct {
	Hash, Tree Hash
	// Parents is empty at the edge of a shallow clone, where IsEdge is set.
	Parents                 []Hash
	IsEdge                  bool
	AuthorName, AuthorEmail string
	Authored, Committed     time.Time
	Message                 string
}

// Subject is the message's first paragraph on one line, as git shows it.
func (c Commit) Subject() string {
	var lines []string
	for line := range strings.Lines(c.Message) {
		if line = strings.TrimRight(line, " \t\r\n"); line != "" {
			lines = append(lines, line)
		} else if len(lines) > 0 {
			break
		}
	}
	return strings.Join(lines, " ")
}

// Commit reads one commit.
func (r *Repo) Commit(hash Hash) (Commit, error) {
	data, err := r.read(hash, plumbing.CommitObject)
	if err != nil {
		return Commit{}, err
	}
	text, _, _ := strings.Cut(string(data), "\x00") // where git too stops
	headers, message, _ := strings.Cut(toUTF8(text), "\n\n")
	commit := Commit{Hash: hash, Message: message, Authored: time.Unix(0, 0), Committed: time.Unix(0, 0)}
	for line := range strings.SplitSeq(headers, "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "tree":
			commit.Tree = ParseHash(value)
		case "parent":
			commit.Parents = append(commit.Parents, ParseHash(value))
		case "author":
			commit.AuthorName, commit.AuthorEmail, commit.Authored = parseSignature(value)
		case "committer":
			_, _, commit.Committed = parseSignature(value)
		}
	}
	if parents, isGrafted := r.grafts[hash]; isGrafted {
		commit.Parents = slices.Clone(parents)
	}
	// A clone that is exactly as deep as its history lists the root commit as an edge.
	if len(commit.Parents) > 0 && r.isEdge(hash) {
		commit.Parents, commit.IsEdge = nil, true
	}
	return commit, nil
}

// iconvNames are spellings that git accepts, through iconv, and that the web's list of encodings lacks.
var iconvNames = map[string]string{
	"latin-1": "latin1", "latin9": "l9", "latin-9": "l9", "eucjp": "euc-jp", "euckr": "euc-kr",
	"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5",
}

// toUTF8 converts a commit from the encoding that it states. Like git, it leaves one alone whose encoding it does not know.
func toUTF8(commit string) string {
	headers, _, _ := strings.Cut(commit, "\n\n")
	_, rest, isStated := strings.Cut(headers, "\nencoding ")
	name, _, _ := strings.Cut(strings.ToLower(rest), "\n")
	if !isStated || strings.HasPrefix(name, "utf") {
		return commit
	}
	encoding, err := htmlindex.Get(cmp.Or(iconvNames[name], name))
	if err != nil {
		return commit
	}
	converted, err := encoding.NewDecoder().String(commit)
	if err != nil || !strings.HasPrefix(converted, "tree ") {
		return commit
	}
	return converted
}

// parseSignature reads "NAME <EMAIL> SECONDS +HHMM" as git does, which takes a malformed time for 1970.
func parseSignature(text string) (name, email string, when time.Time) {
	name, rest, _ := strings.Cut(text, "<")
	email, _, _ = strings.Cut(rest, ">")
	seconds, zone, _ := strings.Cut(strings.TrimSpace(rest[strings.LastIndexByte(rest, '>')+1:]), " ")
	const widestTime = 43 // bits of seconds that still fit when counted in microseconds
	unix, err := strconv.ParseInt(seconds, 10, widestTime)
	if err != nil {
		unix = 0
	}
	hhmm, _ := strconv.Atoi(zone)
	return strings.TrimRight(name, " \t"), email, time.Unix(unix, 0).In(time.FixedZone("", hhmm/100*3600+hhmm%100*60))
}
