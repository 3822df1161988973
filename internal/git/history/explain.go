package history

import (
	"context"
	"database/sql"

	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
	"github.com/calib/calib/queries"
)

var explanationParts = []struct{ title, query string }{
	{"Reviews of its change", "commit_reviews"},
	{"Repairs that blame it, and what it repaired", "commit_blames"},
	{"The two chances that multiply to how sure that is", "commit_chances"},
	{"The blamed lines, as they were before the repair", "commit_lines"},
	{"Suspects, and their shares of the suspicion before the blame was weighed", "commit_suspects"},
}

func explain(ctx context.Context, db *store.DB, commit subject.Record) (story subject.Story, err error) {
	key := sql.Named("key", commit.Key)
	if story.Facts, err = db.Collect(ctx, queries.SQL("commit_explanation"), key); err != nil {
		return story, err
	}
	for _, part := range explanationParts {
		rows, err := db.Collect(ctx, queries.SQL(part.query), key)
		if err != nil {
			return story, err
		}
		if story.Sections = append(story.Sections, subject.Section{Title: part.title, Rows: rows}); part.query == "commit_blames" && len(rows.Rows) > 0 {
			story.Hint = "If a blame is wrong, run `calib attribute REPAIR --culprit SHA`, or `calib attribute REPAIR --not-a-fix`."
		}
	}
	return story, nil
}
