package rules

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/calib/calib/internal/atomicfile"
	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/rules/rulebook"
)

// extract saves the substance of each file that is to go under an extract rule. A file for which that fails stays.
func (w *Workspace) extract(ctx context.Context, c Cleaning, fates []Fate, into *change) error {
	root, err := os.OpenRoot(w.root())
	if err != nil {
		return err
	}
	defer root.Close()
	vault := filepath.Join(w.root(), "docs", "extracted")
	if c.Vault != "" {
		vault = resolve(c.Vault)
	}
	for i := range fates {
		fate := &fates[i]
		if fate.Action != ToDelete || !fate.Extracts || ctx.Err() != nil {
			continue
		}
		n, err := w.distil(ctx, c.Distiller, root, fate.Path)
		if err == nil {
			fate.Note, err = w.file(ctx, root, vault, fate.Path, n, into)
		}
		if err != nil {
			fate.Action, fate.Reason, fate.Note = Failed, err.Error(), ""
		}
	}
	return ctx.Err()
}

// resolve follows the links in a path whose end need not exist yet, to tell whether it is in the repository.
func resolve(dir string) string {
	dir, _ = filepath.Abs(dir)
	if real, err := filepath.EvalSymlinks(dir); err == nil {
		return real
	} else if dir == filepath.Dir(dir) {
		return dir
	}
	return filepath.Join(resolve(filepath.Dir(dir)), filepath.Base(dir))
}

// file puts a note into the vault, and returns its location. What lies inside the repository, whether
// the note or the pointer to it, becomes part of the change.
func (w *Workspace) file(ctx context.Context, root *os.Root, vault, file string, n note, into *change) (string, error) {
	date := w.env.Now.Format(time.DateOnly)
	stem := date + "-" + strings.ReplaceAll(strings.TrimSuffix(file, path.Ext(file)), "/", "-")
	if dir, err := filepath.Rel(w.root(), vault); err == nil && filepath.IsLocal(dir) {
		location := freeName(path.Join(filepath.ToSlash(dir), stem), n.extension, func(name string) bool {
			_, err := root.Lstat(name)
			return err == nil || into.writes[name] != nil || w.tree.IsTracked(name)
		})
		if err := w.requireLasting(ctx, root, location); err != nil {
			return "", err
		}
		into.writes[location] = n.text
		return location, nil
	}
	pointer := path.Join(path.Dir(file), pointerFile)
	lines, err := w.pointerLines(ctx, root, pointer, into)
	if err != nil {
		return "", err
	}
	location := freeName(filepath.Join(vault, filepath.Base(w.root())+"-"+stem), n.extension, func(name string) bool {
		there, err := os.ReadFile(name) // the same note is there if an earlier run failed after writing it
		return err == nil && !bytes.Equal(there, n.text)
	})
	if err := cmp.Or(os.MkdirAll(vault, 0o755), atomicfile.WriteBytes(location, n.text)); err != nil {
		return "", fmt.Errorf("its note cannot be written (%w); name a --vault that is writable", err)
	}
	summary := render.Shorten(strings.Join(strings.Fields(n.summary), " "), 200)
	into.writes[pointer] = fmt.Appendf(lines, "- %s, %s, saved in %s: %s\n",
		render.MarkdownText(path.Base(file)), date, render.MarkdownText(filepath.ToSlash(location)), render.MarkdownText(summary))
	return location, nil
}

func freeName(stem, extension string, isTaken func(string) bool) string {
	name := stem + extension
	for n := 2; isTaken(name); n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	return name
}

// requireLasting refuses a place in the repository where a note would be lost.
func (w *Workspace) requireLasting(ctx context.Context, root *os.Root, location string) error {
	// A commit would put a plain directory in the place of either.
	for dir := path.Dir(location); dir != "."; dir = path.Dir(dir) {
		info, err := root.Lstat(dir)
		if err == nil && (info.Mode()&fs.ModeSymlink != 0 || gitlog.IsRoot(filepath.Join(w.root(), dir))) {
			return fmt.Errorf("its note cannot be committed, since %s is a link or another repository; name another --vault", dir)
		}
	}
	if _, err := root.Lstat(location); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("its note cannot be written (%w); name another --vault", err)
	}
	if isIgnored, err := w.git().ignored(ctx, location); err != nil {
		return err
	} else if isIgnored[location] {
		return fmt.Errorf("git would ignore its note, %s; name another --vault", location)
	}
	rules := slices.Concat(w.Project.Rules, w.Global.Rules)
	rules = slices.DeleteFunc(rules, func(r rulebook.Rule) bool { return !r.Glob.Matches(location) })
	if len(rules) > 0 && !slices.ContainsFunc(rules, func(r rulebook.Rule) bool { return !r.Deletes() }) {
		return fmt.Errorf("the rule %s would delete its note, %s; add a keep rule, or name another --vault", rules[0].Glob, location)
	}
	return nil
}

// pointerLines returns what a pointer file holds so far. The commit must bring in nothing but new lines.
func (w *Workspace) pointerLines(ctx context.Context, root *os.Root, pointer string, pending *change) ([]byte, error) {
	if lines := pending.writes[pointer]; lines != nil {
		return lines, nil
	}
	isModified, err := w.git().modified(ctx, pointer)
	if err != nil {
		return nil, err
	}
	info, err := root.Lstat(pointer)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !isModified[pointer]:
		return []byte("# Extracted\n\nFiles that were deleted from here, and where their substance went.\n\n"), nil
	case err == nil && !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a plain file, so the pointer cannot be added; move it away", pointer)
	case isModified[pointer] || !w.tree.IsTracked(pointer):
		return nil, fmt.Errorf("%s has changes that are not committed, so the pointer cannot be added; commit them", pointer)
	}
	lines, err := root.ReadFile(pointer)
	if len(lines) > 0 && !bytes.HasSuffix(lines, []byte("\n")) {
		lines = append(lines, '\n')
	}
	return lines, err
}
