package blame

import (
	"bytes"
	"cmp"
	"math"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/zeebo/xxh3"
)

// code is a file's lines of code. Blank lines, comments and white space are gone, so that changing them changes nothing.
type code struct {
	hashes []uint64
	// places say which of the text's lines they are, from 0.
	places []int
	texts  [][]byte
}

// syntax is how a language writes comments.
type syntax struct{ line, open, close string }

var syntaxes = bySuffix(map[syntax]string{
	{"//", "/*", "*/"}:  ".c .h .cc .cpp .cxx .hh .hpp .m .mm .cs .go .rs .java .kt .kts .scala .swift .dart .js .jsx .mjs .cjs .ts .tsx .php .proto .zig .groovy .gradle .scss .less",
	{"", "/*", "*/"}:    ".css",
	{"#", "", ""}:       ".py .pyi .rb .sh .bash .zsh .pl .pm .r .jl .ex .exs .yml .yaml .toml .tf .mk .am .ac .cmake .nix .ps1 .bats makefile dockerfile configure",
	{"--", "/*", "*/"}:  ".sql",
	{"--", "", ""}:      ".lua .hs .elm",
	{"", "<!--", "-->"}: ".html .xml",
})

func bySuffix(lists map[syntax]string) map[string]syntax {
	all := map[string]syntax{}
	for s, list := range lists {
		for suffix := range strings.FieldsSeq(list) {
			all[suffix] = s
		}
	}
	return all
}

func syntaxOf(file string) syntax {
	return syntaxes[strings.ToLower(cmp.Or(path.Ext(file), path.Base(file)))]
}

func newCode(room int) code {
	return code{make([]uint64, 0, room), make([]int, 0, room), make([][]byte, 0, room)}
}

// parse picks the code out of whole lines of text, which may start inside a block comment.
func (s syntax) parse(text []byte, isInComment bool) code {
	if len(text) == 0 {
		return code{}
	}
	c, kept, place := newCode(bytes.Count(text, newline)+1), make([]byte, 0, 256), 0
	for line := range bytes.Lines(text) {
		if kept, isInComment = s.strip(kept, line, isInComment); len(kept) > 0 {
			c.hashes, c.places, c.texts = append(c.hashes, xxh3.Hash(kept)), append(c.places, place), append(c.texts, line)
		}
		place++
	}
	return c
}

// parseVersions parses two versions of a file, but the lines that both start and end with only once.
func (s syntax) parseVersions(oldText, newText []byte) (before, after code) {
	head, tail := sharedEnds(oldText, newText)
	oldMiddle, newMiddle := oldText[head:len(oldText)-tail], newText[head:len(newText)-tail]
	isInComment := s.endsInComment(oldText[:head], false)
	if tail == 0 || s.endsInComment(oldMiddle, isInComment) != s.endsInComment(newMiddle, isInComment) {
		tail, newMiddle = 0, newText[head:]
	}
	before, middle := s.parse(oldText, false), s.parse(newMiddle, isInComment)
	start, oldLines, newLines := bytes.Count(oldText[:head], newline), bytes.Count(oldMiddle, newline), bytes.Count(newMiddle, newline)
	after = newCode(len(before.hashes) + len(middle.hashes))
	after.add(before, 0, start, 0)
	after.add(middle, 0, math.MaxInt, start)
	if tail > 0 {
		after.add(before, start+oldLines, math.MaxInt, newLines-oldLines)
	}
	return before, after
}

// add appends the code on another text's lines [start, end), and moves it down by some lines.
func (c *code) add(other code, start, end, shift int) {
	from, to := sort.SearchInts(other.places, start), sort.SearchInts(other.places, end)
	c.hashes, c.texts = append(c.hashes, other.hashes[from:to]...), append(c.texts, other.texts[from:to]...)
	for _, place := range other.places[from:to] {
		c.places = append(c.places, place+shift)
	}
}

// The classes of bytes. The first two are also how many bytes of code each stands for.
const (
	blank = iota
	plain
	// special may start a quotation, an escape or, in some syntax, a comment.
	special
)

var classes = func() (table [256]uint8) {
	for c := ' ' + 1; c < 256; c++ {
		table[c] = plain
	}
	for _, c := range "\\\"'`" {
		table[c] = special
	}
	for _, s := range syntaxes {
		for _, mark := range []string{s.line, s.open} {
			if mark != "" {
				table[mark[0]] = special
			}
		}
	}
	return table
}()

// keepPlain appends the code that comes before the first special byte, and says where that is. kept must have room.
// It writes blanks too and then writes over them, since a branch at each word would mostly be mispredicted.
func keepPlain(kept, text []byte) ([]byte, int) {
	room, n := kept[:cap(kept)], len(kept)
	for i, c := range text {
		if classes[c] == special {
			return room[:n], i
		}
		room[n] = c
		n += int(classes[c])
	}
	return room[:n], len(text)
}

// strip returns a line's code, in buffer if that has room, and reports whether the line ends inside a block comment.
// Quotes are followed only to the end of the line, so a misread one does no lasting harm.
func (s syntax) strip(buffer, line []byte, isInComment bool) ([]byte, bool) {
	kept := slices.Grow(buffer[:0], len(line))
	var quote byte
	for i := 0; i < len(line); i++ {
		c := line[i]
		starts := func(mark string) bool { return mark != "" && c == mark[0] && bytes.HasPrefix(line[i:], []byte(mark)) }
		switch {
		case isInComment:
			length := bytes.Index(line[i:], []byte(s.close))
			if length < 0 {
				return kept, true
			}
			i, isInComment = i+length+len(s.close)-1, false
		case classes[c] != special:
			var length int
			kept, length = keepPlain(kept, line[i:])
			i += length - 1
		case c == '\\' && i+1 < len(line) && line[i+1] > ' ':
			kept, i = append(kept, c, line[i+1]), i+1
		case quote != 0 || c == '"' || c == '\'' || c == '`':
			if kept = append(kept, c); quote == 0 {
				quote = c
			} else if quote == c {
				quote = 0
			}
		// In $# or a#b, a hash starts no comment.
		case starts(s.line) && (c != '#' || i == 0 || line[i-1] <= ' '):
			return kept, false
		// In dir/* or a regular expression, a slash and a star start none either.
		case starts(s.open) && (i == 0 || line[i-1] <= ' ' || bytes.Contains(line[i:], []byte(s.close)) || line[i-1] == ';'):
			i, isInComment = i+len(s.open)-1, true
		default:
			kept = append(kept, c)
		}
	}
	return kept, isInComment
}

// endsInComment reports whether whole lines of text leave a block comment open. It reads only the lines that hold a mark.
func (s syntax) endsInComment(text []byte, isInComment bool) bool {
	var scratch []byte
	for s.open != "" {
		mark := s.open
		if isInComment {
			mark = s.close
		}
		at := bytes.Index(text, []byte(mark))
		if at < 0 {
			break
		}
		line, rest, _ := bytes.Cut(text[bytes.LastIndexByte(text[:at], '\n')+1:], []byte("\n"))
		scratch, isInComment = s.strip(scratch, line, isInComment)
		text = rest
	}
	return isInComment
}
