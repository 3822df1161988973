package model

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

// Format keeps each answer that could be read, so that no question is asked twice.
var Format = ingest.Learned[storedAnswer]("model answer", "model_answers")

type storedAnswer struct {
	ingest.Derived
	Model      string `json:"model"`
	PromptHash string `json:"prompt_hash"`
	Answer     string `json:"answer"`
}

// Question is one call.
type Question[A any] struct {
	Prompt string
	// Parse validates an answer. It runs beside other calls.
	Parse func(jsonl.Value) (A, error)
	// Keep stores what follows from the answer. Calls to it never overlap.
	Keep func(A) error
	// KeepUnreadable, if set, is told of an answer that could not be read.
	KeepUnreadable func(cause error) error
}

const (
	tries = 2
	// mostFailures in a row show that the command is broken rather than unlucky.
	mostFailures = 3
)

type reply[A any] struct {
	Question[A]
	text   string
	answer A
	err    error
}

// Ask puts the questions to the model, several at a time, and keeps each answer as it comes.
// A question that fails does not stop the others, but is reported at the end.
func Ask[A any](ctx context.Context, env ingest.Env, m *Model, questions []Question[A]) error {
	meter := env.Console.Progress("asking "+filepath.Base(m.argv[0]), int64(len(questions)))
	defer meter.Close()
	open, err := recall(ctx, env, m, questions)
	if err != nil {
		return err
	}
	meter.Add(len(questions) - len(open))
	if slices.ContainsFunc(open, func(question Question[A]) bool { return !m.Fits(question.Prompt) }) {
		env.Console.Warnf("a prompt cannot be cut to fit %d tokens, so the model may not read all of it; if the model holds more, raise --model-context", m.limits.Context)
	}
	callCtx, stop := context.WithCancel(ctx)
	defer stop()
	replies := make(chan reply[A])
	var failure, fatal error
	answered, running, inARow := len(questions)-len(open), 0, 0
	for {
		for ; running < max(1, m.limits.Jobs) && len(open) > 0 && inARow < mostFailures && callCtx.Err() == nil; running++ {
			go func(question Question[A]) { replies <- call(callCtx, m, question) }(open[0])
			open = open[1:]
		}
		if running == 0 {
			break
		}
		r := <-replies
		running--
		meter.Add(1)
		// An answer that has been paid for is kept, even as the run is interrupted.
		if err := r.keep(context.WithoutCancel(ctx), env, m); err != nil {
			fatal = err
			stop()
		}
		if r.err == nil {
			answered, inARow = answered+1, 0
		} else {
			failure, inARow = cmp.Or(failure, r.err), inARow+1
		}
	}
	if failure != nil {
		failure = fmt.Errorf("the model command %q failed: %w. Answered and kept: %d of %s; run again for the rest",
			m.Name, failure, answered, render.Count(len(questions), "call"))
	}
	return cmp.Or(fatal, ctx.Err(), failure)
}

func hashOf(prompt string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(prompt))) }

// recall answers what it can from earlier runs, and returns the other questions.
func recall[A any](ctx context.Context, env ingest.Env, m *Model, questions []Question[A]) (open []Question[A], err error) {
	for _, question := range questions {
		text, err := store.One[string](ctx, env.DB,
			"SELECT answer FROM model_answers WHERE prompt_hash = ? AND model = ?", hashOf(question.Prompt), m.Name)
		if err != nil {
			return nil, err
		}
		if answer, err := read(text, question.Parse); err != nil {
			open = append(open, question)
		} else if err := question.Keep(answer); err != nil {
			return nil, err
		}
	}
	return open, nil
}

func call[A any](ctx context.Context, m *Model, question Question[A]) reply[A] {
	r := reply[A]{Question: question}
	for range tries {
		if r.text, r.err = m.run(ctx, question.Prompt); r.err == nil {
			r.answer, r.err = read(r.text, question.Parse)
		}
		if r.err == nil {
			break
		}
	}
	return r
}

func (r reply[A]) keep(ctx context.Context, env ingest.Env, m *Model) error {
	switch {
	case r.err == nil:
		stored := storedAnswer{Model: m.Name, PromptHash: hashOf(r.Prompt), Answer: r.text}
		if err := ingest.Learn(ctx, env, Format, stored); err != nil {
			return err
		}
		return r.Keep(r.answer)
	case errors.Is(r.err, ErrUnreadable) && r.KeepUnreadable != nil:
		return r.KeepUnreadable(r.err)
	}
	return nil
}
