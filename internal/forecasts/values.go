package forecasts

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/calib/calib/internal/timestamp"
)

// missing is how spreadsheets, R, Python and databases write an empty cell.
var missing = []string{"", "NA", "N/A", "#N/A", "NaN", "<NA>", "NaT", "null"}

func isMissing(cell string) bool {
	return slices.ContainsFunc(missing, func(word string) bool { return len(cell) == len(word) && strings.EqualFold(cell, word) })
}

// parseNumber reads a decimal with a point or a comma, and nothing else that ParseFloat would take, such as NaN.
func parseNumber(text string) (float64, bool) {
	number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return number, err == nil && strings.Trim(text, "0123456789.,eE+-") == "" && !strings.Contains(text, "_")
}

// scale says what a number with no percent sign means.
type scale string

const (
	fractions   scale = ""
	percentages scale = "percent"
	// doubtful is for a file that looks like percentages, in which 1 may be 1% or a certainty.
	doubtful scale = "doubtful"
)

func parseProbability(cell string, s scale) (float64, error) {
	text, isPercent := strings.CutSuffix(cell, "%")
	if isPercent = isPercent || s == percentages; isPercent {
		text = strings.TrimSpace(text) + "e-2" // dividing would make 70% differ from 0.7 in its last bit
	}
	switch probability, ok := parseNumber(text); {
	case !ok:
		return 0, fmt.Errorf("%.40q is not a probability; write it like 0.7 or 70%%", cell)
	case s == doubtful && !isPercent:
		return 0, fmt.Errorf("%.40s is among percentages; ingest the file with --percent, or write each with its sign, like 70%%", cell)
	case probability < 0 || probability > 1:
		return 0, fmt.Errorf("%.40s is outside 0..1; write a percentage with its sign, like 70%%", cell)
	default:
		return math.Abs(probability), nil // -0 is 0
	}
}

// parseDate also reads the seconds or milliseconds since 1970 that APIs give, which have 10 or 13 digits from 2001 on.
func parseDate(cell string, order timestamp.Order) (timestamp.Date, error) {
	whole, _, _ := strings.Cut(cell, ".")
	if (len(whole) == 10 || len(whole) == 13) && strings.Trim(whole, "0123456789") == "" && whole[0] == '1' {
		if number, ok := parseNumber(cell); ok {
			return timestamp.Date{Time: time.UnixMicro(int64(math.Round(number * math.Pow10(16-len(whole)))))}, nil
		}
	}
	return timestamp.ParseDate(cell, order)
}
