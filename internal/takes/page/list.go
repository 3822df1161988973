package page

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/calib/calib/internal/render"
)

// Item is a list item that states a probability, or seems meant to.
type Item struct {
	Line int
	// Text is what follows the bullet, with its markup.
	Text string
	// Lead is the claim that this one continues, if it opens with an ellipsis.
	Lead string
	// IsUnfit is true if ParseBet refuses it.
	IsUnfit bool
}

func isAboutPredictions(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "predict") || strings.Contains(text, "forecast") || strings.Contains(text, "bets") && betsWord.MatchString(text)
}

var betsWord = regexp.MustCompile(`\bbets\b`)

// Predictions returns the items that state a probability, in lists that are about predictions. A list is so if the
// page's name or title says it, or a heading that it stands under, or the paragraph that introduces it.
func (p *Page) Predictions() (items []Item) {
	if !isAboutPredictions(p.Name + " " + p.text) {
		return nil
	}
	entries := p.entries()
	listHasBet, isBet := map[ast.Node]bool{}, map[ast.Node]bool{}
	for _, e := range entries {
		if e.err == nil {
			listHasBet[e.list], isBet[e.item] = true, true
		}
	}
	lead, section := "", 0
	for _, e := range entries {
		if e.section != section {
			lead, section = "", e.section
		}
		switch {
		case !e.isAbout || e.list == nil:
			continue
		case errors.Is(e.err, errNoBet) && (isBet[e.list.Parent()] || !e.seemsMeant(listHasBet[e.list])):
			continue // a remark under a bet, or a list of something else
		case ellipsis.MatchString(e.bet.Claim):
			e.Lead = lead
		case !errors.Is(e.err, errNoBet):
			lead = e.bet.Claim
		}
		e.IsUnfit = e.err != nil
		items = append(items, e.Item)
	}
	return items
}

// WarnOfStrayBets names what looks like a bet, but stands where Predictions does not read one.
func (p *Page) WarnOfStrayBets() {
	warn := func(isStray func(entry) bool, why string) {
		if stray := slices.DeleteFunc(slices.Clone(p.entries()), func(e entry) bool { return !isStray(e) }); len(stray) > 0 {
			p.warnf(stray[0].Line, "%q looks like a bet, but is not read (%s in all). %s", render.Shorten(stray[0].Text, 60), render.Count(len(stray), "such line"), why)
		}
	}
	warn(func(e entry) bool { return e.list != nil && !e.isAbout && e.err == nil },
		`If the list is of predictions, say so in a heading above it, such as "Predictions"`)
	warn(func(e entry) bool {
		return e.list == nil && e.isAbout && (e.err == nil || oddsInCell.MatchString(e.Text))
	},
		`Make each a list item, such as "- Copper above 12K: 10%"`)
}

// isIntroducedAsPredictions looks before a list, or one that holds it, for its introduction.
func (p *Page) isIntroducedAsPredictions(list ast.Node) bool {
	for ; list != nil; list = list.Parent() {
		before := list.PreviousSibling()
		if (list.Kind() == ast.KindList || ast.IsParagraph(list)) && before != nil && ast.IsParagraph(before) && introducesPredictions(p.source(before)) {
			return true
		}
	}
	return false
}

// introducesPredictions is true of a short line such as "My predictions:".
func introducesPredictions(text string) bool {
	const longestIntroduction = 80
	return len(text) <= longestIntroduction && isAboutPredictions(text)
}
