package ingest

import (
	"context"
	"database/sql"
	"slices"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

// Run is one read of one source, inside one transaction.
type Run struct {
	Env
	Source Source
	// IsNew is true if the source was not remembered before.
	IsNew bool

	events, problems *store.Batch
	// firstID is the first event whose problems have not been reported.
	firstID, nextID int64
	setAside        int
	formats         []*formatState
	counts          []count
}

type formatState struct {
	*Format
	decoder Decoder
	// isChanged is set when rows came or went; isStale when they must all be derived again.
	isChanged, isStale bool
	// hasMoved is set when events were dropped because their lines now stand elsewhere.
	hasMoved bool
}

type count struct {
	noun string
	n    int
}

func newRun(env Env, source Source) *Run {
	return &Run{
		Env:      env,
		Source:   source,
		events:   env.DB.Batch("event_rows", []string{"read_id", "line", "raw", "attachment", "fault"}, ""),
		problems: problemBatch(env.DB),
	}
}

func (r *Run) state(format *Format) *formatState {
	for _, state := range r.formats {
		if state.Format == format {
			return state
		}
	}
	state := &formatState{Format: format, decoder: format.NewDecoder(r.DB)}
	r.formats = append(r.formats, state)
	return state
}

// Count adds to the summary of what the run took in.
func (r *Run) Count(noun string, n int) {
	if i := slices.IndexFunc(r.counts, func(c count) bool { return c.noun == noun }); i >= 0 {
		r.counts[i].n += n
	} else if n > 0 {
		r.counts = append(r.counts, count{noun, n})
	}
}

// Summary lists what the run took in, such as "12 verdicts".
func (r *Run) Summary() []string {
	parts := make([]string, len(r.counts))
	for i, c := range r.counts {
		parts[i] = render.Count(c.n, c.noun)
	}
	return parts
}

func (r *Run) finish(ctx context.Context) error {
	if err := store.Flush(ctx, r.events, r.problems); err != nil {
		return err
	}
	var steps []string
	source := &r.Source.ID
	for _, state := range r.formats {
		if state.hasMoved {
			if err := settle(ctx, r.DB, state.Sweep, &r.Source.ID); err != nil {
				return err
			}
		}
		if err := state.decoder.Flush(ctx); err != nil {
			return err
		}
		if state.isStale {
			if err := replay(ctx, r.DB, state.Format); err != nil {
				return err
			}
			source = nil
		}
		if state.isChanged {
			steps = append(steps, state.Settle...)
		}
	}
	return settle(ctx, r.DB, steps, source)
}

// settle runs each step once, in its last place, so that it follows whatever it builds on.
func settle(ctx context.Context, db *store.DB, steps []string, sourceID *int64) error {
	for i, step := range steps {
		if slices.Contains(steps[i+1:], step) {
			continue
		}
		if err := db.Step(ctx, step, sql.Named("source_id", sourceID)); err != nil {
			return err
		}
	}
	return nil
}

// Afterwards commits what the run has read, and then does work that keeps its own transactions,
// such as a long download. The run itself must add no more events.
func (r *Run) Afterwards(ctx context.Context, work func() error) error {
	if err := r.finish(ctx); err != nil {
		return err
	}
	return r.DB.Pause(ctx, work)
}

// DropOption stops remembering an option that was meant for this read alone.
func (r *Run) DropOption(ctx context.Context, key string) error {
	return r.DB.Exec(ctx, "UPDATE source_rows SET options = json_remove(options, '$.' || ?) WHERE id = ?", key, r.Source.ID)
}
