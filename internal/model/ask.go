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
	// About, if set, names what is asked about in a warning.
	About  string
	Prompt string
	// Parse validates an answer. It runs beside other calls.
	Parse func(jsonl.Value) (A, error)
	// Merge joins the valid items of a faulty list with those of the second try. It is needed if Parse reads a list.
	Merge func(earlier, later A) A
	// Keep stores what follows from the answer. Calls to it never overlap.
	Keep func(A) error
	// KeepFailure, if set, is told why there was no answer to keep.
	KeepFailure func(cause error) error
}

const (
	tries = 2
	// mostFailures in a row show that the command is broken rather than unlucky. One that answers, however badly, gets more.
	mostFailures, mostUnreadable = 3, 20
)

type reply[A any] struct {
	Question[A]
	// text is the last answer, and err what was wrong with it. With hasAnswer, answer is worth keeping all the same.
	text      string
	err       error
	answer    A
	hasAnswer bool
}

// streak counts the calls that have failed since the last answer.
type streak struct{ failed, unreadable int }

func (s streak) isHopeless() bool { return s.failed >= mostFailures || s.unreadable >= mostUnreadable }

// next picks among n questions. After a failure it looks far from the start, since what a model cannot answer comes in runs.
func (s streak) next(n int) int { return []int{0, n - 1, n / 2}[(s.failed+s.unreadable)%3] }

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
	var failures streak
	answered, running := len(questions)-len(open), 0
	for {
		for ; running < max(1, m.limits.Jobs) && len(open) > 0 && !failures.isHopeless() && callCtx.Err() == nil; running++ {
			i := failures.next(len(open))
			go func(question Question[A]) { replies <- call(callCtx, m, question) }(open[i])
			open = slices.Delete(open, i, i+1)
		}
		if running == 0 {
			break
		}
		r := <-replies
		running--
		meter.Add(1)
		if !r.hasAnswer && callCtx.Err() != nil {
			continue
		}
		// An answer that has been paid for is kept, even as the run is interrupted.
		if err := r.keep(context.WithoutCancel(ctx), env, m); err != nil {
			fatal = err
			stop()
		}
		switch {
		case r.hasAnswer:
			answered, failures = answered+1, streak{}
			continue
		case errors.Is(r.err, ErrUnreadable):
			failures.unreadable++
		default:
			failures.failed++
		}
		failure = cmp.Or(failure, r.err)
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

// call tries a question twice if need be. The second time, it says what was wrong with the first answer.
func call[A any](ctx context.Context, m *Model, question Question[A]) reply[A] {
	r := reply[A]{Question: question}
	for try, prompt := 0, question.Prompt; try < tries; try++ {
		if r.text, r.err = m.run(ctx, prompt); r.err != nil {
			continue
		}
		var answer A
		if answer, r.err = read(r.text, question.Parse); r.err == nil || errors.Is(r.err, errPartial) {
			if r.hasAnswer {
				answer = question.Merge(r.answer, answer)
			}
			r.answer, r.hasAnswer = answer, true
		}
		if r.err == nil {
			break
		}
		prompt += fmt.Sprintf(secondTry, render.Escape(render.Shorten(r.err.Error(), longestObjection)))
	}
	return r
}

const (
	secondTry        = "\n## A second try\n\nThis was asked once already, and %s. Answer it again, whole, without that mistake.\n"
	longestObjection = 600
)

func (r reply[A]) keep(ctx context.Context, env ingest.Env, m *Model) error {
	switch {
	case r.err == nil:
		stored := storedAnswer{Model: m.Name, PromptHash: hashOf(r.Prompt), Answer: r.text}
		if err := ingest.Learn(ctx, env, Format, stored); err != nil {
			return err
		}
	case r.hasAnswer:
		env.Console.Warnf("%s: the model was asked twice, and %v. The valid items are kept", cmp.Or(r.About, m.Name), r.err)
	case r.About != "":
		env.Console.Warnf("%s: the model gave no usable answer: %v", r.About, r.err)
	}
	if r.hasAnswer {
		return r.Keep(r.answer)
	} else if r.KeepFailure != nil {
		return r.KeepFailure(r.err)
	}
	return nil
}
