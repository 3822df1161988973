package check

import (
	"fmt"
	"math"

	"github.com/calib/calib/internal/verdicts"
)

// Skill is the name under which calib's own forecasts are scored.
const Skill = "calib-check"

// Verdict states the judgement's forecast, and not its decision: a branch that needs review is still likely to hold.
// A commit has one identity in each pull request, so a job that runs again adds nothing.
func (b *Branch) Verdict(j Judgement, repo string, pullRequest *int64) verdicts.Fields {
	verdict, confidence := "PASS", 1-*j.FailureRate
	if confidence < 0.5 {
		verdict, confidence = "FAIL", *j.FailureRate
	}
	comment := "class " + *j.Class
	if j.Decision != nil {
		comment += ": " + *j.Decision
	}
	runID := b.Tip.String()
	if pullRequest != nil {
		runID += fmt.Sprint("-", *pullRequest)
	}
	return verdicts.Fields{
		Skill: Skill, Verdict: verdict, Confidence: new(math.Round(confidence*1e4) / 1e4),
		RunID: runID, Commit: b.Tip.String(), PullRequest: pullRequest, Repo: repo, Files: b.Paths, Comment: comment,
	}
}
