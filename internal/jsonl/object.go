// Package jsonl reads lines of text and the JSON objects on them, within calib's limits.
package jsonl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// MaxDepth is how deeply JSON may nest.
const MaxDepth = 200

const (
	// longObject is the length from which an object's memory is worth minding.
	longObject = 64 << 10
	// mostKeys bounds the map that Members builds.
	mostKeys = 100_000
)

// Value is a piece of valid JSON.
type Value = gjson.Result

// Parse checks that text is one JSON value.
func Parse(text string) (Value, error) {
	switch {
	case isTooDeep(text):
		return Value{}, fmt.Errorf("nested deeper than %d levels; flatten it", MaxDepth)
	case !utf8.ValidString(text):
		return Value{}, errors.New("not UTF-8 text; save the file as UTF-8")
	case !gjson.Valid(text):
		var discarded json.RawMessage
		return Value{}, fmt.Errorf("not valid JSON (%w); write one whole object per line", json.Unmarshal([]byte(text), &discarded))
	}
	return gjson.Parse(text), nil
}

// ErrBareCR is returned for lines that arrived as one, because only LF ends a line.
var ErrBareCR = errors.New("lines end in a bare CR, so they read as one; save the file with LF or CRLF line ends")

// ParseObject checks that text is one JSON object.
func ParseObject(text string) (Value, error) {
	value, err := Parse(text)
	switch {
	case err != nil && strings.Contains(text, "\r") && !strings.Contains(text, "\n"):
		err = ErrBareCR
	case err == nil && !value.IsObject():
		err = errors.New("not a JSON object; write one {…} per line")
	case len(text) > longObject && isTooWide(value):
		return Value{}, fmt.Errorf("the object has more than %d keys; drop those that calib does not read", mostKeys)
	}
	return value, err
}

func isTooWide(object Value) bool {
	keys := 0
	object.ForEach(func(_, _ Value) bool {
		keys++
		return keys <= mostKeys
	})
	return keys > mostKeys
}

func isTooDeep(text string) bool {
	if strings.Count(text, "[")+strings.Count(text, "{") <= MaxDepth {
		return false
	}
	depth, inString := 0, false
	for i := 0; i < len(text) && depth <= MaxDepth; i++ {
		switch c := text[i]; {
		case inString && c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
	}
	return depth > MaxDepth
}

// Fields yields an object's members in order, so that the last of two equal keys wins, as in most
// decoders. Keys come in lower case; one spelled otherwise gives way to its lower-case twin.
func Fields(object Value) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if !object.IsObject() {
			return
		}
		object.ForEach(func(key, value Value) bool {
			name := strings.ToLower(key.Str)
			if name != key.Str && object.Get(gjson.Escape(name)).Exists() {
				return true
			}
			// A short member that a caller keeps would otherwise keep all of a long line in memory.
			if len(object.Raw) > longObject && len(value.Raw) < len(object.Raw)/2 {
				value = gjson.Parse(strings.Clone(value.Raw))
			}
			return yield(name, value)
		})
	}
}

// Members returns Fields as a map. An absent key gives a Value that reads as null.
func Members(object Value) map[string]Value {
	members := map[string]Value{}
	for name, value := range Fields(object) {
		members[name] = value
	}
	return members
}

// IsNull is true for null and for an absent value.
func IsNull(value Value) bool { return value.Type == gjson.Null }

// IsTrue is true for the boolean true alone.
func IsTrue(value Value) bool { return value.Type == gjson.True }

// IsText is true for a string.
func IsText(value Value) bool { return value.Type == gjson.String }

// IsNumber is true for a number.
func IsNumber(value Value) bool { return value.Type == gjson.Number }

// Marshal writes compact JSON with no HTML escapes. It is for types that always encode.
func Marshal[T any](value T) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// ParseDocument checks that a file's text is one JSON value, and names the place of a mistake.
func ParseDocument(path, text string) (Value, error) {
	value, err := Parse(text)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return Value{}, fmt.Errorf("%s:%s: not valid JSON (%w); mend it there", path, Position(text, int(syntax.Offset)-1), syntax)
	} else if err != nil {
		return Value{}, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

// Position gives a byte offset as "line:column".
func Position(text string, offset int) string {
	before := text[:max(0, min(offset, len(text)))]
	lineStart := strings.LastIndexByte(before, '\n') + 1
	return fmt.Sprintf("%d:%d", strings.Count(before, "\n")+1, utf8.RuneCountInString(before[lineStart:])+1)
}
