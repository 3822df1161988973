package store

import (
	"context"
	"strings"

	"github.com/calib/calib/queries"
)

// shadow hides the settings view behind a TEMP table. A stored view sees only stored things, so each view that
// rests on it, and for a user's query their own too, needs a TEMP copy that reads that table. Copying them all would be
// most of a short run, so each is copied just before the first statement that names it.
type shadow struct {
	// definitions are those of the stored views, by name as a statement's words give it.
	definitions map[string]string
	// oddNames are the names that are not one word, so that no statement is seen to hold them.
	oddNames []string
	// A rollback can undo copies, so it empties both of these.
	isCopied, isReady map[string]bool
}

func (db *DB) beginShadow(ctx context.Context) error {
	if db.shadow != nil {
		return nil
	}
	return db.waitFor(ctx, func() error {
		views, err := db.objects(ctx)
		if err != nil {
			return err
		}
		s := &shadow{definitions: map[string]string{}, isCopied: map[string]bool{}, isReady: map[string]bool{}}
		for _, view := range views {
			if view.Type != "view" || view.isShippedView() && !queries.ReadsSettings(view.Name) || !view.isShippedView() && !db.runsUserQuery {
				continue
			}
			name := strings.ToLower(view.Name)
			if name == "" || strings.ContainsFunc(name, isOutsideWord) {
				name, s.oddNames = view.Name, append(s.oddNames, view.Name)
			}
			s.definitions[name] = strings.TrimPrefix(view.SQL, "CREATE VIEW ")
		}
		delete(s.definitions, "settings")
		if err = db.Exec(ctx, "CREATE TEMP TABLE settings AS SELECT * FROM main.settings"); err == nil {
			db.shadow = s
		}
		return err
	})
}

// copyViews copies the views that a statement may read, directly or through others. Any change to the TEMP
// schema can abort a query whose rows are still being read, so no view should be first named inside Each.
func (db *DB) copyViews(ctx context.Context, statement string) error {
	s := db.shadow
	if s == nil || s.isReady[statement] {
		return nil
	}
	for names := append(words(statement), s.oddNames...); len(names) > 0; names = names[1:] {
		definition, isView := s.definitions[names[0]]
		if !isView || s.isCopied[names[0]] {
			continue
		}
		err := db.waitFor(ctx, func() error {
			_, err := db.conn.ExecContext(ctx, "CREATE TEMP VIEW IF NOT EXISTS "+definition)
			return err
		})
		if err != nil {
			s.forget() // or this view would pass for copied without those that it reads
			return db.explain(err)
		}
		s.isCopied[names[0]] = true
		names = append(names, words(definition)...)
	}
	s.isReady[statement] = true
	return nil
}

func (s *shadow) forget() {
	if s != nil {
		clear(s.isCopied)
		clear(s.isReady)
	}
}

// words lists the words of SQL in lower case, apart from those in comments.
func words(sql string) (found []string) {
	for sql != "" {
		start := strings.IndexAny(sql, "-/'\"`[")
		if start < 0 {
			start = len(sql)
		}
		end, isComment := start+min(1, len(sql)-start), false
		for _, span := range spans {
			if inside, isOpened := strings.CutPrefix(sql[start:], span.opening); isOpened {
				_, after, _ := strings.Cut(inside, span.closing)
				end, isComment = len(sql)-len(after), span.isComment
			}
		}
		if !isComment {
			start = end
		}
		found, sql = append(found, strings.FieldsFunc(strings.ToLower(sql[:start]), isOutsideWord)...), sql[end:]
	}
	return found
}

// spans are the comments, and the quotations, in which no comment starts. SQLite takes any quotation for a name.
var spans = []struct {
	opening, closing string
	isComment        bool
}{{"--", "\n", true}, {"/*", "*/", true}, {"'", "'", false}, {`"`, `"`, false}, {"`", "`", false}, {"[", "]", false}}

func isOutsideWord(r rune) bool {
	return r != '_' && (r < 'a' || r > 'z') && (r < '0' || r > '9')
}
