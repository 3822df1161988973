package gitlog

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/objfile"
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

// objects reads loose and packed objects. go-git's own storage overlooks the loose-*.pack files
// of `git maintenance` and relative alternates, and hashes every object that it reads.
type objects struct {
	dirs  []string
	packs []*pack
	cache objectCache
}

func openObjects(dir string) (*objects, error) {
	o := &objects{}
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
		return fmt.Errorf("it borrows objects from %s, which cannot be read; put that repository back, or clone again", dir)
	}
	o.dirs = append(o.dirs, dir)
	alternates, err := readLines(filepath.Join(dir, "info", "alternates"))
	for _, alternate := range alternates {
		if err == nil && !strings.HasPrefix(alternate, "#") {
			err = o.addDir(resolve(dir, alternate))
		}
	}
	return err
}

// findPacks opens the packs that are not open yet, and reports whether there were any.
func (o *objects) findPacks() (bool, error) {
	before := len(o.packs)
	for _, dir := range o.dirs {
		entries, err := os.ReadDir(filepath.Join(dir, "pack"))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return false, err
		}
		for _, entry := range entries {
			base, isIndex := strings.CutSuffix(filepath.Join(dir, "pack", entry.Name()), ".idx")
			if !isIndex || slices.ContainsFunc(o.packs, func(p *pack) bool { return p.base == base }) {
				continue
			}
			if p, err := openPack(base); err == nil {
				o.packs = append(o.packs, p)
			} else if !errors.Is(err, fs.ErrNotExist) {
				return false, fmt.Errorf("%s.idx: %w; run `git fsck` there", base, err)
			}
		}
	}
	return len(o.packs) > before, nil
}

func (o *objects) close() {
	for _, p := range o.packs {
		_ = p.file.Close()
	}
}

func (o *objects) get(hash Hash) (object, error) {
	for _, p := range o.packs {
		if offset, err := p.index.FindOffset(hash); err == nil {
			return o.unpack(p, offset, 0)
		}
	}
	for _, dir := range o.dirs {
		name := hash.String()
		if found, err := readLoose(filepath.Join(dir, name[:2], name[2:])); !errors.Is(err, fs.ErrNotExist) {
			return found, err
		}
	}
	// git may have packed the object since the repository was opened.
	if hasNew, err := o.findPacks(); err != nil {
		return object{}, err
	} else if hasNew {
		return o.get(hash)
	}
	return object{}, ErrMissing
}

func readLoose(path string) (object, error) {
	file, err := os.Open(path)
	if err != nil {
		return object{}, err
	}
	defer file.Close()
	reader, err := objfile.NewReader(file)
	if err != nil {
		return object{}, err
	}
	defer reader.Close()
	kind, size, err := reader.Header()
	if err != nil {
		return object{}, err
	}
	if size > maxObject {
		return object{}, ErrTooLarge
	}
	data := make([]byte, size)
	_, err = io.ReadFull(reader, data)
	return object{kind, data}, err
}
