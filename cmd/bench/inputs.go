package main

import (
	"cmp"
	"context"
	"fmt"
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

// generator fills a directory with sources.
type generator = func(ctx context.Context, dir string, size int) error

// input returns a directory of sources, generating it unless an earlier run finished doing so.
func (t *trial) input(ctx context.Context, kind string, size int, generate generator) (string, error) {
	dir := filepath.Join(t.Dir, fmt.Sprintf("%s-%d-v%d", kind, size, workload.Version))
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	progressf("  generating %s", filepath.Base(dir))
	partial := dir + ".partial"
	if err := cmp.Or(os.RemoveAll(partial), os.MkdirAll(partial, 0o755), generate(ctx, partial, size)); err != nil {
		return "", err
	}
	return dir, os.Rename(partial, dir)
}

// Where a trial has its copy of a project, relative to its home.
const (
	sourcesDir = "sources"
	repoDir    = sourcesDir + "/" + workload.RepoName
	ledgerDir  = repoDir + "-ledger"
	runsFile   = ledgerDir + "/runs.jsonl"
)

// firstIngest reads a fresh copy of some input, since scoring writes to a ledger. It reads all of it unless arguments are given.
func (t *trial) firstIngest(ctx context.Context, kind string, size int, generate generator, args ...string) side {
	return func() (usage, error) {
		original, err := t.input(ctx, kind, size, generate)
		if err != nil {
			return usage{}, err
		}
		if err := cmp.Or(t.reset(), os.RemoveAll(t.path(sourcesDir)), os.CopyFS(t.path(sourcesDir), os.DirFS(original))); err != nil {
			return usage{}, err
		}
		if flushDisk(); args == nil {
			args, _ = filepath.Glob(t.path(sourcesDir + "/*"))
		}
		return t.calib(ctx, append([]string{"ingest"}, args...)...)()
	}
}
