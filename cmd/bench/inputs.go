package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/calib/calib/cmd/bench/workload"
)

// complete supplies what the flags left out: a place for the input, and a binary.
func (o *options) complete(ctx context.Context, temp string) error {
	if o.Dir == "" {
		o.Dir = filepath.Join(temp, "input")
	}
	if o.Calib != "" {
		return nil
	}
	progressf("building calib")
	o.Calib = filepath.Join(temp, "calib.exe") // Windows needs the ending, and nothing else minds it
	build := exec.CommandContext(ctx, "go", "build", "-o", o.Calib, "github.com/calib/calib/cmd/calib")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if _, err := output(build); err != nil {
		return fmt.Errorf("cannot build calib: %w; run this inside its checkout, or give --calib", err)
	}
	return nil
}

// input returns the path of a generated file or repository, generating it unless an earlier run finished doing so.
func (t *trial) input(kind string, size int, name string, generate func(path string, size int) error) (string, error) {
	dir := filepath.Join(t.Dir, fmt.Sprintf("%s-%d-v%d", kind, size, workload.Version))
	if _, err := os.Stat(dir); err == nil {
		return filepath.Join(dir, name), nil
	}
	progressf("  generating %s", filepath.Base(dir))
	if err := os.MkdirAll(t.Dir, 0o755); err != nil {
		return "", err
	}
	partial, err := os.MkdirTemp(t.Dir, "partial-")
	if err != nil {
		return "", err
	}
	if err := generate(filepath.Join(partial, name), size); err != nil {
		return "", errors.Join(err, os.RemoveAll(partial))
	}
	return filepath.Join(dir, name), os.Rename(partial, dir)
}

// repo is input for a repository, which takes git to generate.
func (t *trial) repo(ctx context.Context, kind string, size int, generate func(context.Context, string, int) error) (string, error) {
	if _, err := find("git"); err != nil {
		return "", err
	}
	return t.input(kind, size, workload.RepoName, func(dir string, size int) error { return generate(ctx, dir, size) })
}

func (t *trial) history(ctx context.Context, commits int) (string, error) {
	return t.repo(ctx, "history", commits, workload.History)
}

// runsFile is the file of verdicts in the trial's ledger, relative to its home.
const runsFile = "ledger/runs.jsonl"

// ledger returns a ledger directory in the trial's home. It is a copy, because scoring writes to it.
func (t *trial) ledger(verdicts int) (dir string, err error) {
	original, err := t.input("ledger", verdicts, "runs.jsonl", workload.Ledger)
	if err != nil {
		return "", err
	}
	if err := os.Mkdir(t.path("ledger"), 0o755); err != nil {
		return "", err
	}
	from, err := os.Open(original)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, from.Close()) }()
	to, err := os.Create(t.path(runsFile))
	if err != nil {
		return "", err
	}
	_, err = io.Copy(to, from)
	return t.path("ledger"), errors.Join(err, to.Sync(), to.Close())
}

// project returns a ledger and the repository that it is about.
func (t *trial) project(ctx context.Context, verdicts, commits int) (ledger, repo string, err error) {
	if repo, err = t.history(ctx, commits); err == nil {
		ledger, err = t.ledger(verdicts)
	}
	return ledger, repo, err
}

func (t *trial) takes(takes, perPage int) (string, error) {
	return t.input(fmt.Sprintf("takes-by-%d", perPage), takes, "takes.jsonl", func(path string, takes int) error {
		return workload.Takes(path, takes, perPage)
	})
}
