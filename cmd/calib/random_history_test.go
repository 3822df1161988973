package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// sourceLine is a line that occurs once in a whole history.
type sourceLine struct {
	serial, indent int
	// writer numbers the commit that wrote it.
	writer int
}

// sourceFile is cut into blocks. A branch changes only odd ones while the mainline changes even ones, so merges are clean.
type sourceFile struct {
	path   string
	blocks [12][]sourceLine
}

type branch struct {
	tip   int
	files [3]sourceFile
}

// randomHistory writes a git fast-import stream in which commit N's subject ends in N.
type randomHistory struct {
	random         *rand.Rand
	stream         strings.Builder
	commits, lines int
	// planted gives, for each fix of one line, the commit that wrote that line.
	planted map[int]int
}

const (
	evenBlocks = iota
	oddBlocks
)

func newRandomHistory(random *rand.Rand, rounds int) *randomHistory {
	h, main := &randomHistory{random: random, planted: map[int]int{}}, &branch{}
	for i := range main.files {
		main.files[i].path = fmt.Sprintf("file%d.go", i)
		for j := range main.files[i].blocks {
			main.files[i].blocks[j] = []sourceLine{h.newLine(), h.newLine()}
		}
	}
	h.commit(main, "add")
	for range rounds {
		h.work(main, random.IntN(2))
		h.mergeBranch(main)
		h.fixOneLine(main)
	}
	main.files = [3]sourceFile{} // so that every line that is left is traced
	h.commit(main, "fix: delete")
	return h
}

func (h *randomHistory) newLine() sourceLine {
	h.lines++
	return sourceLine{serial: h.lines, writer: h.commits + 1}
}

func (h *randomHistory) commit(b *branch, subject string, merged ...int) {
	h.commits++
	fmt.Fprintf(&h.stream, "commit refs/heads/main\nmark :%d\ncommitter dev <dev@example.com> %d +0000\ndata <<END\n%s %[1]d\nEND\n",
		h.commits, projectStart.AddDate(0, 0, h.commits).Unix(), subject)
	if b.tip > 0 {
		fmt.Fprintf(&h.stream, "from :%d\n", b.tip)
	}
	for _, tip := range merged {
		fmt.Fprintf(&h.stream, "merge :%d\n", tip)
	}
	h.stream.WriteString("deleteall\n")
	for _, file := range b.files {
		if file.path == "" {
			continue
		}
		fmt.Fprintf(&h.stream, "M 644 inline %s\ndata <<END\n", file.path)
		for _, line := range slices.Concat(file.blocks[:]...) {
			fmt.Fprintf(&h.stream, "%sstep(%d,%[1]s%[2]d)\n", strings.Repeat(" ", line.indent), line.serial)
		}
		h.stream.WriteString("END\n")
	}
	b.tip = h.commits
}

// pickBlock returns a block that no other branch shares.
func (h *randomHistory) pickBlock(b *branch, parity int) (*sourceFile, *[]sourceLine) {
	file := &b.files[h.random.IntN(len(b.files))]
	block := &file.blocks[2*h.random.IntN(len(file.blocks)/2)+parity]
	*block = slices.Clone(*block)
	return file, block
}

// work commits one edit, insertion, deletion or new layout, now and then with a rename.
func (h *randomHistory) work(b *branch, parity int) {
	file, block := h.pickBlock(b, parity)
	switch at, kind := h.random.IntN(len(*block)), h.random.IntN(4); {
	case kind == 0:
		(*block)[at] = h.newLine()
	case kind == 1 && len(*block) > 1:
		*block = slices.Delete(*block, at, at+1)
	case kind == 2:
		for i := range *block {
			(*block)[i].indent = h.random.IntN(4)
		}
	default:
		*block = slices.Insert(*block, at, h.newLine(), h.newLine())
	}
	if h.random.IntN(5) == 0 {
		file.path = fmt.Sprintf("dir%d/é %d.go", h.random.IntN(2), h.commits)
	}
	h.commit(b, "work")
}

func (h *randomHistory) mergeBranch(main *branch) {
	base, side := *main, *main
	h.work(&side, oddBlocks)
	for range h.random.IntN(6) {
		if h.random.IntN(2) == 0 {
			h.work(main, evenBlocks)
		} else {
			h.work(&side, oddBlocks)
		}
	}
	for i, file := range side.files {
		if file.path != base.files[i].path {
			main.files[i].path = file.path
		}
		for j := oddBlocks; j < len(file.blocks); j += 2 {
			main.files[i].blocks[j] = file.blocks[j]
		}
	}
	if h.random.IntN(4) == 0 { // a line that neither parent has, as when a conflict is resolved
		_, block := h.pickBlock(main, evenBlocks)
		(*block)[0] = h.newLine()
	}
	h.commit(main, "merge", side.tip)
}

func (h *randomHistory) fixOneLine(main *branch) {
	_, block := h.pickBlock(main, h.random.IntN(2))
	line := &(*block)[h.random.IntN(len(*block))]
	h.planted[h.commits+1] = line.writer
	*line = h.newLine()
	h.commit(main, "fix: line")
}
