package gitlog

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/idxfile"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
)

// pack is read only by position, so any number of goroutines can share it.
type pack struct {
	base string
	// number tells the packs of a repository apart in its cache.
	number          int
	file, indexFile *os.File
	// index is loaded at its first use, since go-git loads it whole.
	index func() (*idxfile.MemoryIndex, error)
}

func openPack(base string, number int) (p *pack, err error) {
	p = &pack{base: base, number: number}
	if p.indexFile, err = os.Open(base + ".idx"); err != nil {
		return nil, err
	}
	if p.file, err = os.Open(base + ".pack"); err != nil {
		return nil, errors.Join(err, p.indexFile.Close())
	}
	p.index = sync.OnceValues(func() (*idxfile.MemoryIndex, error) { return readIndex(p.indexFile) })
	return p, nil
}

func (p *pack) close() { _, _ = p.file.Close(), p.indexFile.Close() }

// find returns where an object starts. A pack whose index cannot be read holds none.
func (p *pack) find(hash Hash) (offset int64, isFound bool) {
	index, err := p.index()
	if err == nil {
		offset, err = index.FindOffset(hash)
	}
	return offset, err == nil
}

// cacheKey stands in for the hash of the object at an offset, which is unknown for a delta's base.
func (p *pack) cacheKey(offset int64) (key Hash) {
	binary.BigEndian.PutUint64(key[:], uint64(p.number))
	binary.BigEndian.PutUint64(key[8:], uint64(offset))
	return key
}

const maxDeltaDepth = 10_000

// unpack reads the object at an offset. Most are stored as a delta, the changes to another object.
func (r *reader) unpack(p *pack, offset int64, depth int) (*rawObject, error) {
	key := p.cacheKey(offset)
	cached, _ := r.cache.Get(key)
	if found, ok := cached.(*rawObject); ok {
		return found, nil
	}
	if depth > maxDeltaDepth {
		return nil, errors.New("its deltas form a loop")
	}
	header, data, err := r.entries.read(p.file, offset)
	if err != nil {
		return nil, err
	}
	found := &rawObject{key: key, kind: header.Type, data: data}
	if header.Type == plumbing.REFDeltaObject {
		var isFound bool
		if header.OffsetReference, isFound = p.find(header.Reference); !isFound {
			return nil, fmt.Errorf("its pack lacks its base %s", header.Reference)
		}
	}
	if header.Type.IsDelta() {
		base, err := r.unpack(p, header.OffsetReference, depth+1)
		if err != nil {
			return nil, err
		}
		found.kind = base.kind
		if found.data, err = applyDelta(base.data, data); err != nil {
			return nil, err
		}
	}
	r.cache.Put(found)
	return found, nil
}

var errBadDelta = errors.New("its delta is malformed")

// applyDelta first looks at the size that the delta states, since go-git would build an object of any size.
func applyDelta(base, delta []byte) ([]byte, error) {
	_, skipped := binary.Uvarint(delta)
	if size, n := binary.Uvarint(delta[max(skipped, 0):]); skipped <= 0 || n <= 0 {
		return nil, errBadDelta
	} else if size > maxObject {
		return nil, ErrTooLarge
	}
	// PatchDelta is slower on large files, since it grows each result by doubling.
	var result rawObject
	if err := packfile.ApplyDelta(&result, &rawObject{data: base}, delta); err != nil {
		return nil, errBadDelta
	}
	return result.data, nil
}
