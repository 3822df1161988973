package history

import (
	"cmp"
	"regexp"
	"strings"
)

type trailer struct {
	CommitID          int64
	Kind, Value, Name string
}

var (
	revertsLine = regexp.MustCompile(`^This reverts commit ([0-9a-fA-F]{7,})`)
	fixesValue  = regexp.MustCompile(`^(?i)(?:commit +)?([0-9a-f]{7,40})\b`)
	personValue = regexp.MustCompile(`^(.*?)\s*(?:<([^<>]*)>.*)?$`)
	pickedLine  = regexp.MustCompile(`^\(cherry picked from commit ([0-9a-f]{7,40})\)`)
	// revisionValue is Phabricator's name for a change, alone or at the end of its address.
	revisionValue = regexp.MustCompile(`(?:^|/)D(\d+)$`)
	personKinds   = map[string]string{
		"co-authored-by": "co-author", "reviewed-by": "reviewer", "acked-by": "reviewer", "approved-by": "reviewer",
		"assisted-by": "assisted-by", "made-with": "made-with", "amp-thread-id": "amp-thread-id",
		"generated-by": "generated-by", "entire-checkpoint": "entire-checkpoint",
	}
	// pullLine and closesLine are how a bot or a maintainer who pushes the commit itself points to the pull request.
	pullLine   = regexp.MustCompile(`^(?:Summary: )?(?:Pull[ -]Request(?: resolved)?:|PR-URL:|COPYBARA_INTEGRATE_REVIEW=) ?https://\S+/([\w.-]+)/pull/(\d{1,15})\b`)
	closesLine = regexp.MustCompile(`^(?:Closes:?|PR Close|Merging this change closes) (?:#|https://\S+/pull/)(\d{1,15})\b`)
	// comment is what a pull request's template says to its author.
	comment = regexp.MustCompile(`(?s)<!--.*?-->`)
	// listedLogin is one of Phabricator's or ghstack's reviewers. A # marks a whole project.
	listedLogin = regexp.MustCompile(`^[@\x{200b}]*(?:https://github\.com/)?([\pL\pN][\pL\pN_.-]*)$`)
)

// parseTrailer returns the commit or the person that a line of a message names, if any.
func parseTrailer(line string) []trailer {
	line = strings.TrimSpace(line)
	if match := revertsLine.FindStringSubmatch(line); match != nil {
		return []trailer{{Kind: "reverts", Value: strings.ToLower(match[1])}}
	}
	if match := pickedLine.FindStringSubmatch(line); match != nil {
		return []trailer{{Kind: "picked from", Value: match[1]}}
	}
	if match := pullLine.FindStringSubmatch(line); match != nil {
		return []trailer{{Kind: "pull", Value: match[2], Name: match[1]}}
	}
	if match := closesLine.FindStringSubmatch(line); match != nil {
		return []trailer{{Kind: "closes", Value: match[1]}}
	}
	key, value, _ := strings.Cut(line, ":")
	key, value = strings.ToLower(key), strings.TrimSpace(value)
	if key == "fixes" {
		if match := fixesValue.FindStringSubmatch(value); match != nil {
			return []trailer{{Kind: "fixes", Value: strings.ToLower(match[1])}}
		}
	}
	if key == "differential revision" {
		if match := revisionValue.FindStringSubmatch(value); match != nil {
			return []trailer{{Kind: "revision", Value: "d" + match[1]}}
		}
	}
	if key == "reviewed by" || key == "approved by" {
		return listedReviewers(value)
	}
	if kind, ok := personKinds[key]; ok && value != "" {
		return signers(kind, value)
	}
	return nil
}

// signers reads one person, or a list of tools.
func signers(kind, value string) (found []trailer) {
	entries := []string{value}
	if (kind == "assisted-by" || kind == "generated-by") && !strings.ContainsAny(value, "<(") {
		entries = strings.Split(value, ", ")
	}
	for _, entry := range entries {
		match := personValue.FindStringSubmatch(entry)
		found = append(found, trailer{Kind: kind, Value: strings.ToLower(cmp.Or(match[2], match[1])), Name: match[1]})
	}
	return found
}

func listedReviewers(list string) (reviewers []trailer) {
	for entry := range strings.SplitSeq(list, ",") {
		if match := listedLogin.FindStringSubmatch(strings.TrimSpace(entry)); match != nil {
			reviewers = append(reviewers, trailer{Kind: "reviewer", Value: strings.ToLower(match[1]), Name: match[1]})
		} else if match := personValue.FindStringSubmatch(strings.TrimSpace(entry)); match != nil && match[2] != "" {
			reviewers = append(reviewers, trailer{Kind: "reviewer", Value: strings.ToLower(match[2]), Name: match[1]})
		}
	}
	return reviewers
}
