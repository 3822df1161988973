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
	// Guide is the dashed line to compare with.
	Guide  struct{ X1, Y1, X2, Y2 float64 }
	Points []point
}

type tick struct {
	At    float64
	Label string
}

type point struct {
	X, Y, Low, High float64
	N               int64
	Tip             string
}

func across(share float64) float64 { return math.Round(10*(left+share*(right-left))) / 10 }
func upward(share float64) float64 { return math.Round(10*(bottom-share*(bottom-top))) / 10 }

// Reliability plots what happened against what was claimed, with each bucket's count above it.
func (s Source) Reliability() chart {
	c := chart{Title: "Reliability diagram", XTitle: "confidence claimed", YTitle: s.Outcome()}
	c.Guide.X1, c.Guide.Y1, c.Guide.X2, c.Guide.Y2 = left, bottom, right, top
	for share := 0.0; share <= 1; share += 0.25 {
		label := fmt.Sprintf("%.0f%%", 100*share)
		c.XTicks, c.YTicks = append(c.XTicks, tick{across(share), label}), append(c.YTicks, tick{upward(share), label})
	}
	for _, b := range s.Curve {
		c.Points = append(c.Points, point{across(b.Predicted), upward(b.Observed), upward(b.ObservedLow), upward(b.ObservedHigh), b.N,
			fmt.Sprintf("claimed %s, %s %s, n = %d", percent(b.Predicted), s.Outcome(), percent(b.Observed), b.N)})
	}
	return c
}

const (
	mostMonths  = 36
	monthLayout = "2006-01"
)

// Trend plots the Brier score of the latest months. It is nil for fewer than two.
func (s Source) Trend() *chart {
	var months []Score
	var ordinals []int
	for _, score := range s.Months {
		if month, err := time.Parse(monthLayout, score.Name); err == nil {
			months, ordinals = append(months, score), append(ordinals, 12*month.Year()+int(month.Month()))
		}
	}
	if len(months) < 2 {
		return nil
	}
	first := max(0, len(months)-mostMonths)
	months, ordinals = months[first:], ordinals[first:]
	c, ceiling := &chart{Title: "Brier score by month", XTitle: "month in which it was claimed", YTitle: "Brier score"}, scaleFor(months)
	c.Guide.X1, c.Guide.Y1, c.Guide.X2, c.Guide.Y2 = left, upward(coinToss/ceiling), right, upward(coinToss/ceiling)
	for share := 0.0; share <= 1; share += 0.5 {
		c.YTicks = append(c.YTicks, tick{upward(share), fmt.Sprint(share * ceiling)})
	}
	span := float64(ordinals[len(ordinals)-1]-ordinals[0]) + 1
	for i, m := range months {
		x := across((float64(ordinals[i]-ordinals[0]) + 0.5) / span)
		const labelWidth = 58
		if len(c.XTicks) == 0 || x-c.XTicks[len(c.XTicks)-1].At >= labelWidth && x < right-10 {
			c.XTicks = append(c.XTicks, tick{x, m.Name})
		}
		c.Points = append(c.Points, point{X: x, Y: upward(m.Brier / ceiling), Low: upward(m.BrierLow / ceiling), High: upward(m.BrierHigh / ceiling),
			Tip: fmt.Sprintf("%s: %s, n = %d", m.Name, render.Round(m.Brier), m.N)})
	}
	return c
}

// coinToss is the Brier score of always saying 50%.
const coinToss = 0.25

// scaleFor returns the top of an axis that holds every interval.
func scaleFor(scores []Score) float64 {
	if slices.ContainsFunc(scores, func(s Score) bool { return s.BrierHigh > 0.5 }) {
		return 1
	}
	return 0.5
}

// bar is a figure and its interval, in percent of a table cell's width.
type bar struct{ At, Low, High, Guide float64 }

func newBar(at, low, high, guide, ceiling float64) bar {
	scale := func(x float64) float64 { return math.Round(1000*x/ceiling) / 10 }
	return bar{scale(at), scale(low), scale(high), scale(guide)}
}
