// Package queries holds calib's rules as SQL, one per file, in a folder per subject. README.md explains the files.
package queries

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:embed */*.sql
var files embed.FS

//go:embed retired.txt
var retired string

// Kind says how a file is used.
type Kind string

// The kinds of file.
const (
	// View is stored in the database.
	View Kind = "view"
	// Table is a SELECT that depends on no clock and no flag. Its rows are stored in the table of its name.
	Table Kind = "table"
	// Twin is a faster form of the view that it is named for. It never defines a result.
	Twin Kind = "fast"
	// Step fills tables.
	Step Kind = "step"
	// Select is run by name.
	Select Kind = "query"
)

// Query is one file.
type Query struct {
	Name    string
	Subject string
	Kind    Kind
	Version int
	Purpose string
	// IsPublic is set for a view whose columns later releases keep.
	IsPublic bool
	// Refills is, for a table, the condition on the rows that are out of date.
	Refills string
	// Needs, if set, says what a command must have set up before the file can run.
	Needs string
	// Applies is, for a twin, the condition on the settings under which it may stand in.
	Applies string
	// SQL is the file's text, with macros expanded.
	SQL string
}

// Plain is the name of the view that a twin stands in for.
func (q Query) Plain() string { return strings.TrimSuffix(q.Name, "."+string(Twin)) }

var parameterOrText = regexp.MustCompile(`'[^'\n]*'|--.*|:(\w+)`)

// Parameters lists the names that the SQL takes values for.
func (q Query) Parameters() (names []string) {
	for _, match := range parameterOrText.FindAllStringSubmatch(q.SQL, -1) {
		if match[1] != "" && !slices.Contains(names, match[1]) {
			names = append(names, match[1])
		}
	}
	return names
}

var header = regexp.MustCompile(`^-- version: (\d+)\n(-- public\n)?(?:-- refills: (.*)\n)?(?:-- needs: (.*)\n)?(?:-- applies: (.*)\n)?((?:-- .*\n)+)`)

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
	stem := strings.TrimSuffix(path.Base(file), ".sql")
	name, kind, hasKind := strings.Cut(stem, ".")
	if !hasKind {
		kind = string(Select)
	} else if Kind(kind) == Twin {
		name = stem
	}
	version, _ := strconv.Atoi(match[1])
	return Query{
		Name: name, Subject: path.Dir(file), Kind: Kind(kind), Version: version,
		IsPublic: match[2] != "", Refills: match[3], Needs: match[4], Applies: match[5],
		Purpose: strings.ReplaceAll(strings.TrimSpace(match[6][len("-- "):]), "\n-- ", " "), SQL: expand(text),
	}
}

// OfKind lists the files of one kind.
func OfKind(kind Kind) []Query {
	return slices.DeleteFunc(slices.Clone(All()), func(query Query) bool { return query.Kind != kind })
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

// Named returns a file which the program itself names.
func Named(name string) Query {
	query, ok := Find(name)
	if !ok {
		panic("no query named " + name)
	}
	return query
}

// SQL returns the statement that runs a file which the program itself names.
func SQL(name string) string {
	if query := Named(name); query.Kind != View && query.Kind != Table {
		return query.SQL
	}
	return "SELECT * FROM " + name
}

// IsRetired reports whether an earlier release had a file of this name that this one lacks.
func IsRetired(name string) bool { return slices.Contains(strings.Fields(retired), name) }
