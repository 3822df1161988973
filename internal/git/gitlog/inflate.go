package gitlog

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"os"

	"github.com/klauspost/compress/zlib"
)

// inflater decompresses one object after another with the same buffers.
type inflater struct {
	source   readAhead
	buffered *bufio.Reader
	zlib     io.Reader
	spare    [1]byte
}

// open goes to an offset of a file, and returns its raw bytes from there on.
func (f *inflater) open(file *os.File, offset int64) *bufio.Reader {
	if f.buffered == nil {
		f.buffered = bufio.NewReaderSize(nil, 64<<10)
	}
	f.source = readAhead{file, offset, 1 << 10}
	f.buffered.Reset(&f.source)
	return f.buffered
}

// inflate decompresses the stream that comes next, which must hold exactly size bytes.
func (f *inflater) inflate(size uint64) ([]byte, error) {
	if err := f.start(); err != nil {
		return nil, err
	}
	return f.rest(size)
}

func (f *inflater) start() (err error) {
	if used, ok := f.zlib.(zlib.Resetter); ok {
		return used.Reset(f.buffered, nil)
	}
	f.zlib, err = zlib.NewReader(f.buffered)
	return err
}

func (f *inflater) rest(size uint64) ([]byte, error) {
	if size > maxObject {
		return nil, ErrTooLarge
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(f.zlib, data); err != nil {
		return nil, err
	}
	// The checksum is tested only at the end of the stream.
	if _, err := io.ReadFull(f.zlib, f.spare[:]); !errors.Is(err, io.EOF) {
		return nil, cmp.Or(err, errors.New("it is longer than it says"))
	}
	return data, nil
}

// readAhead reads a file in growing steps, since nothing says where an object ends and most are tiny.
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
