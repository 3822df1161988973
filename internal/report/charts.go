package report

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/calib/calib/internal/render"
)

// The plot's edges within a chart's view box of 360 by 290.
const left, right, top, bottom = 46.0, 346.0, 12.0, 242.0

// chart is points with intervals, in the coordinates of the view box.
type chart struct {
	Title, XTitle, YTitle string
	XTicks, YTicks        []tick
	HasDiagonal           bool
	Points                []point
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
}

func across(share float64) float64 { return math.Round(10*(left+share*(right-left))) / 10 }
func upward(share float64) float64 { return math.Round(10*(bottom-share*(bottom-top))) / 10 }

// Reliability plots what happened against what was claimed, with each bucket's count above it.
func (s Source) Reliability() chart {
	c := chart{Title: "Reliability diagram", XTitle: "confidence claimed", YTitle: s.Outcome(), HasDiagonal: true}
	for share := 0.0; share <= 1; share += 0.25 {
		label := wholePercent(share)
		c.XTicks, c.YTicks = append(c.XTicks, tick{across(share), label}), append(c.YTicks, tick{upward(share), label})
	}
	for _, b := range s.Curve {
		c.Points = append(c.Points, point{across(b.Predicted), upward(b.Observed), upward(b.ObservedLow), upward(b.ObservedHigh), nil, b.N,
			fmt.Sprintf("claimed %s, %s %s, n = %d", percent(b.Predicted), s.Outcome(), percent(b.Observed), b.N)})
	}
	return c
}

// monthly is a point of a trend, in the figure's own units.
type monthly struct {
	month, tip    string
	at, low, high float64
	expected      *float64
}

const mostMonths = 36

// plotMonths draws the latest months on an axis that holds their intervals. It is nil for fewer than two.
func plotMonths(c chart, months []monthly, label func(float64) string, ceilings []float64) *chart {
	months = slices.DeleteFunc(months, func(m monthly) bool { return ordinal(m.month) == 0 })
	if len(months) < 2 {
		return nil
	}
	months = months[max(0, len(months)-mostMonths):]
	ceiling := ceilingOver(months, func(m monthly) float64 { return highest(m.high, m.expected) }, ceilings)
	for share := 0.0; share <= 1; share += 0.5 {
		c.YTicks = append(c.YTicks, tick{upward(share), label(share * ceiling)})
	}
	first := ordinal(months[0].month)
	span := float64(ordinal(months[len(months)-1].month)-first) + 1
	for _, m := range months {
		x := across((float64(ordinal(m.month)-first) + 0.5) / span)
		const labelWidth = 58
		if len(c.XTicks) == 0 || x-c.XTicks[len(c.XTicks)-1].At >= labelWidth && x < right-10 {
			c.XTicks = append(c.XTicks, tick{x, m.month})
		}
		p := point{X: x, Y: upward(m.at / ceiling), Low: upward(m.low / ceiling), High: upward(m.high / ceiling), Tip: m.tip}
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

// Trend plots the Brier score by month.
func (s Source) Trend() *chart {
	var months []monthly
	for _, m := range s.Months {
		months = append(months, monthly{m.Name, fmt.Sprintf("%s: %s, n = %d", m.Name, render.Round(m.Brier), m.N), m.Brier, m.BrierLow, m.BrierHigh, new(coinToss)})
	}
	return plotMonths(chart{Title: "Brier score by month", XTitle: "month in which it was claimed", YTitle: "Brier score"}, months, plainNumber, brierCeilings)
}

// Trend plots the failure rate by month.
func (r Repo) Trend() *chart {
	var months []monthly
	for _, m := range r.Months {
		months = append(months, monthly{m.Name, fmt.Sprintf("%s: %d of %d failed", m.Name, m.Failed, m.Settled), m.Rate, m.Low, m.High, m.Expected})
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
	scale := func(x float64) float64 { return math.Round(1000*x/ceiling) / 10 }
	b := bar{At: scale(at), Low: scale(low), High: scale(high), Tip: format(low) + " to " + format(high)}
	if expected != nil {
		b.Expected = new(scale(*expected))
	}
	return b
}
