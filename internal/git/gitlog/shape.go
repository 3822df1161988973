package gitlog

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// shape is what makes git show a history otherwise than its commits record it.
type shape struct {
	// edges are where a shallow clone ends, in order.
	edges []Hash
	// replacements come from `git replace`: the object to read in place of another.
	replacements map[Hash]Hash
	// grafts give a commit other parents.
	grafts map[Hash][]Hash
}

func (r *Repo) readShape() error {
	shallow, err := readLines(filepath.Join(r.commonDir, "shallow"))
	if err != nil {
		return err
	}
	r.edges = parseHashes(slices.Sorted(slices.Values(shallow)))
	grafts, err := readLines(filepath.Join(r.commonDir, "info", "grafts"))
	if err != nil {
		return err
	}
	r.grafts = map[Hash][]Hash{}
	for _, line := range grafts {
		if words := strings.Fields(line); len(words) > 0 && !slices.ContainsFunc(words, isNotHash) {
			r.grafts[ParseHash(words[0])] = parseHashes(words[1:])
		}
	}
	if !r.config.Bool("core.usereplacerefs", true) {
		return nil
	}
	return r.readReplacements()
}

func isNotHash(text string) bool { return !plumbing.IsHash(text) }

func parseHashes(texts []string) (hashes []Hash) {
	for _, text := range texts {
		hashes = append(hashes, ParseHash(text))
	}
	return hashes
}

func (r *Repo) readReplacements() error {
	const prefix = "refs/replace/"
	r.replacements = map[Hash]Hash{}
	refs, err := r.Refs(prefix)
	for name, replacement := range refs {
		if original := strings.TrimPrefix(name, prefix); plumbing.IsHash(original) {
			r.replacements[ParseHash(original)] = replacement
		}
	}
	return err
}

// object reads an object or what replaces it.
func (r *Repo) object(hash Hash) (*rawObject, error) {
	const maxReplacements = 5 // as in git
	for range maxReplacements {
		replacement, isReplaced := r.replacements[hash]
		if !isReplaced {
			return r.reader.get(hash)
		}
		hash = replacement
	}
	return nil, errors.New("it is replaced too many times over; see `git replace --list`")
}

// checkLoops refuses a history in which a replacement or a graft has made a commit its own ancestor.
// To spare the usual graft a walk of the whole history, it looks only below parents that are no older than their child.
func (r *Repo) checkLoops() error {
	isOnPath := map[Hash]bool{} // false once all below it has been seen
	var leadsBack func(hash Hash) bool
	leadsBack = func(hash Hash) bool {
		if isLoop, isSeen := isOnPath[hash]; isSeen {
			return isLoop
		}
		isOnPath[hash] = true
		commit, _ := r.Commit(hash) // what cannot be read has no parents, and is reported if it is needed
		isOnPath[hash] = slices.ContainsFunc(commit.Parents, leadsBack)
		return isOnPath[hash]
	}
	for _, hash := range slices.AppendSeq(slices.Collect(maps.Keys(r.replacements)), maps.Keys(r.grafts)) {
		commit, _ := r.Commit(hash)
		isNoOlder := func(hash Hash) bool {
			parent, _ := r.Commit(hash)
			return !parent.Committed.Before(commit.Committed)
		}
		if slices.ContainsFunc(commit.Parents, isNoOlder) && leadsBack(hash) {
			return errors.New("a replacement or a graft makes a commit its own ancestor; see `git replace --list` and .git/info/grafts")
		}
	}
	return nil
}

func (s shape) isEdge(hash Hash) bool {
	_, isFound := slices.BinarySearchFunc(s.edges, hash, func(a, b Hash) int { return slices.Compare(a[:], b[:]) })
	return isFound
}

// Edges are the commits at which a shallow clone ends, in a stable order.
func (r *Repo) Edges() []Hash { return r.edges }

// Shape is a fingerprint of the shallow edges, replace refs and grafts, or empty if there are none.
// When it changes, a commit that was read before may have other parents, files or text.
func (r *Repo) Shape() string {
	if len(r.edges)+len(r.replacements)+len(r.grafts) == 0 {
		return ""
	}
	sum := sha256.Sum256(fmt.Append(nil, r.edges, r.replacements, r.grafts)) // fmt prints maps in key order
	return hex.EncodeToString(sum[:16])
}
