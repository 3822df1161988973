package ingest

import (
	"compress/bzip2"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// decompressors are those that logs are rotated with, by extension.
var decompressors = map[string]func(io.Reader) (io.Reader, error){
	".gz":  func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
	".zst": func(r io.Reader) (io.Reader, error) { return zstd.NewReader(r, zstd.WithDecoderConcurrency(1)) },
	".xz":  func(r io.Reader) (io.Reader, error) { return xz.NewReader(r) },
	".bz2": func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil },
}

func isCompressed(path string) bool { return decompressors[filepath.Ext(path)] != nil }

func withoutCompression(path string) string {
	if isCompressed(path) {
		return strings.TrimSuffix(path, filepath.Ext(path))
	}
	return path
}

// decompress returns a file's bytes as they are, unless its name says that it is compressed.
func decompress(path string, file io.Reader) (io.Reader, error) {
	if !isCompressed(path) {
		return file, nil
	}
	text, err := decompressors[filepath.Ext(path)](file)
	return text, explainDamage(path, err)
}

func explainDamage(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s is damaged (%w); restore it, or move it away", path, err)
}
