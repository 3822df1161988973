package gitlog

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/go-git/go-git/v5/plumbing"
)

// pack is read only by position, so any number of goroutines can share it.
type pack struct {
	base  string
	file  *os.File
	index *index
}

func openPack(base string) (*pack, error) {
	indexFile, err := os.Open(base + ".idx")
	if err != nil {
		return nil, err
	}
	p := &pack{base: base}
	if p.index, err = readIndex(indexFile); err == nil {
		p.file, err = os.Open(base + ".pack")
	}
	if err != nil {
		return nil, errors.Join(err, indexFile.Close())
	}
	return p, nil
}

func (p *pack) close() { _, _ = p.file.Close(), p.index.file.Close() }

const maxDeltaDepth = 10_000

// unpack reads the object at an offset. Most are stored as a delta, the changes to another object.
func (r *reader) unpack(p *pack, offset int64, depth int) (object, error) {
	key := location{p, offset}
	if cached, ok := r.cache.get(key); ok {
		return cached, nil
	}
	if depth > maxDeltaDepth {
		return object{}, errors.New("its deltas form a loop")
	}
	stream := r.inflater.open(p.file, offset)
	kind, size, err := readEntryHeader(stream)
	if err != nil {
		return object{}, err
	}
	baseOffset, err := p.readBaseOffset(stream, kind, offset)
	if err != nil {
		return object{}, err
	}
	found := object{kind: kind}
	if found.data, err = r.inflater.inflate(size); err != nil {
		return object{}, err
	}
	if kind.IsDelta() {
		base, err := r.unpack(p, baseOffset, depth+1)
		if err != nil {
			return object{}, err
		}
		found.kind = base.kind
		if found.data, err = applyDelta(base.data, found.data); err != nil {
			return object{}, err
		}
	}
	r.cache.put(key, found)
	return found, nil
}

func readEntryHeader(stream *bufio.Reader) (kind plumbing.ObjectType, size uint64, err error) {
	first, err := stream.ReadByte()
	if first&0x80 != 0 {
		size, err = binary.ReadUvarint(stream)
	}
	return plumbing.ObjectType(first >> 4 & 7), size<<4 | uint64(first&15), err
}

// readBaseOffset reads where a delta's base is, which is given by its hash or by how far back it lies.
func (p *pack) readBaseOffset(stream *bufio.Reader, kind plumbing.ObjectType, offset int64) (int64, error) {
	switch kind {
	case plumbing.REFDeltaObject:
		var hash Hash
		if _, err := io.ReadFull(stream, hash[:]); err != nil {
			return 0, err
		}
		base, err := p.index.find(hash)
		if err == nil && base == 0 {
			err = fmt.Errorf("its pack lacks its base %s", hash)
		}
		return base, err
	case plumbing.OFSDeltaObject:
		for distance := int64(-1); ; {
			next, err := stream.ReadByte()
			if distance = (distance+1)<<7 | int64(next&0x7f); next&0x80 == 0 {
				return offset - distance, err
			}
		}
	default:
		return 0, nil
	}
}
