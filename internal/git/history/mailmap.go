package history

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/store"
)

// mailmapLine is "Proper Name <proper@mail> Commit Name <commit@mail>", of which git allows the shorter forms too.
var mailmapLine = regexp.MustCompile(`(?m)^[ \t]*([^#<\n]*?)[ \t]*<([^>\n]*)>(?:[ \t]*([^#<\n]*?)[ \t]*<([^>\n]*)>)?`)

// readMailmap mirrors the repository's mailmap.
func readMailmap(ctx context.Context, db *store.DB, repoID int64, repo *gitlog.Repo, tip gitlog.Hash) error {
	text, err := repo.Mailmap(tip)
	if err != nil {
		return err
	}
	type entry struct {
		RepoID                  int64
		Email, Name, ProperName string
	}
	var entries []entry
	for _, match := range slices.Backward(mailmapLine.FindAllStringSubmatch(text, -1)) { // the last line wins
		if match[1] != "" {
			entries = append(entries, entry{repoID, cmp.Or(match[4], match[2]), match[3], match[1]})
		}
	}
	return replaceRows(ctx, db, "mailmap", repoID, entries)
}
