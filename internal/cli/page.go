package cli

import (
	"cmp"
	"context"
	"io"
	"os"

	"github.com/calib/calib/internal/console"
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

// output gives write a page on standard output, or on the file that -o names.
func (a *app) output(write func(*page)) error {
	fill := func(out io.Writer) error {
		colour := console.IsTerminal(out) && os.Getenv("NO_COLOR") == ""
		p := &page{out: out, style: render.Style{Format: a.Format, Raw: a.Raw, Colour: colour}}
		write(p)
		return p.err
	}
	if a.Output == "" {
		return fill(a.stdout)
	}
	// The check is repeated here, since the command may have chosen the name or read new sources.
	return a.outputs().Write(context.Background(), a.Output, fill)
}

// show writes one table and, if it has no rows, says why.
func (a *app) show(table render.Table, whyEmpty string) error {
	rows := 0
	err := a.output(func(p *page) { rows = p.table(table) })
	if err == nil && rows == 0 && whyEmpty != "" {
		a.console.Notef("%s", whyEmpty)
	}
	return err
}

// summarise reports what a command did: as a sentence to a person, and as rows to a program.
func (a *app) summarise(table render.Table, sentences ...string) error {
	if a.isHushed() {
		return nil
	}
	return a.tell(table, sentences...)
}

// report is summarise for work whose result a person too reads as rows.
func (a *app) report(table render.Table, rows int) error {
	if a.isHushed() || rows == 0 && a.Format == render.Text && a.Output == "" {
		return nil
	}
	return a.show(table, "")
}

// tell writes sentences for a person, or else a table.
func (a *app) tell(table render.Table, sentences ...string) error {
	return a.output(func(p *page) {
		if !p.isText() {
			p.table(table)
		}
		for _, sentence := range sentences {
			p.line(sentence)
		}
	})
}

// isHushed is true when a command that is run for its effect should print nothing, as in cron.
func (a *app) isHushed() bool { return a.Quiet && a.Output == "" && a.Format == render.Text }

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

// list runs a query and shows its rows.
func (a *app) list(ctx context.Context, l listing, args ...any) error {
	env, err := a.open(ctx)
	if err != nil {
		return err
	}
	table, err := env.DB.Table(ctx, l.query, args...)
	if err != nil {
		return err
	}
	table.Brief, table.Booleans, table.Optional = l.brief, l.booleans, l.optional
	return a.show(table, l.whyEmpty)
}

// listing is a query and how to show it.
type listing struct {
	query                     string
	brief, booleans, optional []string
	whyEmpty                  string
}
