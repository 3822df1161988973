package verdicts

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/timestamp"
)

// Crucible's lock is a directory beside the logs; it ignores flock.
const (
	lockName     = ".lock-runs-jsonl"
	lockRetry    = 50 * time.Millisecond
	lockPatience = 305 * time.Second
	lockStaleAge = 60 * time.Second
	lockNotice   = 2 * time.Second
)

// holder says who has the lock.
type holder struct{ id, purpose string }

func (h holder) String() string {
	// A colon would move the pid, and others would then break a live lock.
	clean := strings.NewReplacer(":", "_", "\n", "_")
	return fmt.Sprintf("%s:%s:%d:%s", clean.Replace(h.id), clean.Replace(h.purpose), os.Getpid(), timestamp.Format(time.Now()))
}

// withLock runs work while holding the lock beside a log.
func withLock(ctx context.Context, out *console.Console, log string, who holder, work func() error) error {
	dir := filepath.Join(filepath.Dir(log), lockName)
	if err := acquire(ctx, out, dir); err != nil {
		return err
	}
	err := os.WriteFile(filepath.Join(dir, "holder"), []byte(who.String()), 0o644)
	if err != nil {
		err = explainWrite(err)
	} else {
		err = work()
	}
	return errors.Join(err, os.RemoveAll(dir))
}

func acquire(ctx context.Context, out *console.Console, dir string) error {
	start, hasSaid := time.Now(), false
	for {
		if err := os.Mkdir(dir, 0o755); !errors.Is(err, fs.ErrExist) {
			return explainWrite(err)
		}
		if isAbandoned(dir) {
			breakLock(dir)
		}
		switch waited := time.Since(start); {
		case waited > lockPatience:
			return fmt.Errorf("gave up on the ledger's lock after %s; if no writer is running, remove %s", lockPatience, dir)
		case waited > lockNotice && !hasSaid:
			out.Notef("waiting for the ledger's lock, %s; if its holder has died, it is freed when a minute old", dir)
			hasSaid = true
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(lockRetry):
		}
	}
}

func isOld(dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && time.Since(info.ModTime()) > lockStaleAge
}

func isAbandoned(dir string) bool {
	if !isOld(dir) {
		return false
	}
	text, err := os.ReadFile(filepath.Join(dir, "holder"))
	if err != nil {
		return errors.Is(err, fs.ErrNotExist) && isOld(dir)
	}
	parts := strings.Split(string(text), ":")
	if len(parts) < 4 {
		return isOld(dir)
	}
	pid, err := strconv.Atoi(strings.TrimSpace(parts[2]))
	return (err != nil || !isOtherLiveProcess(pid)) && isOld(dir)
}

// isOtherLiveProcess counts this process's own pid as dead: in a container every run has the same one.
func isOtherLiveProcess(pid int) bool {
	if pid <= 0 || pid == os.Getpid() {
		return false
	}
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer process.Release() //nolint:errcheck // it only frees a handle
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// breakLock takes a second lock, since of two waiters the slower could remove the faster's new one.
func breakLock(dir string) {
	guard := dir + ".breaking"
	if os.Mkdir(guard, 0o755) != nil {
		if isOld(guard) {
			_ = os.Remove(guard)
		}
		return
	}
	if isAbandoned(dir) {
		_ = os.RemoveAll(dir)
	}
	_ = os.Remove(guard)
}
