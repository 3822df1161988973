package main

import (
	"math/rand/v2"
	"regexp"
	"testing"
)

func tracedHistory(t *testing.T, random *rand.Rand) (*sandbox, *randomHistory) {
	box, history := newSandbox(t), newRandomHistory(random, 30)
	box.calib("ingest", box.repository("shop", history.stream.String()), "--blame")
	return box, history
}

var blamedLine = regexp.MustCompile(`(?m)^([0-9a-f]{40}) \d+ \d+`)

func TestLineOriginsAgreeWithGitBlame(t *testing.T) {
	eachSeed(t, 4, func(t *testing.T, random *rand.Rand) {
		box, _ := tracedHistory(t, random)
		type tracedLine struct {
			Fix, Path, Origin string
			Line              int
		}
		lines := decode[[]tracedLine](t, box.calib("sql", "--format", "json", `
			SELECT fix.hash AS fix, path, line, origin.hash AS origin
			FROM fix_lines
			JOIN paths ON paths.id = path_id
			JOIN commit_rows AS fix ON fix.id = fix_id
			LEFT JOIN commit_rows AS origin ON origin.id = origin_id`))
		if len(lines) < 250 {
			t.Fatalf("only %d lines were traced", len(lines))
		}
		blames := map[[2]string][][]string{}
		for _, got := range lines {
			file := [2]string{got.Fix, got.Path}
			if blames[file] == nil {
				blames[file] = blamedLine.FindAllStringSubmatch(box.feed("", "git", "-C", "shop", "blame", "-w", "--porcelain", got.Fix+"^", "--", got.Path), -1)
			}
			if want := blames[file][got.Line-1][1]; got.Origin != want {
				t.Errorf("%+v: git blames %s", got, want)
			}
		}
	})
}

// A plain case is a line that is mended within the 30 days in which its change can fail. Its writer must be the culprit.
// An older line may be left unexplained, since nothing else speaks for its writer, but no other change may fail for it.
func TestPlantedCulpritsAreFound(t *testing.T) {
	eachSeed(t, 4, func(t *testing.T, random *rand.Rand) {
		box, history := tracedHistory(t, random)
		type blame struct{ Fix, Culprit int }
		plain, found := map[int]int{}, map[int]int{}
		for fix, writer := range history.planted {
			if days := fix - writer; days <= 30 {
				plain[fix] = writer
			}
		}
		for _, row := range decode[[]struct {
			blame
			Status string
		}](t, box.calib("sql", "--format", "json", `
			SELECT 0 + substr(fix_subject, 10) AS fix, 0 + ltrim(culprit_subject, 'abcdefghijklmnopqrstuvwxyz: ') AS culprit, status
			FROM culprits WHERE fix_subject LIKE 'fix: line %'`)) {
			if plain[row.Fix] != 0 {
				found[row.Fix] = row.Culprit
			} else if row.Status == "counted" && row.Culprit != history.planted[row.Fix] {
				t.Errorf("%+v is counted, and %d wrote the line", row.blame, history.planted[row.Fix])
			}
		}
		if len(plain) < 5 {
			t.Fatalf("only %d cases are plain", len(plain))
		}
		expectSame(t, "culprits by fix", plain, found)
	})
}
