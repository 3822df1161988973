package check

import (
	"math"

	"github.com/calib/calib/internal/verdicts"
)

// Skill is the name under which calib's own forecasts are scored.
const Skill = "calib-check"

// Verdict states the judgement's forecast, and not its decision: a branch that needs review is still likely to hold.
// A commit has one identity, so a job that runs again adds nothing.
func (b *Branch) Verdict(j Judgement, repo string) verdicts.Fields {
	verdict, confidence := "PASS", 1-*j.FailureRate
	if confidence < 0.5 {
		verdict, confidence = "FAIL", *j.FailureRate
	}
	comment := "class " + *j.Class
	if j.Decision != nil {
		comment += ": " + *j.Decision
	}
	return verdicts.Fields{
		Skill: Skill, Verdict: verdict, Confidence: new(math.Round(confidence*1e4) / 1e4),
		RunID: b.Tip.String(), Commit: b.Tip.String(), Repo: repo, Files: b.Paths, Comment: comment,
	}
}
