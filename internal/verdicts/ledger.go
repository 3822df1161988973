// Package verdicts reads and writes Crucible ledgers, and reconciles them against git history.
package verdicts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

// The files of a ledger directory.
const (
	RunsFile    = "runs.jsonl"
	LogFile     = "falsification.jsonl"
	ManualFile  = "manual-attribution.jsonl"
	RollingFile = "brier-rolling.json"
)

// DefaultDir is where Crucible keeps the ledger that all repositories share.
func DefaultDir() (string, error) {
	if dir := os.Getenv("CRUCIBLE_LEDGER_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("%w; set CRUCIBLE_LEDGER_DIR to the ledger's directory", err)
	}
	return filepath.Join(home, ".claude", "crucible", "ledger"), nil
}

// IsDir reports whether a directory holds a ledger.
func IsDir(dir string) bool {
	return slices.ContainsFunc([]string{RunsFile, LogFile, ManualFile}, func(name string) bool {
		return ingest.Exists(filepath.Join(dir, name))
	})
}

// FormatOf names the format of the ledger's file that usually has the given name, if it has one.
func FormatOf(name string) string {
	return map[string]string{RunsFile: verdictFormat.Name, LogFile: logFormat.Name, ManualFile: manualFormat.Name}[name]
}

// Ledger is a source with the places of its files. For a lone file of verdicts, a place
// that no option names is empty, and what would go there stays in the database.
type Ledger struct {
	ingest.Source
	Runs, Log, Manual, Rolling string

	// hasFixes is shared by ledgers that were listed together, so that the fixes are gathered once for them all.
	hasFixes *bool
}

// Open finds a source's files.
func Open(source ingest.Source) Ledger {
	options := ingest.OptionsOf[Options](source)
	ledger := Ledger{source, source.Path, options.Falsification, options.ManualAttribution, options.BrierOut, new(false)}
	if info, err := os.Stat(source.Path); err == nil && info.IsDir() {
		ledger.Runs = filepath.Join(source.Path, RunsFile)
		ledger.Log = cmp.Or(ledger.Log, filepath.Join(source.Path, LogFile))
		ledger.Manual = cmp.Or(ledger.Manual, filepath.Join(source.Path, ManualFile))
		ledger.Rolling = cmp.Or(ledger.Rolling, filepath.Join(source.Path, RollingFile))
	}
	return ledger
}

// Ledgers lists the remembered ledgers, for one round of reconciling.
func Ledgers(ctx context.Context, db *store.DB) ([]Ledger, error) {
	sources, err := ingest.Sources(ctx, db)
	var ledgers []Ledger
	hasFixes := false
	for _, source := range sources {
		if source.Kind == "ledger" {
			ledger := Open(source)
			ledger.hasFixes = &hasFixes
			ledgers = append(ledgers, ledger)
		}
	}
	return ledgers, err
}

// Why a ledger cannot be reconciled.
var (
	ErrUnreadable = errors.New("cannot read the ledger")
	ErrUnwritable = errors.New("cannot write to the ledger")
)

// checkPresent also catches the empty directory that an unmounted disk leaves behind.
func (l Ledger) checkPresent(ctx context.Context, db *store.DB) error {
	if ingest.Exists(l.Runs) || IsDir(l.Path) || len(ingest.RotatedCopies(l.Runs)) > 0 {
		return nil
	}
	wasRead, err := store.One[bool](ctx, db, "SELECT count(*) > 0 FROM file_reads WHERE source_id = ?", l.ID)
	if err == nil && (wasRead || !ingest.Exists(l.Path)) {
		err = fmt.Errorf("%w %s: it is gone, or its disk is not mounted", ErrUnreadable, l.Path)
	}
	return err
}

func (l Ledger) checkReadable() error {
	for _, path := range []string{l.Log, l.Manual} {
		if file, err := os.Open(path); err == nil {
			_ = file.Close()
		} else if !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%w: %w", ErrUnreadable, err)
		}
	}
	return nil
}

func read(ctx context.Context, run *ingest.Run) error {
	ledger := Open(run.Source)
	if err := ledger.checkPresent(ctx, run.DB); err != nil {
		return err
	}
	if err := run.FollowRotating(ctx, verdictFormat, ingest.Lines{Path: ledger.Runs, Attach: ledger.overflowOf}); err != nil {
		return err
	}
	if err := ledger.readLogs(ctx, run); err != nil || len(run.Source.Options) == 0 {
		return err
	}
	// A slip in an option is refused before it is remembered.
	return cmp.Or(run.MayWrite(ctx, ledger.Log, LogFile), run.MayWrite(ctx, ledger.Manual, ManualFile))
}

// readLogs reads the manual lines and the falsification log. The log is the truth: if it has
// lost lines, what they recorded has to be found again.
func (l Ledger) readLogs(ctx context.Context, run *ingest.Run) error {
	if _, err := run.FollowOnly(ctx, manualFormat, l.manualFiles()...); err != nil {
		return err
	}
	hasShrunk, err := run.FollowOnly(ctx, logFormat, l.Log)
	if err != nil || !hasShrunk {
		return err
	}
	return run.DB.Exec(ctx, "DELETE FROM watches WHERE ledger_id = ?", l.ID)
}

// manualFiles include rotated copies, since a person's word cannot be worked out again.
func (l Ledger) manualFiles() []string {
	if l.Manual == "" {
		return nil
	}
	return append(ingest.RotatedCopies(l.Manual), l.Manual)
}

// overflowFile returns where a verdict's full list of paths belongs, or "" if its name would leave the folder.
func (l Ledger) overflowFile(runID, skill string) string {
	name := runID + "." + skill + ".txt"
	if strings.ContainsAny(name, "/\\\x00") || len(name) > 255 {
		return ""
	}
	return filepath.Join(filepath.Dir(l.Runs), "overflow", name)
}

// overflowOf returns the paths that did not fit on a verdict's line.
func (l Ledger) overflowOf(line string) (string, error) {
	const key = `_truncated"`
	if at := strings.Index(line, key); at < 0 || strings.HasPrefix(line[at+len(key):], ":0,") {
		return "", nil // spares nearly every line a second parse
	}
	verdict, err := parseVerdict(&ingest.Event{Record: ingest.Record{Raw: line}})
	file := l.overflowFile(verdict.RunID, verdict.Skill)
	if err != nil || !verdict.isTruncated || file == "" {
		return "", nil //nolint:nilerr // decoding reports what is wrong with the line
	}
	paths, err := jsonl.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return paths, err
}
