package gitlog

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"sort"
	"sync"
)

// index finds objects in a pack through its .idx file, of version 1 or 2. It is loaded one 256th
// at a time, so a run that reads a few objects does not pay for the whole history.
type index struct {
	file       *os.File
	isVersion1 bool
	count      int64
	buckets    [256]func() (bucket, error)
}

// bucket holds the objects whose hashes start with one byte: their hashes in order, and their offsets.
type bucket struct{ hashes, offsets []byte }

const (
	indexHeader = "\xfftOc\x00\x00\x00\x02"
	fanoutSize  = 256 * 4
	tablesStart = int64(len(indexHeader) + fanoutSize)
)

func readIndex(file *os.File) (*index, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	x := &index{file: file}
	start, err := x.read(0, tablesStart)
	if err != nil {
		return nil, err
	}
	fanout, isVersion2 := bytes.CutPrefix(start, []byte(indexHeader))
	x.isVersion1 = !isVersion2
	for i := range x.buckets {
		from, to := x.count, int64(binary.BigEndian.Uint32(fanout[4*i:]))
		if to < from || to*int64(hashSize) > info.Size() {
			return nil, errors.New("it is not a pack index of version 1 or 2")
		}
		x.buckets[i], x.count = sync.OnceValues(func() (bucket, error) { return x.load(from, to-from) }), to
	}
	return x, nil
}

func (x *index) read(offset, size int64) ([]byte, error) {
	data := make([]byte, size)
	if _, err := x.file.ReadAt(data, offset); err != nil {
		return nil, fmt.Errorf("%s is cut short: %w", x.file.Name(), err)
	}
	return data, nil
}

func (x *index) load(first, count int64) (b bucket, err error) {
	const hash, offset, checksum = int64(hashSize), 4, 4
	if x.isVersion1 {
		rows, err := x.read(fanoutSize+first*(offset+hash), count*(offset+hash))
		for ; len(rows) > 0; rows = rows[offset+hash:] {
			b.offsets, b.hashes = append(b.offsets, rows[:offset]...), append(b.hashes, rows[offset:offset+hash]...)
		}
		return b, err
	}
	if b.hashes, err = x.read(tablesStart+first*hash, count*hash); err == nil {
		b.offsets, err = x.read(tablesStart+x.count*(hash+checksum)+first*offset, count*offset)
	}
	return b, err
}

// find returns where an object starts in the pack, or 0 if the pack lacks it.
func (x *index) find(hash Hash) (int64, error) {
	b, err := x.buckets[hash[0]]()
	if err != nil {
		return 0, err
	}
	i, isFound := sort.Find(len(b.hashes)/hashSize, func(i int) int { return bytes.Compare(hash[:], b.hashes[i*hashSize:][:hashSize]) })
	if !isFound {
		return 0, nil
	}
	const inWideTable = 1 << 31 // offsets past 2 GiB are kept in a table of their own
	offset := int64(binary.BigEndian.Uint32(b.offsets[4*i:]))
	if x.isVersion1 || offset < inWideTable {
		return offset, nil
	}
	wide, err := x.read(tablesStart+x.count*int64(hashSize+8)+(offset-inWideTable)*8, 8)
	if err != nil {
		return 0, err
	}
	return int64(binary.BigEndian.Uint64(wide)), nil
}
