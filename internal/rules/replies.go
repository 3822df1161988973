package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/calib/calib/internal/rules/rulebook"
)

// Replies are a person's decisions as the flags of `rules apply`. Each value is N or N=TEXT, and N is a number or a glob.
type Replies struct {
	Accept    []string `sep:"none" placeholder:"N" help:"Write this rule. N is its number or its glob; 1,2,5 names several."`
	AcceptAll bool     `help:"Write every proposed rule that no other flag names."`
	Decline   []string `sep:"none" placeholder:"N[=WHY]" help:"Turn this rule down, and do not propose it again."`
	Keep      []string `sep:"none" placeholder:"N[=WHY]" help:"Write a keep rule on this glob instead."`
	Answer    []string `sep:"none" placeholder:"N=LIFETIME" help:"Answer a consult: temporary, delete-once-served or keep."`
	NoRule    []string `sep:"none" placeholder:"N=WHY" help:"Answer a consult: no rule is needed."`

	Global           []string `sep:"none" placeholder:"N" help:"Write this rule to the global rulebook."`
	GlobalApprovedBy string   `placeholder:"NAME" help:"The second confirmation, which --global needs."`
}

// Decisions matches the replies to the items of a proposal.
func (r Replies) Decisions(p *Proposal) (decisions []Decision, err error) {
	isDecided := func(item Item) bool {
		return slices.ContainsFunc(decisions, func(d Decision) bool { return d.Item.Glob == item.Glob })
	}
	for _, flag := range []struct {
		values   []string
		decision Decision
	}{
		{r.Accept, Decision{Action: Accept}},
		{r.Global, Decision{Action: Accept, GlobalApprover: r.GlobalApprovedBy}},
		{r.Decline, Decision{Action: Decline}},
		{r.Keep, Decision{Action: KeepFiles}},
		{r.Answer, Decision{Action: Answer}},
		{r.NoRule, Decision{Action: NoRule}},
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
	for _, item := range p.Of(Proposed) {
		if r.AcceptAll && !isDecided(item) {
			decisions = append(decisions, Decision{Item: item, Action: Accept})
		}
	}
	return decisions, nil
}

var numberList = regexp.MustCompile(`^\d+(,\d+)+$`)

// readDecisions completes a decision from a flag's "N=TEXT", once for each item that N names.
func readDecisions(p *Proposal, d Decision, value string) (decisions []Decision, err error) {
	name, text, _ := strings.Cut(value, "=")
	for _, item := range p.Items { // a glob may hold = itself
		if glob := string(item.Glob); strings.HasPrefix(value+"=", glob+"=") && len(glob) > len(name) {
			name, text = glob, strings.TrimPrefix(value[len(glob):], "=")
		}
	}
	d.Why = strings.TrimSpace(text)
	kind := Proposed
	switch d.Action {
	case Accept:
		if d.Why != "" {
			return nil, fmt.Errorf("accepting a rule takes only a number or a glob, not %s; to keep the files, give --keep %s", value, name)
		}
	case Answer:
		kind, d.Lifetime, d.Why = Question, rulebook.Lifetime(strings.ToLower(d.Why)), ""
		if !slices.Contains(rulebook.Lifetimes, string(d.Lifetime)) {
			return nil, fmt.Errorf("--answer %s gives no lifetime; end it in =temporary, =delete-once-served or =keep", value)
		}
	case NoRule:
		if kind = Question; d.Why == "" {
			return nil, fmt.Errorf("--no-rule %s gives no reason; write it like '%[1]s=they are inputs'", name)
		}
	}
	names := []string{name}
	if numberList.MatchString(name) {
		names = strings.Split(name, ",")
	}
	for _, name := range names {
		if d.Item, err = p.Find(name, kind); err != nil {
			if _, missing := p.Find(name, Question); missing == nil {
				err = fmt.Errorf("%s is a consult; reply with --answer or --no-rule", name)
			} else if _, missing := p.Find(name, Proposed); missing == nil {
				err = fmt.Errorf("%s is a rule; decide with --accept, --decline or --keep", name)
			}
			return nil, err
		}
		decisions = append(decisions, d)
	}
	return decisions, nil
}
