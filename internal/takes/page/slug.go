package page

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

var (
	// Latin accents and Hebrew points are optional in writing. Other scripts' marks are part of the word.
	optionalMarks = regexp.MustCompile(`[\x{0300}-\x{036F}\x{0591}-\x{05C7}]`)
	notInSlug     = regexp.MustCompile(`[^\p{Ll}\p{Lm}\p{Lo}\pM\pN._\s\pZ-]`)
	wordGap       = regexp.MustCompile(`[\s\pZ-]+`)
)

// Slugify spells a path as gbrain does: "People/Zoë Vale" becomes people/zoe-vale.
func Slugify(path string) string {
	var segments []string
	for segment := range strings.SplitSeq(strings.ReplaceAll(path, `\`, "/"), "/") {
		segment = norm.NFC.String(optionalMarks.ReplaceAllString(norm.NFD.String(segment), ""))
		segment = notInSlug.ReplaceAllString(cases.Lower(language.Und).String(segment), "")
		if segment = strings.Trim(wordGap.ReplaceAllString(segment, "-"), "-"); segment != "" {
			segments = append(segments, segment)
		}
	}
	return strings.Join(segments, "/")
}

// Slug is the name by which gbrain knows the page. The front matter may only respell it, so that no
// page can pass for another, or else supply it where the file's name has no letter or digit.
func (p *Page) Slug() string {
	slug := Slugify(p.Name)
	if strings.Contains(p.text[:p.bodyStart], "slug") {
		if declared := p.field("slug").text; declared != "" && (slug == "" || Slugify(declared) == slug) {
			return declared
		}
	}
	return cmp.Or(slug, p.Name)
}
