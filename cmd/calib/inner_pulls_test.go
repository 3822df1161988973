package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func pullMerge(number int, branch, title string) string {
	return fmt.Sprintf("Merge pull request #%d from acme/%s\n\n%s", number, branch, title)
}

// savePulls writes a list in which bo approved each. A row gives the number and then the other fields.
func (s *sandbox) savePulls(rows ...string) {
	var text strings.Builder
	for _, row := range rows {
		number, fields, _ := strings.Cut(row, " ")
		fmt.Fprintf(&text, `{"url":"https://github.com/acme/shop/pull/%s","body":"","author":{"login":"ada"},"comments":[],"headRefOid":null,`+
			`"reviews":[{"author":{"login":"bo"},"state":"APPROVED","submittedAt":"2025-01-02T00:00:00Z"}],%s}`+"\n", number, fields)
	}
	check(s.t, os.WriteFile(s.path("pulls.jsonl"), []byte(text.String()), 0o644))
}

func mergedAs(hash string) string {
	return fmt.Sprintf(`"mergedAt":"2025-03-01T00:00:00Z","mergeCommit":{"oid":%q}`, hash)
}

const numbersAndSizes = "SELECT hash, coalesce(pull_request, '-') || ' ' || size FROM changes"

func TestEachPullRequestOfAReleaseIsAChange(t *testing.T) {
	t.Parallel()
	c := newChronicle(t)
	start := c.commit(writing("Start", "a.go", "a\n"))
	var sound, faulty, repair, squashed, hasty, pushed string
	release := c.branch(pullMerge(9, "develop", "Release"), func() {
		sound, _ = c.onDay(1).merge(pullMerge(1, "cart", "Add a cart"), writing("Draft", "cart/a.go", "x\ny\nz\n"), writing("Trim", "cart/a.go", "x\n"))
		faulty, _ = c.onDay(2).merge(pullMerge(2, "tax", "Add tax"), writing("Tax", "tax/a.go", "rate := 20\n"))
		repair, _ = c.onDay(5).merge(pullMerge(3, "fix/tax", "Fix the rate"), writing("Divide", "tax/a.go", "rate := 0.2\n"))
		squashed = c.onDay(6).commit(writing("Add tips (#4)", "tips/a.go", "tip := 15\n"))
	})
	second := c.branch(pullMerge(10, "develop", "Release"), func() {
		hasty = c.onDay(20).commit(writing("Add fees (#5)", "fees/a.go", "fee := 300\n"))
		pushed = c.onDay(22).commit(writing("Fix the fee", "fees/a.go", "fee := 3\n"))
		c.onDay(90)
	})
	c.finish()
	c.savePulls("2 "+mergedAs(faulty), "9 "+mergedAs(release))
	c.calib("ingest", "shop", "pulls.jsonl")

	expectations{start: "- 1", sound: "1 1", faulty: "2 1", repair: "3 2", squashed: "4 1", hasty: "5 1", second: "10 2"}.meet(c, numbersAndSizes)
	expectations{faulty: repair + " 3", hasty: pushed + " 2"}.meet(c, "SELECT hash, repair || ' ' || CAST(round(days_to_repair) AS INTEGER) FROM changes WHERE failed")
	expectSame(t, "reviews", []string{"2,bo,1"}, c.csvRows("sql", "SELECT pull_request, reviewer, failed FROM reviews"))
	expectSame(t, "left out", []string{"review,of a merge that only brings in other pull requests,1"}, c.csvRows("sql", "SELECT * FROM reviews_left_out"))
	rates := decode[[]struct {
		Name    string
		Settled int
	}](t, c.calib("changes", "--by", "directory", "--format", "json"))
	expectSame(t, "directories", "[{fees 2} {tax 2} {. 1} {cart 1} {tips 1}]", fmt.Sprint(rates))
	if story := c.calib("explain", "#9"); !strings.Contains(story, "only brings in other pull requests") {
		t.Errorf("the release is explained as:\n%s", story)
	}
}

func TestAVerdictIsAboutItsOwnPullRequest(t *testing.T) {
	t.Parallel()
	c := newChronicle(t)
	c.commit(writing("Start", "a.go", "a\n"))
	var sound, faulty string
	release := c.branch("Merge branch 'develop'", func() {
		sound = c.onDay(10).commit(writing("Add a cart (#1)", "cart.go", "cart := 1\n"))
		faulty = c.onDay(20).commit(writing("Add tax (#2)", "tax.go", "rate := 20\n"))
		c.onDay(40)
	})
	c.onDay(41).commit(writing("Mend tax\n\nFixes: "+faulty, "tax.go", "rate := 0.2\n"))
	c.finish()
	check(t, os.Mkdir(c.path("ledger"), 0o755))
	var ledger strings.Builder
	for name, about := range map[string]string{
		"cart": `"commit":"` + sound + `"`, "number": `"pull_request":2`, "files": `"gated_files":["tax.go"]`, "release": `"commit":"` + release + `"`,
	} {
		fmt.Fprintf(&ledger, `{"run_id":%q,"skill":%[1]q,"repo":"shop","artifact_type":"code","verdict":"PASS","confidence":0.9,"timestamp":%q,%s}`+"\n",
			name, dayEnd(18), about)
	}
	c.writeRuns(ledger.String())
	c.calib("ingest", "shop", "ledger")
	expectSame(t, "outcomes", []string{"cart,1", "files,0", "number,0", "release,0"},
		c.csvRows("sql", "--attribution", "evidence", "SELECT run_id, outcome FROM verdicts ORDER BY 1"))
}

