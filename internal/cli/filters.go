package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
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
