// Fit refits the weights behind calib's probabilities.
//
//	go run ./cmd/fit [--write] REPOSITORY...
//	go run ./cmd/fit [--write] --labels FILE REPOSITORY...
//
// The first form fits the choice among suspects to "Fixes:" trailers, and the second fits the probability of a whole blame
// to labels. Each prints how every repository fares under weights fitted on the others. With --write, it replaces the
// views that hold the weights by a fit on them all.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/cli"
	"github.com/calib/calib/internal/store"
)

type command struct {
	Repositories []string `arg:"" type:"existingdir" help:"Clones whose fixes have Fixes: trailers, or that --labels is about."`
	Labels       string   `type:"existingfile" placeholder:"FILE" help:"Fit the probability of a blame to these labels, such as testdata/blames/labels.csv."`
	DB           string   `name:"db" placeholder:"FILE" help:"Keep what was read there, so that the next fit starts at once."`
	Write        bool     `help:"Replace the shipped weights. Run it from the project's root."`
}

func main() {
	var c command
	parsed := kong.Parse(&c, kong.Name("fit"), kong.Description("Refit the weights of suspects or of blames."))
	parsed.FatalIfErrorf(c.run(context.Background(), os.Stdout))
}

func (c command) run(ctx context.Context, out io.Writer) error {
	refit := fitSuspects
	if c.Labels != "" {
		labels, err := readLabels(c.Labels)
		if err != nil {
			return err
		}
		refit = labels.fitBlames
	}
	if c.DB == "" {
		dir, err := os.MkdirTemp("", "calib-fit")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		c.DB = filepath.Join(dir, "calib.db")
	}
	if cli.Run(ctx, append([]string{"--db", c.DB, "--offline", "ingest", "-q", "--blame"}, c.Repositories...), nil, out, os.Stderr) != 0 {
		return errors.New("the repositories could not be read")
	}
	db, err := store.Open(ctx, c.DB, store.Options{Derivation: catalog.Derivation()})
	if err != nil {
		return err
	}
	defer db.Close()
	views, err := refit(ctx, db, out)
	for i := 0; err == nil && i < len(views); i++ {
		if c.Write {
			err = views[i].write()
		} else {
			_, err = fmt.Fprintf(out, "\n%s", views[i].text())
		}
	}
	return err
}
