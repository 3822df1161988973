// Package watchdog enforces limits on work that cannot be asked to stop, such as one long call of a SQL function.
package watchdog

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// ErrAbandoned marks work that is still running. The caller must leave alone all that it uses, and end the process.
var ErrAbandoned = errors.New("abandoned")

// Run returns when work does, or else once grace has passed since ctx ended.
func Run(ctx context.Context, grace time.Duration, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(grace):
		return fmt.Errorf("%w: %w", ErrAbandoned, context.Cause(ctx))
	}
}

// When returns a context that ends, with the given cause, soon after a condition comes to hold.
func When(parent context.Context, condition func() bool, cause error) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	go func() {
		for ticks := time.Tick(10 * time.Millisecond); ctx.Err() == nil; <-ticks {
			if condition() {
				cancel(cause)
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}
