package demo

import (
	"cmp"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/format/index"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/storage/filesystem"

	"github.com/calib/calib/internal/git/gitlog"
)

// commit writes some files.
type commit struct {
	at      time.Time
	message string
	files   map[string]string
	// source names the file of code that it writes, if any.
	source              string
	isByAgent, isFaulty bool
}

// repository writes git's objects directly, since go-git's porcelain would bring its network code into the program.
// It keeps the first failure.
type repository struct {
	*filesystem.Storage
	err error
}

// writeRepository returns the hash of each commit.
func writeRepository(dir string, commits []commit) (hashes []gitlog.Hash, err error) {
	r := &repository{Storage: filesystem.NewStorage(osfs.New(filepath.Join(dir, ".git")), cache.NewObjectLRUDefault())}
	r.err = r.Init()
	contents, root := map[string]string{}, &folder{}
	staged := map[string]*index.Entry{}
	for _, c := range commits {
		for name, content := range c.files {
			contents[name], staged[name] = content, &index.Entry{Name: name, Mode: filemode.Regular, Hash: r.store(blob(content))}
			root.put(name, staged[name].Hash)
		}
		author := object.Signature{Name: "demo", Email: "demo@example.com", When: c.at}
		hashes = append(hashes, r.store(&object.Commit{Author: author, Committer: author, Message: c.message + "\n",
			TreeHash: root.store(r), ParentHashes: hashes[max(0, len(hashes)-1):]}))
	}
	return hashes, cmp.Or(r.err,
		r.SetReference(plumbing.NewHashReference(plumbing.Main, hashes[len(hashes)-1])),
		r.SetReference(plumbing.NewSymbolicReference(plumbing.HEAD, plumbing.Main)),
		r.SetIndex(&index.Index{Version: 2, Entries: slices.Collect(maps.Values(staged))}),
		writeFiles(dir, contents))
}

type encoder interface {
	Encode(plumbing.EncodedObject) error
}

func (r *repository) store(thing encoder) gitlog.Hash {
	encoded := r.NewEncodedObject()
	r.err = cmp.Or(r.err, thing.Encode(encoded))
	hash, err := r.SetEncodedObject(encoded)
	r.err = cmp.Or(r.err, err)
	return hash
}

type blob string

func (b blob) Encode(into plumbing.EncodedObject) error {
	into.SetType(plumbing.BlobObject)
	w, err := into.Writer()
	if err == nil {
		_, err = io.WriteString(w, string(b))
	}
	return err
}

// folder is a tree that remembers its hash until it changes. A file is a folder with no children.
type folder struct {
	// children are keyed as git sorts them: a directory's name ends in a slash.
	children map[string]*folder
	hash     gitlog.Hash
}

func (f *folder) put(file string, hash gitlog.Hash) {
	if f.hash = (gitlog.Hash{}); f.children == nil {
		f.children = map[string]*folder{}
	}
	name, below, isNested := strings.Cut(file, "/")
	if !isNested {
		f.children[name] = &folder{hash: hash}
		return
	}
	f.children[name+"/"] = cmp.Or(f.children[name+"/"], &folder{})
	f.children[name+"/"].put(below, hash)
}

func (f *folder) store(r *repository) gitlog.Hash {
	if !f.hash.IsZero() {
		return f.hash
	}
	var tree object.Tree
	for _, key := range slices.Sorted(maps.Keys(f.children)) {
		entry := object.TreeEntry{Name: strings.TrimSuffix(key, "/"), Mode: filemode.Regular, Hash: f.children[key].store(r)}
		if entry.Name != key {
			entry.Mode = filemode.Dir
		}
		tree.Entries = append(tree.Entries, entry)
	}
	f.hash = r.store(&tree)
	return f.hash
}
