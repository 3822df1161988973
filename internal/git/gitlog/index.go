package gitlog

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/go-git/go-git/v5/plumbing/format/idxfile"
)

// readIndex loads the .idx file that finds objects in a pack.
func readIndex(file *os.File) (*idxfile.MemoryIndex, error) {
	index := idxfile.NewMemoryIndex()
	err := idxfile.NewDecoder(file).Decode(index)
	if err != nil && index.Version == 0 {
		return readIndexVersion1(file)
	}
	return index, err
}

// readIndexVersion1 converts the old form, which git still reads and go-git does not.
func readIndexVersion1(file *os.File) (*idxfile.MemoryIndex, error) {
	const fanoutSize, rowSize, trailerSize = 256 * 4, 4 + hashSize, 2 * hashSize
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	data, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	size := len(data) - fanoutSize - trailerSize
	if size < 0 || size != rowSize*int(binary.BigEndian.Uint32(data[fanoutSize-4:])) {
		return nil, idxfile.ErrMalformedIdxFile
	}
	var writer idxfile.Writer
	for row := range slices.Chunk(data[fanoutSize:][:size], rowSize) {
		writer.Add(Hash(row[4:]), uint64(binary.BigEndian.Uint32(row)), 0)
	}
	if err := writer.OnFooter(Hash{}); err != nil {
		return nil, err
	}
	return writer.Index()
}

func indexFault(base string, err error) error {
	return fmt.Errorf("%s.idx: %w; run `git fsck` there", base, err)
}
