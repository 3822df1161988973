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
	// lockMostAge is past any real hold, so a live process with the holder's pid must be another one.
	lockMostAge = 24 * time.Hour
	lockNotice  = 2 * time.Second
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
	holderFile, name := filepath.Join(dir, "holder"), who.String()
	if err := os.WriteFile(holderFile, []byte(name), 0o644); err != nil {
		return errors.Join(explainWrite(err), os.RemoveAll(dir))
	}
	err := work()
	if current, _ := os.ReadFile(holderFile); string(current) != name {
		return err // it was broken while this process slept, and is now another's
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

// ageOf is negative for a lock that is dated in the future, and 0 for one that is gone.
func ageOf(dir string) time.Duration {
	info, err := os.Stat(dir)
	if err != nil {
		return 0
	}
	return time.Since(info.ModTime())
}

// isOld also holds for a date in the future, since waiting would not make that lock any older.
func isOld(dir string) bool { return ageOf(dir).Abs() > lockStaleAge }

// isAbandoned looks at the age again last, in case the lock has changed hands meanwhile.
func isAbandoned(dir string) bool {
	return isOld(dir) && (isPidOutdated(ageOf(dir)) || !hasLiveHolder(dir)) && isOld(dir)
}

// isPidOutdated reports whether a lock is so old that its pid must have been given out again.
func isPidOutdated(age time.Duration) bool {
	uptime := lockMostAge // on a system that does not say
	if text, err := os.ReadFile("/proc/uptime"); err == nil {
		seconds, _, _ := strings.Cut(string(text), " ")
		if parsed, err := time.ParseDuration(seconds + "s"); err == nil {
			uptime = parsed
		}
	}
	return age > uptime || age.Abs() > lockMostAge
}

func hasLiveHolder(dir string) bool {
	text, err := os.ReadFile(filepath.Join(dir, "holder"))
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	parts := strings.Split(string(text), ":")
	if len(parts) < 4 {
		return false
	}
	pid, err := strconv.Atoi(strings.TrimSpace(parts[2]))
	return err == nil && isOtherLiveProcess(pid)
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
