package cli

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/timestamp"
	"github.com/calib/calib/internal/verdicts"
)

// filters choose the forecasts that a report is about.
type filters struct {
	Source     []string `group:"filter" enum:"verdicts,takes,forecasts" placeholder:"SOURCE" help:"verdicts, takes or forecasts. Repeatable."`
	Forecaster []string `group:"filter" sep:"none" placeholder:"NAME" help:"A skill, holder or forecaster. Repeatable."`
	Repo       []string `group:"filter" sep:"none" placeholder:"NAME" help:"A repository, as verdicts name it. Repeatable."`
	Since      period   `group:"filter" placeholder:"DATE" help:"Made in or after this month, day or time."`
	Until      period   `group:"filter" placeholder:"DATE" help:"Made in or before this month, day or time."`
}

func (f filters) settings() store.Settings {
	settings := store.Settings{}
	for name, values := range map[string][]string{"only_sources": f.Source, "only_forecasters": f.Forecaster, "only_repos": f.Repo} {
		if len(values) > 0 {
			settings[name] = jsonl.Marshal(values)
		}
	}
	if !f.Since.start.IsZero() {
		settings["since_us"] = f.Since.start.UnixMicro()
	}
	if !f.Until.end.IsZero() {
		settings["until_us"] = f.Until.end.UnixMicro()
	}
	return settings
}

// describe puts the filters into words.
func (f filters) describe() string {
	parts := slices.Concat(f.Source, f.Forecaster, f.Repo)
	if !f.Since.start.IsZero() {
		parts = append(parts, "from "+f.Since.start.Format(time.DateOnly))
	}
	if !f.Until.end.IsZero() {
		parts = append(parts, "until "+f.Until.end.Add(-time.Microsecond).Format(time.DateOnly))
	}
	return strings.Join(parts, ", ")
}

// period is a month, a day or an instant. Its end is the first moment after it.
type period struct{ start, end time.Time }

func (p *period) Decode(ctx *kong.DecodeContext) error {
	var text string
	if err := ctx.Scan.PopValueInto("date", &text); err != nil {
		return err
	}
	date, err := timestamp.ParseDate(text, timestamp.Unknown)
	switch p.start = date.Time; {
	case date.IsMonth:
		p.start = date.AddDate(0, 0, 1-date.Day())
		p.end = p.start.AddDate(0, 1, 0)
	case strings.Contains(text, ":"):
		p.end = p.start.Add(time.Microsecond)
	default:
		p.end = p.start.Add(timestamp.Day)
	}
	return err
}

// reconciling are the flags of the commands that reconcile.
type reconciling struct {
	LookbackDays *int `placeholder:"N" help:"Take fixes from the last N days; 0 is all history. Default: catch up since the last run."`
	NoPredicates bool `help:"Do not check predicted falsifiers."`
	DryRun       bool `xor:"write" help:"Give the same figures, and keep nothing."`
	Write        bool `xor:"write" help:"Keep the result even though --now is set."`
}

const mostLookbackDays = 100_000 // keeps the window's edge within 64 bits

func (r reconciling) Validate() error {
	if days := r.LookbackDays; days != nil && (*days < 0 || *days > mostLookbackDays) {
		return errors.New("--lookback-days: give a number of days, or 0 for all history")
	}
	return nil
}

func (r reconciling) how(a *app) verdicts.Reconciliation {
	return verdicts.Reconciliation{
		LookbackDays: r.LookbackDays, NoPredicates: r.NoPredicates, Write: !r.DryRun && (r.Write || a.Now.IsZero()),
	}
}

// attributing is the flag that says how a fix or a revert finds the verdict to blame.
type attributing struct {
	Attribution string `enum:"walkback,evidence" default:"walkback" help:"walkback, or evidence: follow reverts, trailers and lines to the commit at fault. Writes nothing."`
}

func (a attributing) isByEvidence() bool { return a.Attribution == "evidence" }
