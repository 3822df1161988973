package takes

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"unicode"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Passage is a piece of a page that may bear on a take.
type Passage struct {
	Slug string `json:"page"`
	Date string `json:"date"`
	Text string `json:"text"`
}

// Evidence is the best passages for a take, best first.
type Evidence []Passage

const (
	searchedLength  = 150
	longestEvidence = 4000
	noEvidence      = "No later page bears on it."
)

// stopWords would match every page.
var stopWords = setOf(`a an the and or but if of to in on at by for from with as into than then that this these those it its is are
	was were be been being will would shall should can could may might must have has had do does did not no i we you he she they
	their our his her my s t ll won going before after within about there`)

// FindEvidence searches the other, later pages for a take's claim.
func FindEvidence(ctx context.Context, db *store.DB, take Identity) (Evidence, error) {
	var terms []string
	isSeparator := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(render.Clip(take.Claim, searchedLength)), isSeparator) {
		if !stopWords[word] {
			terms = append(terms, `"`+word+`"`) // quoted, so that AND or NEAR is a word like any other
		}
	}
	if len(terms) == 0 {
		return nil, nil
	}
	return store.Select[Passage](ctx, db, queries.SQL("take_evidence"),
		sql.Named("page_slug", take.PageSlug), sql.Named("row_num", take.RowNum), sql.Named("terms", strings.Join(terms, " OR ")))
}

func (e Evidence) String() string {
	lines := make([]string, len(e))
	for i, passage := range e {
		lines[i] = fmt.Sprintf("[%s, %s] %s", passage.Slug, passage.Date, passage.Text)
	}
	return render.Clip(strings.Join(lines, "\n"), longestEvidence)
}
