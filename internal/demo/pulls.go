package demo

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

// ReviewPatterns tell calib what the two review bots write. The bots are made up, so that no real product is shown with false figures.
var ReviewPatterns = []string{
	"logic-bot=Logic bot risk: (low|medium|high)",
	"size-bot=Size bot score: (5/5|4/5|3/5)",
}

var agents = []string{"Claude <noreply@anthropic.com>", "Cursor <cursoragent@cursor.com>", "Copilot <copilot@github.com>"}

// squashPulls makes each commit look like a squashed pull request, with a size, a number, two bots' reviews and perhaps an agent.
// It throws its own dice, so that nothing here shifts the verdicts, passes and takes.
func (s *story) squashPulls() {
	dice := rand.New(rand.NewPCG(3, 5))
	bodies := map[string]string{}
	for number := 1; number < len(s.commits); number++ {
		c := &s.commits[number]
		if c.source == "" {
			continue
		}
		lines := 0
		if _, isFix := bodies[c.source]; !isFix {
			lines = drawSize(dice, c.isFaulty)
			bodies[c.source] = filler(number, lines)
		}
		c.files[c.source] += bodies[c.source]
		c.message += fmt.Sprintf(" (#%d)\n\nLogic bot risk: %s\nSize bot score: %s", number, riskByLogic(dice, c.isFaulty), scoreBySize(lines))
		if lines > 0 && dice.Float64() < 0.6 {
			c.message += "\n\nCo-authored-by: " + agents[dice.IntN(len(agents))]
		}
	}
}

// drawSize makes faulty changes somewhat larger, as they are in real histories.
func drawSize(dice *rand.Rand, isFaulty bool) int {
	usual := 30.0
	if isFaulty {
		usual = 45
	}
	return int(math.Ceil(usual * math.Exp(1.1*dice.NormFloat64())))
}

func filler(number, lines int) string {
	var text strings.Builder
	for line := range lines {
		fmt.Fprintf(&text, "var step%d_%d int\n", number, line)
	}
	return text.String()
}

// riskByLogic senses a fault through some noise.
func riskByLogic(dice *rand.Rand, isFaulty bool) string {
	unease := dice.NormFloat64()
	if isFaulty {
		unease += 2
	}
	switch {
	case unease < 0.5:
		return "low"
	case unease < 1.7:
		return "medium"
	}
	return "high"
}

// scoreBySize only counts lines.
func scoreBySize(lines int) string {
	switch {
	case lines < 20:
		return "5/5"
	case lines < 80:
		return "4/5"
	}
	return "3/5"
}
