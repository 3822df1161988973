package queries

import (
	_ "embed" // for lineage.txt
	"strings"
)

// lineage has a line for each file: its name, and the views and stored conclusions that it reads. The tests
// write it, since finding them in the SQL would be a third of a short run.
//
//go:embed lineage.txt
var lineage string

func (q Query) reads() []string {
	_, rest, _ := strings.Cut(lineage, "\n"+q.Name+":")
	names, _, _ := strings.Cut(rest, "\n")
	return strings.Fields(names)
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
		for _, name := range query.reads() {
			visit(Named(name))
		}
		ordered = append(ordered, query)
	}
	for _, file := range files {
		visit(file)
	}
	return ordered
}
