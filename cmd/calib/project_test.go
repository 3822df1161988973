package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// project is a generated repository named "shop" and the ledger of its reviews, both in date order.
type project struct {
	// history is a git fast-import stream with one commit per day.
	history string
	// days holds the lines that the ledger gained before each commit.
	days []string
}

var projectStart = time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)

func dayEnd(day int) string {
	return projectStart.AddDate(0, 0, day+1).Add(-time.Second).Format(time.RFC3339)
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// newProject generates every reason to leave a verdict out. An untidy one also has repeated identities and broken lines.
func newProject(random *rand.Rand, days, verdictsPerDay int, isUntidy bool) (p project) {
	var history strings.Builder
	file := func() string { return fmt.Sprintf("src/é%d.go", random.IntN(8)) }
	for day := range days {
		var lines strings.Builder
		morning := projectStart.AddDate(0, 0, day)
		for i := range verdictsPerDay {
			id, made := day*verdictsPerDay+i, morning.Add(time.Duration(random.IntN(3))*time.Hour).Format(time.RFC3339)
			pull := "null"
			if id%4 == 3 {
				pull = fmt.Sprint(1 + day + id%3)
			}
			switch mishap := random.IntN(16); {
			case mishap == 0:
				made = "some day"
			case mishap == 1 && isUntidy:
				id = random.IntN(id + 1)
			case mishap == 2 && isUntidy:
				lines.WriteString(oneOf(random, "\n", "{\"run_id\":\"torn\n", "[1]\r\n"))
			}
			fmt.Fprintf(&lines, `{"run_id":"r%d","skill":"skill-%d","repo":%s,"artifact_type":%q,"verdict":%q,"confidence":%s,`+
				`"gated_files":[%q,%q],"timestamp":%q,"backfilled":%t,"predicted_falsifier":%s,"pull_request":%s}`+"\n",
				id, id%3, oneOf(random, `"shop"`, `"shop"`, `"shop"`, `"other"`, "null"),
				oneOf(random, "code", "code", "code", "code", "code", "design"),
				oneOf(random, "PASS", "PASS", "PASS", "PASS", "FAIL", "ESCALATED"),
				oneOf(random, "0.9", "0.9", "0.9", "0.9", "0.6", "0.6", "1", "0.3", "85", "null"),
				file(), file(), made, random.IntN(20) == 0,
				oneOf(random, "null", "null", "null", "null", `"no idea"`, `"fix touching `+file()+` within 9d"`), pull)
		}
		p.days = append(p.days, lines.String())
		subject := fmt.Sprintf("%s: day %d (#%d)", oneOf(random, "fix", "fix", "feat"), day, day+1)
		fmt.Fprintf(&history, "commit refs/heads/main\ncommitter dev <dev@example.com> %d +0000\ndata %d\n%s\nM 644 inline %s\ndata %[2]d\n%[3]s\n",
			morning.Add(12*time.Hour).Unix(), len(subject), subject, file())
	}
	p.history = history.String()
	return p
}

func (p project) runs() string { return strings.Join(p.days, "") }

// checkOut gives a sandbox that holds the whole project as "shop" and "ledger", with the clock at its end.
func (p project) checkOut(t *testing.T) *sandbox {
	box := newSandbox(t)
	box.env = append(box.env, "CALIB_NOW="+dayEnd(len(p.days)))
	box.repository("shop", p.history)
	check(t, os.Mkdir(box.path("ledger"), 0o755))
	box.writeRuns(p.runs())
	return box
}

func (s *sandbox) writeRuns(text string) {
	s.t.Helper()
	check(s.t, os.WriteFile(s.path("ledger", "runs.jsonl"), []byte(text), 0o644))
}

func (s *sandbox) mainline() []string {
	return strings.Fields(s.feed("", "git", "-C", "shop", "rev-list", "--reverse", "main"))
}

func (s *sandbox) moveMain(commit string) {
	s.feed("", "git", "-C", "shop", "update-ref", "refs/heads/main", commit)
}

func (s *sandbox) falsificationLog() string {
	s.t.Helper()
	return readFile(s.t, s.dir, "ledger", "falsification.jsonl")
}

// cronTick does what cron does, and returns all that it concluded.
func (s *sandbox) cronTick() map[string][]string {
	s.t.Helper()
	s.calib("ingest", "shop", "ledger")
	s.calib("score", "--write")
	return s.conclusions()
}

// conclusions gives the rows that must not depend on how or where the sources were read, from a sound database.
func (s *sandbox) conclusions() map[string][]string {
	s.t.Helper()
	s.calib("status", "--check")
	rows := map[string][]string{"brier-rolling.json": {readFile(s.t, s.dir, "ledger", "brier-rolling.json")}}
	for _, query := range []string{
		"SELECT * FROM scorecard",
		"SELECT * FROM falsifications",
		"SELECT * FROM commits JOIN commit_files USING (repo, hash) LEFT JOIN fixes USING (repo, hash)",
		"SELECT hash, repo, verdict, confidence, made_at, gated_files, predicted_falsifier, outcome, left_out_because FROM verdicts",
		"SELECT line, reason FROM problems WHERE path LIKE '%runs.jsonl'",
	} {
		if rows[query] = slices.Sorted(strings.Lines(s.calib("sql", query, "--format", "jsonl"))); len(rows[query]) == 0 {
			s.t.Fatalf("no rows to compare: %s", query)
		}
	}
	return rows
}

// eachSeed runs a test in parallel on fixed seeds, so that a failure repeats.
func eachSeed(t *testing.T, seeds uint64, test func(*testing.T, *rand.Rand)) {
	t.Parallel()
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			test(t, rand.New(rand.NewPCG(seed, seed)))
		})
	}
}
