package cli

import (
	"cmp"
	"io"

	"github.com/calib/calib/internal/render"
)

// page is a command's output. A machine format holds exactly one table, so sections and
// notes appear only in the formats for people. The first failure sticks, and later writes do nothing.
type page struct {
	out      io.Writer
	style    render.Style
	hasBlock bool
	err      error
}

func (p *page) isForPeople() bool { return p.style.Format.IsForPeople() }

func (p *page) isMarkdown() bool { return p.style.Format == render.Markdown }

func (p *page) fail(err error) bool {
	p.err = cmp.Or(p.err, err)
	return p.err != nil
}

func (p *page) print(text string) {
	if p.err == nil {
		_, p.err = io.WriteString(p.out, text)
	}
}

// block starts a new paragraph.
func (p *page) block() {
	if p.hasBlock && p.isForPeople() {
		p.print("\n")
	}
	p.hasBlock = true
}

// table writes the result and returns how many rows it has.
func (p *page) table(table render.Table) (rows int) {
	p.block()
	if p.err == nil {
		rows, p.err = render.Write(p.out, table, p.style)
	}
	return rows
}

// section writes a side table under a title, unless it is empty.
func (p *page) section(title string, grid render.Grid, columns ...string) {
	if len(grid.Rows) > 0 {
		p.titled(title, grid.Table().Showing(columns...))
	}
}

func (p *page) titled(title string, table render.Table) {
	if p.isForPeople() {
		p.note(title)
		p.hasBlock = p.isMarkdown()
		p.table(table)
	}
}

// note writes a paragraph, wrapped to fit.
func (p *page) note(text string) {
	if p.isMarkdown() {
		p.block()
		p.print(render.MarkdownProse(text) + "\n")
	} else if p.isForPeople() {
		p.block()
		p.print(render.Wrap(text, "") + "\n")
	}
}

// line writes one line, however long.
func (p *page) line(text string) {
	if p.isMarkdown() {
		p.note(text)
	} else if p.isForPeople() {
		p.hasBlock = true
		p.print(render.Escape(text) + "\n")
	}
}
