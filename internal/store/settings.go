package store

import (
	"context"
	"fmt"

	"github.com/calib/calib/queries"
)

// Settings are values for columns of the settings view, by name.
type Settings map[string]any

// Set changes settings for this connection alone; nothing stored changes.
func (db *DB) Set(ctx context.Context, settings Settings) error {
	if err := db.beginShadow(ctx); err != nil {
		return err
	}
	for name, value := range settings {
		if err := db.Exec(ctx, "UPDATE temp.settings SET "+name+" = ?", value); err != nil {
			return err
		}
	}
	return db.chooseTwins(ctx)
}

// With applies settings while work runs, then puts the earlier values back.
func (db *DB) With(ctx context.Context, settings Settings, work func() error) error {
	earlier := Settings{}
	for name := range settings {
		value, err := One[any](ctx, db, "SELECT "+name+" FROM settings")
		if err != nil {
			return err
		}
		earlier[name] = value
	}
	if err := db.Set(ctx, settings); err != nil {
		return err
	}
	if err := work(); err != nil {
		return err
	}
	return db.Set(ctx, earlier)
}

// WithTwins lets each twin stand in for its plain view while work runs, whenever the settings are such that
// it applies. The step makes what the twins read, so work must not change the records. It follows Set.
func (db *DB) WithTwins(ctx context.Context, step string, work func() error) error {
	if err := db.Step(ctx, step); err != nil {
		return err
	}
	db.mayUseTwins = true
	err := db.chooseTwins(ctx)
	if err == nil {
		err = work()
	}
	if db.mayUseTwins = false; err != nil {
		return err // the transaction's rollback puts the plain views back
	}
	return db.chooseTwins(ctx)
}

func (db *DB) chooseTwins(ctx context.Context) error {
	for _, twin := range queries.OfKind(queries.Twin) {
		applies, err := One[bool](ctx, db, "SELECT ? AND "+twin.Applies+" FROM settings", db.mayUseTwins)
		if err != nil {
			return err
		}
		form := queries.Named(twin.Plain())
		if applies {
			form = twin
		}
		definition := viewDefinition(twin.Plain(), form)
		// With no TEMP view yet, the plain one is what will be copied.
		isCurrent, err := One[bool](ctx, db, "SELECT coalesce((SELECT sql = ? FROM temp.sqlite_schema WHERE name = ?), NOT ?)",
			"CREATE "+definition, twin.Plain(), applies)
		if err == nil && !isCurrent {
			err = db.Exec(ctx, fmt.Sprintf("DROP VIEW temp.%s; CREATE TEMP %s", twin.Plain(), definition))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
