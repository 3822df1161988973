// Package page reads a Markdown page as gbrain does: its slug, its date, its text, and the lines that hold takes.
package page

import (
	"fmt"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark/ast"
)

// Page is one Markdown file.
type Page struct {
	// Name is the page's path under the directory of pages, with slashes and no extension.
	Name string
	// Warnings tell of what could not be read as it was meant.
	Warnings []Warning

	text string
	// bodyStart is the offset at which the front matter ends.
	bodyStart int
	front     map[string]field
	tree      ast.Node
	entries   func() []entry
}

// Warning is a remark on a line of a page.
type Warning struct {
	Line int
	Text string
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// New holds a page's text. Each part is parsed when it is first asked for, since most pages have not changed.
func New(name, text string) *Page {
	text = lineEnds.Replace(text)
	p := &Page{Name: name, text: text, bodyStart: len(frontMatter.FindString(text))}
	p.entries = sync.OnceValue(p.findEntries)
	return p
}

func (p *Page) warnf(line int, format string, args ...any) {
	p.Warnings = append(p.Warnings, Warning{line, fmt.Sprintf(format, args...)})
}

func (p *Page) lineAt(offset int) int { return strings.Count(p.text[:offset], "\n") + 1 }

// invisible are the spaces of no width, which Unicode does not count as white space.
const invisible = "\u200B\u2060\uFEFF"

// PlainSpaces turns each unusual space into an ordinary one, and drops those of no width.
func PlainSpaces(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
			return r
		case unicode.IsSpace(r):
			return ' '
		case strings.ContainsRune(invisible, r):
			return -1
		}
		return r
	}, text)
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(invisible, r) }
