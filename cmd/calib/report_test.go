package main

import (
	"fmt"
	"strings"
	"testing"
)

func expectWords(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, words := range wanted {
		if !strings.Contains(text, words) {
			t.Errorf("%q is not in:\n%s", words, text)
		}
	}
}

func TestTheReportComparesWithAYearAgoAndSaysWhereTheFaultsAre(t *testing.T) {
	t.Parallel()
	c := newChronicle(t)
	// Sound in the first spring, bad in the winter, and as bad in the second spring.
	for _, start := range []int{0, 250, 365} {
		for i := range 30 {
			path := fmt.Sprintf("src/%s/%d.go", []string{"cart", "tax", "till"}[i%3], start+i)
			hash := c.onDay(start + i).commit(writing("Add a part\n\nReviewed-by: רות <r@example.com>", path, "a\n"))
			if start > 0 && i < 20 {
				c.commit(writing("Mend it\n\nFixes: "+hash, path, "b\n"))
			}
		}
	}
	c.onDay(430).commit(writing("Add more\n\nReviewed-by: Newcomer <n@example.com>", "a.go", "a\n"))
	c.finish()
	c.calib("ingest", "shop", "--now", dayEnd(430))
	expectWords(t, c.calib("report", "-o", "-", "--now", dayEnd(430)),
		"it was 40.0% of 50, against 0.0% of 30 in the same days a year ago. That is a clear rise.",
		"40 changes failed since 2025-01-30. The directories with the most of those faults are src/cart (14), src/tax (14) and src/till (12).",
		"<bdi>רות</bdi> said", "too recent to judge: Newcomer.")
	expectWords(t, c.calib("report", "-o", "-", "--now", dayEnd(430), "--until", "2025-12"), "There are too few to show a trend.")
}

func TestTheFindingsCoverEveryRepository(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	names := strings.Fields("api web cli docs jobs")
	for _, name := range names {
		box.calib("ingest", box.repository(name, fmt.Sprintf("commit refs/heads/main\ncommitter d <d@example.com> %d +0000\ndata <<END\n%s\nEND\n", projectStart.Unix(), name)))
	}
	digest := box.calib("report", "--format", "markdown")
	for _, name := range names {
		expectWords(t, digest, "- In "+name+", 0.0% of 1 change failed")
	}
}

func TestAWarningIsInProportion(t *testing.T) {
	t.Parallel()
	for lost, isGrave := range map[int]bool{1: false, 10: true} {
		c := newChronicle(t)
		for i := range 20 {
			c.commit(writing("Add a part", fmt.Sprint(i, ".go"), fmt.Sprintf("charge(%d)\n", i)))
			c.commit(writing("Fix the charge", fmt.Sprint(i, ".go"), fmt.Sprintf("charge(%d + 1)\n", i)))
		}
		c.finish()
		c.feed("", "sh", "-ec", fmt.Sprintf(`cd shop; for pack in .git/objects/pack/*.pack; do mv "$pack" ../pack; rm .git/objects/pack/*; git unpack-objects -q < ../pack; done
			for i in $(seq %d); do rm -f ".git/objects/$(git rev-parse "main:$i.go" | sed 's|..|&/|')"; done`, lost))
		c.calib("ingest", "shop")
		opening, rest, _ := strings.Cut(c.calib("report", "-o", "-"), "<h2>Findings")
		if strings.Contains(opening, "far too low") != isGrave || strings.Contains(rest, "may be a little low") == isGrave || strings.Contains(opening+rest, c.dir) {
			t.Errorf("with %d of 20 repairs untraced:\n%s", lost, opening[strings.Index(opening, "<body"):]+rest)
		}
	}
}
