package forecasts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/calib/calib/internal/render"
)

// meaning is what an outcome's cell says.
type meaning int

const (
	unknown meaning = iota
	yes
	no
	pending
	annulled
)

var usualMeanings = map[string]meaning{
	"1": yes, "true": yes, "t": yes, "yes": yes, "y": yes, "right": yes, "correct": yes,
	"0": no, "false": no, "f": no, "no": no, "n": no, "wrong": no, "incorrect": no,
	"pending": pending, "unresolved": pending, "open": pending, "tbd": pending,
	"annulled": annulled, "ambiguous": annulled, "void": annulled, "voided": annulled,
	"cancel": annulled, "canceled": annulled, "cancelled": annulled,
}

const codingFlags = "--outcome-yes, --outcome-no or --outcome-annulled"

// coding holds the spellings that the user gave a meaning. Those for yes or for no replace the usual ones.
type coding struct {
	Yes      []string `json:"yes,omitempty"`
	No       []string `json:"no,omitempty"`
	Annulled []string `json:"annulled,omitempty"`
}

// spelling makes cells equal that differ in letter case, or in how a number is written.
func spelling(cell string) string {
	if cell == "0" || cell == "1" {
		return cell
	}
	if number, ok := parseNumber(strings.Replace(cell, "\u2212", "-", 1)); ok {
		return strconv.FormatFloat(number+0, 'g', -1, 64) // adding 0 turns -0 into 0
	}
	return label(strings.ToLower(cell))
}

func spellings(values []string) (spelt []string) {
	for _, value := range values {
		spelt = append(spelt, spelling(strings.TrimSpace(value)))
	}
	return spelt
}

func (c coding) check() error {
	for i, values := range [][]string{c.Yes, c.No} {
		others := slices.Concat([][]string{c.No, c.Annulled}[i:]...)
		if at := slices.IndexFunc(values, func(value string) bool { return slices.Contains(others, value) }); at >= 0 {
			return fmt.Errorf("the outcome %q is given two meanings; name it with only one of %s", values[at], codingFlags)
		}
	}
	return nil
}

func (c coding) read(cell string, isSigned bool) meaning {
	word := spelling(cell)
	switch usual := usualMeanings[word]; {
	case slices.Contains(c.Yes, word):
		return yes
	case slices.Contains(c.No, word), isSigned && word == "-1":
		return no
	case slices.Contains(c.Annulled, word):
		return annulled
	case isMissing(cell):
		return pending
	case usual == yes && c.Yes != nil, usual == no && c.No != nil:
		return unknown
	default:
		return usual
	}
}

// outcomeTally counts what a column of outcomes holds, to tell a damaged row from a coding that calib does not know.
type outcomeTally struct {
	*column
	coding   coding
	meanings [annulled + 1]int
	// strays counts the unknown spellings, and firstStray is the line of the first.
	strays     map[string]int
	firstStray int64
}

const mostStrays = 1000

func (t *outcomeTally) add(line int64, cell string) {
	read := t.coding.read(cell, false)
	if read != unknown {
		t.meanings[read]++
		return
	}
	if number, ok := parseNumber(cell); ok && number > 0 && number < 1 {
		return // a tie, or partial credit, is neither of the two sides
	}
	t.meanings[unknown]++
	t.firstStray = cmp.Or(t.firstStray, line)
	if word := spelling(cell); len(t.strays) < mostStrays || t.strays[word] > 0 {
		t.strays[strings.Clone(word)]++
	}
}

// settle reads the column as signed if it is, and refuses it if setting its strays aside would leave a biased sample.
func (t *outcomeTally) settle(path string) error {
	yeses, noes := t.meanings[yes], t.meanings[no]
	if t.IsSigned = t.strays["-1"] > 0 && yeses > 0 && noes == 0 && t.coding.No == nil; t.IsSigned {
		noes = t.strays["-1"]
		t.meanings[no], t.meanings[unknown] = noes, t.meanings[unknown]-noes
		delete(t.strays, "-1")
	}
	strays := t.meanings[unknown]
	if strays == 0 {
		return nil
	}
	words := slices.SortedFunc(maps.Keys(t.strays), func(a, b string) int { return cmp.Or(t.strays[b]-t.strays[a], cmp.Compare(a, b)) })
	commonest := t.strays[words[0]]
	isMissingSide := (yeses == 0 || noes == 0) && (commonest >= 2 || strays == 1 && words[0] == "2")
	isLargePart := commonest >= 3 && 10*strays > strays+yeses+noes
	if !isMissingSide && !isLargePart {
		return nil
	}
	var counts []string
	for _, word := range words[:min(len(words), 4)] {
		counts = append(counts, fmt.Sprintf("%.40q in %s", word, render.Count(t.strays[word], "row")))
	}
	return fmt.Errorf("%s:%d: %s is %s, and a score without those would be biased; say what each value means with "+
		"--outcome-yes VALUE, --outcome-no VALUE and --outcome-annulled VALUE", path, t.firstStray, t.Name, strings.Join(counts, ", "))
}

// hint doubts a column in which only what happened is marked.
func (t *outcomeTally) hint() string {
	const fewest = 3
	if t.meanings[no] > 0 || t.meanings[yes] < fewest || t.meanings[pending] < fewest {
		return ""
	}
	return fmt.Sprintf("%s says yes in %d rows and no in none, and %d are taken as pending. If an empty cell means no, add --outcome-no ''",
		t.Name, t.meanings[yes], t.meanings[pending])
}
