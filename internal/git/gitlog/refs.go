package gitlog

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/go-git/go-billy/v5/memfs"
	"github.com/go-git/go-billy/v5/util"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"
)

const symbolic = "ref:"

// looseRef returns the text of a ref that has a file of its own, or fs.ErrNotExist. go-git would not follow
// a link to a packed branch, and would answer for a damaged file with the ref's outdated packed value.
func looseRef(file string) (string, error) {
	if target, err := os.Readlink(file); err == nil && strings.HasPrefix(target, "refs/") {
		return symbolic + target, nil // as core.preferSymlinkRefs writes it
	}
	text, err := os.ReadFile(file)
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

// packedRefs gives go-git the file of packed refs alone, so that no damaged loose ref stops it. A mirror
// can have a great many, so the file is left out unless some name in it starts with the one that is sought.
func (r *Repo) packedRefs(sought string) (*dotgit.DotGit, error) {
	files := memfs.New()
	text, err := os.ReadFile(filepath.Join(r.commonDir, "packed-refs"))
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	} else if err == nil && bytes.Contains(text, []byte(" "+sought)) {
		err = util.WriteFile(files, "packed-refs", text, 0o600)
	}
	return dotgit.New(files), err
}

func (r *Repo) packedTarget(name string) (Hash, error) {
	packed, err := r.packedRefs(name)
	if err != nil {
		return Hash{}, err
	}
	ref, err := packed.Ref(plumbing.ReferenceName(name))
	if errors.Is(err, plumbing.ErrReferenceNotFound) || errors.Is(err, dotgit.ErrReferenceNameEscape) {
		return Hash{}, nil
	} else if err != nil {
		return Hash{}, fmt.Errorf("cannot read %s in %s (%w); run `git fsck` there", name, r.Root, err)
	}
	return ref.Hash(), nil
}

// target returns the object that a full ref names, or zero if there is no such ref.
func (r *Repo) target(name string) (Hash, error) {
	const maxLinks, hexSize = 5, 2 * hashSize
	for range maxLinks {
		text, err := looseRef(filepath.Join(r.commonDir, name))
		if errors.Is(err, fs.ErrNotExist) {
			return r.packedTarget(name)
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

// Refs returns the object of each ref whose name starts with one of some prefixes. Damaged ones are left out.
func (r *Repo) Refs(prefixes ...string) (map[string]Hash, error) {
	found := map[string]Hash{}
	for _, prefix := range prefixes {
		packed, err := r.packedRefs(prefix)
		if err != nil {
			return nil, err
		}
		refs, err := packed.Refs()
		if err != nil {
			return nil, err
		}
		for _, ref := range refs {
			if strings.HasPrefix(ref.Name().String(), prefix) {
				found[ref.Name().String()] = ref.Hash()
			}
		}
		dir, _ := path.Split(prefix)
		err = fs.WalkDir(os.DirFS(r.commonDir), path.Clean(dir), func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && strings.HasPrefix(name, prefix) && !strings.HasSuffix(name, ".lock") {
				if hash, _ := r.target(name); !hash.IsZero() {
					found[name] = hash
				}
			} else if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
				return nil
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("cannot list the refs of %s: %w", r.Root, err)
		}
	}
	return found, nil
}
