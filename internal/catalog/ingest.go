package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

// Result is what became of one target.
type Result struct {
	Target
	// Status is "added", "read" or "failed".
	Status string
	// New lists what was taken in, such as "12 verdicts".
	New      string
	SetAside int
}

// RecordIngest is Ingest for the command of that name, which counts as a run.
func RecordIngest(ctx context.Context, env ingest.Env, targets []Target) ([]Result, error) {
	results, err := Ingest(ctx, env, targets)
	if err != nil {
		return nil, err
	}
	return results, env.DB.Tx(ctx, func() error {
		_, err := env.DB.RecordRun(ctx, "ingest", nil)
		return err
	})
}

// Ingest reads each target. One that cannot be read does not stop the others; it is a warning if
// the source is only remembered, and an error, after the rest, if the user named it.
func Ingest(ctx context.Context, env ingest.Env, targets []Target) ([]Result, error) {
	var results []Result
	var failures error
	before, err := lastEventID(ctx, env)
	if err != nil {
		return nil, err
	}
	err = env.DB.Tx(ctx, func() error {
		if targets, err = bySource(ctx, env, targets); err == nil {
			targets, err = followRenames(ctx, env, targets)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, target := range targets {
		result, err := read(ctx, env, target)
		if _, isFatal := errors.AsType[*store.Error](err); isFatal || ctx.Err() != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		if err != nil {
			failures = errors.Join(failures, noteFailure(ctx, env, target, err))
		}
		results = append(results, result)
	}
	return results, errors.Join(failures, Update(ctx, env), warnOfClashes(ctx, env, before), warnOfWhatIsAmiss(ctx, env), scrub(ctx, env))
}

// bySource makes one target of all the clones of a repository.
func bySource(ctx context.Context, env ingest.Env, given []Target) (targets []Target, err error) {
	var clones []string
	for _, target := range given {
		if target.Kind == history.Kind.Name {
			clones = append(clones, target.Path)
		}
	}
	separated, err := history.GroupClones(ctx, env, clones)
	if err != nil {
		return nil, err
	}
	for _, clone := range separated {
		given = append(given, Target{Kind: history.Kind.Name, Path: clone.Path, Options: clone.Options})
	}
	for _, target := range given {
		if source, err := history.SourceAt(ctx, env.DB, target.Path); err != nil {
			return nil, err
		} else if source.Kind == target.Kind {
			target.Path = source.Path
		}
		targets = withTarget(targets, target)
	}
	return targets, nil
}

func read(ctx context.Context, env ingest.Env, target Target) (Result, error) {
	result := Result{Target: target, Status: "failed"}
	run, err := target.read(ctx, env)
	if err != nil {
		return result, err
	}
	if result.SetAside, err = run.ReportProblems(ctx); err != nil {
		return result, err
	}
	news := run.Summary()
	if result.SetAside > 0 {
		news = append(news, render.Count(result.SetAside, "line")+" set aside")
	}
	result.Status, result.New = "read", strings.Join(news, ", ")
	if run.IsNew {
		result.Status = "added"
	}
	env.Console.Notef("%s %s %s: %s", result.Status, target.Kind, target.Path, cmp.Or(result.New, "nothing new"))
	return result, nil
}

func (t Target) read(ctx context.Context, env ingest.Env) (*ingest.Run, error) {
	kind, err := kindOf(t)
	if err == nil {
		_, err = kind.Locate(t.Path)
	}
	if err != nil {
		return nil, err
	}
	return env.Read(ctx, kind, t.Path, t.Options)
}

// noteFailure returns an error only if the failure should fail the command.
func noteFailure(ctx context.Context, env ingest.Env, target Target, failure error) error {
	source, err := ingest.FindSource(ctx, env.DB, target.Kind, target.Path)
	if err != nil || source.ID == 0 {
		return cmp.Or(err, failure)
	}
	if err := ingest.NoteFailure(ctx, env.DB, source, failure); err != nil || target.IsNamed {
		return cmp.Or(err, failure)
	}
	if isNew := ingest.Value(source.Failure) != failure.Error(); isNew || !env.Console.Quiet {
		env.Console.Warnf("%v. Its records still count; to drop them, run `calib forget %s`", failure, render.ShellQuote(target.Path))
	}
	return nil
}

// CheckStrictly fails if lines were set aside: in this run, or ever in a source that the user named.
func CheckStrictly(ctx context.Context, db *store.DB, results []Result) error {
	total := 0
	for _, result := range results {
		if result.IsNamed {
			var err error
			result.SetAside, err = store.One[int](ctx, db, "SELECT set_aside FROM sources WHERE kind = ? AND path = ?", result.Kind, result.Path)
			if err != nil {
				return err
			}
		}
		total += result.SetAside
	}
	if total > 0 {
		return fmt.Errorf("%s set aside, and --strict is on; `calib status --problems` lists them", render.Count(total, "line"))
	}
	return nil
}
