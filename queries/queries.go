// Package queries holds calib's rules as SQL, one per file, in a folder per subject.
//
// A file opens with "-- version: N" and a comment that gives its purpose and what one row is.
// Its name tells its kind: NAME.view.sql is stored in the database as a view, NAME.step.sql
// fills tables, and NAME.sql is a query.
package queries

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

//go:embed */*.sql
var files embed.FS

// Kind says how a file is used.
type Kind string

// The kinds of file.
const (
	View   Kind = "view"
	Step   Kind = "step"
	Select Kind = "query"
)

// Query is one file.
type Query struct {
	Name    string
	Subject string
	Kind    Kind
	Version int
	Purpose string
	SQL     string
}

var header = regexp.MustCompile(`^-- version: (\d+)\n((?:-- .*\n)+)`)

// All lists every file, by subject and name.
var All = sync.OnceValue(func() []Query {
	var all []Query
	names, _ := fs.Glob(files, "*/*.sql")
	for _, name := range names {
		text, _ := files.ReadFile(name)
		all = append(all, parse(name, string(text)))
	}
	return all
})

func parse(file, text string) Query {
	match := header.FindStringSubmatch(text)
	if match == nil {
		panic(fmt.Sprintf("queries/%s does not open with its version and purpose", file))
	}
	name, kind, hasKind := strings.Cut(strings.TrimSuffix(path.Base(file), ".sql"), ".")
	if !hasKind {
		kind = string(Select)
	}
	version, _ := strconv.Atoi(match[1])
	purpose := strings.ReplaceAll(strings.TrimSpace(match[2][len("-- "):]), "\n-- ", " ")
	return Query{Name: name, Subject: path.Dir(file), Kind: Kind(kind), Version: version, Purpose: purpose, SQL: text}
}

// Find looks a file up by name.
func Find(name string) (Query, bool) {
	for _, query := range All() {
		if query.Name == name {
			return query, true
		}
	}
	return Query{}, false
}

// SQL returns the statement that runs a file which the program itself names.
func SQL(name string) string {
	query, ok := Find(name)
	if !ok {
		panic("no query named " + name)
	}
	if query.Kind == View {
		return "SELECT * FROM " + name
	}
	return query.SQL
}
