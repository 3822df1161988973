package main

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/calib/calib/internal/store"
)

// evolvingProject is a repository, a ledger and a list of pull requests, to which anything may happen next.
type evolvingProject struct {
	*chronicle
	random *rand.Rand
	// made lists every commit, reachable or not, and versions gives the files of each.
	made     []string
	versions map[string]map[string]string
	drafts   map[string]draft
	parents  map[string]string
	// abandoned are the tips that a rewind or a rebase has left behind.
	abandoned       []string
	options         map[string]string
	verdicts, pulls []string
}

const evolvingEnd = "2026-01-01T00:00:00Z"

func newEvolvingProject(t *testing.T, random *rand.Rand) *evolvingProject {
	p := &evolvingProject{
		chronicle: newChronicle(t), random: random, options: map[string]string{},
		versions: map[string]map[string]string{}, drafts: map[string]draft{}, parents: map[string]string{},
	}
	p.env = append(p.env, "CALIB_NOW="+evolvingEnd, "CALIB_OFFLINE=1")
	check(t, os.Mkdir(p.path("ledger"), 0o755))
	text := "a = 0\nb = 0\nc = 0\nd = 0\n"
	p.add(draft{message: "start", files: map[string]string{"a.py": text, "b.py": text, "c.py": text}})
	for range 6 {
		p.work()
		p.judge()
	}
	p.review()
	return p
}

func (p *evolvingProject) add(d draft, merged ...string) {
	files, parent := maps.Collect(maps.All(p.versions[p.tip])), p.tip
	maps.Copy(files, d.files)
	p.now = p.now.Add(time.Duration(p.random.IntN(72)) * time.Hour)
	hash := p.commit(d, merged...)
	p.made, p.versions[hash], p.drafts[hash], p.parents[hash] = append(p.made, hash), files, d, parent
}

func (p *evolvingProject) anyCommit() string { return oneOf(p.random, p.made...) }
func (p *evolvingProject) anyFile() string   { return oneOf(p.random, "a.py", "b.py", "c.py") }
func (p *evolvingProject) anyNumber() int    { return 1 + p.random.IntN(len(p.made)+3) }

// recent goes a few commits down from the tip.
func (p *evolvingProject) recent() string {
	hash := p.tip
	for range 1 + p.random.IntN(4) {
		hash = cmp.Or(p.parents[hash], hash)
	}
	return hash
}

func (p *evolvingProject) edit(message, path string) draft {
	lines := strings.SplitAfter(p.versions[p.tip][path], "\n")
	lines[p.random.IntN(4)] = fmt.Sprintf("value_%d = %[1]d\n", len(p.made))
	d := writing(message, path, strings.Join(lines, ""))
	d.author = oneOf(p.random, "Ada <ada@example.com>", "Bo <bo@example.com>", "Helper <helper@example.com>")
	return d
}

func (p *evolvingProject) work() {
	title := fmt.Sprintf(oneOf(p.random, "feat: part %d", "feat: part %d (#%[1]d)", "fix: part %d", "fix(ui): part %d (#%[1]d)", "SHOP-%d limits"), len(p.made))
	body := oneOf(p.random, "", "Reviewed-by: Cy <cy@example.com>", "Reviewed-by: Bo <bo@example.com>\nRisk: low", "Made-with: Cursor", "Written with Helper, model big-2",
		fmt.Sprintf("Closes #%d", p.anyNumber()), fmt.Sprintf("Pull Request resolved: https://example.com/acme/shop/pull/%d", p.anyNumber()),
		"Fixes: "+p.anyCommit(), fmt.Sprintf("A regression from #%d", p.anyNumber()))
	p.add(p.edit(title+"\n\n"+body, p.anyFile()))
}

func (p *evolvingProject) revert() {
	target := oneOf(p.random, p.recent(), p.anyCommit())
	title, _, _ := strings.Cut(p.drafts[target].message, "\n")
	p.add(p.edit(fmt.Sprintf("Revert %q\n\n%s", title, oneOf(p.random, "", "This reverts commit "+target+".")), p.anyFile()))
}

func (p *evolvingProject) merge() {
	main := p.tip
	p.tip = oneOf(p.random, main, p.recent())
	for range 1 + p.random.IntN(3) {
		oneOf(p.random, p.work, p.work, p.work, p.merge)()
	}
	branch := p.tip
	p.tip = main
	p.mergeIn(branch)
}

