package cli

import (
	"context"
	"io"
	"os"

	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/render"
)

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
		if !p.isForPeople() {
			p.table(table)
		}
		for _, sentence := range sentences {
			p.line(sentence)
		}
	})
}

// isHushed is true when a command that is run for its effect should print nothing, as in cron.
func (a *app) isHushed() bool { return a.Quiet && a.Output == "" && a.Format == render.Text }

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
	table.Brief, table.Booleans, table.Optional = l.brief, l.booleans, append(table.Optional, l.optional...)
	return a.show(table, l.whyEmpty)
}

// listing is a query and how to show it.
type listing struct {
	query                     string
	brief, booleans, optional []string
	whyEmpty                  string
}

// writeCautions puts them under a table, and keeps them out of a machine format.
func (a *app) writeCautions(p *page, cautions []string) {
	for _, caution := range cautions {
		if caution == "" {
			continue
		} else if p.note(caution); !p.isForPeople() {
			a.console.Notef("%s", caution)
		}
	}
}
