package history

import (
	"database/sql/driver"
	"slices"
	"strings"
	"sync"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

// SQLite leaves regular expressions for programs to define. Each function takes a pattern and a text.
func init() {
	register("regexp", func(p pattern, text string) driver.Value { return p.mayMatch(text) && p.MatchString(text) })
	register("regexp_erase", func(p pattern, text string) driver.Value { return p.ReplaceAllString(text, "") })
	register("regexp_groups", namedGroups)
	register("regexp_all", firstGroups)
	store.RegisterFunction("excerpts", 2, func(args store.Args) (driver.Value, error) { return excerpts(args.Text(0), args.Text(1)), nil })
}

// excerpts keeps the paragraphs of a text that hold a lower-case clue, since a regular expression is slow on a long description.
func excerpts(clue, text string) string {
	paragraphs := strings.Split(text, "\n\n")
	return strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return !strings.Contains(strings.ToLower(p), clue) }), "\n\n")
}

var compiledPatterns sync.Map

func register(name string, apply func(pattern, string) driver.Value) {
	store.RegisterFunction(name, 2, func(args store.Args) (driver.Value, error) {
		compiled, ok := compiledPatterns.Load(args.Text(0))
		if !ok {
			var err error
			if compiled, err = compile(args.Text(0)); err != nil {
				return nil, err
			}
			compiledPatterns.Store(args.Text(0), compiled)
		}
		return apply(compiled.(pattern), args.Text(1)), nil
	})
}

// namedGroups gives the first match's named groups that are not empty, as a JSON object, or null for no match.
func namedGroups(p pattern, text string) driver.Value {
	match := p.FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	groups := map[string]string{}
	for i, name := range p.SubexpNames() {
		if name != "" && match[i] != "" {
			groups[name] = match[i]
		}
	}
	return jsonl.Marshal(groups)
}

// firstGroups gives the first group of every match, as a JSON array.
func firstGroups(p pattern, text string) driver.Value {
	found := []string{}
	for _, match := range p.FindAllStringSubmatch(text, -1) {
		found = append(found, match[min(1, len(match)-1)])
	}
	return jsonl.Marshal(found)
}
