package gitlog

import (
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
)

// Commit is a commit's metadata.
type Commit struct {
	Hash, Tree Hash
	// Parents is empty at the edge of a shallow clone, where IsEdge is set.
	Parents                 []Hash
	IsEdge                  bool
	AuthorName, AuthorEmail string
	CommitterEmail          string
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
	commit, err := r.recordedCommit(hash)
	if err != nil {
		return Commit{}, err
	}
	if parents, isGrafted := r.grafts[hash]; isGrafted {
		commit.Parents = parents
	}
	commit.Parents = slices.Clone(commit.Parents)
	// A clone that is exactly as deep as its history lists the root commit as an edge.
	if len(commit.Parents) > 0 && r.isEdge(hash) {
		commit.Parents, commit.IsEdge = nil, true
	}
	return commit, nil
}

// recordedCommit keeps what it decodes, since an ingest asks for each commit many times.
func (r *Repo) recordedCommit(hash Hash) (Commit, error) {
	cached, _ := r.reader.cache.Get(hash)
	if found, ok := cached.(*cachedCommit); ok {
		return found.commit, nil
	}
	data, err := r.read(hash, plumbing.CommitObject)
	if err != nil {
		return Commit{}, err
	}
	commit, err := decodeCommit(data)
	if err != nil {
		return Commit{}, r.unreadable(hash, plumbing.CommitObject, err)
	}
	commit.Hash = hash
	r.reader.cache.Put(&cachedCommit{commit: commit})
	return commit, nil
}

// cachedCommit has as much of an object as go-git's cache looks at.
type cachedCommit struct {
	plumbing.EncodedObject
	commit Commit
}

func (c *cachedCommit) Hash() Hash  { return c.commit.Hash }
func (c *cachedCommit) Size() int64 { return int64(len(c.commit.Message)) + 3*bookkeeping }
