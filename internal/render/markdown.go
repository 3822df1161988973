package render

import (
	"bufio"
	"regexp"
	"strings"
)

// Link is a cell that leads somewhere. With no URL, or in a terminal, it is only its label.
type Link struct{ Label, URL string }

func (l Link) String() string { return l.Label }

var urlSyntax = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E", "|", "%7C", `\`, "%5C", "`", "%60")

// Markdown writes the link.
func (l Link) Markdown() string {
	if l.URL == "" {
		return MarkdownText(l.Label)
	}
	return "[" + MarkdownText(l.Label) + "](" + urlSyntax.Replace(Escape(l.URL)) + ")"
}

// writeMarkdown shows the same columns and figures as the table format.
func writeMarkdown(w *bufio.Writer, table Table) error {
	return table.inBlocks(func(columns []column, isFirst bool) error {
		if table.AsList && len(columns[0].cells) == 1 {
			columns = listOf(columns, 0)
		}
		writeRow := func(cell func(column) string) error {
			for _, c := range columns {
				_, _ = w.WriteString("| " + cell(c) + " ") // a bufio.Writer repeats its error on the next write
			}
			_, err := w.WriteString("|\n")
			return err
		}
		if isFirst {
			_ = writeRow(func(c column) string { return MarkdownText(c.label) })
			_ = writeRow(func(column) string { return "---" })
		}
		for row := range columns[0].cells {
			if err := writeRow(func(c column) string { return Link{c.cells[row], c.urls[row]}.Markdown() }); err != nil {
				return err
			}
		}
		return nil
	})
}

var (
	markdownSyntax = strings.NewReplacer(
		`\`, `\\`, "|", `\|`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "~", `\~`, "<", "&lt;", ">", "&gt;", "&", "&amp;")
	// An underscore inside a word, as in a column's name, is never emphasis.
	outerUnderscore = regexp.MustCompile(`\b_+|_+\b`)
	// In a comment on a forge, this would notify whoever has that name.
	mention = regexp.MustCompile(`\B@\b`)
	// At the start of a line, this would open a heading or a list.
	blockMarker = regexp.MustCompile(`^(\d*)([#+=.)-])`)
)

// MarkdownText keeps text from acting as Markdown or HTML.
func MarkdownText(text string) string {
	if text = markdownSyntax.Replace(Escape(text)); !strings.ContainsAny(text, "_@") {
		return text // the searches are slow over a long text
	}
	const wordJoiner = "&#8288;"
	return outerUnderscore.ReplaceAllStringFunc(mention.ReplaceAllString(text, "@"+wordJoiner), func(run string) string {
		return strings.Repeat(`\_`, len(run))
	})
}

// MarkdownProse is MarkdownText for a sentence that starts a line, and in which backticks mark code.
func MarkdownProse(sentence string) string {
	var prose strings.Builder
	for i, span := range strings.Split(strings.TrimSpace(sentence), "`") {
		if i%2 == 0 {
			prose.WriteString(MarkdownText(span))
		} else if span != "" {
			prose.WriteString("`" + Escape(span) + "`")
		}
	}
	return blockMarker.ReplaceAllString(prose.String(), `$1\$2`)
}
