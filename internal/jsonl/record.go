package jsonl

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Record reads an object's members strictly. Each getter returns nil for a member that is absent, null or
// unfit; the first that was unfit is kept for Err.
type Record struct {
	members map[string]Value
	err     error
}

// NewRecord starts reading an object.
func NewRecord(object Value) *Record { return &Record{members: Members(object)} }

// Err is the first failure.
func (r *Record) Err() error { return r.err }

// Failf notes a failure, unless there is an earlier one.
func (r *Record) Failf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

// Has reports whether a member holds more than null or blank text.
func (r *Record) Has(name string) bool {
	value := r.members[name]
	return !IsNull(value) && (!IsText(value) || strings.TrimSpace(value.Str) != "")
}

// Require fails unless the record has each member.
func (r *Record) Require(names ...string) {
	for _, name := range names {
		if !r.Has(name) {
			r.Failf("%s is missing; give %s", name, strings.Join(names, ", "))
		}
	}
}

func member[T any](r *Record, name, wanted string, read func(Value) (T, bool)) *T {
	if !r.Has(name) {
		return nil
	}
	value, ok := read(r.members[name])
	if !ok {
		r.Failf("%s is %.60s; it must be %s", name, r.members[name].Raw, wanted)
		return nil
	}
	return &value
}

// Value returns a member as it is.
func (r *Record) Value(name string) Value { return r.members[name] }

// Text reads a string.
func (r *Record) Text(name string) *string {
	return member(r, name, "text in quotes", func(v Value) (string, bool) { return v.Str, IsText(v) })
}

// OneOf reads one of some lower-case words, in any letter case.
func (r *Record) OneOf(name string, choices []string) *string {
	return member(r, name, "one of "+strings.Join(choices, ", "), func(v Value) (string, bool) {
		word := strings.ToLower(strings.TrimSpace(v.Str))
		return word, slices.Contains(choices, word)
	})
}

// Number reads a finite number.
func (r *Record) Number(name string) *float64 {
	return member(r, name, "a number, without quotes", func(v Value) (float64, bool) { return v.Num, IsNumber(v) && !math.IsInf(v.Num, 0) })
}

// Fraction reads a number from 0 to 1.
func (r *Record) Fraction(name string) *float64 {
	return member(r, name, "a number from 0 to 1", func(v Value) (float64, bool) { return v.Num, IsNumber(v) && v.Num >= 0 && v.Num <= 1 })
}

// Integer reads a whole number.
func (r *Record) Integer(name string) *int64 {
	return member(r, name, "a whole number, without quotes", func(v Value) (int64, bool) {
		return int64(v.Num), IsNumber(v) && v.Num == math.Trunc(v.Num) && math.Abs(v.Num) <= 1<<53
	})
}

// Bool reads true or false.
func (r *Record) Bool(name string) *bool {
	return member(r, name, "true or false, without quotes", func(v Value) (bool, bool) { return IsTrue(v), v.IsBool() })
}

// OpensDocument reports whether a file's first line starts one JSON value for the whole file, rather than JSONL.
func OpensDocument(line string) bool {
	inner, isArray := strings.CutPrefix(line, "[")
	inner = strings.TrimSpace(inner)
	return line == "{" || isArray && (inner == "" || inner[0] == '{' || inner[0] == ']')
}
