package forecasts

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

func isMissing(cell string) bool {
	return cell == "" || strings.EqualFold(cell, "NA") || strings.EqualFold(strings.TrimPrefix(cell, "#"), "N/A")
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

// parseOutcome returns nil for an event that is not yet resolved.
func parseOutcome(cell string) (*bool, error) {
	number, isNumber := parseNumber(cell)
	switch word := strings.ToLower(cell); {
	case isMissing(cell):
		return nil, nil
	case word == "true", word == "yes", word == "y", isNumber && number == 1:
		return new(true), nil
	case word == "false", word == "no", word == "n", isNumber && number == 0:
		return new(false), nil
	}
	return nil, fmt.Errorf("%.40q is not an outcome; write 1 or 0, true or false, yes or no, or leave it empty", cell)
}
