package forecasts

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
)

// jsonRows returns the objects of a JSONL or JSON file, if it is one.
func (f file) jsonRows(ctx context.Context) (rows records, isJSON bool, err error) {
	var first string
	err = f.withText(ctx, func(text io.Reader) error {
		line, err := jsonl.NewReader(io.LimitReader(text, 1<<20)).Next()
		first = string(line.Text)
		return err
	})
	switch extension := strings.ToLower(filepath.Ext(f.path)); {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, false, err
	case jsonl.OpensDocument(first):
		rows, err = f.elements(ctx)
		return rows, true, err
	case strings.HasPrefix(first, "{"), slices.Contains([]string{".json", ".jsonl", ".ndjson"}, extension):
		return f.records(ctx, jsonLines), true, nil
	}
	return nil, false, nil
}

func jsonLines(text io.Reader) nextRecord {
	lines := jsonl.NewReader(text)
	return func() (ingest.Record, error) {
		line, err := lines.Next()
		return ingest.LineRecord(line), err
	}
}

// elements reads a file that is one JSON array.
func (f file) elements(ctx context.Context) (records, error) {
	var document string
	err := f.withText(ctx, func(text io.Reader) (err error) {
		document, err = jsonl.ReadAll(text)
		return err
	})
	if err == nil && !utf8.ValidString(document) {
		err = errNotUTF8
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.path, err)
	}
	array, err := jsonl.ParseDocument(f.path, jsonl.AllowNaN(document))
	if !array.IsArray() {
		return ingest.Records([]ingest.Record{{Line: 1, Raw: strings.TrimSpace(document)}}), err
	}
	return func(yield func(ingest.Record, error) bool) {
		line, counted := int64(1), 0
		array.ForEach(func(_, element jsonl.Value) bool {
			start := element.Index
			line, counted = line+int64(strings.Count(document[counted:start], "\n")), start
			return yield(ingest.Record{Line: line, Raw: document[start : start+len(element.Raw)]}, ctx.Err())
		})
	}, nil
}

const mostKeys = 1000

// keySet is the header of a JSON file. A key keeps its first spelling, which may become a forecaster's name.
type keySet struct {
	keys   []string
	isSeen map[string]bool
}

func (s *keySet) add(key string) {
	if lower := strings.ToLower(key); !s.isSeen[lower] {
		s.keys, s.isSeen[strings.Clone(lower)] = append(s.keys, strings.Clone(key)), true
	}
}

// addMembers adds an object's keys, and dotted paths to those of the objects in it.
func (s *keySet) addMembers(prefix string, object jsonl.Value, depth int) {
	for key, value := range object.ForEach {
		if len(s.keys) >= mostKeys {
			return
		}
		if s.add(prefix + key.Str); value.IsObject() && depth > 0 {
			s.addMembers(prefix+key.Str+".", value, depth-1)
		}
	}
}

// tableOfJSON takes the keys of all rows for the header, since any row may leave one out.
func (f file) tableOfJSON(rows records) (*table, error) {
	const listedDepth = 2 // a deeper path is found only if a flag names it
	o, header := f.options, keySet{isSeen: map[string]bool{}}
	paths := slices.DeleteFunc(slices.Concat(o.Probability, o.Outcome, o.Answer, o.Forecaster, o.Category, o.Date, o.Question),
		func(name string) bool { return !strings.Contains(name, ".") })
	var objects int
	var fault error
	var nested string
	for record, err := range rows {
		if err != nil {
			return nil, err
		}
		object, err := parseObject(record.Raw)
		if err != nil {
			if fault == nil {
				fault = fmt.Errorf("%s:%d: %w", f.path, record.Line, err)
			}
			continue // decoding sets the row aside
		}
		if objects++; objects == 1 {
			nested = nestedRows(object)
		}
		header.addMembers("", object, listedDepth)
		paths = slices.DeleteFunc(paths, func(path string) bool {
			isThere := membersOf(object).at(path).Exists()
			if isThere && !hasHeading(header.keys, path) {
				header.add(path)
			}
			return isThere
		})
	}
	l, err := findColumns(header.keys, o)
	switch {
	case objects == 0 && fault != nil:
		return nil, fault
	case objects == 0:
		return nil, fmt.Errorf("%s holds no JSON objects; write one per line", f.path)
	case err != nil && objects == 1 && nested != "":
		return nil, fmt.Errorf("%s: %w. %s", f.path, err, nested)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", f.path, err)
	}
	return &table{l, f.path, header.keys, rows}, nil
}

// nestedRows explains an object that wraps a list of objects, as an API's answer does.
func nestedRows(object jsonl.Value) string {
	for key, value := range object.ForEach {
		if value.IsArray() && value.Get("0").IsObject() {
			return fmt.Sprintf("If the rows are the list under %.40q, take them out with jq -c %s",
				key.Str, render.ShellQuote(".["+jsonl.Marshal(render.Clip(key.Str, 40))+"][]"))
		}
	}
	return ""
}

func parseObject(raw string) (jsonl.Value, error) {
	if !utf8.ValidString(raw) {
		return jsonl.Value{}, errNotUTF8
	}
	return jsonl.ParseObject(jsonl.AllowNaN(raw))
}

// members are an object's values by their folded keys.
type members map[string]jsonl.Value

func membersOf(object jsonl.Value) members {
	all := members{}
	for key, value := range jsonl.Fields(object) {
		all[fold(key)] = value
	}
	return all
}

// at follows a dotted path through objects and arrays. A key may itself hold dots, as gpt-4.1 does, so the longest comes first.
func (m members) at(path string) jsonl.Value {
	for end := len(path); end >= 0; end = strings.LastIndexByte(path[:end], '.') {
		value, isKey := m[fold(path[:end])]
		if isKey && end == len(path) {
			return value
		} else if isKey {
			return within(value, path[end+1:])
		}
	}
	return jsonl.Value{}
}

func within(value jsonl.Value, path string) jsonl.Value {
	index, rest, isDeeper := strings.Cut(path, ".")
	if _, err := strconv.Atoi(index); err != nil || !value.IsArray() {
		return membersOf(value).at(path)
	}
	if isDeeper {
		return within(value.Get(index), rest)
	}
	return value.Get(index)
}

func (l *layout) jsonCells(raw string) (cells, error) {
	object, err := parseObject(raw)
	row := cells{members: membersOf(object)}
	// In a wide table a row may lack any forecaster, but with one column a missing key is more likely misspelt.
	if name := l.Probability[0].Name; err == nil && len(l.Probability) == 1 && !row.members.at(name).Exists() {
		err = fmt.Errorf("the row has no %q; give it one, or null for no forecast", name)
	}
	return row, err
}
