package history

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
	"github.com/calib/calib/queries"
)

// Word is what a person or a model says of a repair.
type Word string

// The words. Only a person can undo, and only a model can answer that it is none of the suspects.
const (
	Culprit Word = "culprit"
	NotAFix Word = "not a fix"
	Undo    Word = "undo"
	None    Word = "none"
)

// Correction is a person's word on a commit.
type Correction struct {
	ingest.Derived
	Fix     string  `json:"fix"`
	Word    Word    `json:"word"`
	Culprit *string `json:"culprit,omitempty"`
	Why     *string `json:"why,omitempty"`
	SaidUs  int64   `json:"said_us"`
	likeness
}

// likeness is what a rebase keeps of the two commits, and so finds them again.
type likeness struct {
	FixAuthoredUs     *int64  `json:"fix_authored_us,omitempty"`
	FixSubject        *string `json:"fix_subject,omitempty"`
	CulpritAuthoredUs *int64  `json:"culprit_authored_us,omitempty"`
	CulpritSubject    *string `json:"culprit_subject,omitempty"`
}

func (c Correction) String() string {
	switch c.Word {
	case Culprit:
		return fmt.Sprintf("%.12s now counts as a repair of %.12s; `calib attribute %.12[1]s --undo` takes that back.", c.Fix, *c.Culprit)
	case NotAFix:
		return fmt.Sprintf("%.12s no longer counts as a repair; `calib attribute %.12[1]s --undo` takes that back.", c.Fix)
	default:
		return fmt.Sprintf("%.12s is judged by its evidence again.", c.Fix)
	}
}

var correctionFormat = ingest.Learned[Correction]("correction", "correction_rows", "corrected_changes_mark")

// Correct stores a correction whose commits are named in any way that `explain` takes, and returns it with whole hashes.
func Correct(ctx context.Context, env ingest.Env, c Correction) (Correction, error) {
	db := env.DB
	lapsed, err := store.One[string](ctx, db, "SELECT fix FROM corrections WHERE repo IS NULL AND length(?1) >= 7 AND instr(fix, lower(?1)) = 1", c.Fix)
	if lapsed != "" && c.Word == Undo {
		c.Fix = lapsed
	} else if err == nil {
		err = c.resolve(ctx, db)
	}
	if err != nil {
		return c, err
	}
	// It must be the latest word, even if the clock of whoever shared another is ahead.
	c.SaidUs, err = store.One[int64](ctx, db, "SELECT max(?1, coalesce(max(said_us), 0)) FROM correction_words WHERE fix = ?2 OR fix_id IN (SELECT id FROM commit_rows WHERE hash = ?2)",
		env.Now.UnixMicro(), c.Fix)
	if err != nil {
		return c, err
	}
	return c, ingest.Learn(ctx, env, correctionFormat, c)
}

// resolve finds the commits, and checks that the word fits them.
func (c *Correction) resolve(ctx context.Context, db *store.DB) error {
	fix, err := findCommit(ctx, db, c.Fix)
	if err != nil {
		return err
	}
	if fix, err = standIn(ctx, db, fix); err != nil {
		return err
	}
	switch c.Fix = fix.ID; c.Word {
	case Culprit:
		c.Culprit, err = findCulprit(ctx, db, fix, *c.Culprit)
	case NotAFix:
		err = require(ctx, db, "SELECT EXISTS (SELECT 1 FROM repair_rows WHERE hash = ?)", fix, "is not counted as a repair; `calib culprits` lists those that are")
	default:
		err = require(ctx, db, "SELECT EXISTS (SELECT 1 FROM corrections WHERE fix = ? AND word <> 'undo')", fix, "has no correction to take back")
	}
	if err != nil {
		return err
	}
	c.likeness, err = store.One[likeness](ctx, db, `
		SELECT fix.authored_us AS fix_authored_us, fix.subject AS fix_subject, culprit.authored_us AS culprit_authored_us, culprit.subject AS culprit_subject
		FROM commit_rows AS fix LEFT JOIN commit_rows AS culprit ON culprit.hash = ? WHERE fix.id = ?`, c.Culprit, fix.Key)
	return err
}

func require(ctx context.Context, db *store.DB, query string, commit subject.Record, otherwise string) error {
	holds, err := store.One[bool](ctx, db, query, commit.ID)
	if err == nil && !holds {
		return fmt.Errorf("%.12s %s", commit.ID, otherwise)
	}
	return err
}

// standIn turns a merge into the one repair that it brought in, since people name a repair by its pull request.
func standIn(ctx context.Context, db *store.DB, commit subject.Record) (subject.Record, error) {
	hashes, err := store.Select[string](ctx, db, queries.SQL("repairs_within"), sql.Named("key", commit.Key))
	switch {
	case err != nil || len(hashes) == 0 || hashes[0] == commit.ID:
		return commit, err
	case len(hashes) > 1:
		return commit, fmt.Errorf("%.12s brought in several repairs; name one of them: %s", commit.ID, strings.Join(hashes, ", "))
	}
	return findCommit(ctx, db, hashes[0])
}

func findCulprit(ctx context.Context, db *store.DB, fix subject.Record, name string) (*string, error) {
	culprit, err := findCommit(ctx, db, name)
	if err != nil {
		return nil, err
	}
	isEarlier, err := store.One[bool](ctx, db, `
		SELECT EXISTS (SELECT 1 FROM commit_rows AS fix JOIN commit_rows AS culprit USING (repo_id)
		               WHERE fix.hash = ? AND culprit.hash = ? AND (culprit.landing, culprit.id) < (fix.landing, fix.id))`, fix.ID, culprit.ID)
	if err == nil && !isEarlier {
		err = fmt.Errorf("%.12s cannot be the culprit of %.12s, since it is not an earlier commit of the same repository; name the repair first", culprit.ID, fix.ID)
	}
	if err == nil {
		err = require(ctx, db, `
			SELECT NOT EXISTS (SELECT 1 FROM commit_rows JOIN change_commits ON commit_id = id AND change_id = id
			                   WHERE hash = ? AND is_outer AND id NOT IN (SELECT change_id FROM change_facts))`,
			culprit, "only brings in other pull requests; name the one that was at fault")
	}
	return &culprit.ID, err
}

func findCommit(ctx context.Context, db *store.DB, name string) (subject.Record, error) {
	found, err := store.Select[subject.Record](ctx, db, queries.SQL("commits_find"), sql.Named("id", strings.TrimSpace(name)))
	switch {
	case err != nil:
		return subject.Record{}, err
	case len(found) == 0:
		return subject.Record{}, errors.New("no ingested commit is named " + name +
			"; give a hash of four digits or more, or a pull request as '#12', and run `calib ingest` if it is new")
	case len(found) > 1:
		return subject.Record{}, fmt.Errorf("%s is ambiguous: it fits %s and %s; give a longer hash, or --repo", name, found[0].Label, found[1].Label)
	}
	return found[0], nil
}
