package rules

import (
	"context"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/rules/rulebook"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
)

// Subject is lifecycle rules, and the decisions on them.
var Subject = subject.Subject{
	Formats: []*ingest.Format{proposalFormat, roundFormat, actFormat},
	Exports: subject.Exports("rule_history", "rule_rounds", "rule_overrules"),
}

var (
	proposalFormat = ingest.Learned[storedProposal]("rule proposal", "rule_proposals")
	roundFormat    = ingest.Learned[storedRound]("calibration round", "rule_round_rows")
	actFormat      = ingest.Learned[act]("rule act", "rule_acts")
)

type storedProposal struct {
	ingest.Derived
	Repo       string `json:"repo"`
	ProposalID string `json:"proposal_id"`
	Document   string `json:"document"`
}

type storedRound struct {
	ingest.Derived
	Repo         string  `json:"repo"`
	ProposalID   string  `json:"proposal_id"`
	Pass         int     `json:"pass"`
	Round        int     `json:"round"`
	ApprovedBy   *string `json:"approved_by"`
	RulesWritten int     `json:"rules_written"`
	PoolBefore   int     `json:"pool_before"`
	PoolAfter    int     `json:"pool_after"`
	AtUs         int64   `json:"at_us"`
}

// Who acts on a rule.
const (
	roleNominator = "nominator"
	roleJudge     = "judge"
	rolePerson    = "person"
	roleCleaner   = "cleaner"
)

// act is one thing that somebody said or did about a glob.
type act struct {
	ingest.Derived
	Repo       string  `json:"repo"`
	ProposalID *string `json:"proposal_id"`
	Role       string  `json:"role"`
	Actor      string  `json:"actor"`
	Action     string  `json:"action"`
	Glob       string  `json:"glob"`
	Lifetime   *string `json:"lifetime"`
	Why        *string `json:"why"`
	AtUs       int64   `json:"at_us"`
}

func newAct(role, actor, action string, rule rulebook.Rule) act {
	return act{Role: role, Actor: actor, Action: action, Glob: string(rule.Glob), Lifetime: store.Null(string(rule.Lifetime)), Why: store.Null(rule.Why)}
}

func (w *Workspace) record(ctx context.Context, proposalID string, acts []act) error {
	for i := range acts {
		acts[i].Repo, acts[i].ProposalID, acts[i].AtUs = w.root(), store.Null(proposalID), w.env.Now.UnixMicro()
	}
	return ingest.Learn(ctx, w.env, actFormat, acts...)
}
