package workload

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Repairs makes a repository of 200 source files in which every line is unique. Each commit rewrites
// a few lines in one to three files, and every fourth is a fix.
func Repairs(ctx context.Context, dir string, fixes int) error {
	const files, firstLength = 200, 300
	d, commits := newDice("edits", fixes), 4*fixes+1
	words, serial := d.vocabulary(), 0
	code := func(count int) []string {
		lines := make([]string, count)
		for i := range lines {
			serial++
			lines[i] = fmt.Sprintf("var %s%d = %s(%q)\n", d.pick(words...), serial, d.pick(words...), d.phrase(words, 2))
		}
		return lines
	}
	pathOf := func(file int) string { return fmt.Sprintf("services/s%d/unit%d.go", file%20, file) }

	return createRepo(ctx, filepath.Join(dir, RepoName), func(im *importer) {
		texts := make([][]string, files)
		im.commit(moment(0, commits), "feat: begin")
		for file := range texts {
			texts[file] = code(firstLength)
			im.file(pathOf(file), strings.Join(texts[file], ""))
		}
		for i := 1; i < commits; i++ {
			kind := "feat"
			if i%4 == 0 {
				kind = "fix"
			}
			im.commit(moment(i, commits), fmt.Sprintf("%s: step %d", kind, i))
			touched := d.Perm(files)[:d.between(1, 3)]
			if d.oneIn(10) && !slices.Contains(touched, 0) {
				touched[0] = 0 // the hot file
			}
			for _, file := range touched {
				removed := d.between(1, 4)
				at := d.IntN(len(texts[file]) - removed)
				texts[file] = slices.Replace(texts[file], at, at+removed, code(d.between(1, 6))...)
				im.file(pathOf(file), strings.Join(texts[file], ""))
			}
		}
	})
}