func TestANumberBehindAMergeIsNotAlwaysAPullRequest(t *testing.T) {
	t.Parallel()
	c := newChronicle(t)
	want := expectations{c.commit(writing("Start (#1)", "a.go", "a\n")): "1 1"}
	issue, _ := c.merge(pullMerge(3, "cart", "Add a cart"), writing("Add a cart (#2)", "cart.go", "x\n"))
	picked, _ := c.merge(pullMerge(4, "release-1", "Backport"), writing("Start (#1)", "b.go", "a\n"))
	fork := c.branch(pullMerge(5, "tips", "Add tips"), func() { c.merge(pullMerge(1, "patch", "Help"), writing("Tip", "tips.go", "x\n")) })
	want[issue], want[picked], want[fork] = "3 1", "4 1", "5 1"
	outer, inner := c.merge(pullMerge(6, "fees", "Add fees"), writing("Fee", "fees.go", "x\ny\n"),
		draft{"Name the fee (#7)", "GitHub <noreply@github.com>", map[string]string{"name.go": "x\n"}})
	want[outer], want[inner[1]] = "6 2", "7 1"
	c.finish()
	c.feed("", "sh", "-ec", `cd shop; git reset -q --hard; git checkout -q --orphan other; git rm -qrf .
		for n in 31 32; do echo $n > $n.go; git add .; git commit -qm "Part (#$n)"; done
		git checkout -q main; git merge -q --allow-unrelated-histories other -m 'Take in another project (#8)'`)
	c.calib("ingest", "shop")
	want.meet(c, numbersAndSizes)
	expectSame(t, "the import", []string{"8"}, c.csvRows("sql", "SELECT pull_request FROM changes WHERE pull_request > 7"))
}

func TestMergeBotsGiveNumbersTitlesAndReviewers(t *testing.T) {
	t.Parallel()
	c := newChronicle(t)
	c.commit(writing("Start", "a.go", "a\n"))
	homu, _ := c.merge("Auto merge of #2 - ada:cart, r=bo,cy\n\nAdd a cart", writing("One", "cart.go", "x\n"))
	own, _ := c.merge("Merge #3\n\n3: Add tax r=ada a=ada", writing("Two", "tax.go", "x\n"))
	var rolled string
	c.branch("Auto merge of #5 - di:rollup-x, r=di\n\nRollup of 1 pull request", func() {
		rolled, _ = c.merge("Rollup merge of #4 - ada:tips, r=bo\n\nAdd tips", writing("Three", "tips.go", "x\n"))
	})
	base := c.tip
	c.commit(writing("Four", "fees.go", "x\n"))
	first := c.commit(writing("Five", "fees.go", "x\ny\n"))
	c.tip = base
	second := c.commit(writing("Six", "till.go", "x\n"))
	c.tip = base
	batch := c.onDay(9).commit(draft{message: "Merge #6 #7\n\n6: Add fees r=bo a=ada\n\nText.\n\n7: Add a till r=cy a=ada", files: map[string]string{"fees.go": "x\ny\n", "till.go": "x\n"}}, first, second)
	landed := c.commit(writing("Add refunds (#4711)\n\nX-link: https://github.com/acme/app/pull/4711\nPull Request resolved: https://github.com/acme/shop/pull/8\n\n"+
		"Reviewed By: #payments, bo, @cy\n\nDifferential Revision: D1", "refunds.go", "x\n"))
	c.finish()
	c.savePulls("7 " + mergedAs(batch))
	c.calib("ingest", "shop", "pulls.jsonl")
	expectations{homu: "2 Add a cart 1", own: "3 Add tax 1", rolled: "4 Add tips 1", first: "6 Add fees 2", second: "7 Add a till 1", landed: "8 Add refunds 1"}.
		meet(c, "SELECT hash, pull_request || ' ' || title || ' ' || size FROM changes")
	expectations{homu: "bo; cy", rolled: "bo", first: "bo", second: "bo; cy", landed: "bo; cy"}.meet(c, "SELECT hash, reviewer FROM reviews")
	expectSame(t, "a batch is merged at once", []string{"1"}, c.csvRows("sql", "SELECT count(DISTINCT merged_at) FROM changes WHERE pull_request IN (6, 7)"))
}

