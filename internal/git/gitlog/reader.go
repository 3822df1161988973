package gitlog

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/objfile"
)

// Why an object cannot be had.
var (
	ErrMissing  = errors.New("missing from the repository")
	ErrTooLarge = errors.New("too large to read")
)

const maxObject = 64 << 20

// reader reads objects for one goroutine.
type reader struct {
	*objects
	// known is the packs as this reader last saw them, which it can search without a lock.
	known   []*pack
	entries *entryReader
}

func (o *objects) newReader() *reader {
	o.mu.Lock()
	defer o.mu.Unlock()
	return &reader{o, o.packs, newEntryReader()}
}

// read returns an object of some kind, or an error that names it and the remedy.
func (r *Repo) read(hash Hash, kind plumbing.ObjectType) ([]byte, error) {
	found, err := r.object(hash)
	switch {
	case err == nil && found.kind == kind:
		return found.data, nil
	case err == nil && found.kind == plumbing.CommitObject && kind == plumbing.BlobObject:
		return nil, ErrMissing // a submodule, whose history was later merged into this one
	case err == nil:
		err = fmt.Errorf("a %s", found.kind)
	case errors.Is(err, ErrMissing):
		if fault := r.reader.fault(); fault != nil {
			return nil, fmt.Errorf("%s %s is %w %s: %s", kind, hash, err, r.Root, fault.Error())
		}
	}
	return nil, r.unreadable(hash, kind, err)
}

func (r *Repo) unreadable(hash Hash, kind plumbing.ObjectType, cause error) error {
	return fmt.Errorf("%s %s is unreadable (%w); run `git fsck` in %s, or clone it again", kind, hash, cause, r.Root)
}

// get returns the first copy of an object that can be read.
func (r *reader) get(hash Hash) (*rawObject, error) {
	failure := ErrMissing
	for _, p := range r.known {
		if offset, isFound := p.find(hash); isFound {
			found, err := r.unpack(p, offset, 0)
			if err == nil {
				return found, nil
			}
			failure = err
		}
	}
	name := hash.String()
	for _, dir := range r.dirs {
		if found, err := readLoose(filepath.Join(dir, name[:2], name[2:])); err == nil {
			return found, nil
		} else if !errors.Is(err, fs.ErrNotExist) {
			failure = err
		}
	}
	// git may have packed the object since the packs were listed.
	if packs, _ := r.findPacks(); len(packs) > len(r.known) {
		r.known = packs
		return r.get(hash)
	}
	return nil, failure
}

// fault returns an alternate, a pack or an index that cannot be read. As in git, that matters only once an object is missing.
func (r *reader) fault() error {
	for _, p := range r.known {
		if _, err := p.index(); err != nil {
			return indexFault(p.base, err)
		}
	}
	return cmp.Or(r.faults...)
}

func readLoose(path string) (*rawObject, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := objfile.NewReader(file)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	kind, size, err := content.Header()
	if err != nil {
		return nil, err
	}
	data, err := readExactly(content, size)
	return &rawObject{kind: kind, data: data}, err
}

// readExactly reads a compressed stream to its end, where its checksum is tested.
func readExactly(stream io.Reader, size int64) ([]byte, error) {
	if size < 0 {
		return nil, objfile.ErrNegativeSize
	} else if size > maxObject {
		return nil, ErrTooLarge
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(stream, data); err != nil {
		return nil, err
	}
	if _, err := io.ReadFull(stream, make([]byte, 1)); !errors.Is(err, io.EOF) {
		return nil, cmp.Or(err, errors.New("it is longer than it says"))
	}
	return data, nil
}
