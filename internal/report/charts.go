package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/calib/calib/internal/render"
)

// chart is points with intervals. Its coordinates are in percent, so that it takes any size while its text keeps its own.
type chart struct {
	// Name is whose chart it is, where there are several.
	Name, Title, XTitle, YTitle string
	XTicks, YTicks              []tick
	HasDiagonal                 bool
	Points                      []point
}

type tick struct {
	At    float64
	Label string
}

type point struct {
	X, Y, Low, High float64
	Expected        *float64
	N               int64
	Tip             string
	IsPartial       bool
}

func across(share float64) float64 { return math.Round(1000*share) / 10 }
func upward(share float64) float64 { return across(1 - share) }

// Diagrams has a reliability diagram for each forecaster, in the order of the scorecard.
func (s Source) Diagrams() (diagrams table[chart]) {
	const unfolded = 8
	for _, forecaster := range s.Forecasters {
		diagrams.Rows = append(diagrams.Rows, s.reliability(forecaster.Name))
	}
	return diagrams.foldAfter(unfolded)
}

// reliability plots what happened against what was claimed, with each bucket's count beside it.
func (s Source) reliability(name string) chart {
	c := chart{Name: name, Title: "Reliability diagram of " + name, XTitle: "confidence claimed", YTitle: s.Outcome(), HasDiagonal: true}
	for share := 0.0; share <= 1; share += 0.5 {
		label := wholePercent(share)
		c.XTicks, c.YTicks = append(c.XTicks, tick{across(share), label}), append(c.YTicks, tick{upward(share), label})
	}
	for _, b := range s.Curves[name] {
		c.Points = append(c.Points, point{X: across(b.Predicted), Y: upward(b.Observed), Low: upward(b.ObservedLow), High: upward(b.ObservedHigh), N: b.N,
			Tip: fmt.Sprintf("claimed %s, %s %s, n = %d", percent(b.Predicted), s.Outcome(), percent(b.Observed), b.N)})
	}
	return c
}

// monthly is a point of a trend, in the figure's own units.
type monthly struct {
	month, tip    string
	at, low, high float64
	expected      *float64
	isPartial     bool
}

const mostMonths = 36

// plotMonths draws the latest months on one axis. It is nil for fewer than two.
func plotMonths(c chart, months []monthly, label func(float64) string, ceilings []float64) *chart {
	months = slices.DeleteFunc(months, func(m monthly) bool { return ordinal(m.month) == 0 })
	if len(months) < 2 {
		return nil
	}
	months = months[max(0, len(months)-mostMonths):]
	// One thin month's interval is cut off, or it would flatten all the others.
	usualHigh := slices.SortedFunc(slices.Values(months), func(a, b monthly) int { return cmp.Compare(a.high, b.high) })[len(months)*3/4].high
	ceiling := ceilingOver(months, func(m monthly) float64 { return highest(max(m.at, usualHigh), m.expected) }, ceilings)
	for share := 0.0; share <= 1; share += 0.5 {
		c.YTicks = append(c.YTicks, tick{upward(share), label(share * ceiling)})
	}
	first := ordinal(months[0].month)
	span := float64(ordinal(months[len(months)-1].month)-first) + 1
	for _, m := range months {
		x := across((float64(ordinal(m.month)-first) + 0.5) / span)
		const labelWidth = 20
		if len(c.XTicks) == 0 || x-c.XTicks[len(c.XTicks)-1].At >= labelWidth && x < 100-labelWidth/4 {
			c.XTicks = append(c.XTicks, tick{x, m.month})
		}
		p := point{X: x, Y: upward(m.at / ceiling), Low: upward(m.low / ceiling), High: upward(min(1, m.high/ceiling)), Tip: m.tip, IsPartial: m.isPartial}
		if m.expected != nil {
			p.Expected = new(upward(*m.expected / ceiling))
		}
		c.Points = append(c.Points, p)
	}
	return &c
}

// ordinal counts the months up to one such as 2026-01. It is 0 for any other text.
func ordinal(name string) int {
	month, err := time.Parse("2006-01", name)
	if err != nil {
		return 0
	}
	return 12*month.Year() + int(month.Month())
}

// Monthly plots the Brier score by month.
func (s Source) Monthly() *chart {
	var months []monthly
	for _, m := range s.Months {
		months = append(months, monthly{m.Name, fmt.Sprintf("%s: %s, n = %d", m.Name, render.Round(m.Brier), m.N), m.Brier, m.BrierLow, m.BrierHigh, new(coinToss), false})
	}
	return plotMonths(chart{Title: "Brier score by month", XTitle: "month in which it was claimed", YTitle: "Brier score"}, months, plainNumber, brierCeilings)
}

// Monthly plots the failure rate by month.
func (r Repo) Monthly() *chart {
	var months []monthly
	for _, m := range r.Months {
		months = append(months, monthly{m.Name, fmt.Sprintf("%s: %d of %d failed", m.Name, m.Failed, m.Settled), m.Rate, m.Low, m.High, m.Expected, r.isPartial(m.Name)})
	}
	return plotMonths(chart{Title: "Failures by month", XTitle: "month in which it was merged", YTitle: "failed"}, months, wholePercent, rateCeilings)
}

func plainNumber(x float64) string      { return fmt.Sprint(x) }
func wholePercent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// coinToss is the Brier score of always saying 50%.
const coinToss = 0.25

// An axis ends at one of these round figures.
var (
	brierCeilings = []float64{0.5, 1}
	rateCeilings  = []float64{0.1, 0.2, 0.3, 0.4, 0.6, 0.8, 1}
)

// ceilingOver returns the lowest of the ceilings that no row reaches past.
func ceilingOver[T any](rows []T, reach func(T) float64, ceilings []float64) float64 {
	for _, ceiling := range ceilings {
		if !slices.ContainsFunc(rows, func(row T) bool { return reach(row) > ceiling }) {
			return ceiling
		}
	}
	return 1
}

func highest(high float64, expected *float64) float64 {
	if expected == nil {
		return high
	}
	return max(high, *expected)
}

// bar is a figure, its interval and what to compare it with, in percent of a table cell's width.
type bar struct {
	At, Low, High float64
	Expected      *float64
	Tip           string
}

func newBar(at, low, high float64, expected *float64, ceiling float64, format func(float64) string) bar {
	scale := func(x float64) float64 { return across(x / ceiling) }
	b := bar{At: scale(at), Low: scale(low), High: scale(high), Tip: format(low) + " to " + format(high)}
	if expected != nil {
		b.Expected = new(scale(*expected))
	}
	return b
}
