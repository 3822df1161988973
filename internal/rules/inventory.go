package rules

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/rules/rulebook"
)

// InventoryRow names a file, or a directory, that is known to be clutter.
type InventoryRow struct {
	Path      string `json:"path"`
	Mandatory bool   `json:"mandatory"`

	isDirectory bool
}

// ReadInventory reads an answer key. One bad row fails it, since a grade on the rest would mislead.
func ReadInventory(file string) (rows []InventoryRow, err error) {
	text, err := jsonl.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read the inventory: %w; check the path", err)
	}
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		return nil, fmt.Errorf("%s is one JSON array; write one object on each line instead, as `jq -c '.[]'` does", file)
	}
	for line, readErr := range jsonl.Lines(strings.NewReader(text)) {
		row, err := readInventoryRow(string(line.Text))
		if err := cmp.Or(readErr, err); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, line.Number, err)
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf(`%s has no rows; write one like {"path": "logs/old.log", "mandatory": true} on each line`, file)
	}
	return rows, nil
}

func readInventoryRow(line string) (InventoryRow, error) {
	object, err := jsonl.ParseObject(line)
	if err != nil {
		return InventoryRow{}, err
	}
	r := jsonl.NewRecord(object)
	r.Require("path")
	written := strings.ReplaceAll(strings.TrimSpace(ingest.Value(r.Text("path"))), `\`, "/")
	row := InventoryRow{path.Clean(written), ingest.Value(r.Bool("mandatory")), strings.HasSuffix(written, "/")}
	if !filepath.IsLocal(row.Path) || row.Path == "." {
		r.Failf("%q is not inside the repository; write the path from its root", row.Path)
	}
	return row, r.Err()
}

// withoutVoid leaves out, and counts, the rows that no rule can see: the rulebooks, and what git ignores.
func (w *Workspace) withoutVoid(ctx context.Context, inventory []InventoryRow) (rows []InventoryRow, void int, err error) {
	var unseen []string
	links := w.newLinkFinder() // git refuses to answer for a path beyond a link
	for _, row := range inventory {
		if ctx.Err() != nil {
			return nil, 0, ctx.Err()
		}
		row.isDirectory = w.isDirectory(row)
		if rows = append(rows, row); !w.hasFile(row.Path) && len(w.filesBelow(row.Path)) == 0 && !links.isOrIsBelowLink(path.Dir(row.written())) {
			unseen = append(unseen, row.written())
		}
	}
	var isIgnored map[string]bool
	if len(unseen) > 0 && !w.isGitMissing {
		isIgnored, err = w.git().ignored(ctx, unseen...)
	}
	isVoid := map[string]bool{}
	rows = slices.DeleteFunc(rows, func(row InventoryRow) bool {
		if isIgnored[row.written()] || w.isRulebook(row.Path) || slices.Contains(strings.Split(row.Path, "/"), ".git") {
			isVoid[row.Path] = true
		}
		return isVoid[row.Path]
	})
	return rows, len(isVoid), err
}

// written is the row's path as git needs it, with a slash after a directory.
func (row InventoryRow) written() string {
	if row.isDirectory {
		return row.Path + "/"
	}
	return row.Path
}

// isDirectory tells what a row names. If that is gone, only its slash or a rule that claims it can tell.
func (w *Workspace) isDirectory(row InventoryRow) bool {
	if info, err := os.Lstat(filepath.Join(w.root(), row.Path)); err == nil {
		return info.IsDir()
	}
	return row.isDirectory || slices.ContainsFunc(slices.Concat(w.Project.Rules, w.Global.Rules), func(r rulebook.Rule) bool {
		dir, isClaim := r.Glob.Directory()
		return isClaim && dir.Matches(row.Path)
	})
}
