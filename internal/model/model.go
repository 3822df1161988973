// Package model asks a language model, which is any command that reads a prompt and prints an answer.
package model

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/mattn/go-shellwords"

	"github.com/calib/calib/internal/secret"
)

// Model is a command to run.
type Model struct {
	// Name is the command line as the user gave it, without any key in it.
	Name string
	// Dir, if set, is where the command runs.
	Dir string

	argv   []string
	limits Limits
}

// Limits bound the calls to a model.
type Limits struct {
	// Jobs is how many calls run at a time.
	Jobs int
	// Timeout is how long one may take. Zero is no limit.
	Timeout time.Duration
	// Context is how many tokens the model holds, prompt and answer together.
	Context int
}

// New splits a command line, which never meets a shell. An empty one gives no model.
func New(command string, limits Limits) (*Model, error) {
	if strings.TrimSpace(command) == "" {
		return nil, nil
	}
	line := command
	command = secret.MaskText(command)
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
	return &Model{Name: command, argv: argv, limits: limits}, nil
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
	if timeout := m.limits.Timeout; timeout > 0 {
		timer := time.AfterFunc(timeout, func() { stop(fmt.Errorf("it gave no answer within %s; raise --model-timeout", timeout)) })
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
	return "", withComplaint(err, stderr.text, stdout.text)
}
