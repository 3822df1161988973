package main

import (
	"fmt"
	"strings"
	"testing"
)

const namedCulprits = "SELECT fix, evidence || ' ' || culprit FROM culprits WHERE evidence IN ('revert', 'trailer', 'message')"

func TestAMessageNamesItsCulprit(t *testing.T) {
	t.Parallel()
	c, want := newChronicle(t), expectations{}
	for i, test := range []struct{ message, evidence string }{
		{"Revert \"Something\"\n\nThis reverts commit <hash>.", "revert"},
		{"Back out the rate\n\nThis reverts commit <short>.", "revert"},
		{"revert: the rate\n\nRefs: <short>", "revert"},
		{"Revert \"Something\" (#900)\n\nReverts acme/shop#<n>", "revert"},
		{"Revert \"Something\"\n\nThis reverts merge request !<n>", "revert"},
		{`Revert "Set rate <n>"`, "revert"},
		{`Revert "Set rate <n> (#<n>)" (#901)`, "revert"},
		{"revert: Set rate <n>", "revert"},
		{"revert: the rate\n\n<hash>", "revert"},
		{"Revert PR #<n>", "revert"},
		{"Merged PR 902: Revert 'Something'\n\nReverts !<n>", "revert"},
		{"Merged PR 903: Revert \"Something\"\n\nReverted commit `<short>`.", "revert"},
		{`Revert "Something (pull request #<n>)"`, "revert"},
		{"Revert \"Something\"\n\nThis reverts commit\n<hash>.", "revert"},
		{"Revert \"Something\"\n\nThis reverts commit <picked>.", "revert"},
		{"Back out \"Something\"\n\nOriginal Phabricator Diff: D4000<n>\n\nDifferential Revision: D5000<n>", "revert"},
		{"Revert D4000<n>: Something", "revert"},
		{`Back out "Set rate <n>"`, "revert"},
		{"Automated rollback of commit <hash>.\n\nPiperOrigin-RevId: 2", "revert"},
		{"Rollback of Set rate <n>\n\nPiperOrigin-RevId: 2", "revert"},
		{"Backed out changeset <short>", "revert"},
		{`chore: revert "Set rate <n> (#<n>)" (#904)`, "revert"},
		{`SHOP-12 Revert "Set rate <n>"`, "revert"},
		{"⏪ Set rate <n>", "revert"},
		{"revert: the rate\n\nRevert: <short>", "revert"},
		{"revert: the rate\n\nThis commit reverts <short>", "revert"},
		{"Roll back the new rate", "revert"},
		{"回滚 Set rate <n>", "revert"},
		{"Откат Set rate <n>", "revert"},
		{"feat: roll back a failed payment", ""},
		{"Lower the rate\n\nFixes: <short> (\"Set rate <n>\")", "trailer"},
		{"Lower the rate\n\nA regression from #1.\n\nFixes: <short>", "trailer"},
		{"Lower the rate\n\nThis is a regression from #<n>.", "message"},
		{"Fix the rate\n\nIntroduced in <short>.", "message"},
		{"Lower the rate\n\nThe bug was introduced in\n<short>.", "message"},
		{"Lower the rate\n\n#<n> broke the totals.", "message"},
		{"Lower the rate, broken by https://example.com/acme/shop/pull/<n>", "message"},
		{"Lower the rate, broken by https://example.com/acme/web/shop/-/merge_requests/<n>", "message"},
		{"Lower the rate\n\nA regression from acme/Shop#<n>.", "message"},
		{"Fix the wrong rate that was introduced in #<n>", "message"},
		{"Lower the rate, broken by https://example.com/acme/workshop/pull/<n>", ""},
		{"Lower the rate\n\nA regression from acme/tax#<n>.", ""},
		{"Fix the rate by using the helper introduced in #<n>", ""},
		{"Fix the rate\n\nSee #<n> and <short>.", ""},
		{"Fix the rate\n\nFixes #<n>", ""},
		{"Fix the rate\n\nIt uses the helper introduced in #<n>.", ""},
		{"Add a regression test for #<n>", ""},
		{"List the rates\n\nReverts are listed first, as in #<n>.", ""},
		{"Lower the rate\n\nA regression from #999, which never landed.", ""},
	} {
		n, path, picked := fmt.Sprint(i+1), fmt.Sprintf("rate%d.go", i), fmt.Sprintf("abcdef%034x", i)
		trailers := "Differential Revision: https://example.com/D4000" + n + "\n(cherry picked from commit " + picked + ")"
		c.commit(writing("Start", path, "rate := 1\n"))
		target := c.commit(writing("Set rate "+n+" (#"+n+")\n\n"+trailers, path, "rate := 2\n"))
		message := strings.NewReplacer("<hash>", target, "<short>", target[:9], "<n>", n, "<picked>", picked).Replace(test.message)
		if fix := c.commit(writing(message, path, "rate := 1\n")); test.evidence != "" {
			want[fix] = test.evidence + " " + target
		}
	}
	c.finish()
	c.calib("ingest", "shop")
	want.meet(c, namedCulprits)
}

