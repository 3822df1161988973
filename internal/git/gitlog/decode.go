package gitlog

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
	"golang.org/x/text/encoding/htmlindex"
)

func decodeCommit(data []byte) (Commit, error) {
	data, _, _ = bytes.Cut(data, []byte{0}) // where git too stops
	var decoded object.Commit
	err := decoded.Decode(&rawObject{kind: plumbing.CommitObject, data: data})
	if converted, ok := toUTF8(data, string(decoded.Encoding)); ok {
		data = converted
		err = decoded.Decode(&rawObject{kind: plumbing.CommitObject, data: data})
	}
	commit := Commit{Tree: decoded.TreeHash, Parents: decoded.ParentHashes, Message: decoded.Message}
	commit.readSignatures(data)
	return commit, err
}

// iconvNames are spellings that git accepts, through iconv, and that the web's list of encodings lacks.
var iconvNames = map[string]string{
	"latin-1": "latin1", "latin9": "l9", "latin-9": "l9", "eucjp": "euc-jp", "euckr": "euc-kr",
	"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5",
}

// toUTF8 converts a commit from the encoding that it states. Like git, it leaves one alone whose encoding it does not know.
func toUTF8(commit []byte, name string) (converted []byte, ok bool) {
	if name = strings.ToLower(name); strings.HasPrefix(name, "utf") {
		return nil, false
	}
	encoding, err := htmlindex.Get(cmp.Or(iconvNames[name], name))
	if err != nil {
		return nil, false
	}
	converted, err = encoding.NewDecoder().Bytes(commit)
	return converted, err == nil && bytes.HasPrefix(converted, []byte("tree "))
}

// readSignatures stands in for go-git, which takes the last of two addresses, and loses the time
// after a second author or a second space.
func (c *Commit) readSignatures(data []byte) {
	c.Authored, c.Committed = time.Unix(0, 0), time.Unix(0, 0)
	headers, _, _ := bytes.Cut(data, []byte("\n\n"))
	for line := range bytes.SplitSeq(headers, []byte("\n")) {
		switch key, value, _ := bytes.Cut(line, []byte(" ")); string(key) {
		case "author":
			c.AuthorName, c.AuthorEmail, c.Authored = parseSignature(string(value))
		case "committer":
			_, c.CommitterEmail, c.Committed = parseSignature(string(value))
		}
	}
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
