package verdicts

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"
)

// appendLines adds lines to a log in one synced write, creating and touching it even if there are none.
// The caller holds the lock.
func appendLines(log string, lines []string) (err error) {
	file, err := os.OpenFile(log, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return explainWrite(err)
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if len(lines) == 0 {
		now := time.Now()
		return explainWrite(os.Chtimes(log, now, now))
	}
	separator, err := separatorFor(file)
	if err != nil {
		return err
	}
	written, err := file.WriteString(separator + strings.Join(lines, "\n") + "\n")
	if err != nil && written > 0 {
		_, _ = file.WriteString("\n") // so that another writer's line does not join the torn one
	}
	if err == nil {
		err = file.Sync()
	}
	return explainWrite(err)
}

// separatorFor returns the newline that a file's last line lacks, if it does.
func separatorFor(file *os.File) (string, error) {
	info, err := file.Stat()
	if err != nil || info.Size() == 0 {
		return "", err
	}
	first, last := make([]byte, 1), make([]byte, 1)
	if _, err := file.ReadAt(first, 0); err != nil {
		return "", err
	}
	if first[0] >= 0xfe { // no UTF-8 text starts so, and what is appended would be unreadable
		return "", fmt.Errorf("%s is saved as UTF-16, so calib cannot add to it; save it as UTF-8", file.Name())
	}
	if _, err := file.ReadAt(last, info.Size()-1); err != nil || last[0] == '\n' {
		return "", err
	}
	return "\n", nil
}

func explainWrite(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w; check that its directory is writable and its disk has space", ErrUnwritable, err)
}
