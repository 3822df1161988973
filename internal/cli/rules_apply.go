package cli

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/rules"
	"github.com/calib/calib/internal/rules/rulebook"
)

type rulesApplyCmd struct {
	Proposal   string `arg:"" help:"The id that calibrate printed."`
	ApprovedBy string `required:"" placeholder:"NAME" help:"The person who saw the report and decided. It is recorded."`

	Accept    []string `sep:"none" placeholder:"N" help:"Write this rule. N is its number or its glob; 1,2,5 names several."`
	AcceptAll bool     `help:"Write every proposed rule that no other flag names."`
	Decline   []string `sep:"none" placeholder:"N[=WHY]" help:"Turn this rule down, and do not propose it again."`
	Keep      []string `sep:"none" placeholder:"N[=WHY]" help:"Write a keep rule on this glob instead."`
	Answer    []string `sep:"none" placeholder:"N=LIFETIME" help:"Answer a consult: temporary, delete-once-served or keep."`
	NoRule    []string `sep:"none" placeholder:"N=WHY" help:"Answer a consult: no rule is needed."`

	Global           []string `sep:"none" placeholder:"N" help:"Write this rule to the global rulebook."`
	GlobalApprovedBy string   `placeholder:"NAME" help:"The second confirmation, which --global needs."`
}

func (*rulesApplyCmd) Help() string {
	return `The judge's rejections and consults are written too. A rule or consult that no flag names comes up
again in the next round. If a rulebook or the matching files have changed since the report, nothing is written.

Examples:

    calib rules apply 5e0c91ab --approved-by dana --accept-all
    calib rules apply 5e0c91ab --approved-by dana --accept 1,2 --decline '3=cited in the paper' --answer 4=keep`
}

func (c *rulesApplyCmd) Run(ctx context.Context, a *app, parent *rulesCmd) error {
	switch {
	case strings.TrimSpace(c.ApprovedBy) == "":
		return usageErrorf("--approved-by is empty; name the person who decided")
	case len(c.Global) > 0 && strings.TrimSpace(c.GlobalApprovedBy) == "":
		return usageErrorf("a global rule holds in every repository, so it takes a second confirmation; ask for that, then add --global-approved-by NAME")
	}
	return parent.within(ctx, a.open, func(w *rules.Workspace) error {
		proposal, err := w.Proposal(ctx, c.Proposal)
		if err != nil {
			return err
		}
		decisions, err := c.decisions(proposal)
		if err != nil {
			return exitError{err, statusUsage}
		}
		o, err := w.Apply(ctx, proposal, c.ApprovedBy, decisions)
		if err != nil {
			return err
		}
		table := render.NewTable([]string{"proposal", "round", "rules_written", "pool_before", "pool_after", "another_round", "stop_reason"},
			render.Row{proposal.ID, o.Round, o.RulesWritten, o.PoolBefore, o.PoolAfter, o.StopReason == nil, render.Nullable(o.StopReason)})
		return a.summarise(table, describeRound(o, "Run `calib rules calibrate` for the next round."))
	})
}

func (c *rulesApplyCmd) decisions(p *rules.Proposal) (decisions []rules.Decision, err error) {
	isDecided := func(item rules.Item) bool {
		return slices.ContainsFunc(decisions, func(d rules.Decision) bool { return d.Item.Glob == item.Glob })
	}
	for _, flag := range []struct {
		values   []string
		decision rules.Decision
	}{
		{c.Accept, rules.Decision{Action: rules.Accept}},
		{c.Global, rules.Decision{Action: rules.Accept, GlobalApprover: c.GlobalApprovedBy}},
		{c.Decline, rules.Decision{Action: rules.Decline}},
		{c.Keep, rules.Decision{Action: rules.KeepFiles}},
		{c.Answer, rules.Decision{Action: rules.Answer}},
		{c.NoRule, rules.Decision{Action: rules.NoRule}},
	} {
		for _, value := range flag.values {
			read, err := readDecisions(p, flag.decision, value)
			if err != nil {
				return nil, err
			}
			for _, d := range read {
				if isDecided(d.Item) {
					return nil, fmt.Errorf("%s is decided twice; name it in one flag", d.Item.Glob)
				}
				decisions = append(decisions, d)
			}
		}
	}
	for _, item := range p.Of(rules.Proposed) {
		if c.AcceptAll && !isDecided(item) {
			decisions = append(decisions, rules.Decision{Item: item, Action: rules.Accept})
		}
	}
	return decisions, nil
}

var numberList = regexp.MustCompile(`^\d+(,\d+)+$`)

// readDecisions completes a decision from a flag's "N=TEXT", once for each item that N names.
func readDecisions(p *rules.Proposal, d rules.Decision, value string) (decisions []rules.Decision, err error) {
	name, text, _ := strings.Cut(value, "=")
	for _, item := range p.Items { // a glob may hold = itself
		if glob := string(item.Glob); strings.HasPrefix(value+"=", glob+"=") && len(glob) > len(name) {
			name, text = glob, strings.TrimPrefix(value[len(glob):], "=")
		}
	}
	d.Why = strings.TrimSpace(text)
	kind := rules.Proposed
	switch d.Action {
	case rules.Accept:
		if d.Why != "" {
			return nil, fmt.Errorf("accepting a rule takes only a number or a glob, not %s; to keep the files, give --keep %s", value, name)
		}
	case rules.Answer:
		kind, d.Lifetime, d.Why = rules.Question, rulebook.Lifetime(strings.ToLower(d.Why)), ""
		if !slices.Contains(rulebook.Lifetimes, string(d.Lifetime)) {
			return nil, fmt.Errorf("--answer %s gives no lifetime; end it in =temporary, =delete-once-served or =keep", value)
		}
	case rules.NoRule:
		if kind = rules.Question; d.Why == "" {
			return nil, fmt.Errorf("--no-rule %s gives no reason; write it like '%[1]s=they are inputs'", name)
		}
	}
	names := []string{name}
	if numberList.MatchString(name) {
		names = strings.Split(name, ",")
	}
	for _, name := range names {
		if d.Item, err = p.Find(name, kind); err != nil {
			if _, missing := p.Find(name, rules.Question); missing == nil {
				err = fmt.Errorf("%s is a consult; reply with --answer or --no-rule", name)
			} else if _, missing := p.Find(name, rules.Proposed); missing == nil {
				err = fmt.Errorf("%s is a rule; decide with --accept, --decline or --keep", name)
			}
			return nil, err
		}
		decisions = append(decisions, d)
	}
	return decisions, nil
}
