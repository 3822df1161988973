// Package ingest reads sources into the event store and derives typed rows from the events.
// It knows about files, cursors and batches; what a line means is up to a Format.
package ingest

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

// Env is what reading needs from the command that asked for it.
type Env struct {
	DB      *store.DB
	Console *console.Console
	Now     time.Time
	Offline bool
	// MessagesOnly spares comparing trees, for a database that is only asked about reverts and is not kept.
	MessagesOnly bool
	// Guard, if set, is asked by MayWrite.
	Guard Guard
}

// Guard fails if writing to a path would harm a source or a database. Role says what the file is to be;
// for one of a ledger it is the usual name, such as falsification.jsonl. A file may be written in the role in which it is read.
type Guard func(ctx context.Context, path, role string) error

// MayWrite asks the guard about a file that calib keeps up, if there is one.
func (env Env) MayWrite(ctx context.Context, path, role string) error {
	if env.Guard == nil || path == "" {
		return nil
	}
	return env.Guard(ctx, path, role)
}

// bulkBytes is where sparing the write-ahead log starts to matter more than letting readers in.
const bulkBytes = 32 << 20

// Read brings one source up to date, in one transaction, so that a read counts whole or not at all.
// A source that is new is remembered; options that are set replace the remembered ones.
func (env Env) Read(ctx context.Context, kind Kind, path string, options Options) (*Run, error) {
	known, err := FindSource(ctx, env.DB, kind.Name, path)
	if err != nil {
		return nil, err
	}
	transact := env.DB.Tx
	if known.ID == 0 && kind.Pending != nil && kind.Pending(path) > bulkBytes {
		transact = env.DB.BulkTx
	}
	var run *Run
	err = transact(ctx, func() error {
		source, err := remember(ctx, env.DB, kind.Name, path, options)
		if err != nil {
			return err
		}
		if run, err = env.Within(ctx, source, kind.Read); err != nil {
			return err
		}
		run.IsNew = known.ID == 0
		return env.DB.Exec(ctx, "UPDATE source_rows SET read_us = ?, failure = NULL WHERE id = ?", env.Now.UnixMicro(), source.ID)
	})
	return run, err
}

// Within runs work on a source's files, and derives what follows from the events that it adds.
func (env Env) Within(ctx context.Context, source Source, work func(context.Context, *Run) error) (*Run, error) {
	run := newRun(env, source)
	return run, env.DB.Tx(ctx, func() error {
		if err := work(ctx, run); err != nil {
			return err
		}
		return run.finish(ctx)
	})
}

// Learn stores things that calib found out itself, as events.
func Learn[T any](ctx context.Context, env Env, format *Format, things ...T) error {
	lines := make([]string, len(things))
	for i, thing := range things {
		lines[i] = jsonl.Marshal(thing)
	}
	_, err := env.Within(ctx, Source{}, func(ctx context.Context, run *Run) error {
		return run.Append(ctx, format, lines)
	})
	return err
}

// explainAccess puts a failure to open a path into words.
func explainAccess(path string, err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s does not exist; check the path", path)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%s cannot be read; check its permissions", path)
	}
	return err
}