func TestANewNameReachesMessagesThatWereReadAlready(t *testing.T) {
	t.Parallel()
	c := newChronicle(t)
	culprit := c.commit(writing("Set the rate (#1)", "rate.go", "rate := 2\n"))
	fix := c.commit(writing("Lower the rate\n\nA regression from acme/store#1.", "rate.go", "rate := 1\n"))
	c.finish()
	c.calib("ingest", "shop")
	expectations{}.meet(c, namedCulprits)
	c.calib("ingest", "shop", "--name", "store")
	expectations{fix: "message " + culprit}.meet(c, namedCulprits)
}

func TestARevertCountsOnlyWhereItUndoesAFault(t *testing.T) {
	t.Parallel()
	c := newChronicle(t)
	reverting := func(title, target, text string) string {
		return c.commit(writing(title+"\n\nThis reverts commit "+target+".", "tax.go", text))
	}
	c.commit(writing("Start", "tax.go", "tax := 0\n"))
	change := c.commit(writing("Charge tax", "tax.go", "tax := 2\n"))
	revert := reverting(`Revert "Charge tax"`, change, "tax := 0\n")
	again := reverting(`Reapply "Charge tax"`, revert, "tax := 2\n")
	revertAgain := reverting(`Revert "Reapply "Charge tax""`, again, "tax := 0\n")
	reverting(`Revert "Revert "Reapply "Charge tax"""`, revertAgain, "tax := 2\n")
	elsewhere := c.commit(writing("Add a cart", "cart.go", "cart := 1\n"))
	reverting(`Revert "Add a cart"`, elsewhere, "tax := 3\n")
	merged, _ := c.merge("Merge pull request #7 from acme/tips\n\nTake tips", writing("Ask", "tips.go", "tip := 1\n"))
	button, inner := c.merge("Merge pull request #8 from acme/revert-7-tips\n\nRevert \"Take tips\"", writing(`Revert "Take tips"`, "tips.go", ""))
	c.finish()
	c.calib("ingest", "shop")
	expectations{change: revert, again: revertAgain, merged: inner[0]}.meet(c, "SELECT hash, repair FROM changes")
	expectSame(t, "repairs in "+button, []string{"3"}, c.csvRows("sql", "SELECT count(*) FROM culprits"))
}

func TestAnAccusationAddsToWhatTheLinesSay(t *testing.T) {
	t.Parallel()
	c := newChronicle(t)
	c.commit(writing("Start", "a.go", "a\n"))
	for i, body := range []string{"A regression from #1.", "See #2."} {
		c.commit(writing(fmt.Sprintf("Set the rate (#%d)", i+1), fmt.Sprint(i, ".go"), strings.Repeat("charge(rate)\n", 10)))
		c.commit(writing("Fix the rate\n\n"+body, fmt.Sprint(i, ".go"), strings.Repeat("charge(rate / 100)\n", 10)))
	}
	c.finish()
	c.calib("ingest", "shop")
	expectSame(t, "the surest first", []string{"message", "blame"}, c.csvRows("sql", "SELECT evidence FROM culprits ORDER BY probability DESC"))
	if story := c.calib("explain", "#2"); !strings.Contains(story, "lists 2 more") {
		t.Errorf("the lines that are not shown are not counted:\n%s", story)
	}
}

func TestAnAccusedMergeIsWeighed(t *testing.T) {
	t.Parallel()
	c := newChronicle(t)
	c.commit(writing("Start", "a.go", "a\n"))
	c.merge(pullMerge(1, "rate", "Set the rate"), writing("Charge", "rate.go", "charge(rate)\n"))
	c.commit(writing("Fix the rate\n\nA regression from #1.", "rate.go", "charge(rate / 100)\n"))
	c.finish()
	c.calib("ingest", "shop")
	expectSame(t, "evidence", []string{"message,1"}, c.csvRows("sql", "SELECT evidence, probability > 0.5 FROM culprits"))
}
