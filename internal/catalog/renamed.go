package catalog

import (
	"cmp"
	"context"
	"slices"

	"github.com/calib/calib/internal/forecasts"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
)

// followRenames finds each file that is gone among the targets, so that its records do not count under two names.
// It returns the targets that are left.
func followRenames(ctx context.Context, env ingest.Env, targets []Target) ([]Target, error) {
	known, err := ingest.Sources(ctx, env.DB)
	if err != nil {
		return nil, err
	}
	for _, source := range known {
		successor, err := successorOf(ctx, env, source, targets)
		if err == nil && successor != "" {
			targets = slices.DeleteFunc(targets, func(t Target) bool { return t.Kind == source.Kind && t.Path == source.Path })
			env.Console.Warnf("%s is gone, and %s has its records, so it takes its place", source.Path, successor)
			err = handOver(ctx, env, source, successor)
		}
		if err != nil {
			return nil, err
		}
	}
	return targets, nil
}

// successorOf returns the target that takes the place of a source which is gone. If a file of forecasts is still there,
// a new target that repeats it gets a warning, since one table may be read in two ways.
func successorOf(ctx context.Context, env ingest.Env, source ingest.Source, targets []Target) (string, error) {
	isGone := !ingest.Exists(source.Path)
	if !isGone && source.Kind != forecasts.Kind.Name {
		return "", nil
	}
	for _, target := range targets {
		if target.Kind != source.Kind || target.Path == source.Path || !isGone && !target.IsNamed {
			continue
		}
		other, err := ingest.FindSource(ctx, env.DB, target.Kind, target.Path)
		if err != nil {
			return "", err
		} else if other.ID != 0 && (!isGone || jsonl.Marshal(other.Options) != jsonl.Marshal(source.Options)) {
			continue
		}
		if isMirrored, err := source.IsMirrored(ctx, env.DB); err != nil || !isMirrored {
			return "", err
		}
		switch isRepeated, err := source.IsRepeatedIn(ctx, env.DB, target.Path); {
		case err != nil || isRepeated && isGone:
			return target.Path, err
		case isRepeated:
			env.Console.Warnf("%s repeats the rows of %s, and both will count. If it replaces that file, delete that, or run `calib forget %s`",
				target.Path, source.Path, render.ShellQuote(source.Path))
		}
	}
	return "", nil
}

func handOver(ctx context.Context, env ingest.Env, source ingest.Source, path string) error {
	other, err := ingest.FindSource(ctx, env.DB, source.Kind, path)
	if err != nil {
		return err
	} else if other.ID == 0 {
		return source.MoveTo(ctx, env.DB, path)
	}
	return cmp.Or(forget(ctx, env.DB, source.ID), Rebuild(ctx, env))
}
