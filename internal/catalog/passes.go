package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/passes"
)

// PlanPasses finds the Stella events among some paths, and the repositories whose reverts bear on them.
func PlanPasses(paths []string) ([]Target, error) {
	var targets []Target
	for _, path := range paths {
		resolved, info, err := ingest.RealPath(path)
		if err != nil {
			return nil, err
		}
		if err := requireText(path, info); err != nil {
			return nil, err
		}
		if !gitlog.IsRoot(resolved) || len(passes.Files(resolved)) > 0 {
			targets = withTarget(targets, Target{Kind: passes.Kind.Name, Path: resolved, IsNamed: true})
		}
		if workspace, ok := passes.FindWorkspace(resolved); ok {
			resolved, _ = gitlog.FindRoot(workspace)
		}
		if resolved != "" && gitlog.IsRoot(resolved) {
			targets = withTarget(targets, Target{Kind: history.Kind.Name, Path: resolved})
		}
	}
	if !slices.ContainsFunc(targets, func(t Target) bool { return t.Kind == passes.Kind.Name }) {
		return nil, fmt.Errorf("no Stella store, journal or event file was found in %s; name a workspace in which Stella has run", strings.Join(paths, ", "))
	}
	return targets, nil
}

// ReadInMemory reads targets into a database that will not be kept. Only one that the user named must be readable.
func ReadInMemory(ctx context.Context, env ingest.Env, targets []Target) error {
	for _, target := range targets {
		run, err := target.read(ctx, env)
		if err == nil {
			_, err = run.ReportProblems(ctx)
		}
		if err != nil && (target.IsNamed || ctx.Err() != nil) {
			return err
		} else if err != nil {
			env.Console.Warnf("%v. Its reverts are not counted", err)
		}
	}
	return errors.Join(Update(ctx, env), warnOfClashes(ctx, env, 0), warnOfWhatIsAmiss(ctx, env))
}
