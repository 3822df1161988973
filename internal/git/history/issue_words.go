package history

import (
	"maps"
	"regexp"
	"slices"
)

var (
	sentenceEnd = regexp.MustCompile(`[.!?;]\s|\n\s*[\n*-]`)
	// A link's words say nothing of the commit that it leads to.
	linkStart  = regexp.MustCompile(`https?://\S*/`)
	word       = regexp.MustCompile(`[\pL\pN_]+`)
	commitWord = regexp.MustCompile(`^[0-9a-f]{7,40}$`)
	credit     = regexp.MustCompile(`(?i)^(?:(?:hot)?fix(?:e[sd])?|(?:re)?solve[sd]|repair(?:s|ed)|addresse[sd]|correct(?:s|ed)|close[sd]|reverted)$`)
	accusation = regexp.MustCompile(`(?i)^(?:bisect\w*|br(?:oke|oken|eaks?|eaking)|caus(?:e[sd]?|ing)|introduc\w+|regress\w+|culprit|blam\w+|offending|bad|good|` +
		`suspect\w*|started|revert(?:s|ing))$`)
	// A dating word places the fault in time, and leaves it to other sentences to say what the commit did.
	dating = regexp.MustCompile(`(?i)^(?:since|after|before|until)$`)
)

// role is what a sentence says of a commit. The strongest in an issue stands.
type role int

const (
	dated role = iota + 1
	mentioned
	accused
	credited
)

// possibleRepairs lists the hex words of an issue, except those that it gives as the cause of the fault.
func possibleRepairs(text string) []string {
	roles := map[string]role{}
	for _, sentence := range sentenceEnd.Split(linkStart.ReplaceAllString(text, ""), -1) {
		words := word.FindAllString(sentence, -1)
		for i, found := range words {
			if commitWord.MatchString(found) {
				roles[found] = max(roles[found], roleAt(words, i))
			}
		}
	}
	maps.DeleteFunc(roles, func(_ string, r role) bool { return r == dated || r == accused })
	return slices.Sorted(maps.Keys(roles))
}

// roleAt goes by the nearest telling word before a commit's name, as in "fixed by …", or else after it, as in "… broke it".
func roleAt(words []string, at int) role {
	const reach = 12
	before := slices.Clone(words[max(0, at-reach):at])
	slices.Reverse(before)
	found := mentioned
	for _, near := range slices.Concat(before, words[at+1:min(len(words), at+reach)]) {
		switch {
		case credit.MatchString(near):
			return credited
		case accusation.MatchString(near):
			return accused
		case dating.MatchString(near):
			found = dated
		}
	}
	return found
}
