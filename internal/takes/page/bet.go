package page

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Bet is what a list item says, such as "🔴 Copper above 12K: **10%**".
type Bet struct {
	Claim       string
	Probability float64
	// Result is correct, incorrect or unresolvable, or empty if the item is not marked.
	Result      string
	IsWithdrawn bool
	// Doubts say where the item was not read quite as written.
	Doubts []string
}

// What a mark says of the claim itself: a 10% call that came true is green.
var (
	resultSigns = map[string]string{"correct": "🟢🟩✅✔✓☑", "incorrect": "🔴🟥❌❎✖✕✗✘", "unresolvable": "🟡🟨❓❔"}
	resultWords = map[string]string{
		"true": "correct", "yes": "correct", "correct": "correct", "right": "correct",
		"false": "incorrect", "no": "incorrect", "incorrect": "incorrect", "wrong": "incorrect",
	}
)

const longestItem = 2000

const percentage = `(\d+(?:[.,]\d+)?|\.\d+) ?[%％]`

var (
	// The claim, a separator, a bound, the percentage, and perhaps one word for the result.
	betSyntax = regexp.MustCompile(`^(.*?\S)( ?[:=@(\[]|[,;.?!] | [-–—→⇒]+ | [-=]> | ?[–—]| )` + ` ?([<>≤≥~≈]?) ?` + percentage +
		`[)\].]*(?:[-–—→:,.(\[ ]+(\pL+)[)\].!]*)?$`)
	// What is meant as a probability, wherever it stands.
	statedOdds    = regexp.MustCompile(`(?:^|[:(\[] ?)[<>≤≥~≈]? ?(?:\d+[-–])?` + percentage)
	emphasisedEnd = regexp.MustCompile(`[%％][*_]+[^\pL\pN]*$`)
	secondOdds    = regexp.MustCompile(`[:(] ?\d+ ?[%％]?$|: ?[\d.,]+ ?[%％]|\([\d.,]+ ?[%％]\) (?:or|and)\b`)
	oddsLabel     = regexp.MustCompile(`(?i)[(\[](?:confidence|probability|p)$`)
	checkbox      = regexp.MustCompile(`^\[([ xX])\] `)
	ellipsis      = regexp.MustCompile(`^(?:\.\.\.|…)`)

	errNoBet = errors.New(`the item does not end in a probability; write it like "Copper above 12K: 10%"`)
)

// ParseBet reads the text of a list item. Struck words are left out, unless that leaves no bet: it is then withdrawn.
func ParseBet(item string) (Bet, error) {
	if !strings.ContainsAny(item, "%％") {
		return Bet{}, errNoBet
	} else if len(item) > longestItem {
		return Bet{}, fmt.Errorf("the item is longer than %d bytes; shorten it, or move its remarks to a line of their own", longestItem)
	}
	isEmphasised := emphasisedEnd.MatchString(item)
	bet, err := parseBet(plainText(item, false), isEmphasised)
	if err != nil && strings.Contains(item, "~~") {
		bet, err = parseBet(plainText(item, true), isEmphasised)
		bet.IsWithdrawn = true
	}
	return bet, err
}

func parseBet(text string, isEmphasised bool) (bet Bet, err error) {
	if box := checkbox.FindStringSubmatch(text); box != nil {
		if text = text[len(box[0]):]; box[1] != " " {
			// An empty box may be false or still open, so scoring the ticks would count only the hits.
			bet.Doubts = append(bet.Doubts, "a ticked box is no result; mark the item with ✅ or ❌")
		}
	}
	text, results := cutSigns(text)
	match := betSyntax.FindStringSubmatch(text)
	if match == nil || match[5] != "" && resultWords[strings.ToLower(match[5])] == "" {
		if statedOdds.MatchString(text) || len(results) > 0 {
			return bet, errors.New(`the item does not end in a percentage; write it like "Copper above 12K: 10%", with any remark on a line of its own`)
		}
		return bet, errNoBet
	}
	claim, separator, bound, percent, word := match[1], match[2], match[3], match[4], strings.ToLower(match[5])
	if word != "" {
		results[resultWords[word]] = true
	}
	bet.Claim = strings.TrimRight(oddsLabel.ReplaceAllString(claim, ""), " :,-–—")
	bet.Probability, _ = strconv.ParseFloat(strings.Replace(percent, ",", ".", 1)+"e-2", 64) // dividing by 100 would round twice
	for result := range results {
		bet.Result = result
	}
	switch {
	case separator == " " && !isEmphasised && strings.HasSuffix(text, ".") && len(results) == 0:
		return Bet{}, errNoBet // a sentence, such as a remark under a prediction
	case separator == " " && !isEmphasised:
		return bet, fmt.Errorf("%s%% may be part of the claim; if it is your confidence, put a colon before it", percent)
	case secondOdds.MatchString(bet.Claim):
		return bet, errors.New("the item gives a range or two percentages; keep one")
	case bet.Probability > 1:
		return bet, fmt.Errorf("%s%% is no probability; give one from 0%% to 100%%", percent)
	case bet.Claim == "":
		return bet, errors.New("the item has no claim; write it before the percentage")
	case len(results) > 1:
		return bet, errors.New("the item's result marks disagree; keep one")
	case bound != "" && bound != "~" && bound != "≈":
		bet.Doubts = append(bet.Doubts, fmt.Sprintf("%s%s%% is read as %[2]s%%", bound, percent))
	}
	return bet, nil
}

// cutSigns takes the result signs out of a text, and returns what they say. One between two words of the claim is part of it.
func cutSigns(text string) (string, map[string]bool) {
	const emojiStyle = "\uFE0F"
	text = strings.ReplaceAll(text, emojiStyle, "")
	results, odds := map[string]bool{}, strings.LastIndexAny(text, "%％")
	var rest strings.Builder
	for at, r := range text {
		for result, signs := range resultSigns {
			if r > unicode.MaxASCII && strings.ContainsRune(signs, r) && (at > odds || !endsInWord.MatchString(text[:at]) || !startsWithWord.MatchString(text[at:])) {
				results[result], r = true, ' '
			}
		}
		rest.WriteRune(r)
	}
	return strings.Join(strings.Fields(rest.String()), " "), results
}

var endsInWord, startsWithWord = regexp.MustCompile(`\pL ?$`), regexp.MustCompile(`^. ?\pL`)
