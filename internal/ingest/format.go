package ingest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/calib/calib/internal/store"
)

// Format is a kind of event, and the way from its raw text to typed rows.
type Format struct {
	// Name is stored with each file, and is the noun in summaries.
	Name string
	// Version rises whenever the decoder would now give other rows, so that databases derive them again.
	Version int
	// IsLog makes events count until their source is forgotten. Otherwise they count while their file holds them.
	IsLog bool
	// IsShared says that its files are merged between machines, which puts lines into their middle.
	// A line that has only moved then keeps one event. In a log, its new rows must replace its old ones.
	IsShared bool
	// Tables hold what is derived. Unless IsLog is set, each has an event_id column.
	Tables []string
	// NewDecoder starts deriving rows, for one transaction.
	NewDecoder func(*store.DB) Decoder
	// Steps name the steps that the decoder runs itself, and Settle those to run once rows have come or gone.
	// Those get the source whose rows did as :source_id, which is null if all were derived again.
	Steps, Settle []string
	// Sweep names the steps that drop the rows of moved lines' former events, before the decoder is flushed.
	Sweep []string
}

// Record is one line, row or element of a file.
type Record struct {
	Line       int64
	Raw        string
	Attachment string
	// Fault says why the record could not be read whole.
	Fault string

	isTail bool
}

func (r Record) size() int { return len(r.Raw) + len(r.Attachment) }

// Event is a record in its setting.
type Event struct {
	Record
	SourceID int64
	// Context is whatever shaped the read that found the record.
	Context string

	warnings, asides []string
}

// Warnf notes a problem that does not set the event aside.
func (e *Event) Warnf(format string, args ...any) {
	e.warnings = append(e.warnings, fmt.Sprintf(format, args...))
}

// SetPartAside notes that one of the event's records is unfit, while the others count.
func (e *Event) SetPartAside(reason error) { e.asides = append(e.asides, reason.Error()) }

// Warnings lists what Warnf noted.
func (e *Event) Warnings() []string { return e.warnings }

// Decoder derives typed rows from events.
type Decoder interface {
	// Decode runs beside the database's goroutine, so it leaves the database to the Insert it returns.
	// An error sets the event aside.
	Decode(*Event) (Insert, error)
	// Flush completes the inserts.
	Flush(context.Context) error
}

// Insert stores what was decoded from the event with the given id.
type Insert func(ctx context.Context, eventID int64) error

// Into is Format.NewDecoder for a format whose events become rows of one table.
func Into[T any, P derivedRow[T]](table string, decode func(*Event) ([]T, error)) func(*store.DB) Decoder {
	return func(db *store.DB) Decoder {
		return tableDecoder[T]{store.NewInserter[T](db, table, ""), decode, func(row *T, id int64) { P(row).setEventID(id) }}
	}
}

// Learned is the Format of things that Learn stores, each of which becomes one row of a table.
func Learned[T any, P derivedRow[T]](name, table string, settle ...string) *Format {
	return &Format{Name: name, Version: 1, Tables: []string{table}, Settle: settle, NewDecoder: Into[T, P](table, func(event *Event) ([]T, error) {
		rows := make([]T, 1)
		return rows, json.Unmarshal([]byte(event.Raw), &rows[0])
	})}
}

type derivedRow[T any] interface {
	*T
	setEventID(int64)
}

// Derived is embedded in a row to tie it to its event.
type Derived struct {
	EventID int64 `json:"-"`
}

func (d *Derived) setEventID(id int64) { d.EventID = id }

type tableDecoder[T any] struct {
	*store.Inserter[T]
	decode     func(*Event) ([]T, error)
	setEventID func(*T, int64)
}

func (d tableDecoder[T]) Decode(event *Event) (Insert, error) {
	rows, err := d.decode(event)
	return func(ctx context.Context, eventID int64) error {
		for i := range rows {
			d.setEventID(&rows[i], eventID)
			if err := d.Add(ctx, rows[i]); err != nil {
				return err
			}
		}
		return nil
	}, err
}

// decoded is an event on its way from the reading goroutine to the database.
type decoded struct {
	Event
	insert   Insert
	setAside error
}

func (d *decoded) decode(decoder Decoder) {
	if d.Fault != "" {
		d.setAside = errors.New(d.Fault)
		return
	}
	d.insert, d.setAside = decoder.Decode(&d.Event)
}

func (d *decoded) store(ctx context.Context, eventID int64, problems *store.Batch) error {
	if d.setAside != nil {
		return problems.Add(ctx, eventID, true, d.setAside.Error())
	}
	for i, reason := range append(d.asides, d.warnings...) {
		if err := problems.Add(ctx, eventID, i < len(d.asides), reason); err != nil {
			return err
		}
	}
	return d.insert(ctx, eventID)
}

func problemBatch(db *store.DB) *store.Batch {
	return db.Batch("problem_rows", []string{"event_id", "is_set_aside", "reason"}, "")
}
