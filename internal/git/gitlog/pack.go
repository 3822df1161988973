package gitlog

import (
	"bytes"
	"errors"
	"os"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/idxfile"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
)

type pack struct {
	base    string
	file    *os.File
	index   *idxfile.MemoryIndex
	scanner *packfile.Scanner
}

func openPack(base string) (*pack, error) {
	indexFile, err := os.Open(base + ".idx")
	if err != nil {
		return nil, err
	}
	defer indexFile.Close()
	index := idxfile.NewMemoryIndex()
	if err := idxfile.NewDecoder(indexFile).Decode(index); err != nil {
		return nil, err
	}
	file, err := os.Open(base + ".pack")
	if err != nil {
		return nil, err
	}
	return &pack{base, file, index, packfile.NewScanner(file)}, nil
}

const maxDeltaDepth = 10_000

func (o *objects) unpack(p *pack, offset int64, depth int) (object, error) {
	key := location{p, offset}
	if cached, ok := o.cache.get(key); ok {
		return cached, nil
	}
	header, err := p.scanner.SeekObjectHeader(offset)
	switch {
	case err != nil:
		return object{}, err
	case header.Length > maxObject:
		return object{}, ErrTooLarge
	case depth > maxDeltaDepth:
		return object{}, errors.New("its deltas form a loop")
	}
	content := bytes.NewBuffer(make([]byte, 0, header.Length))
	if _, _, err := p.scanner.NextObject(content); err != nil {
		return object{}, err
	}
	found := object{header.Type, content.Bytes()}
	if header.Type.IsDelta() {
		baseOffset := header.OffsetReference
		if header.Type == plumbing.REFDeltaObject {
			if baseOffset, err = p.index.FindOffset(header.Reference); err != nil {
				return object{}, err
			}
		}
		base, err := o.unpack(p, baseOffset, depth+1)
		if err != nil {
			return object{}, err
		}
		found.kind = base.kind
		if found.data, err = packfile.PatchDelta(base.data, found.data); err != nil {
			return object{}, err
		}
	}
	o.cache.put(key, found)
	return found, nil
}

type location struct {
	pack   *pack
	offset int64
}

// objectCache keeps recently used objects in two generations, dropping the older when the newer is full.
type objectCache struct {
	newer, older map[location]object
	size         int
}

const generationBytes = 24 << 20

func (c *objectCache) get(key location) (object, bool) {
	found, ok := c.newer[key]
	if !ok {
		if found, ok = c.older[key]; ok {
			c.put(key, found)
		}
	}
	return found, ok
}

func (c *objectCache) put(key location, value object) {
	const overhead = 96
	if c.newer == nil || c.size > generationBytes {
		c.older, c.newer, c.size = c.newer, map[location]object{}, 0
	}
	c.newer[key] = value
	c.size += cap(value.data) + overhead
}
