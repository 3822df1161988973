package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

// Fate is what becomes of a file that is due, or that waits to be called served.
type Fate struct {
	Standing
	Action string
	// Reason says why the file stays, or who must be asked.
	Reason string
	// Note is where its substance was saved.
	Note string
	// LinkedFrom lists the files that name it, and would be left with a broken link.
	LinkedFrom []string

	approver string
	// warning quotes the line of the repository's instructions that makes it a question.
	warning string
}

// What can become of a file.
const (
	ToDelete = "delete"
	ToAsk    = "ask"
	ToStay   = "stay"
	Deleted  = "deleted"
	// Failed is a file that stays because its note or its pointer could not be written.
	Failed = "failed"
)

// Fates is the plan or the result of a cleaning.
type Fates []Fate

// NeedAPerson reports whether some file waits for a person's word.
func (fates Fates) NeedAPerson() bool {
	return slices.ContainsFunc(fates, func(f Fate) bool { return f.Action == ToAsk })
}

// Failures names each file that should have gone but could not.
func (fates Fates) Failures() error {
	var failures []error
	for _, fate := range fates {
		if fate.Action == Failed {
			failures = append(failures, fmt.Errorf("%s stays: %s", fate.Path, fate.Reason))
		}
	}
	return errors.Join(failures...)
}

// Table has one row per file.
func (fates Fates) Table() render.Table {
	grid := render.Grid{Columns: []string{"path", "action", "glob", "lifetime", "extract", "reason", "note", "linked_from"}}
	for _, f := range fates {
		grid.Rows = append(grid.Rows, render.Row{f.Path, f.Action, string(f.Glob), string(f.Lifetime), f.Extracts,
			textCell(f.Reason), textCell(f.Note), textCell(strings.Join(f.LinkedFrom, ", "))})
	}
	table := grid.Table().Showing("path", "action", "glob", "reason")
	table.Optional = []string{"reason", "note", "linked_from"}
	if slices.ContainsFunc(fates, func(f Fate) bool { return f.Note != "" }) {
		table.Brief = append(table.Brief, "note")
	}
	if slices.ContainsFunc(fates, func(f Fate) bool { return len(f.LinkedFrom) > 0 }) {
		table.Brief = append(table.Brief, "linked_from:breaks links in")
	}
	return table
}

// textCell is null for empty text.
func textCell(text string) any { return render.Nullable(store.Null(text)) }
