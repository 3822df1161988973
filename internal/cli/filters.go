package cli

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/timestamp"
	"github.com/calib/calib/internal/verdicts"
)

// filters choose the forecasts that a report is about.
type filters struct {
	Source     []string `group:"filter" enum:"verdicts,takes,forecasts" placeholder:"SOURCE" help:"verdicts, takes or forecasts. Repeatable."`
	Forecaster []string `group:"filter" sep:"none" placeholder:"NAME" help:"A skill, holder or forecaster. Repeatable."`
	Repo       []string `group:"filter" sep:"none" placeholder:"NAME" help:"A repository, as verdicts name it. Repeatable."`
	Since      period   `group:"filter" placeholder:"DATE" help:"Made in or after this month, day or time, or this long ago, as in 90d."`
	Until      period   `group:"filter" placeholder:"DATE" help:"Made in or before this month, day or time, or this long ago."`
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

// period is a month, a quarter, a day or an instant. Its end is the first moment after it.
type period struct {
	start, end time.Time
	// ago holds a count and its unit until the clock is known.
	ago []string
}

var (
	agoForm     = regexp.MustCompile(`^(?i)(\d{1,4}) ?([dwmy])$`)
	quarterForm = regexp.MustCompile(`^(?i)(\d{4})-?Q([1-4])$`)
)

// countBack turns each flag such as --since 90d into an instant.
func countBack(parsed *kong.Context, now time.Time) {
	for _, flag := range parsed.Flags() {
		if p, ok := flag.Target.Addr().Interface().(*period); ok && p.ago != nil {
			n, _ := strconv.Atoi(p.ago[0]) // it is digits
			back := map[string][3]int{"y": {n, 0, 0}, "m": {0, n, 0}, "w": {0, 0, 7 * n}, "d": {0, 0, n}}[strings.ToLower(p.ago[1])]
			p.start = now.UTC().AddDate(-back[0], -back[1], -back[2])
			p.end = p.start.Add(time.Microsecond)
		}
	}
}

func (p *period) Decode(ctx *kong.DecodeContext) error {
	var text string
	if err := ctx.Scan.PopValueInto("date", &text); err != nil {
		return err
	}
	if match := agoForm.FindStringSubmatch(text); match != nil {
		p.ago = match[1:]
		return nil
	}
	if match := quarterForm.FindStringSubmatch(text); match != nil {
		year, err := time.Parse("2006", match[1])
		p.start = year.AddDate(0, 3*int(match[2][0]-'1'), 0)
		p.end = p.start.AddDate(0, 3, 0)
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
	Write        bool `xor:"write" help:"Keep the result even though --now is set, or keep a run by evidence in score_history."`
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
	Attribution string `enum:"walkback,evidence" default:"walkback" help:"The rule of blame: walkback (default), or evidence, which follows each repair to the change at fault and writes to no ledger."`
}

func (at attributing) isByEvidence() bool { return at.Attribution == "evidence" }

// read runs work on the database as the chosen rule of blame leaves it, with some settings, and keeps nothing.
func (at attributing) read(ctx context.Context, a *app, settings store.Settings, work func(*store.DB) error) error {
	env, err := a.open(ctx)
	if err == nil {
		err = env.DB.Set(ctx, settings)
	}
	if err != nil {
		return err
	} else if !at.isByEvidence() {
		return a.read(ctx, work)
	}
	return scoring.ByEvidence(ctx, env, func() error { return cmp.Or(work(env.DB), a.adviseOnTracing(ctx, env.DB)) })
}

// rule says which rule of blame was used.
func (at attributing) rule() string { return "Verdicts are blamed by " + at.Attribution + "." }
