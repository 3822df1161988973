package demo

import (
	"fmt"
	"strings"
	"time"
)

var (
	companies = strings.Fields("Alder Birch Cedar Damson Elm Fir Gorse Hazel Ivy Juniper Larch Maple")
	// Whoever holds these takes is good at one category and poor at another.
	bets = []struct {
		category, claim string
		rightShare      float64
	}{
		{"fundraising", "%s will close its next round by %s", 0.85},
		{"company_outcome", "%s will be profitable by %s", 0.7},
		{"technology", "%s will ship its second product by %s", 0.35},
	}
)

// holdTakes writes predictions, most of them resolved, an opinion that cannot be graded, and a page of later evidence.
func (s *story) holdTakes() {
	const take = `{"page_slug":"companies/%s","row_num":%d,"claim":%q,"kind":%q,"holder":"people/you","weight":%v,"since_date":%q,"falsifiability":%v,"falsifiability_category":%q%s}`
	for i, company := range companies {
		slug, since := strings.ToLower(company), s.daysAgo(420-15*i)
		for row, bet := range bets {
			resolution := `,"resolved_quality":"incorrect"`
			if i == 0 && row == 0 {
				resolution = ""
			} else if s.Float64() < bet.rightShare {
				resolution = `,"resolved_quality":"correct"`
			}
			claim := fmt.Sprintf(bet.claim, company, since.AddDate(0, 6, 0).Format("January 2006"))
			s.appendLine("takes.jsonl", take, slug, row+1, claim, "bet", float64(70+5*s.IntN(5))/100, since.Format(time.DateOnly), 0.9, bet.category, resolution)
		}
		s.appendLine("takes.jsonl", take, slug, len(bets)+1, company+" has good taste", "take", 0.8, since.Format(time.DateOnly), 0.1, "not_prediction", "")
	}
	s.appendLine("notes/alder-round.md", "---\ndate: %s\n---\n\n# Alder's round\n\nAlder closed its next round this week, a month early.", s.daysAgo(270).Format(time.DateOnly))
}
