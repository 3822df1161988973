package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
)

const newFileMode = 0o644

// draft is a file that is being written. Where the system allows, it has no name until it is whole,
// so a kill leaves nothing behind. Elsewhere the next write to its directory removes it.
type draft struct {
	*os.File
	path    string
	isNamed bool
}

var draftName = regexp.MustCompile(`^\.calib-(\d+)-[A-Z2-7]+\.tmp$`)

func newDraft(dir string) (d *draft, err error) {
	removeAbandoned(dir)
	d = &draft{path: filepath.Join(dir, fmt.Sprintf(".calib-%d-%s.tmp", os.Getpid(), rand.Text()))}
	if d.File, err = createNameless(dir); err != nil {
		d.File, err = os.OpenFile(d.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, newFileMode)
		d.isNamed = true
	}
	return d, err
}

func (d *draft) replace(path string) error {
	if err := d.Sync(); err != nil {
		return err
	}
	if !d.isNamed {
		if err := giveName(d.File, d.path); err != nil {
			return err
		}
	}
	if err := d.Close(); err != nil {
		return err
	}
	return os.Rename(d.path, path)
}

// discard does nothing once the draft has replaced a file.
func (d *draft) discard() { _, _ = d.Close(), os.Remove(d.path) }

// removeAbandoned removes the drafts of processes that have ended.
func removeAbandoned(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if match := draftName.FindStringSubmatch(entry.Name()); match != nil && hasEnded(match[1]) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

func hasEnded(pid string) bool {
	id, _ := strconv.Atoi(pid)
	process, err := os.FindProcess(id)
	return err != nil || errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
