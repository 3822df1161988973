// Package atomicfile replaces files so that a reader sees the old content or the new, never a part.
package atomicfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Write replaces path with what produce writes, keeping the mode of an existing file.
// If produce fails, the file stays as it was.
func Write(path string, produce func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return writeInPlace(path, produce)
	}
	isNew := errors.Is(err, fs.ErrNotExist)

	reader, writer := io.Pipe()
	written := make(chan error)
	go func() {
		err := atomic.WriteFile(path, reader)
		if err != nil {
			err = fmt.Errorf("cannot write %s (%w); check that its directory exists, is writable and has space", path, err)
		}
		reader.CloseWithError(err)
		written <- err
	}()
	buffered := bufio.NewWriterSize(writer, 64<<10)
	if err = produce(buffered); err == nil {
		err = buffered.Flush()
	}
	writer.CloseWithError(err)
	if err = cmp.Or(err, <-written); err == nil && isNew {
		return os.Chmod(path, 0o644)
	}
	return err
}

// WriteBytes is Write for content that is already at hand.
func WriteBytes(path string, content []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// writeInPlace serves devices and pipes, which a rename would destroy.
func writeInPlace(path string, produce func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return fmt.Errorf("cannot write: %w; name a file", err)
	}
	return errors.Join(produce(file), file.Close())
}
