package rules

import (
	"regexp"
	"strings"
)

var (
	// A drawing of folders has branches or, in a block of code, lines that are only a path and perhaps a remark.
	branch    = regexp.MustCompile("^[\\s#>*/|]*(?:[│┃├└┣┗╰]|[|`+\\\\]-{2,3} ?[\\w.])")
	barePath  = regexp.MustCompile(`^[^\pL\pN]*[\w.*<>{}@/-]+(?:/|\.\w+)(?:\s*$|\s+(?:#|//|<-|←|--|[-–—(])|\s{2,})`)
	codeFence = regexp.MustCompile("^\\s*(?:```|~~~)")
	listItem  = regexp.MustCompile(`^\s*(?:[-*+]|\d+\.) `)
	heading   = regexp.MustCompile(`^#+ `)
)

// instructionReader follows a file line by line, since a plea may be about what stands below it.
type instructionReader struct {
	isInCode bool
	// lead is a plea that named nothing itself: a heading, a line that ends in a colon, or a sentence that goes on.
	lead      string
	hasBegun  bool
	isOwnPlea bool
}

// read says whether a line pleads to keep what it names, and whether it is part of a drawing of folders.
func (r *instructionReader) read(line string) (isPlea, isDrawing bool) {
	r.isInCode = r.isInCode != codeFence.MatchString(line)
	isBlank := strings.TrimSpace(line) == ""
	switch {
	case r.isInCode:
	case heading.MatchString(line):
		r.lead = ""
	case heading.MatchString(r.lead):
	case strings.HasSuffix(r.lead, ":"): // it holds for the next block
		if isBlank && r.hasBegun {
			r.lead = ""
		}
	case isBlank || r.hasBegun || listItem.MatchString(line):
		r.lead = ""
	}
	r.hasBegun = r.hasBegun || !isBlank
	isDrawing = branch.MatchString(line) || (r.isInCode || strings.HasPrefix(line, "    ") && !listItem.MatchString(line)) && barePath.MatchString(line)
	_, remark, _ := strings.Cut(line, "# ")
	r.isOwnPlea = plea.MatchString(line) || keepOrder.MatchString(line) || isDrawing && keepOrder.MatchString(remark)
	return r.isOwnPlea || r.lead != "", isDrawing
}

// noteLead follows read, once it is known whether the line names anything.
func (r *instructionReader) noteLead(line string, namesAny bool) {
	line = strings.TrimRight(line, " \t\r*_")
	if r.isOwnPlea && !namesAny && !r.isInCode && r.lead == "" && !strings.ContainsAny(line[len(line)-1:], ".!?") {
		r.lead, r.hasBegun = line, false
	}
}
