package rules

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/model"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/secret"
)

//go:embed prompts/distil.txt
var distilPrompt string

// A longer file is kept whole, since it would take dozens of calls.
const longestDistilled = 200 << 10

// note is the substance of a file.
type note struct {
	text               []byte
	summary, extension string
}

// distil makes the note on a file. A long file goes to the model in parts, and their notes are joined.
func (w *Workspace) distil(ctx context.Context, m *model.Model, root *os.Root, file string) (note, error) {
	if info, err := root.Lstat(file); err != nil || !info.Mode().IsRegular() || info.Size() > jsonl.MaxLine {
		return note{}, fmt.Errorf("only a plain file of up to %d MiB can be saved as a note; delete it yourself", jsonl.MaxLine>>20)
	}
	if secret.IsUsuallyIn(file) {
		return note{}, errors.New("such a file usually holds secrets, so calib makes no note of it; save what you need, and delete it yourself")
	}
	text, err := root.ReadFile(file)
	if err != nil {
		return note{}, err
	}
	n := note{text, "The whole file.", path.Ext(file)}
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return n, nil
	}
	masked := secret.Mask(file, string(text))
	firstLine, _, _ := strings.Cut(strings.TrimLeft(masked, "\uFEFF#- \t\r\n"), "\n")
	if n.summary = cmp.Or(firstLine, n.summary); m == nil || len(text) > longestDistilled {
		return n, nil
	}
	prompt := func(lines []string) string {
		return distilPrompt + model.Data("File", excerpt{file, strings.Join(lines, "")})
	}
	parts := model.Split(m, slices.Collect(strings.Lines(masked)), prompt)
	if len(parts) == 0 || slices.ContainsFunc(parts, func(part []string) bool { return !m.Fits(prompt(part)) }) {
		return n, nil // the model would miss the end of a line, and that would be lost
	}
	questions, answers := make([]model.Question[note], len(parts)), make([]note, len(parts))
	for i, part := range parts {
		questions[i] = model.Question[note]{Prompt: prompt(part), Parse: readNote, Keep: func(n note) error { answers[i] = n; return nil }}
	}
	err = model.Ask(ctx, w.env, m, questions)
	n = note{summary: answers[0].summary, extension: ".md"}
	for _, answer := range answers {
		n.text = fmt.Appendf(n.text, "%s\n\n", answer.text)
	}
	n.text = fmt.Appendf(n.text, "Distilled from %s.\n", render.MarkdownText(file))
	return n, err
}

func readNote(answer jsonl.Value) (note, error) {
	r := jsonl.NewRecord(answer)
	r.Require("summary", "note")
	return note{text: []byte(strings.TrimSpace(ingest.Value(r.Text("note")))), summary: ingest.Value(r.Text("summary"))}, r.Err()
}
