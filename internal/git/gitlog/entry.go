package gitlog

import (
	"bufio"
	"io"
	"os"

	"github.com/go-git/go-git/v5/plumbing/format/packfile"
	"github.com/klauspost/compress/zlib"
)

// entryReader reads one entry of a pack after another with the same buffers. go-git's scanner reads
// the header. It is not left to inflate the data too, as that adds over a tenth to a first ingest.
type entryReader struct {
	source   readAhead
	buffered *bufio.Reader
	scanner  *packfile.Scanner
	zlib     io.Reader
}

func newEntryReader() *entryReader {
	e := &entryReader{buffered: bufio.NewReaderSize(nil, 64<<10)}
	e.scanner = packfile.NewScanner(headerSource{e.buffered})
	return e
}

func (e *entryReader) read(file *os.File, offset int64) (*packfile.ObjectHeader, []byte, error) {
	e.source = readAhead{file, offset, 1 << 10}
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

// readAhead reads a file in growing steps, since nothing says where an entry ends and most are tiny.
type readAhead struct {
	file   *os.File
	offset int64
	step   int
}

func (s *readAhead) Read(into []byte) (int, error) {
	size := min(len(into), s.step)
	n, err := s.file.ReadAt(into[:size], s.offset)
	s.offset, s.step = s.offset+int64(n), 4*size
	return n, err
}
