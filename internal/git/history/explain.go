package history

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
	"github.com/calib/calib/queries"
)

// explanationParts are each the query commit_KEY, with the columns that people see and those that are chances.
var explanationParts = []struct{ key, title, shown, chances string }{
	{"reviews", "Reviews of its change", "reviewer level origin", ""},
	{"blames", "Repairs that blame it, and what it repaired", "repair culprit grounds:evidence probability:sure status days other_subject", "probability"},
	{"chances", "The two chances that multiply to how sure that is", "repair there_was_a_fault this_change_made_it", "there_was_a_fault this_change_made_it"},
	{"lines", "The blamed lines, as they were before the repair", "repair place how text", ""},
	{"suspects", "Suspects, and their shares of the suspicion before the blame was weighed", "suspect share why subject", "share"},
}

func explain(ctx context.Context, db *store.DB, commit subject.Record) (story subject.Story, err error) {
	key := sql.Named("key", commit.Key)
	if story.Facts, err = db.Collect(ctx, queries.SQL("commit_explanation"), key); err != nil {
		return story, err
	}
	for _, part := range explanationParts {
		rows, err := db.Collect(ctx, queries.SQL("commit_"+part.key), key)
		if err != nil {
			return story, err
		}
		section, shown := subject.Section{Key: part.key, Title: part.title, Rows: rows}, rows.AsChance(strings.Fields(part.chances)...)
		if part.key == "lines" {
			shown, section.Note = firstLines(shown)
		} else if part.key == "blames" && len(rows.Rows) > 0 {
			story.Hint = "If a blame is wrong, run `calib attribute REPAIR --culprit SHA`, or `calib attribute REPAIR --not-a-fix`."
		}
		section.Shown = shown.Table().Showing(strings.Fields(part.shown)...)
		section.Shown.Optional = rows.Columns
		story.Sections = append(story.Sections, section)
	}
	return story, nil
}

// firstLines keeps a few lines of each repair, and says how many it left out.
func firstLines(lines render.Grid) (first render.Grid, note string) {
	const mostPerRepair = 8
	first.Columns = lines.Columns
	for _, repair := range lines.Distinct("repair") {
		own := lines.Where("repair", repair).Rows
		first.Rows = slices.Concat(first.Rows, own[:min(len(own), mostPerRepair)])
	}
	if more := len(lines.Rows) - len(first.Rows); more > 0 {
		note = fmt.Sprintf("--format json lists %d more.", more)
	}
	return first, note
}
