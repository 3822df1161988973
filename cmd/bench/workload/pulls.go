package workload

import "time"

// ReviewsPerPull is how many reviews that count each generated pull request has.
const ReviewsPerPull = 4

// Pulls writes a list as `gh pr list` prints it, newest first and on one line, with a pull request for each
// merge commit. They are merged evenly over the year. Two bots state a level on each, and two people review it.
func Pulls(path string, mergeCommits []string) error {
	d := newDice("pulls", len(mergeCommits))
	words := d.vocabulary()
	return appendTo(path, func(out *sink) {
		out.printf("[")
		for number := len(mergeCommits); number > 0; number-- {
			merged := moment(number-1, len(mergeCommits))
			before := func(minutes int) string {
				return merged.Add(-time.Duration(minutes) * time.Minute).Format(time.RFC3339)
			}
			review := func(login, state string, minutes int) {
				out.printf(`{"author":{"login":%q},"body":%q,"state":%q,"submittedAt":%q}`, login, d.phrase(words, d.between(0, 30)), state, before(minutes))
			}
			out.printf(`{"author":{"is_bot":false,"login":"author%d"},`, d.IntN(50))
			out.printf(`"body":"%s\n\n<!-- CURSOR_SUMMARY -->\n> [!NOTE]\n> **%s Risk**\n> %s\n<!-- /CURSOR_SUMMARY -->",`,
				d.phrase(words, d.between(20, 200)), d.pick("Low", "Low", "Medium", "Medium", "High"), d.phrase(words, 80))
			out.printf(`"comments":[{"author":{"login":"greptile-apps"},"body":"%s\n\n<h3>Confidence Score: %d/5</h3>\n\n%s","createdAt":%q}],`,
				d.phrase(words, 60), d.between(2, 5), d.phrase(words, 60), before(90))
			out.printf(`"headRefOid":"%040x","mergeCommit":{"oid":%q},"mergedAt":%q,"number":%d,"reviews":[`, d.Uint64(), mergeCommits[number-1], before(0), number)
			first := d.pick("ada", "bo", "cy", "di", "ed")
			review(first, "CHANGES_REQUESTED", 60)
			out.printf(",")
			review(d.pick("fay", "gus", "hal", "ida", "jo"), d.pick("APPROVED", "APPROVED", "APPROVED", "CHANGES_REQUESTED"), 30)
			out.printf(",")
			review(first, "APPROVED", 10)
			out.printf(`],"title":%q,"url":"https://github.com/acme/%s/pull/%d"}`, d.phrase(words, 6), RepoName, number)
			if number > 1 {
				out.printf(",")
			}
		}
		out.printf("]\n")
	})
}
