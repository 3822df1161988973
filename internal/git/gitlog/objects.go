package gitlog

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
)

// Why an object cannot be had.
var (
	ErrMissing  = errors.New("missing from the repository")
	ErrTooLarge = errors.New("too large to read")
)

const maxObject = 64 << 20

type object struct {
	kind plumbing.ObjectType
	data []byte
}

// objects is where a repository keeps its objects. All its forks share it. go-git's own storage
// serves one goroutine, overlooks the loose-*.pack files of `git maintenance` and relative
// alternates, and hashes every object that it reads.
type objects struct {
	dirs []string
	// faults are the alternates and packs that could not be opened. As in git, they matter only once an object is missing.
	faults []error
	cache  *objectCache

	mu    sync.Mutex
	packs []*pack
}

func openObjects(dir string) (*objects, error) {
	o := &objects{cache: newObjectCache()}
	if err := o.addDir(dir); err != nil {
		return nil, err
	}
	_, faults := o.findPacks()
	o.faults = append(o.faults, faults...)
	return o, nil
}

func (o *objects) addDir(dir string) error {
	if slices.Contains(o.dirs, dir) {
		return nil
	}
	if _, err := os.Stat(dir); err != nil {
		o.faults = append(o.faults, fmt.Errorf("it borrows objects from %s, which cannot be read; put that repository back, or clone again", dir))
		return nil //nolint:nilerr // git too reads on without it
	}
	o.dirs = append(o.dirs, dir)
	alternates, err := readLines(filepath.Join(dir, "info", "alternates"))
	for _, alternate := range alternates {
		if unquoted, err := strconv.Unquote(alternate); err == nil {
			alternate = unquoted
		}
		if err == nil && !strings.HasPrefix(alternate, "#") {
			err = o.addDir(resolve(dir, alternate))
		}
	}
	return err
}

// findPacks opens the packs that are not open yet, and returns all of them, the newly found last.
func (o *objects) findPacks() (packs []*pack, faults []error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, dir := range o.dirs {
		entries, err := os.ReadDir(filepath.Join(dir, "pack"))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			faults = append(faults, err)
		}
		for _, entry := range entries {
			base, isIndex := strings.CutSuffix(filepath.Join(dir, "pack", entry.Name()), ".idx")
			if !isIndex || slices.ContainsFunc(o.packs, func(p *pack) bool { return p.base == base }) {
				continue
			}
			if p, err := openPack(base); err == nil {
				o.packs = append(o.packs, p)
			} else if !errors.Is(err, fs.ErrNotExist) {
				faults = append(faults, fmt.Errorf("%s.idx: %w; run `git fsck` there", base, err))
			}
		}
	}
	return o.packs, faults
}

func (o *objects) close() {
	for _, p := range o.packs {
		p.close()
	}
}

// reader reads objects for one goroutine.
type reader struct {
	*objects
	// known is the packs as this reader last saw them, which it can search without a lock.
	known    []*pack
	inflater inflater
}

// get returns the first copy of an object that can be read.
func (r *reader) get(hash Hash) (object, error) {
	failure := ErrMissing
	for _, p := range r.known {
		offset, err := p.index.find(hash)
		if offset != 0 {
			var found object
			if found, err = r.unpack(p, offset, 0); err == nil {
				return found, nil
			}
		}
		failure = cmp.Or(err, failure)
	}
	name := hash.String()
	for _, dir := range r.dirs {
		if found, err := r.loose(filepath.Join(dir, name[:2], name[2:])); err == nil {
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
	return object{}, failure
}

// startingWith lists the objects whose hashes start with at least two lower-case digits.
func (o *objects) startingWith(prefix string) (hashes []Hash, err error) {
	packs, _ := o.findPacks()
	for _, p := range packs {
		bucket, err := p.index.buckets[ParseHash(prefix[:2])[0]]()
		if err != nil {
			return nil, err
		}
		for hash := range slices.Chunk(bucket.hashes, hashSize) {
			hashes = append(hashes, Hash(hash))
		}
	}
	for _, dir := range o.dirs {
		files, _ := os.ReadDir(filepath.Join(dir, prefix[:2]))
		for _, file := range files {
			hashes = append(hashes, ParseHash(prefix[:2]+file.Name()))
		}
	}
	return slices.DeleteFunc(hashes, func(hash Hash) bool { return !strings.HasPrefix(hash.String(), prefix) }), nil
}

// loose reads a file that holds one object, as "KIND SIZE\0DATA".
func (r *reader) loose(path string) (object, error) {
	file, err := os.Open(path)
	if err != nil {
		return object{}, err
	}
	defer file.Close()
	r.inflater.open(file, 0)
	if err := r.inflater.start(); err != nil {
		return object{}, err
	}
	header := make([]byte, len("commit 18446744073709551615\x00"))
	for i := range header {
		if _, err := io.ReadFull(r.inflater.zlib, header[i:i+1]); err != nil {
			return object{}, err
		} else if header[i] == 0 {
			header = header[:i]
			break
		}
	}
	kindName, sizeText, _ := strings.Cut(string(header), " ")
	kind, kindErr := plumbing.ParseObjectType(kindName)
	size, sizeErr := strconv.ParseUint(sizeText, 10, 64)
	if kindErr != nil || sizeErr != nil {
		return object{}, fmt.Errorf("it starts with %q", header)
	}
	data, err := r.inflater.rest(size)
	return object{kind, data}, err
}
