package cli

import (
	"context"
	"reflect"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/ingest"
)

// outputFlags name files that a command replaces. Any other FILE, and any argument that is a file, is one that it reads.
var outputFlags = []string{"output", "brier-out"}

// guardOutputs refuses, before anything is done, a command line that would write over its own input or a remembered source.
func (a *app) guardOutputs(ctx context.Context, parsed *kong.Context) error {
	a.inputs = []string{configPath("config.json")}
	var outputs []string
	for _, step := range parsed.Path {
		switch {
		case step.Positional != nil:
			a.inputs = append(a.inputs, slices.DeleteFunc(texts(step.Positional.Target), func(text string) bool { return !ingest.Exists(text) })...)
		case step.Flag != nil && slices.Contains(outputFlags, step.Flag.Name):
			outputs = append(outputs, texts(step.Flag.Target)...)
		case step.Flag != nil && step.Flag.PlaceHolder == "FILE":
			a.inputs = append(a.inputs, texts(step.Flag.Target)...)
		}
	}
	if len(outputs) == 0 {
		return nil
	}
	return a.outputs().Check(ctx, outputs...)
}

func (a *app) outputs() catalog.Outputs { return catalog.Outputs{Database: a.DB, Inputs: a.inputs} }

// texts returns what a flag or an argument holds that could be a path.
func texts(value reflect.Value) (all []string) {
	if value = reflect.Indirect(value); value.Kind() == reflect.Slice {
		for _, element := range value.Seq2() {
			all = append(all, texts(element)...)
		}
	} else if value.Kind() == reflect.String && value.String() != "" && value.String() != "-" {
		all = append(all, value.String())
	}
	return all
}
