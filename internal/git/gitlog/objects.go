package gitlog

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/cache"
)

// cacheBytes bounds the objects that a repository and all its forks keep. A larger cache only makes the collector run more often.
const cacheBytes = 32 << 20

// objects is where a repository keeps its objects. All its forks share it. go-git's own storage
// serves one goroutine, overlooks the loose-*.pack files of `git maintenance` and relative
// alternates, and hashes every object that it reads.
type objects struct {
	dirs []string
	// faults are the alternates and packs that could not be opened.
	faults []error
	// cache keeps what was used last: unpacked objects, which are the likeliest bases of the next, and decoded commits.
	cache *cache.ObjectLRU
	diffs keptDiffs

	mu    sync.Mutex
	packs []*pack
}

func openObjects(dir string) (*objects, error) {
	o := &objects{cache: cache.NewObjectLRU(cacheBytes), diffs: keptDiffs{byTrees: map[[2]Hash][]Change{}}}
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
			if p, err := openPack(base, len(o.packs)); err == nil {
				o.packs = append(o.packs, p)
			} else if !errors.Is(err, fs.ErrNotExist) {
				faults = append(faults, indexFault(base, err))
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

// startingWith lists the objects whose hashes start with at least two lower-case digits.
func (o *objects) startingWith(prefix string) (hashes []Hash) {
	packs, _ := o.findPacks()
	firstByte := ParseHash(prefix[:2])[0]
	for _, p := range packs {
		if index, err := p.index(); err == nil && index.FanoutMapping[firstByte] >= 0 {
			for hash := range slices.Chunk(index.Names[index.FanoutMapping[firstByte]], hashSize) {
				hashes = append(hashes, Hash(hash))
			}
		}
	}
	for _, dir := range o.dirs {
		files, _ := os.ReadDir(filepath.Join(dir, prefix[:2]))
		for _, file := range files {
			hashes = append(hashes, ParseHash(prefix[:2]+file.Name()))
		}
	}
	return slices.DeleteFunc(hashes, func(hash Hash) bool { return !strings.HasPrefix(hash.String(), prefix) })
}
