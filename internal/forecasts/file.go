package forecasts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
)

var errNotUTF8 = errors.New("not UTF-8 text; save the file as UTF-8, or name its encoding, as in --encoding windows-1252")

// file is a source on its way to being a table.
type file struct {
	run     *ingest.Run
	path    string
	options Options
}

func decoderOf(name string) (transform.Transformer, error) {
	switch encoding, err := htmlindex.Get(cmp.Or(name, "utf-8")); {
	case err != nil:
		return nil, fmt.Errorf("--encoding %q is not known; use a name such as utf-8, windows-1252, macintosh, shift_jis or utf-16le", name)
	case encoding == unicode.UTF8:
		return transform.Nop, nil // its decoder would paper over damage
	default:
		return encoding.NewDecoder(), nil
	}
}

// withText passes the file to use as UTF-8. Reading fails once ctx ends, even in the middle of a row.
func (f file) withText(ctx context.Context, use func(io.Reader) error) error {
	decoder, err := decoderOf(f.options.Encoding)
	if err != nil {
		return err
	}
	bytes, err := f.run.Open(f.path)
	if err != nil {
		return err
	}
	defer bytes.Close()
	text := jsonl.DecodeAs(bytes, decoder)
	return use(readerFunc(func(p []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		return text.Read(p)
	}))
}

type readerFunc func([]byte) (int, error)

func (read readerFunc) Read(p []byte) (int, error) { return read(p) }

// nextRecord returns a text's records one by one, and then io.EOF.
type nextRecord func() (ingest.Record, error)

// records reads the file from its start each time that it is ranged over.
func (f file) records(ctx context.Context, start func(io.Reader) nextRecord) records {
	return func(yield func(ingest.Record, error) bool) {
		err := f.withText(ctx, func(text io.Reader) error {
			for next := start(text); ; {
				if record, err := next(); err != nil || !yield(record, nil) {
					return err
				}
			}
		})
		if err != nil && !errors.Is(err, io.EOF) {
			yield(ingest.Record{}, err)
		}
	}
}
