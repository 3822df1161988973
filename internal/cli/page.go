package cli

import (
	"cmp"
	"io"

	"github.com/calib/calib/internal/render"
)

// page is a command's output. A machine format holds exactly one table, so sections and
// notes appear only in the table format. The first failure sticks, and later writes do nothing.
type page struct {
	out      io.Writer
	style    render.Style
	hasBlock bool
	err      error
}

func (p *page) isText() bool { return p.style.Format == render.Text }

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
	if p.hasBlock && p.isText() {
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
	if p.isText() && len(grid.Rows) > 0 {
		p.note(title)
		p.hasBlock = false
		p.table(grid.Table().Showing(columns...))
	}
}

// note writes a paragraph, wrapped to fit.
func (p *page) note(text string) {
	if p.isText() {
		p.block()
		p.print(render.Wrap(text, "") + "\n")
	}
}

// line writes one line, however long.
func (p *page) line(text string) {
	if p.isText() {
		p.hasBlock = true
		p.print(render.Escape(text) + "\n")
	}
}
