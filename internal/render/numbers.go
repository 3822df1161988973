package render

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Unmeasured stands for a figure that has no denominator.
const Unmeasured = "unmeasured"

// Round writes a figure for people, never showing a small one as zero.
func Round(number float64) string {
	switch size := math.Abs(number); {
	case size != 0 && size < 0.0005, size >= 1e15:
		return strconv.FormatFloat(number, 'e', 1, 64)
	case size >= 10:
		return strconv.FormatFloat(number, 'f', 1, 64)
	}
	return strconv.FormatFloat(number, 'f', 3, 64)
}

// Percent writes a rate for people, never showing a small one as zero or a large one as certain.
func Percent(rate *float64) string {
	switch {
	case rate == nil:
		return Unmeasured
	case *rate > 0 && *rate < 0.0005:
		return "<0.1%"
	case *rate < 1 && *rate >= 0.9995:
		return ">99.9%"
	}
	return strconv.FormatFloat(100**rate, 'f', 1, 64) + "%"
}

// Chance writes an estimated probability, which is never certain.
func Chance(probability float64) string { return fmt.Sprintf("%.0f%%", min(99, 100*probability)) }

// Count writes a number with its noun, such as "1 fix" or "3 fixes".
func Count[N int | int64](n N, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "x"), strings.HasSuffix(noun, "s"), strings.HasSuffix(noun, "ch"):
		noun += "es"
	case strings.HasSuffix(noun, "ry"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// List joins names as a sentence does, and only counts those past the most.
func List(names []string, most int) string {
	if len(names) > most+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	} else if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
