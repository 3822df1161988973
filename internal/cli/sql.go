package cli

import (
	"context"
	"strings"
	"time"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

type sqlCmd struct {
	Text    string            `arg:"" optional:"" name:"query" help:"The SQL. Default: standard input."`
	File    string            `short:"f" xor:"text" placeholder:"FILE" help:"Read the SQL from a file."`
	Query   string            `xor:"text" completes:"query" placeholder:"NAME" help:"Run a shipped view or query; see calib queries."`
	Param   map[string]string `short:"p" mapsep:"none" placeholder:"NAME=VALUE" help:"A value for :NAME in the SQL. Repeatable."`
	Timeout timeLimit         `default:"30s" placeholder:"TIME" help:"Stop after this long (default: 30s); 0 is no limit."`
	attributing
	settling
}

// AfterApply is called by kong, before any database is opened.
func (*sqlCmd) AfterApply() error {
	store.MeterMemory()
	return nil
}

func (c *sqlCmd) Run(ctx context.Context, a *app) error {
	text, err := c.text(ctx, a)
	if err != nil {
		return err
	}
	query := store.UserQuery{SQL: text, Parameters: c.Param, Settings: c.apply(a.settings()), Timeout: time.Duration(c.Timeout)}
	if err := query.Check(); err != nil {
		return exitError{err, statusUsage}
	}
	env, err := a.open(ctx)
	if err != nil {
		return err
	}
	query.Settings["attribution"] = string(c.Attribution)
	c.noteRule(a)
	if err := c.warn(ctx, a); err != nil {
		return err
	}
	return query.Run(ctx, env.DB, func(table render.Table) error { return a.show(table, "The query returned no rows.") })
}

func (c *sqlCmd) text(ctx context.Context, a *app) (text string, err error) {
	switch {
	case c.Text != "" && c.File+c.Query != "":
		return "", usageErrorf("give the SQL one way: as an argument, with -f, or with --query")
	case c.Query != "":
		return catalog.RunnableSQL(c.Query, c.Param)
	case c.File != "":
		text, err = jsonl.ReadFile(c.File)
	case c.Text != "" && c.Text != "-":
		text = c.Text
	default:
		text, err = a.readStdin(ctx)
	}
	if err == nil && strings.TrimSpace(text) == "" {
		err = usageErrorf("there is no SQL to run; give it as an argument, with -f FILE, or on standard input")
	}
	return text, err
}
