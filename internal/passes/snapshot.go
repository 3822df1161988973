package passes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/calib/calib/internal/ingest"
)

const (
	walHeaderSize = 32
	copyAttempts  = 50
	copyChunk     = 16 << 20 // a store can take gigabytes, and Ctrl-C is heard between chunks
)

// snapshot copies a store and its write-ahead log into dir. Even a read-only SQLite would create
// files beside the original, and an immutable one would miss the rows that are still in the log.
func snapshot(ctx context.Context, path, dir string) (string, error) {
	private := filepath.Join(dir, storeFile)
	// The log's header changes when the log starts over. Until then it only grows, and a torn end fails its checksum.
	state := func() string {
		header, _ := ingest.Head(path+"-wal", walHeaderSize)
		return ingest.Stamp(path) + header
	}
	for attempt := range copyAttempts {
		before := state()
		for _, suffix := range []string{"", "-wal"} {
			if err := copyFile(ctx, path+suffix, private+suffix); err != nil {
				return "", fmt.Errorf("cannot copy %s to read it: %w; check its permissions, and that TMPDIR has space", path, err)
			}
		}
		if state() == before {
			return private, nil
		}
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-time.After(time.Duration(attempt) * time.Millisecond):
		}
	}
	return "", fmt.Errorf("%s kept changing while it was copied; try again when Stella is less busy", path)
}

// copyFile copies a file that does not exist as an empty one.
func copyFile(ctx context.Context, from, to string) (err error) {
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, target.Close()) }()
	source, err := os.Open(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer source.Close()
	for err == nil {
		_, err = io.CopyN(target, source, copyChunk)
		err = cmp.Or(err, ctx.Err())
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
