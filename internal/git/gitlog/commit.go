package gitlog

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	gitobject "github.com/go-git/go-git/v5/plumbing/object"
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

func (r *Repo) read(hash Hash, kind plumbing.ObjectType) ([]byte, error) {
	found, err := r.object(hash)
	if err == nil && found.kind != kind {
		err = fmt.Errorf("a %s", found.kind)
	}
	if errors.Is(err, ErrMissing) && len(r.reader.lostDirs) > 0 {
		return nil, fmt.Errorf("%s %s is %w, which borrows objects from %s; that cannot be read, so put it back, or clone again",
			kind, hash, err, r.reader.lostDirs[0])
	} else if err != nil {
		return nil, fmt.Errorf("%s %s is unreadable (%w); run `git fsck` in %s, or clone it again", kind, hash, err, r.Root)
	}
	return found.data, nil
}

// Commit reads one commit.
func (r *Repo) Commit(hash Hash) (Commit, error) {
	data, err := r.read(hash, plumbing.CommitObject)
	if err != nil {
		return Commit{}, err
	}
	headers, message, _ := bytes.Cut(data, []byte("\n\n"))
	commit := Commit{Hash: hash, Message: string(message), Authored: time.Unix(0, 0), Committed: time.Unix(0, 0)}
	for line := range bytes.SplitSeq(headers, []byte("\n")) {
		switch key, value, _ := bytes.Cut(line, []byte(" ")); string(key) {
		case "tree":
			commit.Tree = ParseHash(string(value))
		case "parent":
			commit.Parents = append(commit.Parents, ParseHash(string(value)))
		case "author":
			author := signature(value)
			commit.AuthorName, commit.AuthorEmail, commit.Authored = author.Name, author.Email, author.When
		case "committer":
			commit.Committed = signature(value).When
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

func signature(text []byte) gitobject.Signature {
	parsed := gitobject.Signature{When: time.Unix(0, 0)}
	parsed.Decode(text)
	return parsed
}
