// Command bench times calib beside other tools on generated input, and says which targets it meets.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/render"
)

type options struct {
	Names  []string      `arg:"" optional:"" name:"name" help:"Which to run (default: all): ${names}. A first word, such as dedup, names all that start with it."`
	Scale  float64       `default:"1" placeholder:"F" help:"Multiply the size of all input. The targets are set for 1."`
	Runs   int           `default:"3" placeholder:"N" help:"Take the best of this many runs (default: 3)."`
	Dir    string        `type:"path" placeholder:"DIR" help:"Keep the generated input here, and reuse what is there."`
	Repo   []string      `type:"existingdir" sep:"none" placeholder:"DIR" help:"A full clone of any repository, for the clone benchmarks. It is only read. Repeatable."`
	Calib  string        `type:"existingfile" placeholder:"BINARY" help:"Time this binary instead of building one."`
	Format render.Format `enum:"table,csv,json,jsonl,markdown" default:"table" help:"table, csv, json, jsonl or markdown."`
}

const description = `Times calib beside other tools on generated input and on your own clones. A ratio is calib's time over its peer's.

The peers are git, python3, duckdb and PostgreSQL; a benchmark whose peer is not installed is skipped.
The exit status is 1 if a benchmark failed, and otherwise 3 if one missed its target.`

func (o *options) Validate() error {
	if !(o.Scale > 0 && o.Scale <= 1000) || o.Runs < 1 {
		return errors.New("--scale must be above 0 and at most 1000, and --runs at least 1")
	}
	for _, name := range o.Names {
		if !slices.ContainsFunc(benchmarks, func(b benchmark) bool { return b.isNamed(name) }) {
			return fmt.Errorf("no benchmark is named %q; there are %s", name, benchmarkNames())
		}
	}
	return nil
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status, err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		status = 1
	}
	os.Exit(status)
}

func run(ctx context.Context) (status int, err error) {
	if report := os.Getenv(meterVariable); report != "" {
		return 0, meter(ctx, report, os.Args[1:])
	}
	var o options
	kong.Parse(&o, kong.Name("bench"), kong.Description(description), kong.Vars{"names": benchmarkNames()})
	temp, err := os.MkdirTemp("", "calib-bench-")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(temp)) }()
	if err := o.complete(ctx, temp); err != nil {
		return 0, err
	}
	if o.Scale != 1 {
		progressf("The targets are set for --scale 1; on small input, starting a process is most of the time.")
	}
	var rows []row
	for _, b := range benchmarks {
		if ctx.Err() == nil && (len(o.Names) == 0 || slices.ContainsFunc(o.Names, b.isNamed)) {
			rows = append(rows, b.try(ctx, o, temp)...)
		}
	}
	_, err = render.Write(os.Stdout, table(rows), render.Style{Format: o.Format})
	return exitStatus(rows), errors.Join(err, ctx.Err())
}

func progressf(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }
