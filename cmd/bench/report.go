package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/calib/calib/internal/render"
)

// result is what a benchmark measured.
type result struct {
	// label names the result if the benchmark has several.
	label        string
	ours, theirs usage
	note         string
}

// skipped is the error of a benchmark that cannot run here.
type skipped string

func (why skipped) Error() string { return string(why) }

// row is one line of the report.
type row struct {
	benchmark
	result
	err error
}

const megabyte = 1_000_000

func (r row) ratio() float64 { return r.ours.Time.Seconds() / r.theirs.Time.Seconds() }

func (r row) hasFailed() bool {
	_, isSkipped := errors.AsType[skipped](r.err)
	return r.err != nil && !isSkipped
}

// misses lists the targets that were not reached.
func (r row) misses() (missed []string) {
	if r.err == nil && r.ratio() > r.target {
		missed = append(missed, "time")
	}
	if r.err == nil && r.limitMB > 0 && r.ours.Peak >= int64(r.limitMB)*megabyte {
		missed = append(missed, "memory")
	}
	return missed
}

func (r row) outcome() string {
	switch {
	case r.hasFailed():
		return "failed: " + strings.Join(strings.Fields(r.err.Error()), " ")
	case r.err != nil:
		return "skipped: " + r.err.Error()
	case len(r.misses()) > 0:
		return "missed: " + strings.Join(r.misses(), ", ")
	case r.limitMB > 0 && r.ours.Peak == 0:
		return "met; memory unmeasured"
	}
	return "met"
}

// multiple writes a ratio as its target is written: 2.5× for a slower job, 1/50 for one that has to be faster.
func (r row) multiple(ratio float64) string {
	if r.target < 1 && ratio < 1 {
		return fmt.Sprintf("1/%.4g", math.Round(10/ratio)/10)
	}
	return fmt.Sprintf("%.4g×", math.Round(100*ratio)/100)
}

func (r row) summary() string {
	if r.err != nil {
		return r.outcome()
	}
	text := fmt.Sprintf("%s %.3f s against %.3f s, %s, %s", r.label, r.ours.Time.Seconds(), r.theirs.Time.Seconds(), r.multiple(r.ratio()), r.outcome())
	return strings.Trim(text+"; "+r.note, "; ")
}

func table(rows []row) render.Table {
	grid := render.Grid{Columns: []string{"benchmark", "calib_seconds", "peer", "peer_seconds", "ratio", "target", "peak_mb", "limit_mb", "result", "note"}}
	seconds := func(u usage) float64 { return float64(u.Time.Round(time.Millisecond).Milliseconds()) / 1000 }
	for _, r := range rows {
		var ours, theirs, ratio, peak, limit, note any
		if r.err == nil {
			ours, theirs, ratio = seconds(r.ours), seconds(r.theirs), r.multiple(r.ratio())
		}
		if r.ours.Peak > 0 {
			peak = r.ours.Peak / megabyte
		}
		if r.limitMB > 0 {
			limit = int64(r.limitMB)
		}
		if r.note != "" {
			note = r.note
		}
		grid.Rows = append(grid.Rows, render.Row{
			cmp.Or(r.label, r.name), ours, r.peer, theirs, ratio, "≤" + r.multiple(r.target), peak, limit, render.Shorten(r.outcome(), 200), note,
		})
	}
	table := grid.Table().Showing("benchmark", "calib_seconds:calib s", "peer", "peer_seconds:peer s", "ratio", "target", "peak_mb:MB", "limit_mb:limit", "result")
	table.Optional = grid.Columns
	return table
}

func exitStatus(rows []row) int {
	switch {
	case slices.ContainsFunc(rows, row.hasFailed):
		return 1
	case slices.ContainsFunc(rows, func(r row) bool { return len(r.misses()) > 0 }):
		return 3
	}
	return 0
}
