package blame

import (
	"slices"
	"sort"
)

// move is a run of lines that a commit did not write, but took from a file of its parent.
type move struct {
	path                       string
	oldStart, newStart, length int
}

// moves are those into one file, in order.
type moves []move

// origin finds where a line was, if it only moved.
func (all moves) origin(index int) (path string, was int, isMoved bool) {
	i := sort.Search(len(all), func(i int) bool { return all[i].newStart+all[i].length > index })
	if i == len(all) || index < all[i].newStart {
		return "", 0, false
	}
	return all[i].path, all[i].oldStart + index - all[i].newStart, true
}

// with adds a run of code. The blank lines and comments within it go along, as long as they keep their number.
func (all moves) with(path string, removed, added []codeLine) moves {
	for i, line := range added {
		was, is := int(removed[i].place), int(line.place)
		if last := len(all) - 1; i > 0 && all[last].oldStart-all[last].newStart == was-is {
			all[last].length = is + 1 - all[last].newStart
		} else {
			all = append(all, move{path, was, is, 1})
		}
	}
	return all
}

const (
	// A run with fewer names may be an idiom that was written anew, unless it closely follows a longer one.
	fewestMovedNames = 6
	widestGap        = 8
	// mostSources keeps a line that recurs from costing the square of its number.
	mostSources = 4
)

// source is a place among the lines that a commit removed from one of its files.
type source struct{ file, index int32 }

// findMoves matches the code that a commit added with the code that it removed, from any of its files. What it only laid out anew moved too.
func findMoves(files []fileTask) {
	sources := map[uint32][]source{}
	for f := range files {
		for i, line := range files[f].removed {
			if line.names > 0 && len(sources[line.hash]) < mostSources {
				sources[line.hash] = append(sources[line.hash], source{int32(f), int32(i)})
			}
		}
	}
	for f := 0; f < len(files) && len(sources) > 0; f++ {
		added, next, lastEnd := files[f].added, source{file: -1}, 0
		for i := 0; i < len(added); {
			var from source
			length := 0
			for _, s := range sources[added[i].hash] {
				lines, names := sharedRun(files[s.file].removed[s.index:], added[i:])
				isSequel := s.file == next.file && s.index >= next.index && max(int(s.index-next.index), i-lastEnd) <= widestGap
				if lines > length && (names >= fewestMovedNames || isSequel) {
					from, length = s, lines
				}
			}
			if length > 0 {
				files[f].moves = files[f].moves.with(files[from.file].Path, files[from.file].removed[from.index:], added[i:i+length])
				next, lastEnd = source{from.file, from.index + int32(length)}, i+length
			}
			i += max(1, length)
		}
	}
	for f := range files {
		for _, m := range files[f].relaid {
			m.path = files[f].Path
			files[f].moves = append(files[f].moves, m)
		}
		slices.SortFunc(files[f].moves, func(a, b move) int { return a.newStart - b.newStart })
	}
}

// sharedRun measures the code that two lists start with, up to where either passes over a line that stayed.
func sharedRun(removed, added []codeLine) (lines, names int) {
	for lines < min(len(removed), len(added)) && removed[lines].hash == added[lines].hash && (lines == 0 || !added[lines].startsHunk) {
		names += int(added[lines].names)
		lines++
	}
	return lines, names
}
