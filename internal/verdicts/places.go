package verdicts

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/calib/calib/internal/ingest"
)

// Places are the four paths that Crucible's reconciler takes. Any may be empty.
type Places struct {
	Runs string
	Options
}

// Resolve lets each path that is not given fall back on the default ledger by itself, as Crucible does.
// A ledger that is named by its directory keeps its own files.
func (p Places) Resolve() (Places, error) {
	dir, err := DefaultDir()
	if err != nil {
		return p, err
	}
	if p.Runs == "" || ingest.IsSameFile(p.Runs, filepath.Join(dir, RunsFile)) {
		p.Runs = dir
	}
	if p.IsLoneFile() {
		p.Falsification = cmp.Or(p.Falsification, filepath.Join(dir, LogFile))
		p.ManualAttribution = cmp.Or(p.ManualAttribution, filepath.Join(dir, ManualFile))
		p.BrierOut = cmp.Or(p.BrierOut, filepath.Join(dir, RollingFile))
	}
	return p, nil
}

// IsLoneFile reports whether the verdicts are named by their file, rather than by a ledger's directory.
func (p Places) IsLoneFile() bool {
	info, err := os.Stat(p.Runs)
	return err == nil && !info.IsDir()
}

// Prepare makes the default ledger's directory, if something is to be written there.
func (p Places) Prepare() error {
	dir, err := DefaultDir()
	if err == nil && (filepath.Dir(p.Falsification) == dir || filepath.Dir(p.BrierOut) == dir) {
		err = os.MkdirAll(dir, 0o755)
	}
	return err
}
