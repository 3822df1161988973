package gitlog

import (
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
	// lostDirs are alternates that are gone, which matters only once an object is missing.
	lostDirs []string
	cache    *objectCache

	mu    sync.Mutex
	packs []*pack
}

func openObjects(dir string) (*objects, error) {
	o := &objects{cache: newObjectCache()}
	err := o.addDir(dir)
	if err == nil {
		_, err = o.findPacks()
	}
	if err != nil {
		o.close()
	}
	return o, err
}

func (o *objects) addDir(dir string) error {
	if slices.Contains(o.dirs, dir) {
		return nil
	}
	if _, err := os.Stat(dir); err != nil {
		o.lostDirs = append(o.lostDirs, dir)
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
func (o *objects) findPacks() ([]*pack, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, dir := range o.dirs {
		entries, err := os.ReadDir(filepath.Join(dir, "pack"))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, entry := range entries {
			base, isIndex := strings.CutSuffix(filepath.Join(dir, "pack", entry.Name()), ".idx")
			if !isIndex || slices.ContainsFunc(o.packs, func(p *pack) bool { return p.base == base }) {
				continue
			}
			if p, err := openPack(base); err == nil {
				o.packs = append(o.packs, p)
			} else if !errors.Is(err, fs.ErrNotExist) {
				return nil, fmt.Errorf("%s.idx: %w; run `git fsck` there", base, err)
			}
		}
	}
	return o.packs, nil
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

func (r *reader) get(hash Hash) (object, error) {
	for _, p := range r.known {
		if offset, err := p.index.find(hash); err != nil {
			return object{}, err
		} else if offset != 0 {
			return r.unpack(p, offset, 0)
		}
	}
	name := hash.String()
	for _, dir := range r.dirs {
		if found, err := r.loose(filepath.Join(dir, name[:2], name[2:])); !errors.Is(err, fs.ErrNotExist) {
			return found, err
		}
	}
	// git may have packed the object since the packs were listed.
	if packs, err := r.findPacks(); err != nil {
		return object{}, err
	} else if len(packs) > len(r.known) {
		r.known = packs
		return r.get(hash)
	}
	return object{}, ErrMissing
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
