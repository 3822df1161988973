package ingest

import (
	"context"
	"regexp"
)

// Kind is a kind of source, such as a ledger or a repository.
type Kind struct {
	Name  string
	Clues Clues
	// Flags, if set, makes the struct of the kind's options. Its tags give each a flag of `ingest` and a JSON key.
	Flags func() Flags
	// Sweeping lists the keys of options that a bare `ingest` gives to every source of the kind.
	Sweeping []string
	// Locate checks that a path is a source of this kind and returns the path to remember it by.
	Locate func(path string) (string, error)
	// Read takes in whatever is new.
	Read func(context.Context, *Run) error
	// Pending, if set, estimates in bytes how much a first read will take in.
	Pending func(path string) int64
}

// Fit is how strongly a path looks like a kind.
type Fit int

// The fits, weakest first.
const (
	NoFit Fit = iota
	// Faint counts only if nothing fits better.
	Faint
	Fair
	Good
	Strong
	// Certain makes a directory a source of the kind, whatever else it is.
	Certain
)

// Clues tell a kind from a path.
type Clues struct {
	// Dir judges a directory.
	Dir func(dir string) Fit
	// Name judges a file by its name. Unless that is Certain, the file's lines come first.
	// An error says that the file belongs to the kind, but cannot be read by itself.
	Name func(path string) (Fit, error)
	// Lines are tried on each of a file's first lines. The best fit on the first line that has one decides.
	Lines []Telltale
	// Options lists the keys of options that, if given, make any file one of this kind.
	Options []string
	// Part, if set, returns the directory whose source a file belongs to, should that be remembered.
	Part func(path string) (dir string, ok bool)
}

// Telltale is text by which a line gives its kind away.
type Telltale struct {
	Fit     Fit
	Pattern *regexp.Regexp
	// Refusal, if set, says why such a file cannot be read by itself.
	Refusal string
}

// Matches reports whether one of a file's first lines has a telltale of this kind.
func (c Clues) Matches(path string) bool {
	for line := range FirstLines(path) {
		for _, telltale := range c.Lines {
			if telltale.Pattern.Match(line) {
				return true
			}
		}
	}
	return false
}
