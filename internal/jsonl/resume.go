package jsonl

import (
	"bufio"
	"context"
	"errors"
	"io"
	"math"
	"runtime"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"
)

// Resume returns a reader at a saved cursor, or nil if the text before the cursor has changed.
func Resume(ctx context.Context, file io.ReaderAt, at Cursor) (*Reader, error) {
	var first [1]byte
	if n, _ := file.ReadAt(first[:], 0); n == 1 && first[0] >= 0xef { // perhaps a byte-order mark, so offsets are not the file's
		return ResumeStream(io.NewSectionReader(file, 0, math.MaxInt64), at)
	}
	rest := io.NewSectionReader(file, at.Offset, math.MaxInt64-at.Offset)
	reader := &Reader{text: bufio.NewReaderSize(rest, bufferSize), hash: xxh3.New(), cursor: at}
	switch err := copyInTurns(ctx, reader.hash, file, at.Offset); {
	case errors.Is(err, io.EOF):
		return nil, nil
	case err != nil || at.Offset > 0 && reader.fingerprint() != at.Fingerprint:
		return nil, err
	}
	return reader, nil
}

// ResumeStream is Resume for text that can only be read from its start.
func ResumeStream(text io.Reader, at Cursor) (*Reader, error) {
	reader := NewReader(text)
	if isSame, err := reader.Skip(at); err != nil || !isSame {
		return nil, err
	}
	return reader, nil
}

// copyInTurns writes a file's first bytes to a hash. Copying them out of the kernel costs several times as
// much as hashing them, so goroutines read blocks side by side, and take turns to write theirs in order.
func copyInTurns(ctx context.Context, to io.Writer, file io.ReaderAt, size int64) error {
	const blockSize, mostReaders = 512 << 10, 4
	turns := make([]chan struct{}, min(runtime.GOMAXPROCS(0), mostReaders, int(size/blockSize)+1))
	for i := range turns {
		turns[i] = make(chan struct{}, 1)
	}
	turns[0] <- struct{}{}
	group, ctx := errgroup.WithContext(ctx)
	for i, turn := range turns {
		group.Go(func() error {
			block := make([]byte, min(blockSize, size))
			for offset := int64(i) * blockSize; offset < size; offset += int64(len(turns)) * blockSize {
				block = block[:min(blockSize, size-offset)]
				if n, err := file.ReadAt(block, offset); n < len(block) {
					return err
				}
				select {
				case <-ctx.Done():
					return ctx.Err()
				case <-turn:
				}
				if _, err := to.Write(block); err != nil {
					return err
				}
				turns[(i+1)%len(turns)] <- struct{}{}
			}
			return nil
		})
	}
	return group.Wait()
}
