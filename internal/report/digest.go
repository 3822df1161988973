package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/render"
)

// WriteMarkdown writes the digest: the findings, and what was last repaired.
func (p Page) WriteMarkdown(w io.Writer) error {
	var text strings.Builder
	prose := func(prefix, sentence string) {
		fmt.Fprintf(&text, "%s%s\n", prefix, render.MarkdownProse(render.Shorten(sentence, longestSentence)))
	}
	prose("# ", p.Title())
	prose("\n", p.Period())
	for _, warning := range p.Warnings() {
		prose("\n> ", warning)
	}
	if p.ListsFailures() {
		if err := p.writeNews(&text); err != nil {
			return err
		}
	}
	if findings := p.Findings(); len(findings) > 0 {
		text.WriteString("\n## Findings\n\n")
		for _, finding := range findings {
			prose("- ", finding)
		}
	}
	if len(p.Coverage) > 0 {
		prose("\n", strings.Join(append([]string{history.LowerBound}, p.gaps(false)...), " "))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (p Page) writeNews(text *strings.Builder) error {
	fmt.Fprintf(text, "\n## %s\n\n", p.FailedTitle())
	var listed []history.FailedChange
	for _, change := range p.FailedList().Rows {
		listed = append(listed, change.FailedChange)
	}
	switch {
	case len(listed) == 0:
		text.WriteString("No change has newly failed.\n")
	case len(listed) < len(p.Failed):
		fmt.Fprintf(text, "These are the %d that were repaired last, of %d.\n", len(listed), len(p.Failed))
	default:
		fmt.Fprintf(text, "%s, newest repair first.\n", render.Count(len(listed), "change"))
	}
	if err := p.writeList(text, listed); err != nil || len(p.OtherRepairs) == 0 {
		return err
	}
	fmt.Fprintf(text, "\n%s\n", p.OtherNote())
	return p.writeList(text, p.OtherList().Rows)
}

func (p Page) writeList(text *strings.Builder, changes []history.FailedChange) (err error) {
	if len(changes) > 0 {
		text.WriteString("\n")
		_, err = render.Write(text, history.FailedTable(changes, len(p.Coverage) > 1), render.Style{Format: render.Markdown})
	}
	return err
}
