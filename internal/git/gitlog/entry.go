package gitlog

import (
	"bufio"
	"io"
	"os"
	"slices"

	"github.com/go-git/go-git/v5/plumbing/format/packfile"
	"github.com/klauspost/compress/zlib"
)

// entryReader reads one entry of a pack after another with the same buffers. go-git's scanner reads
// the header. It is not left to inflate the data too, as that adds over a tenth to a first ingest.
type entryReader struct {
	source   pageReader
	buffered *bufio.Reader
	scanner  *packfile.Scanner
	zlib     io.Reader
}

func newEntryReader() *entryReader {
	e := &entryReader{buffered: bufio.NewReaderSize(nil, pageSize)}
	e.scanner = packfile.NewScanner(headerSource{e.buffered})
	return e
}

func (e *entryReader) read(file *os.File, offset int64) (*packfile.ObjectHeader, []byte, error) {
	e.source.file, e.source.offset = file, offset
	e.buffered.Reset(&e.source)
	header, err := e.scanner.SeekObjectHeader(offset)
	if err != nil {
		return nil, nil, err
	}
	if used, ok := e.zlib.(zlib.Resetter); ok {
		err = used.Reset(e.buffered, nil)
	} else {
		e.zlib, err = zlib.NewReader(e.buffered)
	}
	if err != nil {
		return nil, nil, err
	}
	data, err := readExactly(e.zlib, header.Length)
	return header, data, err
}

// headerSource is a stream that is at the header already. It gives a byte at a time, so that the scanner takes none of the data.
type headerSource struct{ stream io.Reader }

func (s headerSource) Read(into []byte) (int, error)         { return s.stream.Read(into[:1]) }
func (headerSource) Seek(offset int64, _ int) (int64, error) { return offset, nil }

const pageSize = 4 << 10

// pageReader keeps the pages that it read last, since most entries are tiny and their neighbours are wanted soon.
type pageReader struct {
	file   *os.File
	offset int64
	pages  [64]page
}

type page struct {
	file  *os.File
	start int64
	data  []byte
	// err says why there is less than a whole page of data.
	err error
}

func (r *pageReader) Read(into []byte) (int, error) {
	start := r.offset &^ (pageSize - 1)
	p := &r.pages[uint64(start)/pageSize%uint64(len(r.pages))]
	if p.file != r.file || p.start != start {
		data := slices.Grow(p.data[:0], pageSize)[:pageSize]
		n, err := r.file.ReadAt(data, start)
		*p = page{r.file, start, data[:n], err}
	}
	if r.offset-start >= int64(len(p.data)) {
		return 0, p.err
	}
	n := copy(into, p.data[r.offset-start:])
	r.offset += int64(n)
	return n, nil
}
