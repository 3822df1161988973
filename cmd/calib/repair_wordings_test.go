package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestTitlesAreUnwrapped(t *testing.T) {
	t.Parallel()
	c := newChronicle(t)
	want := expectations{c.commit(writing("Start", "a.go", "a\n")): "Start||"}
	for message, parts := range map[string]string{
		"Merge pull request #4 from acme/fix/tax\n\nRound the tax\n\nMore.":                     "Round the tax|fix/tax|4",
		"Merge branch 'tax' into 'main'\n\nRound the tax\n\nSee merge request acme/shop!5":      "Round the tax|tax|5",
		"Merge branch 'tax' into 'main'\n\nRound it\n\nCloses #9\n\nSee merge request a/b/c!51": "Round it|tax|51",
		"Merged PR 6: Round the tax\n\nMore.":                                                   "Round the tax||6",
		"Merged in bugfix/tax (pull request #7)\n\nRound the tax\n\nApproved-by: Ilse":          "Round the tax|bugfix/tax|7",
		"Merged in tax (pull request #71)\n\nApproved-by: Ilse":                                 "|tax|71",
		"Pull request #8: Round the tax\n\nMerge in P/shop from tax to main":                    "Round the tax|tax|8",
		"Pull request #81: Move from cents to mills\n\nMerge in P/shop from mills to main":      "Move from cents to mills|mills|81",
		"Merge pull request #9 in P/shop from tax to main\n\n* commit 'abc':\n  Round the tax":  "|tax|9",
		`Merge "Round the "net" tax"`:                                                           `Round the "net" tax||`,
		"Merge pull request #10 from acme/tax\n\n🐛 [SHOP-12] fix: the tax":                      "fix: the tax|tax|10",
	} {
		merge, inner := c.merge(message, writing("Work", "a.go", message))
		want[merge], want[inner[0]] = parts, "Work||"
	}
	for message, parts := range map[string]string{
		"Round the tax (#11)":                                "Round the tax||11",
		"Round the tax (#11) (#12)\n\nA backport.":           "Round the tax (#11)||12",
		"Merged in tax (pull request #13)\n\nRound the tax":  "Round the tax|tax|13",
		"Round the tax, as #14 asks":                         "Round the tax, as #14 asks||",
		"🐛 fix: the tax":                                     "fix: the tax||",
		"⚡️ Round faster":                                    "Round faster||",
		":bug: fix: the tax":                                 "fix: the tax||",
		"[SHOP-12] fix: the tax":                             "fix: the tax||",
		"SHOP-12: fix: the tax (#15)":                        "fix: the tax||15",
		"SHOP-12 fix: the tax":                               "fix: the tax||",
		"SHOP-12 | Round the tax":                            "Round the tax||",
		"(SHOP-12) Round the tax":                            "Round the tax||",
		"Bug 1234567 - Round the tax":                        "Round the tax||",
		"gh-1234: Round the tax":                             "Round the tax||",
		"#12 Round the tax":                                  "Round the tax||",
		"SHA-256 names are kept":                             "SHA-256 names are kept||",
		"v0.26.1 fix: the tax":                               "fix: the tax||",
		"v0.26.1":                                            "v0.26.1||",
		"Überweisung runden":                                 "Überweisung runden||",
		"UTF-8 names are kept":                               "UTF-8 names are kept||",
		"Round the tax\n\nSee merge request acme/shop!16":    "Round the tax||16",
		"Round the tax\n\nMerge pull request #17 from a/tax": "Round the tax||",
	} {
		want[c.commit(writing(message, "a.go", message))] = parts
	}
	c.finish()
	c.calib("ingest", "shop", "--no-blame")
	want.meet(c, "SELECT hash, format('%s|%s|%s', title, branch, pull_request) FROM commit_titles JOIN commit_rows ON id = commit_id")
}

const howRecognised = "SELECT DISTINCT fix, recognised_by FROM culprits"

