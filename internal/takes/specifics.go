package takes

import (
	"iter"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// specifics are what trigrams barely see, yet makes two claims different claims.
type specifics struct {
	// key sums up numbers, dates and negation. Amounts keep their order, as in "from 5 to 10"; dates need not.
	key string
	// periods are words such as "year". Adding "this year" only rewords a claim; changing it to "this month" does not.
	periods string
}

func (s specifics) agreeWith(other specifics) bool {
	return s.key == other.key && (s.periods == other.periods || s.periods == "" || other.periods == "")
}

func specificsOf(claim string) specifics {
	var amounts, dates, periods []string
	negations, bound := 0, ""
	for word := range words(claim) {
		if !knownWords[word] && !strings.ContainsFunc(word, isOutsideAToZ) { // one look-up settles most words
			bound = ""
			continue
		}
		switch {
		case calendarWords[word] != "":
			dates = append(dates, calendarWords[word])
		case periodWords[word] != "":
			periods = append(periods, periodWords[word])
		case negationWords[word] || strings.HasSuffix(word, "n't"):
			negations++
		case magnitudeWords[word] != "" && len(amounts) > 0:
			amounts[len(amounts)-1] += magnitudeWords[word]
		case numberWords[word] != "":
			amounts = append(amounts, bound+numberWords[word])
		case !strings.ContainsFunc(word, unicode.IsNumber):
		case yearOrQuarter.MatchString(word):
			dates = append(dates, word)
		default:
			amounts = append(amounts, bound+withoutThousands(word))
		}
		if word != "than" {
			bound = boundWords[word]
		}
	}
	slices.Sort(dates)
	slices.Sort(periods)
	return specifics{strings.Join(amounts, " ") + "|" + strings.Join(dates, " ") + "|" + strconv.Itoa(negations), strings.Join(periods, " ")}
}

func withoutThousands(number string) string {
	if !strings.Contains(number, ",") {
		return number
	}
	return thousandsSeparator.ReplaceAllString(number, "$1")
}

// words yields a text's words in lower case. A number keeps its sign, currency, separators and percent
// sign, a contraction its apostrophe, and a comparison sign is a word by itself.
func words(text string) iter.Seq[string] {
	isSeparator := func(r rune) bool {
		return r == ' ' || isOutsideAToZ(r) && !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.In(r, unicode.M, unicode.Sc) && !strings.ContainsRune("'.,%+-<>", r)
	}
	return func(yield func(string) bool) {
		for word := range strings.FieldsFuncSeq(plainSigns.Replace(strings.ToLower(text)), isSeparator) {
			isPlain := !strings.ContainsFunc(word, isOutsideAToZ)
			if !isPlain {
				word = strings.TrimLeft(strings.TrimRight(word, "'.,-"), "',")
			}
			if isPlain || strings.ContainsFunc(word, unicode.IsNumber) {
				if !yield(word) {
					return
				}
				continue
			}
			for part := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == '.' || r == ',' || r == '-' }) {
				if !yield(part) {
					return
				}
			}
		}
	}
}

// isOutsideAToZ spares most of a claim the Unicode tables and the trimming, since dedup reads every word.
func isOutsideAToZ(r rune) bool { return r < 'a' || r > 'z' }

var (
	plainSigns         = strings.NewReplacer("’", "'", "−", "-", "<", " < ", ">", " > ", "≤", " < ", "≥", " > ")
	yearOrQuarter      = regexp.MustCompile(`^(?:(?:19|20)\d\d|q[1-4]|h[12])$`)
	thousandsSeparator = regexp.MustCompile(`,(\d{3})`)

	negationWords = setOf("not no never none nobody nothing neither nor cannot without unlikely unable fail fails wont cant dont doesnt isnt")
	boundWords    = synonyms("> above over more least", "< below under less fewer most")
	numberWords   = synonyms("0 zero", "1 one", "2 two twice double", "3 three triple", "4 four quadruple", "5 five", "6 six",
		"7 seven", "8 eight", "9 nine", "10 ten", "11 eleven", "12 twelve dozen", "13 thirteen", "14 fourteen", "15 fifteen",
		"16 sixteen", "17 seventeen", "18 eighteen", "19 nineteen", "20 twenty", "30 thirty", "40 forty", "50 fifty", "60 sixty",
		"70 seventy", "80 eighty", "90 ninety", "100 hundred", "1k thousand", "1m million", "1b billion", "1t trillion",
		"1/2 half halve", "1st first", "2nd second", "3rd third", "4th fourth", "5th fifth")
	magnitudeWords = synonyms("k thousand", "m million", "b billion bn", "t trillion", "% percent")
	calendarWords  = synonyms("jan january", "feb february", "mar march", "apr april", "may", "jun june", "jul july",
		"aug august", "sep sept september", "oct october", "nov november", "dec december",
		"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "spring", "summer", "autumn fall", "winter",
		"today", "tomorrow", "next", "last")
	periodWords = synonyms("day days", "week weeks", "month months", "quarter quarters", "year years", "decade decades")

	// knownWords are those of all the lists above.
	knownWords = func() map[string]bool {
		known := maps.Clone(negationWords)
		for _, list := range []map[string]string{synonyms("than"), boundWords, numberWords, magnitudeWords, calendarWords, periodWords} {
			for word := range list {
				known[word] = true
			}
		}
		return known
	}()
)

func setOf(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// synonyms maps each word of a group to the group's first.
func synonyms(groups ...string) map[string]string {
	canonical := map[string]string{}
	for _, group := range groups {
		for word := range strings.FieldsSeq(group) {
			canonical[word], _, _ = strings.Cut(group, " ")
		}
	}
	return canonical
}
