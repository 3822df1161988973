// Fit refits the weights that give each suspect its probability, from histories with "Fixes:" trailers.
//
//	go run ./cmd/fit [--write] REPOSITORY...
//
// It prints how each history fares under weights fitted on the others, and with --write it replaces
// queries/attribution/suspect_scores.view.sql by a fit on them all.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/cli"
	"github.com/calib/calib/queries"
)

type command struct {
	Repositories []string `arg:"" type:"existingdir" help:"Clones whose fixes have Fixes: trailers."`
	DB           string   `name:"db" placeholder:"FILE" help:"Keep what was read there, so that the next fit starts at once."`
	Write        bool     `help:"Replace the shipped weights. Run it from the project's root."`
}

const scoresFile = "queries/attribution/suspect_scores.view.sql"

func main() {
	var c command
	parsed := kong.Parse(&c, kong.Name("fit"), kong.Description("Refit the weights of suspects."))
	parsed.FatalIfErrorf(c.run(context.Background(), os.Stdout))
}

func (c command) run(ctx context.Context, out io.Writer) error {
	if c.DB == "" {
		dir, err := os.MkdirTemp("", "calib-fit")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		c.DB = filepath.Join(dir, "calib.db")
	}
	if cli.Run(ctx, append([]string{"--db", c.DB, "--offline", "ingest", "--blame"}, c.Repositories...), nil, out, os.Stderr) != 0 {
		return errors.New("the repositories could not be read")
	}
	data, err := load(ctx, c.DB)
	if err != nil {
		return err
	}
	if len(data.repairs) == 0 {
		return errors.New(`no commit there has a "Fixes: SHA" trailer that names an earlier one`)
	}
	crossValidate(out, data)
	scores := scoresView(data.features, fit(data.repairs, len(data.features)))
	if !c.Write {
		_, err := fmt.Fprintf(out, "\n%s", scores)
		return err
	}
	return os.WriteFile(scoresFile, []byte(scores), 0o644)
}

func scoresView(features []string, weights []float64) string {
	var text strings.Builder
	fmt.Fprintf(&text, `-- version: %d
-- Each suspect's score: the logarithm of the odds that it is the culprit, against none of the suspects being so.
-- `+"`go run ./cmd/fit`"+` fits the weights and writes this file. One row per repair and suspect.
SELECT fix_id, suspect_id, wrote_a_changed_line, %v AS surprises, 0
`, queries.Named("suspect_scores").Version+1, surprises)
	for i, feature := range features {
		fmt.Fprintf(&text, "    %+.3f * %s\n", weights[i], feature)
	}
	return text.String() + "    AS score\nFROM suspect_features;\n"
}
