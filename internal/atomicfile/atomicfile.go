// Package atomicfile replaces files so that a reader sees the old content or the new, never a part.
package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// Write replaces path with what produce writes, keeping the mode of an existing file.
// If produce fails, or the process is killed, the file stays as it was.
func Write(path string, produce func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return writeInPlace(path, produce)
	}
	removeAbandoned(filepath.Dir(path))
	draftPath := filepath.Join(filepath.Dir(path), fmt.Sprintf(".calib-%d-%s.tmp", os.Getpid(), rand.Text()))
	draft, err := os.OpenFile(draftPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer func() { _, _ = draft.Close(), os.Remove(draftPath) }() // nothing is left once it has replaced the file
	if old != nil {
		_ = draft.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	buffered := bufio.NewWriterSize(draft, 64<<10)
	failure := produce(buffered)
	if err := buffered.Flush(); err != nil { // it repeats any error that produce met in writing
		return cannotWrite(path, err)
	} else if failure != nil {
		return failure
	}
	if err = cmp.Or(draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draftPath, path)
	}
	if err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

// removeAbandoned removes the drafts of processes that were killed.
func removeAbandoned(dir string) {
	names, _ := fs.Glob(os.DirFS(dir), ".calib-[0-9]*-*.tmp")
	for _, name := range names {
		pid, _ := strconv.Atoi(strings.Split(name, "-")[1])
		if process, err := os.FindProcess(pid); err != nil || errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone) {
			_ = os.Remove(filepath.Join(dir, name))
		}
	}
}

func cannotWrite(path string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // the draft's name would mean nothing to the user
	}
	return fmt.Errorf("cannot write %s (%w); check that its directory exists, is writable and has space", path, err)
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
