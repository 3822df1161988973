// Package migrations holds the tables and indexes, as goose migrations.
// A released migration is never edited: changes go in a new file.
package migrations

import "embed"

// Files are the migrations, numbered from 1 without gaps.
//
//go:embed *.sql
var Files embed.FS
