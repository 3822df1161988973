package history

import (
	"cmp"
	"slices"

	"github.com/calib/calib/internal/console"
)

// inParts reads each part of a list while the one before it is being stored, since SQLite uses only one core.
func inParts[T, R any](meter *console.Meter, all []T, size int, read func([]T) (R, error), store func([]T, R) error) error {
	defer meter.Close()
	stored := make(chan error, 1)
	stored <- nil
	for part := range slices.Chunk(all, size) {
		result, err := read(part)
		if err := cmp.Or(<-stored, err); err != nil {
			return err
		}
		go func() {
			err := store(part, result)
			meter.Add(len(part))
			stored <- err
		}()
	}
	return <-stored
}