func TestRepairsAreToldFromOtherWork(t *testing.T) {
	t.Parallel()
	c, want := newChronicle(t), expectations{}
	const code = "cart.go"
	c.commit(writing("Start", code, "total := 0\n"))
	for i, test := range []struct{ message, path, by string }{
		{"fix: the total", code, "title"},
		{"fix(cart)!: the total (#3)", code, "title"},
		{"🐛 SHOP-12: Fix: the total", code, "title"},
		{"BUG-7 the total", code, "pattern"},
		{"Fix crash on start", code, "words"},
		{"cart: prevent a double charge", code, "words"},
		{"Fixed the total", code, "words"},
		{"Round the total\n\nFixes: 1234567", code, "trailer"},
		{"🐛 the total", code, "title"},
		{":ambulance: the total", code, "title"},
		{"SHOP-12 fix(cart): the total", code, "title"},
		{"Bug 1234567 - Fix the total", code, "words"},
		{"SHOP-12 Checkout fails when the cart is empty", code, "words"},
		{"SHOP-12 The total does not include tax", code, "words"},
		{"修复购物车总额计算错误", code, "words"},
		{"カートの合計が合わないのを修正", code, "words"},
		{"장바구니 합계 오류 수정", code, "words"},
		{"Исправлена сумма корзины", code, "words"},
		{"Corrige el total del carrito", code, "words"},
		{"Corrigido erro no total do carrinho", code, "words"},
		{"Fehler in der Summe des Warenkorbs behoben", code, "words"},
		{"Corrigé le total du panier", code, "words"},
		{"fix: the fake till", "src/testing/till.go", "title"},
		{"✨ List broken links", code, ""},
		{"SHOP-12 feat(cart): list broken links", code, ""},
		{"Bug 1234567 - Add support for coupons", code, ""},
		{"SHOP-12 Warn when checkout fails", code, ""},
		{"Checkout fails over to a second till", code, ""},
		{"新增购物车优惠券", code, ""},
		{"修复错别字", code, ""},
		{"장바구니 색상 수정", code, ""},
		{"Добавлена скидка в корзине", code, ""},
		{"Исправлена опечатка", code, ""},
		{"Tippfehler behoben", code, ""},
		{"feat: fix totals at checkout", code, ""},
		{"Add a fixture", code, ""},
		{"Use a fixed width", code, ""},
		{"Add a prefix to the total", code, ""},
		{"Reverts are now listed first", code, ""},
		{"fix(deps): update module example.com/tax to v2", "go.mod", ""},
		{"fix: bump tax from 1.0 to 1.1", "go.mod", ""},
		{"fix: a typo in the total", code, ""},
		{"Fix lint", code, ""},
		{"Fix clippy lints", code, ""},
		{"文言を修正", code, ""},
		{"Fix a typo that made every payment fail", code, "words"},
		{"fix: formatting", code, ""},
		{"fix: the steps to install", "README.md", ""},
		{"fix: the flaky total", "cart_test.go", ""},
		{"fix: the cache key", ".github/workflows/ci.yml", ""},
		{"fix: WIP on the total", code, ""},
		{"Round the total (wip)\n\nFixes: " + c.tip[:12], "README.md", "trailer"},
	} {
		want[c.commit(writing(test.message, test.path, fmt.Sprintf("total := %d\n", i+1)))] = test.by
	}
	c.commit(writing("Explain the total", code, "// In pounds.\ntotal := 0\n"))
	c.commit(writing("fix: the unit", code, "// In cents.\ntotal := 0\n"))
	c.finish()
	c.calib("ingest", "shop", "--fix-pattern", `^BUG-\d+`, "--not-fix-pattern", `\bwip\b`)
	want.meet(c, howRecognised)
}

func TestARepairBehindAMergeCountsOnce(t *testing.T) {
	t.Parallel()
	c, want := newChronicle(t), expectations{}
	edit := func(message string) draft {
		return writing(message, "cart.go", fmt.Sprintf("total := %d\n", len(c.marks)+len(message)))
	}
	first := c.commit(edit("Start"))

	_, inner := c.merge("Merge branch 'totals'", edit("Tidy"), edit("fix: the total"))
	want[inner[1]] = "title"
	merge, _ := c.merge("Merge pull request #2 from acme/totals\n\nfix: the sum", edit("Sum in cents"))
	want[merge] = "title"
	merge, _ = c.merge("Merge pull request #3 from acme/fix/tax\n\nfix: the tax", edit("fix: the tax"))
	want[merge] = "title"
	for _, branch := range []string{"bugfix/vat", "fix-vat", "hotfix/vat"} {
		merge, _ = c.merge("Merge pull request #4 from acme/"+branch+"\n\nVAT", edit("Change the VAT"))
		want[merge] = "branch"
	}
	c.merge("Merge pull request #5 from acme/prefix-vat\n\nVAT", edit("Name the VAT"))
	c.merge("Merge branch 'main' into fix/vat", edit("Show the VAT"))
	_, inner = c.merge("Merge pull request #6 from acme/fix/both\n\nfix: both", edit("fix: one"), edit("fix: the other"))
	want[inner[0]], want[inner[1]] = "title", "title"
	_, inner = c.merge("Merge pull request #7 from acme/fix/start\n\nfix: the start", edit("Start at one\n\nFixes: "+first[:12]))
	want[inner[0]] = "trailer"
	c.finish()
	c.calib("ingest", "shop")
	want.meet(c, howRecognised)
}

func TestTheMainlineContinuesThroughAPull(t *testing.T) {
	t.Parallel()
	c := newChronicle(t)
	want := expectations{c.commit(writing("Start", "a.go", "a\n")): "1"}
	for _, message := range []string{"Merge branch 'main' of example.com:acme/shop", "Merge remote-tracking branch 'origin/main'"} {
		base := c.tip
		want[c.commit(writing("Theirs", "a.go", message))] = "1"
		theirs := c.commit(writing("Theirs again", "a.go", message+"\nagain\n"))
		c.tip = base
		c.commit(writing("Ours", "b.go", message))
		want[theirs], want[c.commit(writing(message, "a.go", message+"\nagain\n"), theirs)] = "1", "1"
	}
	c.finish()
	c.calib("ingest", "shop")
	want.meet(c, "SELECT hash, count(*) FROM changes GROUP BY hash")
}

func TestAHistoryWithImplausiblyFewRepairsSaysSo(t *testing.T) {
	t.Parallel()
	for repairs, isSaid := range map[int]bool{1: true, 2: false} {
		c := newChronicle(t)
		for i := range 40 {
			message := "Work"
			if i >= 40-repairs {
				message = "Fix the total"
			}
			c.commit(writing(message, "cart.go", fmt.Sprintf("total := %d\n", i)))
		}
		c.finish()
		c.calib("ingest", "shop")
		if output := c.calib("changes"); strings.Contains(output, "--fix-pattern") != isSaid {
			t.Errorf("with %d repairs in 40 changes:\n%s", repairs, output)
		}
	}
}
