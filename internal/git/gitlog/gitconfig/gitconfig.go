// Package gitconfig reads git's settings as `git config --list` does, without needing git.
package gitconfig

import (
	"slices"
	"strings"
)

// Config is settings in the order that git reads them, so that the last of a key wins.
type Config []Entry

// Entry is one setting. Its key is "section.name" or "section.Subsection.name", in lower case but for
// the subsection. A key that stands alone has the value "true".
type Entry struct{ Key, Value string }

// All returns every value of a key.
func (c Config) All(key string) (values []string) {
	for _, entry := range c {
		if entry.Key == key {
			values = append(values, entry.Value)
		}
	}
	return values
}

// Get returns a key's value, or nothing if it is not set.
func (c Config) Get(key string) string {
	if values := c.All(key); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// Bool returns a key's truth, or the default if it is not set.
func (c Config) Bool(key string, byDefault bool) bool {
	if c.All(key) == nil {
		return byDefault
	}
	return !slices.Contains([]string{"", "0", "false", "no", "off"}, strings.ToLower(c.Get(key)))
}

// Across finds a name in every subsection of a section. Each entry's key is its subsection.
func (c Config) Across(section, name string) (found []Entry) {
	for _, entry := range c {
		if subsection, ok := entry.subsection(section, name); ok {
			found = append(found, Entry{subsection, entry.Value})
		}
	}
	return found
}

func (e Entry) subsection(section, name string) (string, bool) {
	rest, isInSection := strings.CutPrefix(e.Key, section+".")
	subsection, hasName := strings.CutSuffix(rest, "."+name)
	return subsection, isInSection && hasName
}