func TestAStoredPullRequestIsFoundWithoutItsWording(t *testing.T) {
	t.Parallel()
	c := newChronicle(t)
	c.onDay(2).commit(writing("Start", "a.go", "a\n"))
	var merged, byHand string
	var rebased, branch []string
	c.branch("Ship it", func() {
		merged, _ = c.merge("Take the cart", writing("One", "cart.go", "x\n"))
		byHand, branch = c.merge("Merge branch 'tax'", writing("Two", "tax.go", "x\n"), writing("Three", "tax.go", "y\n"))
		rebased = append(rebased, c.onDay(3).commit(writing("Four", "tips.go", "x\n")), c.onDay(3).commit(writing("Five", "tips.go", "x\ny\n")))
	})
	pushed := c.commit(writing("Add fees\n\nCloses #4", "fees.go", "x\n"))
	c.commit(writing("Add more fees\n\nCloses #4", "fees.go", "y\n"))
	bare := c.commit(writing("Add a till (#5)\n\nCloses #6", "till.go", "x\n"))
	c.commit(writing("Add refunds (#7)", "refunds.go", "x\n"))
	c.finish()
	const closed = `"mergedAt":null,"mergeCommit":null`
	c.savePulls("1 "+mergedAs(merged), "2 "+mergedAs(branch[1])+`,"headRefOid":"`+branch[1]+`"`, "3 "+mergedAs(rebased[1]),
		"4 "+closed, `5 "mergedAt":"2025-03-01T00:00:00Z","mergeCommit":null`, "6 "+closed, "7 "+closed+`,"closedAt":"2025-01-01T00:00:00Z"`)
	c.calib("ingest", "shop", "pulls.jsonl")
	expectations{merged: "1 1", byHand: "2 3", rebased[1]: "3 2", pushed: "4 1", bare: "5 1"}.meet(c, "SELECT hash, pull_request || ' ' || size FROM reviews")
	expectSame(t, "left out", []string{"pull request,not merged,1", "review,after the merge,1"}, c.csvRows("sql", "SELECT * FROM reviews_left_out"))
}

func TestARevertedReleaseFailsItsBulk(t *testing.T) {
	t.Parallel()
	c := newChronicle(t)
	c.commit(writing("Start", "a.go", "a\n"))
	revert := func(release, path string) string {
		return c.commit(writing("Revert the release\n\nThis reverts commit "+release+". Checkout crashes.", path, ""))
	}
	var cart, tax string
	lopsided := c.branch(pullMerge(2, "develop", "Release 1.0"), func() {
		cart, _ = c.onDay(1).merge(pullMerge(1, "cart", "Add a cart"), writing("Cart", "cart.go", strings.Repeat("x\n", 9)))
		c.commit(writing("Bump", "version.go", "v := 1\n"))
	})
	first := revert(lopsided, "cart.go")
	even := c.branch(pullMerge(5, "develop", "Ship it"), func() {
		tax, _ = c.onDay(5).merge(pullMerge(3, "tax", "Add tax"), writing("Tax", "tax.go", "x\n"))
		c.merge(pullMerge(4, "tips", "Add tips"), writing("Tips", "tips.go", "x\n"))
	})
	second := revert(even, "tax.go")
	c.finish()
	c.calib("ingest", "shop")
	expectations{first: cart, second: "it names a merge of 2"}.meet(c, "SELECT fix, coalesce(culprit, substr(reason, 1, 21)) FROM culprits")
	c.calib("attribute", second, "--culprit", "#3")
	expectations{cart: first, tax: second}.meet(c, "SELECT hash, repair FROM changes WHERE failed")
}

func TestAnAbandonedPullRequestIsNotALaterCommits(t *testing.T) {
	t.Parallel()
	c := newChronicle(t)
	pushed := c.onDay(2).commit(writing("Add a cart\n\nCloses #1", "a.go", "a\n"))
	c.onDay(20).commit(writing("Go another way\n\nCloses #2\nReviewed-by: dev <dev@example.com>", "a.go", "b\n"))
	c.finish()
	closed := fmt.Sprintf(` "mergedAt":null,"mergeCommit":null,"closedAt":%q`, dayEnd(2))
	c.savePulls("1"+closed, "2"+closed)
	c.calib("ingest", "shop", "pulls.jsonl")
	expectations{pushed: "bo"}.meet(c, "SELECT hash, reviewer FROM reviews")
	expectSame(t, "left out", []string{"pull request,not merged,1", "review,by the author,1"}, c.csvRows("sql", "SELECT * FROM reviews_left_out"))
}
