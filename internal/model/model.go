// Package model asks a language model, which is any command that reads a prompt and prints an answer.
package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/mattn/go-shellwords"

	"github.com/calib/calib/internal/render"
)

// Model is a command to run.
type Model struct {
	// Name is the command line as the user gave it.
	Name string
	// Dir, if set, is where the command runs.
	Dir string

	argv    []string
	jobs    int
	timeout time.Duration
}

// New splits a command line, which never meets a shell. An empty one gives no model.
func New(command string, jobs int, timeout time.Duration) (*Model, error) {
	if strings.TrimSpace(command) == "" {
		return nil, nil
	}
	line := command
	if filepath.Separator == '\\' {
		line = strings.ReplaceAll(line, `\`, `\\`)
	}
	parser := &shellwords.Parser{}
	argv, err := parser.Parse(line)
	switch {
	case err != nil || len(argv) == 0:
		return nil, fmt.Errorf("cannot split the model command %q into words; check its quotes", command)
	case parser.Position >= 0:
		return nil, fmt.Errorf("the model command %q runs without a shell, so it cannot hold | ; & < or >; put it in a script", command)
	}
	if argv[0], err = exec.LookPath(argv[0]); err == nil {
		argv[0], err = filepath.Abs(argv[0])
	}
	if err != nil {
		return nil, fmt.Errorf("the model command %q cannot be run (%w); install it, or give its full path", command, errors.Unwrap(err))
	}
	return &Model{Name: command, argv: argv, jobs: max(1, jobs), timeout: timeout}, nil
}

const longestAnswer = 4 << 20

var errTooLong = fmt.Errorf("it printed more than %d MiB", longestAnswer>>20)

// cappedBuffer stops a command that prints without end.
type cappedBuffer struct {
	text []byte
	stop context.CancelCauseFunc
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if len(b.text)+len(p) > longestAnswer {
		b.stop(errTooLong)
		return 0, errTooLong
	}
	b.text = append(b.text, p...)
	return len(p), nil
}

func (m *Model) run(ctx context.Context, prompt string) (string, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if m.timeout > 0 {
		timer := time.AfterFunc(m.timeout, func() { stop(fmt.Errorf("it gave no answer within %s; raise --model-timeout", m.timeout)) })
		defer timer.Stop()
	}
	stdout, stderr := &cappedBuffer{stop: stop}, &cappedBuffer{stop: stop}
	command := exec.CommandContext(ctx, m.argv[0], m.argv[1:]...)
	command.Dir, command.Stdin, command.Stdout, command.Stderr = m.Dir, strings.NewReader(prompt), stdout, stderr
	command.WaitDelay = time.Second
	endWithChildren(command)
	err := command.Run()
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay): // it answered, but left a child holding its output open
		return string(stdout.text), nil
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	}
	complaint := cmp.Or(strings.TrimSpace(string(stderr.text)), strings.TrimSpace(string(stdout.text)))
	return "", fmt.Errorf("%w, saying %q", err, render.Shorten(complaint, 300))
}
