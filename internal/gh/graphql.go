package gh

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"time"
)

// The failures of a query that are GitHub's own.
var (
	// ErrTooMuch means that asking for less may work.
	ErrTooMuch     = errors.New("GitHub did not finish its answer")
	ErrRateLimited = errors.New("GitHub's rate limit is spent")
	ErrBadCursor   = errors.New("GitHub no longer knows the place in the list")
)

// Variable is a query's variable, as gh takes it.
type Variable [2]string

// Text makes a variable that gh passes on as it is.
func Text(name, value string) Variable { return Variable{"--raw-field", name + "=" + value} }

// Number makes an integer variable.
func Number(name string, value int) Variable {
	return Variable{"--field", fmt.Sprintf("%s=%d", name, value)}
}

// queryLimit is well above the 10 seconds after which GitHub itself gives up.
const queryLimit = 30 * time.Second

var (
	rateLimited = regexp.MustCompile(`(?i)rate[ _]limit|HTTP 429`)
	badCursor   = regexp.MustCompile(`INVALID_CURSOR|valid cursor`)
	// When a timeout comes with an empty body, gh reports that and not the status.
	timedOut = regexp.MustCompile(`(?i)HTTP 50[24]|result of a timeout|RESOURCE_LIMITS|NODE_LIMIT|unexpected end of JSON|unexpected EOF|stream error`)
)

// Query asks a host's GraphQL API. What comes with ErrTooMuch is as much as GitHub gave, and any part of it may be missing.
func Query[T any](ctx context.Context, host, query string, variables ...Variable) (data T, err error) {
	args := []string{"api", "graphql", "--hostname", host}
	for _, variable := range append(variables, Text("query", query)) {
		args = append(args, variable[:]...)
	}
	printed, err := Run(ctx, "", queryLimit, args...)
	var answer struct {
		Data   *T
		Errors []struct {
			Type, Message string
			Path          []json.RawMessage
		}
	}
	unreadable := json.Unmarshal(printed, &answer)
	isPartial := false
	if len(answer.Errors) > 0 {
		first := answer.Errors[0]
		err, isPartial = fmt.Errorf("GitHub answered %.300q", first.Message), len(first.Path) > 2
	}
	switch account := fmt.Sprint(err, answer.Errors); {
	case err == nil && (unreadable != nil || answer.Data == nil):
		return data, fmt.Errorf("%w: it was cut off, or is not JSON", ErrTooMuch)
	case err == nil:
		return *answer.Data, nil
	case rateLimited.MatchString(account):
		return data, ErrRateLimited
	case badCursor.MatchString(account):
		return data, ErrBadCursor
	case timedOut.MatchString(account), isPartial:
		if answer.Data != nil {
			data = *answer.Data
		}
		return data, fmt.Errorf("%w: %w", ErrTooMuch, err)
	}
	return data, err
}
