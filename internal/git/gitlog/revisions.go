package gitlog

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
)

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
		var tag object.Tag
		if err := tag.Decode(found); err != nil {
			return Hash{}, r.unreadable(hash, plumbing.TagObject, err)
		}
		return r.peel(tag.Target)
	}
	_, err := r.read(hash, plumbing.CommitObject)
	return hash, err
}

var (
	shortHash = regexp.MustCompile(`^[0-9a-fA-F]{4,39}$`)
	ancestry  = regexp.MustCompile(`^(.+)([~^])(\d{0,9})$`)
)

// Revision returns the commit that a ref or a whole or short hash names, or zero if it names none.
// As in git, ~N goes N first parents back and ^N takes the Nth parent.
func (r *Repo) Revision(name string) (Hash, error) {
	if match := ancestry.FindStringSubmatch(name); match != nil {
		hash, err := r.Revision(match[1])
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
	for _, form := range plumbing.RefRevParseRules {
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
