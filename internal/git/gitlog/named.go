package gitlog

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/calib/calib/internal/git/gitlog/gitconfig"
)

// IgnoredRevisions lists the commits that blame should see through, in a stable order: those in
// .git-blame-ignore-revs at the tip, and in each file that blame.ignoreRevsFile names.
func (r *Repo) IgnoredRevisions(tip Hash) ([]Hash, error) {
	text, err := r.TextAt(tip, ".git-blame-ignore-revs")
	if err != nil {
		return nil, err
	}
	for _, path := range r.config.All("blame.ignorerevsfile") {
		more, err := r.configuredFile(tip, path)
		if err != nil {
			return nil, fmt.Errorf("cannot read the blame.ignoreRevsFile of %s: %w", r.Root, err)
		}
		text += "\n" + more
	}
	var hashes []Hash
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		if line = strings.TrimSpace(line); plumbing.IsHash(line) {
			hashes = append(hashes, ParseHash(line))
		}
	}
	plumbing.HashesSort(hashes)
	return slices.Compact(hashes), nil
}

// Mailmap returns the text that gives authors their proper names: .mailmap at the tip, then what
// mailmap.blob and mailmap.file name. A later line wins.
func (r *Repo) Mailmap(tip Hash) (string, error) {
	committed, err := r.TextAt(tip, ".mailmap")
	if err != nil {
		return "", err
	}
	var blob string
	if revision, path, ok := strings.Cut(r.config.Get("mailmap.blob"), ":"); ok {
		commit, _ := r.Revision(revision) // git too passes over one that is not there
		if blob, err = r.TextAt(commit, path); err != nil {
			return "", err
		}
	}
	file, err := r.configuredFile(tip, r.config.Get("mailmap.file"))
	if err != nil {
		return "", fmt.Errorf("cannot read the mailmap.file of %s: %w", r.Root, err)
	}
	return committed + "\n" + blob + "\n" + file, nil
}

// configuredFile reads a file that a setting names. One that is committed is taken from the tip, so
// that what is checked out does not matter. One that does not exist is empty, since a user's own
// settings often name a file that only some of their repositories have.
func (r *Repo) configuredFile(tip Hash, path string) (string, error) {
	if path == "" {
		return "", nil
	}
	if path = gitconfig.ExpandHome(path); filepath.IsLocal(path) {
		if text, err := r.TextAt(tip, filepath.ToSlash(filepath.Clean(path))); err != nil || text != "" {
			return text, err
		}
	}
	text, err := os.ReadFile(resolve(r.Root, path))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return strings.TrimPrefix(string(text), "\uFEFF"), err
}
