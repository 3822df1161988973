// Package subject says what a subject, such as verdicts or takes, tells the rest of calib about itself.
package subject

import (
	"context"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

// Subject is one package's parts. Every field may be left out.
type Subject struct {
	// Kinds are the sources that it reads, and Formats the events that it stores.
	Kinds   []ingest.Kind
	Formats []*ingest.Format
	// Derivation fills its stored tables from something other than its own events.
	Derivation *Derivation
	// Forget names a step that drops what it keeps of the source :source_id, beside events.
	Forget string
	// Leftovers names a step that drops what still quotes a forgotten source, a purged commit or withheld text.
	Leftovers string
	// Clashes names a query for the records after :after_event_id that displaced another file's.
	Clashes string
	// Warnings name queries for what stays amiss until somebody mends it, as a sentence to a row.
	Warnings  []string
	Exports   []Export
	Explainer *Explainer
}

// Derivation is work whose result is stored, and must be done again when its code or its steps change.
type Derivation struct {
	Name string
	// Version rises whenever the Go code would now store other rows.
	Version int
	// Steps name the files of queries/ that shape the stored rows. What they read need not be named.
	Steps []string
	// Rebuild does it all again.
	Rebuild func(context.Context, *store.DB) error
	// Update, if set, follows every change to the sources, for rows that depend on several of them.
	Update func(context.Context, *store.DB) error
}

// Export is one file of `calib export`: a shipped query, run with some settings.
type Export struct {
	// File is the name without its extension, if that is not the query's.
	File, Query string
	Settings    store.Settings
	// Format, if set, overrides the one that was asked for.
	Format   render.Format
	Booleans []string
	// Read, if set, gives the rows in place of the query, which has more columns than a user should see.
	Read func(context.Context, *store.DB) (render.Grid, error)
}

// Exports makes a file of each query, as it is.
func Exports(queries ...string) []Export {
	exports := make([]Export, len(queries))
	for i, query := range queries {
		exports[i].Query = query
	}
	return exports
}

// Explainer finds a subject's records and tells their stories.
type Explainer struct {
	// Noun is what a record is called, and Lookup a command that lists them.
	Noun, Lookup string
	// Find names a query for the Records that :id names.
	Find string
	Tell func(context.Context, *store.DB, Record) (Story, error)
}

// Record is something that the user has named.
type Record struct {
	// Key is the id of its row.
	Key       int64
	ID, Label string
	// Forecaster is empty for a record that is no forecast.
	Forecaster string
	// IsWhole is false if only the start of its name was given.
	IsWhole bool
}

// Story is what is known of a record.
type Story struct {
	// Facts is one row. A forecast's has its source, probability and outcome.
	Facts    render.Grid
	Sections []Section
	// Hint suggests what to try next.
	Hint string
}

// Section is a side table.
type Section struct {
	// Key names the rows in JSON.
	Key  string
	Rows render.Grid
	// Shown is the rows as people see them, under the title and above the note.
	Shown       render.Table
	Title, Note string
}