// release merges a branch that has merges of its own, one of which only a stored pull request tells.
func (p *evolvingProject) release() {
	main := p.tip
	for _, step := range []func(){p.merge, p.work, p.review, p.merge, p.review, p.judge} {
		step()
	}
	develop := p.tip
	p.tip = main
	p.add(draft{message: pullMerge(len(p.made), "develop", "Release"), files: p.versions[develop]}, develop)
}

func (p *evolvingProject) mergeIn(branch string) {
	message := oneOf(p.random, "Merge branch 'main' of https://example.com/acme/shop", "Take the part",
		fmt.Sprintf("Merge pull request #%d from acme/%s/part\n\nPart", len(p.made), oneOf(p.random, "fix", "feat")))
	p.add(draft{message: message, files: p.versions[branch]}, branch)
}

func (p *evolvingProject) rewind() { p.abandoned, p.tip = append(p.abandoned, p.tip), p.recent() }

// goBack returns to a tip that was abandoned, after a run that has seen it gone.
func (p *evolvingProject) goBack() {
	p.rewind()
	p.ingest("calib.db")
	p.tip = oneOf(p.random, p.abandoned...)
}

// mergeAbandoned brings commits back behind a merge, and after others that are newer.
func (p *evolvingProject) mergeAbandoned() {
	p.rewind()
	p.work()
	p.ingest("calib.db")
	p.mergeIn(oneOf(p.random, p.abandoned...))
}

func (p *evolvingProject) rebase() {
	var replayed []draft
	base := p.recent()
	for p.abandoned = append(p.abandoned, p.tip); p.tip != base; p.tip = p.parents[p.tip] {
		replayed = append(replayed, p.drafts[p.tip])
	}
	p.work()
	for _, d := range slices.Backward(replayed) {
		p.add(d)
	}
}

func (p *evolvingProject) renameAuthor() {
	p.add(writing("Name Bo", ".mailmap", oneOf(p.random, "Cy", "Boris")+" <bo@example.com>\n"))
}

// changeTeamFile commits two versions, and has the first read.
func (p *evolvingProject) changeTeamFile() {
	for range 2 {
		p.ingest("calib.db")
		keys := slices.DeleteFunc([]string{
			`"fix-pattern": "^SHOP-"`, `"not-fix-pattern": "\\(ui\\)"`, `"review-patterns": {"bot": "Risk: (high|low)"}`, `"paths": {"generated": ["a.py"], "test": "b.*"}`,
			`"agents": {"Helper": {"address": "helper@*", "message": "model (?P<model>\\S+)"}}`,
		}, func(string) bool { return p.random.IntN(2) == 0 })
		p.add(writing("Teach calib", ".calib.json", "{"+strings.Join(keys, ", ")+"}"))
	}
}

func (p *evolvingProject) shareCorrections() {
	p.correct()
	p.add(writing("Share", ".calib-corrections.csv", p.calib("sql", "--format", "csv", "SELECT * FROM corrections")+
		p.recent()+",culprit,"+p.made[1]+",,2025-01-01\n"))
}

func (p *evolvingProject) changeOption() {
	choices := oneOf(p.random,
		[]string{"--fix-pattern=^SHOP-", "--fix-pattern="}, []string{`--not-fix-pattern=\(ui\)`, "--not-fix-pattern="},
		[]string{"--merges-only", "--no-merges-only"}, []string{"--no-blame", "--blame"}, []string{"--agent=Helper=helper@*", "--agent="},
		[]string{"--review-pattern=bot=Risk: (low|high)", "--review-pattern=bot="})
	p.options[choices[0]] = choices[0]
	if p.random.IntN(2) == 0 {
		p.ingest("calib.db")
		p.options[choices[0]] = choices[1]
	}
}

func (p *evolvingProject) changeRemote() {
	owners := oneOf(p.random, []string{"acme", "newco"}, []string{"newco", "acme"})
	p.feed("", "git", "-C", "shop", "config", "remote.origin.url", "https://example.com/"+owners[0]+"/shop")
	p.ingest("calib.db")
	p.feed("", "git", "-C", "shop", "config", "remote.origin.url", "https://example.com/"+owners[1]+"/shop")
}

