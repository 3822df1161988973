package main

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/calib/calib/internal/jsonl"
)

func TestEachBotsLevelIsRead(t *testing.T) {
	t.Parallel()
	const head, earlier = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"
	const copilot, codex = "copilot-pull-request-reviewer", "chatgpt-codex-connector"
	codexState := func(code, security string) string {
		return `<!-- codex-review-state:v1 {"code_review":{"has_any_findings":` + code + `},"security_review":{"has_any_findings":` + security + `}} -->`
	}
	const completed = `,"status":"completed"`
	c, want := newChronicle(t), expectations{}
	var pulls []string
	for i, test := range []struct{ login, body, want string }{
		{copilot, "Copilot reviewed 2 out of 2 changed files in this pull request and generated no new comments.", "copilot-findings no findings"},
		{copilot, "Copilot reviewed 1 out of 1 changed file in this pull request and generated 10 comments.", "copilot-findings findings"},
		{copilot, "### 🔵 Needs a closer look\n\n- **Comments generated:** 0 new", "copilot needs a closer look; copilot-findings no findings"},
		{copilot, "### 🟡 Not ready to approve", "copilot changes recommended"},
		{copilot, "<strong>2 open findings</strong>", "copilot-findings findings"},
		{copilot, "Copilot wasn't able to review any files in this pull request.", ""},
		{codex, "Codex Review: Didn't find any major issues.\n\n**Reviewed commit:** `aaaaaaaaaa`", "codex no findings current"},
		{codex, "### 💡 Codex Review\n\nHere are some automated review suggestions for this pull request.\n\n**Reviewed commit:** `bbbbbbbbbb`", "codex findings stale"},
		{codex, codexState("false"+completed, "false"+completed), "codex no findings"},
		{codex, codexState("false"+completed, "true"+completed), "codex findings"},
		{codex, codexState(`false,"status":"failed"`, "null"), ""},
		{"coderabbitai", "**Actionable comments posted: 0**", "coderabbit-findings no findings"},
		{"coderabbitai", "**Actionable comments posted: 0**\n<summary>Outside diff range comments (2)</summary>", "coderabbit-findings findings"},
		{"coderabbitai", "**Actionable comments posted: 12**\n\nfrom the base of the PR and between " + head + " and " + earlier + ".", "coderabbit-findings findings stale"},
		{"coderabbitai", "No actionable comments were generated in the recent review.\n**Merge Risk:** _🟡 Moderate_ · up to `aaaaa`",
			"coderabbit moderate current; coderabbit-findings no findings current"},
		{"cubic-dev-ai", "**No issues found** across 2 files\n<!-- cubic:review-summary:confidence-score:5/5 -->", "cubic 5/5; cubic-findings no findings"},
		{"cubic-dev-ai", "**1 existing issue remains and no new issues found**", "cubic-findings findings"},
		{"cursor", "✅ Bugbot reviewed your changes and found no new issues!", "cursor-bugbot-findings no findings"},
		{"cursor", "Cursor Bugbot has reviewed your changes using high effort and found 1 potential issue.", "cursor-bugbot-findings findings"},
		{"devin-ai-integration", "## ✅ Devin Review: No Issues Found", "devin no findings"},
		{"devin-ai-integration", "**Devin Review** found 3 new potential issues.", "devin findings"},
		{"macroscopeapp", "#### Approvability\n\n**Verdict:** Approved at `bbbbbbb`", "macroscope approved stale"},
		{"macroscopeapp", "**Verdict:** Needs human review", "macroscope needs human review"},
		{"macroscopeapp", "**Verdict:** Not approved", "macroscope not approved"},
		{"greptile-apps", "Confidence Score: 4/5\n<sub>Last reviewed commit: bbbbbbb</sub>", "greptile 4/5 stale"},
		{"greptile-apps", "Confidence Score: 2/5\n<sub>Last reviewed commit: [\"Add a cart\"](https://example.com/commit/" + head + ")</sub>", "greptile 2/5 current"},
		{"gemini-code-assist", "The change looks sound.", ""},
		{"bo", "**Actionable comments posted: 2**", ""},
	} {
		hash := c.commit(writing(fmt.Sprintf("Work (#%d)", i+1), "a.go", strconv.Itoa(i)))
		want[hash] = test.want
		pulls = append(pulls, fmt.Sprintf(`%d %s,"headRefOid":%q,"reviews":[{"author":{"login":%q},"state":"COMMENTED","submittedAt":"2025-01-02T00:00:00Z","body":%s}]`,
			i+1, mergedAs(hash), head, test.login, jsonl.Marshal(test.body)))
	}
	approved := c.commit(writing("Work (#99)\n\n<!-- CURSOR_SUMMARY -->Adds a cart.<!-- /CURSOR_SUMMARY -->", "a.go", "x"))
	c.commit(writing("Work\n\n<!-- CURSOR_SUMMARY -->Adds tax.<!-- /CURSOR_SUMMARY -->", "a.go", "y"))
	want[approved] = "bo approved stale"
	c.finish()
	c.savePulls(append(pulls, fmt.Sprintf(`99 %s,"headRefOid":%q,"reviews":[{"author":{"login":"bo"},"state":"APPROVED","submittedAt":"2025-01-02T00:00:00Z","commit":{"oid":%q}}]`,
		mergedAs(approved), head, earlier))...)
	c.calib("ingest", "shop", "pulls.jsonl")

	want.meet(c, "SELECT hash, reviewer || ' ' || level || CASE is_stale WHEN 1 THEN ' stale' WHEN 0 THEN ' current' ELSE '' END FROM reviews")
	const unread = `"by %s, with no level that calib can read",%d`
	expectSame(t, "left out", []string{
		fmt.Sprintf(unread, "cursor-bugbot", 2), fmt.Sprintf(unread, "codex", 1), fmt.Sprintf(unread, "copilot", 1), fmt.Sprintf(unread, "gemini-code-assist", 1),
	}, c.csvRows("sql", "SELECT reason, count FROM reviews_left_out"))
	if told := strings.Join(strings.Fields(c.calib("reviews", "--reviewer", "greptile")), " "); !strings.Contains(told, "count all the same: 1 of greptile's 2.") {
		t.Errorf("the stale reviews are not counted:\n%s", told)
	}
}
