package ingest

import (
	"context"
	"errors"
	"io"
	"iter"
	"strings"
	"testing"

	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/store"
)

func TestAReadThatIsStoppedEndsSoonAndKeepsNothing(t *testing.T) {
	const stopAt, mostAfter = 5_000, 2_000
	db, err := store.OpenMemory(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var line int64
	records := func(yield func(Record, error) bool) {
		for line = 1; line < 100*stopAt && yield(Record{Line: line, Raw: "{}"}, nil); line++ {
			if line == stopAt {
				stop()
			}
		}
	}
	format := &Format{Name: "blank", NewDecoder: Into("manual_rows", func(*Event) ([]Derived, error) { return nil, nil })}
	env := Env{DB: db, Console: console.New(strings.NewReader(""), io.Discard)}
	_, err = env.Within(ctx, Source{}, func(ctx context.Context, run *Run) error {
		return run.Mirror(ctx, format, Document{Path: "long", Fingerprint: "1", Open: func() (string, iter.Seq2[Record, error], error) {
			return "", records, nil
		}})
	})
	if !errors.Is(err, context.Canceled) || line > stopAt+mostAfter {
		t.Errorf("the read went on to line %d, and ended with %v", line, err)
	}
	if events, err := store.One[int](t.Context(), db, "SELECT count(*) FROM events"); err != nil || events != 0 {
		t.Errorf("%d events were kept (%v)", events, err)
	}
}