func (p *evolvingProject) correct() {
	repairs := p.csvRows("sql", "SELECT hash FROM repairs WHERE hash = change LIMIT 2")
	for i, repair := range repairs {
		if i == 0 {
			p.calib("attribute", repair, "--culprit", p.made[0])
		} else {
			p.calib("attribute", repair, "--not-a-fix")
		}
	}
}

// judge logs a verdict, which may replace an earlier one, or name a pull request that is yet to land.
func (p *evolvingProject) judge() {
	about := oneOf(p.random, `"rounds":1`, `"rounds":2`, fmt.Sprintf(`"commit":%q`, p.anyCommit()[:9]), fmt.Sprintf(`"pull_request":%d`, p.anyNumber()),
		`"predicted_falsifier":"fix touching `+p.anyFile()+` within 9d"`)
	made := p.now.Add(time.Duration(p.random.IntN(96)-48) * time.Hour)
	p.verdicts = append(p.verdicts, fmt.Sprintf(
		`{"run_id":"r%d","skill":"gate-%d","repo":"shop","artifact_type":"code","verdict":%q,"confidence":0.%d,"timestamp":%q,"gated_files":[%q],%s}`+"\n",
		oneOf(p.random, len(p.verdicts), len(p.verdicts), p.random.IntN(len(p.verdicts)+1)), p.random.IntN(2),
		oneOf(p.random, "PASS", "PASS", "FAIL"), 6+p.random.IntN(4), made.Format(time.RFC3339), p.anyFile(), about))
}

// review saves a pull request, or a later copy of one. Without its number in a title, it was rebased, and with no merge commit, a bot closed it.
func (p *evolvingProject) review() {
	merge := oneOf(p.random, mergedAs(p.recent()), mergedAs(p.tip), `"mergedAt":null,"mergeCommit":null`)
	p.pulls = append(p.pulls, fmt.Sprintf(`{"number":%d,"url":"https://github.com/acme/shop/pull/%[1]d","title":"Part","author":{"login":"ada"},`+
		`"body":%q,%s,"headRefOid":%q,`+
		`"reviews":[{"author":{"login":%q},"state":"APPROVED","submittedAt":"2025-01-01T00:00:00Z"}]}`+"\n",
		p.anyNumber(), fmt.Sprint(oneOf(p.random, "Risk: high", "Generated with Codex"), "\n", len(p.pulls)), merge, p.anyCommit(), oneOf(p.random, "di", "gate-0")))
}

func (p *evolvingProject) ingest(database string) {
	p.t.Helper()
	p.publish()
	p.writeRuns(strings.Join(p.verdicts, ""))
	check(p.t, os.WriteFile(p.path("pulls.jsonl"), []byte(strings.Join(p.pulls, "")), 0o644))
	p.calib(slices.Concat([]string{"ingest", "--db", database, "shop", "ledger", "pulls.jsonl"}, slices.Sorted(maps.Values(p.options)))...)
}

// ingestAfresh makes a database that knows what people have said, and nothing else of the past.
func (p *evolvingProject) ingestAfresh(database string) *store.DB {
	p.calib("ingest", "--db", database, "ledger")
	db := p.openDatabase(database)
	check(p.t, db.Exec(p.t.Context(), `ATTACH ? AS past; INSERT INTO correction_rows SELECT * FROM past.correction_rows; DETACH past;
		UPDATE correction_rows SET event_id = event_id + 1000000 -- clear of this database's own events`, p.path("calib.db")))
	p.ingest(database)
	return db
}

func (p *evolvingProject) rowsOf(db *store.DB, name string) []string { return p.rows(db, name, name) }

// rows reads something that has the columns of a view or a table.
func (p *evolvingProject) rows(db *store.DB, from, columnsLike string) []string {
	p.t.Helper()
	end, err := time.Parse(time.RFC3339, evolvingEnd)
	check(p.t, cmp.Or(err, db.Set(p.t.Context(), store.Settings{"now_us": end.UnixMicro(), "attribution": "evidence"})))
	rows, err := store.Select[string](p.t.Context(), db, comparableRows(from, columnsOf(p.t, db, columnsLike)))
	check(p.t, err)
	return rows
}
