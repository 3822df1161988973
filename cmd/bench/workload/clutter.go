package workload

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// clutterClass is one kind of file that agents and tools leave behind.
type clutterClass struct {
	// layout makes a path of a date and a counter.
	layout string
	// glob and lifetime are its rule. They are empty for a class that the rulebook misses.
	glob, lifetime string
}

// UnruledStem starts the names of one class of clutter that no rule matches.
const UnruledStem = "HANDOFF-"

var clutterClasses = []clutterClass{
	{"runs/bench-%s-%d/result.json", "runs/bench-*/", "temporary"},
	{"runs/eval-%s-%d/metrics.csv", "runs/eval-*/", "temporary"},
	{"logs/build-%s-%d.log", "logs/build-*.log", "temporary"},
	{"logs/deploy-%s-%d.log", "logs/deploy-*.log", "temporary"},
	{"profiles/cpu-%s-%d.pprof", "**/*.pprof", "temporary"},
	{"config/settings-%s-%d.bak", "**/*.bak", "temporary"},
	{"config/merge-%s-%d.orig", "**/*.orig", "temporary"},
	{"coverage/report-%s-%d.out", "coverage/**", "temporary"},
	{"tmp/dump-%s-%d.txt", "tmp/", "temporary"},
	{"screens/shot-%s-%d.png", "screens/shot-*.png", "temporary"},
	{"docs/plans/plan-%s-%d.md", "docs/plans/*.md", "delete-once-served"},
	{"docs/reviews/review-%s-%d.md", "docs/reviews/review-*.md", "delete-once-served"},
	{"notes/SUMMARY-%s-%d.md", "**/SUMMARY-*.md", "delete-once-served"},
	{"notes/TODO-%s-%d.md", "notes/TODO-*.md", "delete-once-served"},
	{"notes/STATUS-%s-%d.md", "notes/STATUS-*.md", "delete-once-served"},
	{"docs/research/study-%s-%d.md", "docs/research/**", "keep"},
	{"docs/incidents/outage-%s-%d.md", "docs/incidents/", "keep"},
	{"docs/releases/notes-%s-%d.md", "docs/releases/*.md", "keep"},
	{"fixtures/case-%s-%d.golden", "**/*.golden", "keep"},
	{"audits/ledger-%s-%d.csv", "audits/*.csv", "keep"},
	{layout: UnruledStem + "%s-%d.md"},
	{layout: "runs/tune-%s-%d/result.json"},
	{layout: "logs/agent-%s-%d.log"},
	{layout: "scratch/attempt-%s-%d.txt"},
	{layout: "exports/orders-%s-%d.csv"},
}

// perClass makes one file in twenty clutter.
func perClass(files int) int { return max(3, files/20/len(clutterClasses)) }

// RuledFiles is how many files of a ClutteredTree its rulebook matches.
func RuledFiles(files int) int { return perClass(files) * len(rules()) }

func rules() (all []map[string]string) {
	for _, class := range clutterClasses {
		if class.glob != "" {
			all = append(all, map[string]string{"glob": class.glob, "lifetime": class.lifetime})
		}
	}
	return all
}

// ClutteredTree makes a checked-out repository of source files, clutter and a rulebook of 20 rules.
// The clutter arrives over the year, a file of each class in a commit; the newest of each is untracked.
func ClutteredTree(ctx context.Context, dir string, files int) error {
	rulebook, err := json.MarshalIndent(map[string]any{"schema_version": 1, "rules": rules()}, "", "  ")
	if err != nil {
		return err
	}
	d, rounds := newDice("clutter", files), perClass(files)
	words := d.vocabulary()
	pathOf := func(class clutterClass, round int) string {
		return fmt.Sprintf(class.layout, moment(round, rounds).Format("2006-01-02"), round)
	}
	err = createRepo(ctx, dir, func(im *importer) {
		im.commit(moment(0, rounds), "feat: begin")
		im.file(".dochygiene-rules.json", string(rulebook)+"\n")
		im.file("README.md", "# Shop\n")
		for i := range files - rounds*len(clutterClasses) - 2 {
			folder := i / 25
			path := fmt.Sprintf("services/s%d/d%d/%s_%s%s", folder/50, folder, words[i%len(words)], d.pick(words...), d.pick(".go", ".go", ".ts", ".py"))
			im.file(path, d.phrase(words, 30)+"\n")
		}
		for round := range rounds - 1 {
			im.commit(moment(round, rounds), fmt.Sprintf("chore: step %d", round))
			for _, class := range clutterClasses {
				im.file(pathOf(class, round), d.phrase(words, 30)+"\n")
			}
		}
	})
	if err != nil {
		return err
	}
	if _, err := runGit(ctx, dir, nil, "reset", "--hard", "--quiet"); err != nil {
		return err
	}
	for _, class := range clutterClasses {
		path := filepath.Join(dir, pathOf(class, rounds-1))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(d.phrase(words, 30)+"\n"), 0o644); err != nil {
			return err
		}
	}
	return nil
}
