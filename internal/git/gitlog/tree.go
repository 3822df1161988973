package gitlog

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// Change is a path that differs between two trees. Old is zero if it was added, New if it was deleted.
type Change struct {
	Path     string
	Old, New Hash
	// IsSubmodule is set if Old or New is a commit of another repository, and so no blob.
	IsSubmodule bool
}

// Changes lists the paths in which a commit differs from its first parent; for a root commit, all.
// The edge of a shallow clone has none, since what it changed is unknown.
func (r *Repo) Changes(commit Commit) ([]Change, error) {
	if commit.IsEdge {
		return nil, nil
	}
	var parent Commit
	if len(commit.Parents) > 0 {
		var err error
		if parent, err = r.Commit(commit.Parents[0]); err != nil {
			return nil, err
		}
	}
	return r.Diff(parent.Tree, commit.Tree)
}

// Diff compares two trees by their raw entries, never entering a subtree that both share.
// A zero hash is the empty tree.
func (r *Repo) Diff(before, after Hash) ([]Change, error) {
	changes, isKept := r.reader.diffs.get(before, after)
	if isKept {
		return changes, nil
	}
	err := r.diff("", before, after, &changes)
	if err == nil {
		r.reader.diffs.put(before, after, changes)
	}
	return changes, err
}

func (r *Repo) diff(prefix string, before, after Hash, changes *[]Change) error {
	olds, err := r.tree(before)
	if err != nil {
		return err
	}
	news, err := r.tree(after)
	for err == nil {
		if olds, news = skipShared(olds, news); len(olds)+len(news) == 0 {
			break
		}
		var was, now entry
		if was, err = firstEntry(olds); err != nil {
			return err
		}
		if now, err = firstEntry(news); err != nil {
			return err
		}
		if order := compareEntries(was, now); order < 0 {
			now = nil
		} else if order > 0 {
			was = nil
		}
		olds, news = olds[len(was):], news[len(now):]
		either := was
		if either == nil {
			either = now
		}
		if path := prefix + string(either.name()); either.isTree() {
			err = r.diff(path+"/", was.hash(), now.hash(), changes)
		} else if was.hash() != now.hash() || was.mode() != now.mode() {
			*changes = append(*changes, Change{path, was.hash(), now.hash(), was.mode() == submodule || now.mode() == submodule})
		}
	}
	return err
}

// skipShared drops the entries with which both trees start.
func skipShared(a, b []byte) (restOfA, restOfB []byte) {
	if bytes.Equal(a, b) {
		return nil, nil
	}
	const stride = 128
	same, limit := 0, min(len(a), len(b))
	for same+stride <= limit && bytes.Equal(a[same:same+stride], b[same:same+stride]) {
		same += stride
	}
	for start := 0; ; {
		end := start + bytes.IndexByte(a[start:], 0) + 1 + hashSize
		if end == start+hashSize || end > limit || end > same && !bytes.Equal(a[start:end], b[start:end]) {
			return a[start:], b[start:]
		}
		start = end
	}
}

var emptyTree = ParseHash("4b825dc642cb6eb9a060e54bf8d69288fbee4904") // git knows it without storing it

func (r *Repo) tree(hash Hash) ([]byte, error) {
	if hash.IsZero() || hash == emptyTree {
		return nil, nil
	}
	return r.read(hash, plumbing.TreeObject)
}

// entry is "MODE NAME\0HASH", or nil past the end of a tree.
type entry []byte

const hashSize = len(Hash{})

func firstEntry(tree []byte) (entry, error) {
	if len(tree) == 0 {
		return nil, nil
	}
	end := bytes.IndexByte(tree, 0) + 1 + hashSize
	if end == hashSize || end > len(tree) {
		return nil, fmt.Errorf("a tree is malformed at %.20q; run `git fsck`", tree)
	}
	return tree[:end], nil
}

func (e entry) name() []byte {
	_, name, _ := bytes.Cut(e[:len(e)-hashSize-1], []byte(" "))
	return name
}

func (e entry) isTree() bool { return bytes.HasPrefix(bytes.TrimLeft(e, "0"), []byte("40000 ")) }

const submodule = 0o160000

// mode keeps what git compares: the kind of entry, and whether its owner may run it. Old trees hold more.
func (e entry) mode() uint64 {
	digits, _, _ := bytes.Cut(e, []byte(" "))
	mode, _ := strconv.ParseUint(string(digits), 8, 32)
	return mode & 0o170100
}

func (e entry) hash() Hash {
	if e == nil {
		return Hash{}
	}
	return Hash(e[len(e)-hashSize:])
}

// compareEntries follows git's order, in which a directory's name ends in a slash. The end sorts last.
func compareEntries(a, b entry) int {
	if a == nil || b == nil {
		return cmp.Compare(len(b), len(a))
	}
	var roomA, roomB [64]byte
	return bytes.Compare(a.appendKey(roomA[:0]), b.appendKey(roomB[:0]))
}

func (e entry) appendKey(key []byte) []byte {
	if key = append(key, e.name()...); e.isTree() {
		return append(key, '/')
	}
	return key
}

// FileAt returns the blob at a path of a tree, or zero if there is none.
func (r *Repo) FileAt(tree Hash, path string) (Hash, error) {
	name, below, isNested := strings.Cut(path, "/")
	entries, err := r.tree(tree)
	for err == nil && len(entries) > 0 {
		var next entry
		if next, err = firstEntry(entries); err == nil && string(next.name()) == name && next.isTree() == isNested {
			if isNested {
				return r.FileAt(next.hash(), below)
			}
			return next.hash(), nil
		}
		entries = entries[len(next):]
	}
	return Hash{}, err
}

// Blob returns a file's content, which the caller must not change. A blobless clone and a
// submodule give ErrMissing.
func (r *Repo) Blob(hash Hash) ([]byte, error) { return r.read(hash, plumbing.BlobObject) }

// BlobAt returns a file of a commit, or nothing if the commit lacks it.
func (r *Repo) BlobAt(hash Hash, path string) ([]byte, error) {
	if hash.IsZero() {
		return nil, nil
	}
	commit, err := r.Commit(hash)
	if err != nil {
		return nil, err
	}
	blob, err := r.FileAt(commit.Tree, path)
	if err != nil || blob.IsZero() {
		return nil, err
	}
	return r.Blob(blob)
}

// TextAt is BlobAt for a file that can be done without, should the clone lack its content.
func (r *Repo) TextAt(hash Hash, path string) (string, error) {
	text, err := r.BlobAt(hash, path)
	if errors.Is(err, ErrMissing) {
		return "", nil
	}
	return strings.TrimPrefix(string(text), "\uFEFF"), err
}
