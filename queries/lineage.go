package queries

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// A comment is any that starts a line or follows a space, outside quotes.
	quoteOrComment = regexp.MustCompile(`'[^'\n]*'|(?m:(?:^|\s)--.*$)`)
	tableList      = regexp.MustCompile(`\b(?:FROM|JOIN|IN)\s+(\w+(?:,\s*\w+)*)`)
	cteName        = regexp.MustCompile(`(\w+)(?: \([^()]*\))? AS (?:NOT )?(?:MATERIALIZED )?\(`)
)

// code is a file without its comments, which can be reworded without changing any result.
func (q Query) code() string {
	return quoteOrComment.ReplaceAllStringFunc(q.SQL, func(found string) string {
		if found[0] == '\'' {
			return found
		}
		return " "
	})
}

// reads lists the views and stored conclusions that a file names, in order.
func (q Query) reads() (names []string) {
	text := q.code()
	var own []string
	for _, match := range cteName.FindAllStringSubmatch(text, -1) {
		own = append(own, match[1])
	}
	for _, match := range tableList.FindAllStringSubmatch(text, -1) {
		for name := range strings.FieldsSeq(strings.ReplaceAll(match[1], ",", " ")) {
			if read, _ := Find(name); (read.Kind == View || read.Kind == Table) && !slices.Contains(own, name) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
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
