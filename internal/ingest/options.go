package ingest

import (
	"encoding/json"
	"fmt"

	"github.com/calib/calib/internal/jsonl"
)

// Flags is a pointer to a kind's struct of options. A field that is left out of its JSON was not given.
type Flags interface{ Check() error }

// Options shape how a source is read, and are remembered with it, by their JSON keys.
type Options map[string]json.RawMessage

// Given returns the options that are set in a kind's struct.
func Given(flags Flags) (options Options) {
	_ = options.Scan(jsonl.Marshal(flags)) // a struct encodes as an object
	return options
}

// Scan reads options from their column.
func (o *Options) Scan(column any) error {
	*o = Options{}
	return json.Unmarshal([]byte(fmt.Sprint(column)), o)
}

// OptionsOf returns a source's options as its kind's struct.
func OptionsOf[T any](source Source) (options T) {
	_ = json.Unmarshal([]byte(jsonl.Marshal(source.Options)), &options) // they were encoded from one
	return options
}

// Value returns what an optional option is set to.
func Value[T any](option *T) (value T) {
	if option != nil {
		value = *option
	}
	return value
}

// IsProbability is false for NaN too.
func IsProbability(p float64) bool { return p >= 0 && p <= 1 }
