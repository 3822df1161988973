package ingest

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/calib/calib/internal/console"
)

// meteredFile shows progress as it is read. One that does not exist is empty.
type meteredFile struct {
	file  *os.File
	meter *console.Meter
}

// Open opens a file whose reading shows progress.
func (r *Run) Open(path string) (io.ReadCloser, error) { return r.open(path) }

func (r *Run) open(path string) (meteredFile, error) {
	_, info, err := RealPath(path)
	if _, statErr := os.Stat(path); errors.Is(statErr, fs.ErrNotExist) {
		file, err := os.Open(os.DevNull)
		return meteredFile{file, &console.Meter{}}, err
	} else if err != nil {
		return meteredFile{}, err
	}
	file, err := os.Open(path)
	if err != nil {
		return meteredFile{}, explainAccess(path, err)
	}
	return meteredFile{file, r.Console.Progress(filepath.Base(path), info.Size())}, nil
}

func (m meteredFile) Read(p []byte) (int, error) {
	n, err := m.file.Read(p)
	m.meter.Add(n)
	return n, err
}

func (m meteredFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := m.file.ReadAt(p, offset)
	m.meter.Add(n)
	return n, err
}

func (m meteredFile) Close() error {
	m.meter.Close()
	return m.file.Close()
}
