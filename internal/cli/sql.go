package cli

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

type sqlCmd struct {
	Text    string            `arg:"" optional:"" name:"query" help:"The SQL. Default: standard input."`
	File    string            `short:"f" xor:"text" placeholder:"FILE" help:"Read the SQL from a file."`
	Query   string            `xor:"text" placeholder:"NAME" help:"Run a shipped view or query; see calib queries."`
	Param   map[string]string `short:"p" mapsep:"none" placeholder:"NAME=VALUE" help:"A value for :NAME in the SQL. Repeatable."`
	Timeout timeLimit         `default:"30s" placeholder:"TIME" help:"Stop after this long (default: 30s); 0 is no limit."`
}

func (*sqlCmd) Help() string {
	return `Nothing can be written. Besides SQLite's own functions there are similarity(a, b), REGEXP, and
wilson_low(k, n) and wilson_high(k, n).

Examples:

    calib sql 'SELECT forecaster, avg(outcome) FROM forecasts GROUP BY 1'
    calib sql 'SELECT * FROM falsifications WHERE skill = :skill' -p skill=audit -o wrong.csv
    calib sql --query predicate_rates`
}

func (c *sqlCmd) Run(ctx context.Context, a *app) error {
	text, err := c.text(ctx, a)
	if err != nil {
		return err
	}
	if code := notCode.ReplaceAllString(text, " "); len(queryStart.FindAllString(code, 2)) > 1 {
		return usageErrorf("the SQL holds several queries, and only one can be shown; run them one at a time")
	}
	env, err := a.open(ctx)
	if err != nil {
		return err
	}
	reader, err := env.DB.ReadOnly(ctx, a.settings())
	if err != nil {
		return err
	}
	defer reader.Close()
	if c.Timeout > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, time.Duration(c.Timeout))
		defer cancel()
	}
	table, err := reader.Table(ctx, text, c.arguments()...)
	if err == nil && len(table.Columns) == 0 {
		err = errors.New("the SQL holds no query; write a SELECT")
	}
	if err == nil {
		err = a.show(table, "The query returned no rows.")
	}
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("the query was stopped after %s; narrow it, or raise --timeout", time.Duration(c.Timeout))
	}
	return store.ExplainRefusal(err)
}

func (c *sqlCmd) text(ctx context.Context, a *app) (text string, err error) {
	switch {
	case c.Text != "" && c.File+c.Query != "":
		return "", usageErrorf("give the SQL one way: as an argument, with -f, or with --query")
	case c.Query != "":
		query, err := findQuery(c.Query)
		if err != nil {
			return "", err
		} else if query.Kind == queries.Step {
			return "", fmt.Errorf("%s is a step that fills tables, and `calib sql` is read-only; `calib queries %[1]s` prints it", c.Query)
		} else if query.Needs != "" {
			return "", fmt.Errorf("%s needs %s; `calib queries %[1]s` prints it", c.Query, query.Needs)
		}
		for _, name := range query.Parameters() {
			if _, isGiven := c.Param[name]; !isGiven && c.Param[":"+name] == "" {
				return "", fmt.Errorf("%s needs -p %s=VALUE; `calib queries %[1]s` says what that is", c.Query, strings.Join(query.Parameters(), "=VALUE -p "))
			}
		}
		return queries.SQL(c.Query), nil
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

// arguments binds a value as a number only if nothing is lost, so that 007 stays text.
func (c *sqlCmd) arguments() (args []any) {
	for name, text := range c.Param {
		var value any = text
		if n, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(n, 10) == text {
			value = n
		} else if x, err := strconv.ParseFloat(text, 64); err == nil && decimalFraction.MatchString(text) {
			value = x
		}
		args = append(args, sql.Named(strings.TrimLeft(name, ":@$"), value))
	}
	return args
}

var (
	decimalFraction = regexp.MustCompile(`^-?(0|[1-9]\d{0,8})?\.\d+$`)
	notCode         = regexp.MustCompile(`'[^']*'|"[^"]*"|--.*|(?s:/\*.*?\*/)`)
	queryStart      = regexp.MustCompile(`(?i)(^|;)\s*(select|with|values)\b`)
)
