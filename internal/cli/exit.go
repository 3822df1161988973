package cli

import (
	"fmt"
	"strings"
)

// Exit statuses.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusCheckFailed = 3
	statusInterrupted = 130
)

// exitError is a failure with a status of its own.
type exitError struct {
	error
	status int
}

func usageErrorf(format string, args ...any) error {
	return exitError{fmt.Errorf(format, args...), statusUsage}
}

func checkFailedf(format string, args ...any) error {
	return exitError{fmt.Errorf(format, args...), statusCheckFailed}
}

// flatten separates errors that were joined, so that each gets a line.
func flatten(err error) []error {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok || !strings.HasPrefix(err.Error()+"\n", joined.Unwrap()[0].Error()+"\n") {
		return []error{err}
	}
	var all []error
	for _, part := range joined.Unwrap() {
		all = append(all, flatten(part)...)
	}
	return all
}
