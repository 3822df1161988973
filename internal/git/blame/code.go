package blame

import (
	"bytes"
	"cmp"
	"path"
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

// parse picks the code out of whole lines of text, which may start inside a block comment.
func (s syntax) parse(text []byte, isInComment bool) (c code) {
	var kept []byte
	place := 0
	for line := range bytes.Lines(text) {
		if kept, isInComment = s.strip(kept[:0], line, isInComment); len(kept) > 0 {
			c.hashes, c.places, c.texts = append(c.hashes, xxh3.Hash(kept)), append(c.places, place), append(c.texts, line)
		}
		place++
	}
	return c
}

// isPlain marks the bytes that are code in any syntax, so that a run of them can be kept at once.
var isPlain = func() (table [256]bool) {
	marks := "\\\"'`"
	for _, s := range syntaxes {
		marks += s.line + s.open
	}
	for c := range table {
		table[c] = c > ' ' && strings.IndexByte(marks, byte(c)) < 0
	}
	return table
}()

// strip appends a line's code to kept, and reports whether the line ends inside a block comment.
// Quotes are followed only to the end of the line, so a misread one does no lasting harm.
func (s syntax) strip(kept, line []byte, isInComment bool) ([]byte, bool) {
	var quote byte
	for i := 0; i < len(line); i++ {
		c := line[i]
		starts := func(mark string) bool { return mark != "" && c == mark[0] && bytes.HasPrefix(line[i:], []byte(mark)) }
		switch {
		case c <= ' ':
		case isInComment:
			length := bytes.Index(line[i:], []byte(s.close))
			if length < 0 {
				return kept, true
			}
			i, isInComment = i+length+len(s.close)-1, false
		case isPlain[c]:
			start := i
			for i+1 < len(line) && isPlain[line[i+1]] {
				i++
			}
			kept = append(kept, line[start:i+1]...)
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
		scratch, isInComment = s.strip(scratch[:0], line, isInComment)
		text = rest
	}
	return isInComment
}
