package ingest

import "context"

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
