package gitlog

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"github.com/go-git/go-git/v5/plumbing"
)

const symbolic = "ref:"

// looseRef returns the text of a ref that has a file of its own, or fs.ErrNotExist.
func looseRef(path string) (string, error) {
	if target, err := os.Readlink(path); err == nil && strings.HasPrefix(target, "refs/") {
		return symbolic + target, nil // as core.preferSymlinkRefs writes it
	}
	text, err := os.ReadFile(path)
	if errors.Is(err, syscall.EISDIR) || errors.Is(err, syscall.ENOTDIR) {
		err = fs.ErrNotExist
	}
	return strings.TrimSpace(string(text)), err
}

// linkOf returns the ref that a symbolic ref names, or nothing for any other.
func linkOf(text string) string {
	if target, ok := strings.CutPrefix(text, symbolic); ok {
		return strings.TrimSpace(target)
	}
	return ""
}

// branchIn returns the branch that is checked out in a git directory, if one is.
func branchIn(gitDir string) string {
	text, _ := looseRef(filepath.Join(gitDir, "HEAD"))
	return strings.TrimPrefix(linkOf(text), "refs/heads/")
}

// packedRefs returns the text of the file that lists refs as "HASH NAME" lines.
func (r *Repo) packedRefs() (string, error) {
	text, err := os.ReadFile(filepath.Join(r.commonDir, "packed-refs"))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(text), err
}

// target returns the object that a full ref names, or zero if there is no such ref.
func (r *Repo) target(name string) (Hash, error) {
	const maxLinks, hexSize = 5, 2 * hashSize
	for range maxLinks {
		text, err := looseRef(filepath.Join(r.commonDir, name))
		if errors.Is(err, fs.ErrNotExist) {
			packed, err := r.packedRefs()
			if before, _, isListed := strings.Cut(packed, " "+name+"\n"); isListed {
				return ParseHash(before[max(0, len(before)-hexSize):]), nil
			}
			return Hash{}, err
		} else if err != nil {
			return Hash{}, fmt.Errorf("cannot read %s in %s: %w", name, r.Root, err)
		}
		if link := linkOf(text); link != "" {
			name = link
		} else if hex := text[:min(len(text), hexSize)]; plumbing.IsHash(hex) && !ParseHash(hex).IsZero() {
			return ParseHash(hex), nil
		} else {
			return Hash{}, fmt.Errorf("%s in %s is damaged; run `git fsck` there", name, r.Root)
		}
	}
	return Hash{}, fmt.Errorf("%s in %s points at itself; run `git fsck` there", name, r.Root)
}

// resolve returns the commit that a full ref names, or zero if there is no such ref.
func (r *Repo) resolve(name string) (Hash, error) {
	hash, err := r.target(name)
	if err != nil || hash.IsZero() {
		return Hash{}, err
	}
	return r.peel(hash)
}

// peel follows annotated tags.
func (r *Repo) peel(hash Hash) (Hash, error) {
	if found, err := r.object(hash); err == nil && found.kind == plumbing.TagObject {
		target, _, _ := bytes.Cut(bytes.TrimPrefix(found.data, []byte("object ")), []byte("\n"))
		return r.peel(ParseHash(string(target)))
	}
	_, err := r.read(hash, plumbing.CommitObject)
	return hash, err
}

var (
	shortHash = regexp.MustCompile(`^[0-9a-fA-F]{4,39}$`)
	ancestry  = regexp.MustCompile(`^(.+)([~^])(\d{0,9})$`)
)

// revision returns the commit that a ref or a whole or short hash names, or zero if it names none.
// As in git, ~N goes N first parents back and ^N takes the Nth parent.
func (r *Repo) revision(name string) (Hash, error) {
	if match := ancestry.FindStringSubmatch(name); match != nil {
		hash, err := r.revision(match[1])
		if err != nil {
			return Hash{}, err
		}
		return r.ancestor(hash, match[2], match[3])
	}
	if plumbing.IsHash(name) {
		return r.peel(ParseHash(name))
	}
	if name == "HEAD" {
		return r.checkedOut()
	}
	for _, form := range []string{"%s", "refs/%s", "refs/tags/%s", "refs/heads/%s", "refs/remotes/%s", "refs/remotes/%s/HEAD"} {
		if full := fmt.Sprintf(form, name); strings.HasPrefix(full, "refs/") {
			if hash, err := r.resolve(full); err != nil || !hash.IsZero() {
				return hash, err
			}
		}
	}
	if shortHash.MatchString(name) {
		return r.expand(strings.ToLower(name))
	}
	return Hash{}, nil
}

func (r *Repo) ancestor(hash Hash, operator, number string) (Hash, error) {
	steps, parent := 1, 1
	if n, err := strconv.Atoi(number); err == nil && (operator == "~" || n == 0) {
		steps = n
	} else if err == nil {
		parent = n
	}
	for ; steps > 0 && !hash.IsZero(); steps-- {
		commit, err := r.Commit(hash)
		if err != nil || len(commit.Parents) < parent {
			return Hash{}, err
		}
		hash = commit.Parents[parent-1]
	}
	return hash, nil
}

// expand finds the one commit whose hash starts with a prefix.
func (r *Repo) expand(prefix string) (found Hash, err error) {
	for _, hash := range r.reader.startingWith(prefix) {
		if commit, err := r.peel(hash); err != nil {
			continue
		} else if !found.IsZero() && commit != found {
			return Hash{}, fmt.Errorf("%s starts the hashes of several commits in %s; give more of it", prefix, r.Root)
		} else {
			found = commit
		}
	}
	return found, nil
}

// checkedOut reads this work tree's own HEAD.
func (r *Repo) checkedOut() (Hash, error) {
	path, err := filepath.Rel(r.commonDir, filepath.Join(r.gitDir, "HEAD"))
	if err != nil {
		return Hash{}, err
	}
	return r.resolve(path)
}
