// Package console is the conversation beside the results: notes, warnings, progress and questions.
package console

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/calib/calib/internal/render"
)

// Console writes to standard error and reads answers from standard input.
type Console struct {
	Quiet bool

	in      io.Reader
	out     io.Writer
	answers *bufio.Reader
	mu      sync.Mutex
	bar     *progressbar.ProgressBar
}

// New makes a console on the given streams.
func New(in io.Reader, out io.Writer) *Console {
	return &Console{in: in, out: out, answers: bufio.NewReader(in)}
}

// IsTerminal reports whether a stream is attached to a terminal.
func IsTerminal[Stream any](stream Stream) bool {
	file, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// IsInteractive reports whether a person is there to answer questions.
func (c *Console) IsInteractive() bool { return IsTerminal(c.in) && IsTerminal(c.out) }

// Notef says something that a quiet run keeps to itself.
func (c *Console) Notef(format string, args ...any) {
	if !c.Quiet {
		c.Sayf(format, args...)
	}
}

// Warnf says that something needs the user's attention.
func (c *Console) Warnf(format string, args ...any) { c.Sayf("warning: "+format, args...) }

// Sayf writes one line, whatever the values hold.
func (c *Console) Sayf(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar != nil {
		_ = c.bar.Clear()
	}
	fmt.Fprintln(c.out, render.Escape(fmt.Sprintf(format, args...)))
}

// Show writes text that is already laid out and escaped, as the background to a question.
func (c *Console) Show(text string) { fmt.Fprintln(c.out, text) }

// ErrNoAnswer is returned when input ends before a question is answered.
var ErrNoAnswer = errors.New("input ended before the question was answered")

// Ask returns one trimmed line of input.
func (c *Console) Ask(ctx context.Context, question string) (string, error) {
	fmt.Fprint(c.out, render.Escape(question), " ")
	lines := make(chan string, 1)
	go func() {
		defer close(lines)
		if line, err := c.answers.ReadString('\n'); err == nil {
			lines <- line
		}
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case line, ok := <-lines:
		if !ok {
			return "", ErrNoAnswer
		}
		return strings.TrimSpace(line), nil
	}
}

// Choose asks until the answer is one of the choices or the start of just one.
// An empty answer picks the last, which should therefore be the harmless one.
func (c *Console) Choose(ctx context.Context, question string, choices ...string) (string, error) {
	last := choices[len(choices)-1]
	for {
		answer, err := c.Ask(ctx, fmt.Sprintf("%s (%s) [%s]", question, strings.Join(choices, ", "), last))
		if err != nil || answer == "" {
			return last, err
		}
		var matches []string
		for _, choice := range choices {
			if strings.HasPrefix(choice, strings.ToLower(answer)) {
				matches = append(matches, choice)
			}
		}
		if len(matches) == 1 {
			return matches[0], nil
		}
		c.Sayf("%.40q does not pick one choice; type one of %s, or enough of its start", answer, strings.Join(choices, ", "))
	}
}

// Confirm asks a question whose answer is no unless the person says yes.
func (c *Console) Confirm(ctx context.Context, question string) (bool, error) {
	answer, err := c.Choose(ctx, question, "yes", "no")
	return answer == "yes", err
}

// Meter shows how far some work has come. It appears only on a terminal, and only for slow work.
type Meter struct {
	console     *Console
	label       string
	done, total int64
	start       time.Time
}

// Progress starts a meter, which must be closed.
func (c *Console) Progress(label string, total int64) *Meter {
	if c.Quiet || total <= 0 || !IsTerminal(c.out) {
		return &Meter{}
	}
	return &Meter{console: c, label: render.Escape(label), total: total, start: time.Now()}
}

// Add counts finished work.
func (m *Meter) Add(n int) {
	c := m.console
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	m.done = min(m.done+int64(n), m.total)
	if time.Since(m.start) < 200*time.Millisecond {
		return
	}
	if c.bar == nil {
		c.bar = progressbar.NewOptions64(m.total, progressbar.OptionSetWriter(c.out),
			progressbar.OptionSetDescription(m.label), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetPredictTime(true), progressbar.OptionClearOnFinish())
	}
	_ = c.bar.Set64(m.done)
}

// Close takes the meter off the screen.
func (m *Meter) Close() {
	if c := m.console; c != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.bar != nil {
			_ = c.bar.Finish()
			c.bar = nil
		}
	}
}
