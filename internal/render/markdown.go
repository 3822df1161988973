package render

import (
	"bufio"
	"fmt"
	"regexp"
	"strings"
)

func writeMarkdown(w *bufio.Writer, table Table) error {
	write := func(row Row) error {
		for _, cell := range row {
			_, _ = w.WriteString("| ")
			_, isText := cell.(string)
			for piece := range pieces(cell) {
				if isText {
					piece = MarkdownText(piece)
				}
				_, _ = w.WriteString(piece)
			}
			_ = w.WriteByte(' ')
		}
		_, err := w.WriteString("|\n")
		return err
	}
	if err := write(table.header()); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, "|%s\n", strings.Repeat(" --- |", len(table.Columns))); err != nil {
		return err
	}
	return table.each(write)
}

var (
	markdownSyntax = strings.NewReplacer(
		`\`, `\\`, "|", `\|`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "~", `\~`, "<", "&lt;", ">", "&gt;", "&", "&amp;")
	// An underscore inside a word, as in a column's name, is never emphasis.
	outerUnderscore = regexp.MustCompile(`\b_+|_+\b`)
)

// MarkdownText keeps text from acting as Markdown or HTML.
func MarkdownText(text string) string {
	if text = markdownSyntax.Replace(Escape(text)); !strings.Contains(text, "_") {
		return text // the search is slow over a long text
	}
	return outerUnderscore.ReplaceAllStringFunc(text, func(run string) string {
		return strings.Repeat(`\_`, len(run))
	})
}
