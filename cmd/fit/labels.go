package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The labels, which testdata/blames/README.md defines.
const (
	fault     = "fault"
	bystander = "bystander"
	unclear   = "unclear"
)

var (
	knownLabels  = []string{fault, bystander, "own branch", "no fault", unclear}
	labelColumns = []string{"repo", "change", "repair", "label"}
	wholeHash    = regexp.MustCompile(`^[0-9a-f]{40}$`)
)

// pair is a change and a repair, by their hashes.
type pair struct{ change, repair string }

type label struct {
	pair
	repo, word string
}

type labels []label

// readLabels leaves out those that are unclear.
func readLabels(path string) (all labels, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	rows := csv.NewReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	rows.FieldsPerRecord = -1
	for isHeader := true; ; isHeader = false {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		cells := make([]string, len(labelColumns))
		for i := range min(len(cells), len(row)) {
			cells[i] = strings.ToLower(strings.TrimSpace(row[i]))
		}
		line, _ := rows.FieldPos(0)
		switch l := (label{pair{cells[1], cells[2]}, strings.TrimSpace(row[0]), cells[3]}); {
		case isHeader && !slices.Equal(cells, labelColumns):
			return nil, fmt.Errorf("%s:%d: the first line must start with %s, separated by commas", path, line, strings.Join(labelColumns, ","))
		case isHeader, l == label{}, l.word == unclear:
		case !wholeHash.MatchString(l.change) || !wholeHash.MatchString(l.repair):
			return nil, fmt.Errorf("%s:%d: give the change and the repair as whole hashes, of 40 digits", path, line)
		case !slices.Contains(knownLabels, l.word):
			return nil, fmt.Errorf("%s:%d: %q is no label; use one of: %s", path, line, l.word, strings.Join(knownLabels, ", "))
		default:
			all = append(all, l)
		}
	}
}
