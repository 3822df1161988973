package forecasts

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
)

// jsonRows returns the objects of a JSONL or JSON file, if it is one.
func jsonRows(ctx context.Context, run *ingest.Run, path string) (isJSON bool, rows records, err error) {
	first, err := ingest.FirstLine(path)
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case err != nil:
		return false, nil, err
	case jsonl.OpensDocument(first):
		text, err := jsonl.ReadFile(path)
		if err != nil {
			return false, nil, err
		}
		elements, err := ingest.Elements(path, text)
		return true, ingest.Records(elements), err
	case strings.HasPrefix(first, "{"), extension == ".jsonl", extension == ".ndjson":
		return true, run.Lines(ctx, path), nil
	}
	return false, nil, nil
}

const mostKeys = 1000

// layoutOfJSON takes the keys of all rows for the header, since any row may leave one out.
func layoutOfJSON(path string, rows records, options Options) (layout, error) {
	var keys []string
	noKeys := fmt.Errorf("%s holds no JSON objects; write one per line", path)
	for record, err := range rows {
		if err != nil {
			return layout{}, err
		}
		object, err := jsonl.ParseObject(record.Raw)
		if errors.Is(err, jsonl.ErrBareCR) {
			noKeys = fmt.Errorf("%s:%d: %w", path, record.Line, err)
		}
		if err != nil {
			continue // decoding sets the row aside
		}
		// A key keeps its first spelling, which may become a forecaster's name.
		for key := range object.ForEach {
			isKnown := slices.ContainsFunc(keys, func(known string) bool { return strings.EqualFold(known, key.Str) })
			if !isKnown && len(keys) < mostKeys {
				keys = append(keys, strings.Clone(key.Str))
			}
		}
	}
	if len(keys) == 0 {
		return layout{}, noKeys
	}
	l, err := findColumns(keys, options)
	if err != nil {
		return l, fmt.Errorf("%s: %w", path, err)
	}
	return l, nil
}

func (l layout) jsonCells(raw string) (func(*column) string, error) {
	object, err := jsonl.ParseObject(raw)
	members := map[string]string{}
	for key, value := range jsonl.Fields(object) {
		members[fold(key)] = strings.TrimSpace(value.String())
	}
	// In a wide table a row may lack any forecaster, but with one column a missing key is more likely misspelt.
	if _, isThere := members[fold(l.Probability[0].Name)]; err == nil && !isThere && len(l.Probability) == 1 {
		err = fmt.Errorf("the row has no %q; give it one, or null for no forecast", l.Probability[0].Name)
	}
	return func(c *column) string {
		if c == nil {
			return ""
		}
		return members[fold(c.Name)]
	}, err
}
