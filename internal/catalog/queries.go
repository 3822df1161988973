package catalog

import (
	"fmt"
	"strings"

	"github.com/calib/calib/queries"
)

// FindQuery looks up a shipped view, query or step that the user has named.
func FindQuery(name string) (queries.Query, error) {
	query, ok := queries.Find(name)
	if !ok {
		return query, fmt.Errorf("no view or query is named %q; `calib queries` lists them", name)
	}
	return query, nil
}

// RunnableSQL returns the statement that runs a shipped view or query, or says what else it needs.
func RunnableSQL(name string, parameters map[string]string) (string, error) {
	query, err := FindQuery(name)
	switch {
	case err != nil:
		return "", err
	case query.Kind == queries.Step:
		return "", fmt.Errorf("%s is a step that fills tables, and `calib sql` is read-only; `calib queries %[1]s` prints it", name)
	case query.Needs != "":
		return "", fmt.Errorf("%s needs %s; `calib queries %[1]s` prints it", name, query.Needs)
	}
	for _, parameter := range query.Parameters() {
		if _, isGiven := parameters[parameter]; !isGiven && parameters[":"+parameter] == "" {
			return "", fmt.Errorf("%s needs -p %s=VALUE; `calib queries %[1]s` says what that is", name, strings.Join(query.Parameters(), "=VALUE -p "))
		}
	}
	return queries.SQL(name), nil
}
