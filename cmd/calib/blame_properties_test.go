package main

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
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

// Nothing but the changed line speaks for these culprits, so the model may doubt an old one. It must not often name another.
func TestPlantedCulpritsAreFound(t *testing.T) {
	eachSeed(t, 4, func(t *testing.T, random *rand.Rand) {
		box, history := tracedHistory(t, random)
		number := func(subject string) int {
			n, err := strconv.Atoi(subject[strings.LastIndexByte(subject, ' ')+1:])
			check(t, err)
			return n
		}
		type pair struct {
			Fix     string `json:"fix_subject"`
			Culprit string `json:"culprit_subject"`
		}
		right, wrong := 0, 0
		for _, row := range decode[[]pair](t, box.calib("culprits", "--format", "json")) {
			if !strings.HasPrefix(row.Fix, "fix: line") || row.Culprit == "" {
				continue
			}
			if history.planted[number(row.Fix)] == number(row.Culprit) {
				right++
			} else {
				wrong++
			}
		}
		if all := len(history.planted); right < all*7/10 || wrong > all/10 {
			t.Errorf("of %d culprits, %d were found and %d mistaken", all, right, wrong)
		}
	})
}
