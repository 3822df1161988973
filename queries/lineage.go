package queries

import (
	_ "embed" // for lineage.txt
	"slices"
	"strings"
)

// lineage has a line for each file: its name, and the views and stored conclusions that it reads. The tests
// write it, since finding them in the SQL would be a third of a short run.
//
//go:embed lineage.txt
var lineage string

var reads = func() map[string][]string {
	byName := map[string][]string{}
	for line := range strings.Lines(lineage) {
		name, read, _ := strings.Cut(line, ":")
		byName[name] = strings.Fields(read)
	}
	return byName
}()

// ReadsSettings reports whether a view reads the settings, directly or through other views.
func ReadsSettings(name string) bool {
	return slices.ContainsFunc(reads[name], func(read string) bool { return read == "settings" || Named(read).Kind == View && ReadsSettings(read) })
}

// WithLineage lists some files and all that they read, directly or not, each after what it reads.
func WithLineage(files ...Query) (ordered []Query) {
	isSeen := map[string]bool{}
	var visit func(Query)
	visit = func(query Query) {
		if isSeen[query.Name] {
			return
		}
		isSeen[query.Name] = true
		for _, name := range reads[query.Name] {
			visit(Named(name))
		}
		ordered = append(ordered, query)
	}
	for _, file := range files {
		visit(file)
	}
	return ordered
}
