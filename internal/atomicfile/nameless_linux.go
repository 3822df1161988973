package atomicfile

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// openFiles is the only way to a nameless file that needs no privilege.
const openFiles = "/proc/self/fd"

func createNameless(dir string) (*os.File, error) {
	if _, err := os.Stat(openFiles); err != nil {
		return nil, err
	}
	return os.OpenFile(dir, os.O_WRONLY|unix.O_TMPFILE, newFileMode)
}

func giveName(file *os.File, path string) error {
	return unix.Linkat(unix.AT_FDCWD, fmt.Sprintf("%s/%d", openFiles, file.Fd()), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}
