package store

import (
	"context"
	"reflect"

	sqlite3 "modernc.org/sqlite/lib"
)

// handle returns the connection as SQLite's own functions take it. The driver does not export it.
func (db *DB) handle() (handle uintptr, err error) {
	err = db.conn.Raw(func(conn any) error {
		handle = uintptr(reflect.ValueOf(conn).Elem().FieldByName("db").Uint())
		return nil
	})
	return handle, err
}

// interruptWhenDone stops the connection's running query when ctx ends, unless release is called first.
// The driver itself watches a context only until a query's first row.
func interruptWhenDone(ctx context.Context, handle uintptr) (release func()) {
	interrupted := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		sqlite3.Xsqlite3_interrupt(nil, handle)
		close(interrupted)
	})
	return func() {
		if !stop() {
			<-interrupted // the connection must outlive the call
		}
	}
}
