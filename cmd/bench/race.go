package main

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
)

// side is one run of calib's work, or of its peer's.
type side func() (usage, error)

// race takes each side's best run. They take turns, so that a busy spell slows both.
func (t *trial) race(ours, theirs side) (r result, err error) {
	for range t.Runs {
		used, err := ours()
		if err != nil {
			return result{}, err
		}
		r.ours = r.ours.best(used)
		if used, err = theirs(); err != nil {
			return result{}, fmt.Errorf("the peer: %w", err)
		}
		r.theirs = r.theirs.best(used)
	}
	return r, nil
}

// inTurn adds up several sides.
func inTurn(sides ...side) side {
	return func() (total usage, err error) {
		for _, run := range sides {
			used, err := run()
			if err != nil {
				return usage{}, err
			}
			total = total.plus(used)
		}
		return total, nil
	}
}

// untimed is a step that takes no time on the clock.
func untimed(step func() error) side {
	return func() (usage, error) { return usage{}, step() }
}

// refused is a side that has to fail, for the given reason.
func refused(run side, reason string) side {
	return func() (usage, error) {
		used, err := run()
		if err == nil {
			return used, fmt.Errorf("calib accepted input that it should refuse with %q", reason)
		} else if strings.Contains(err.Error(), reason) {
			return used, nil
		}
		return used, err
	}
}

// afresh runs sides in turn, starting with no database.
func (t *trial) afresh(sides ...side) side { return inTurn(untimed(t.reset), inTurn(sides...)) }

func (t *trial) calib(ctx context.Context, args ...string) side {
	return func() (usage, error) { return t.measure(ctx, t.Calib, args...) }
}

func (t *trial) gitLog(ctx context.Context, repo string) side {
	return func() (usage, error) { return t.measure(ctx, "git", "-C", repo, "log", "--name-only") }
}

const decodeLines = `import json, sys
with open(sys.argv[1], encoding="utf-8") as lines:
    for line in lines:
        json.loads(line)
`

// pythonLoop decodes each line of a file and keeps nothing.
func (t *trial) pythonLoop(ctx context.Context, python, file string) side {
	return func() (usage, error) { return t.measure(ctx, python, "-c", decodeLines, file) }
}

// findPython returns the interpreter itself, since the start-up of a version manager's shim would flatter calib.
func findPython(ctx context.Context) (string, error) {
	for _, name := range []string{"python3", "python"} {
		if path, err := output(exec.CommandContext(ctx, name, "-c", "import sys; print(sys.executable)")); err == nil {
			return strings.TrimSpace(path), nil
		}
	}
	return "", skipped("python3 is not installed")
}
