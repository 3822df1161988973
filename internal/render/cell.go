package render

import (
	"encoding/hex"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
)

// exact writes a cell at full precision. Null is empty.
func exact(cell any) string {
	switch value := cell.(type) {
	case nil:
		return ""
	case string:
		return value
	case int64:
		return strconv.FormatInt(value, 10)
	case []byte:
		return hex.EncodeToString(value)
	case float64:
		if size := math.Abs(value); size != 0 && (size < 1e-6 || size >= 1e21) {
			return strconv.FormatFloat(value, 'g', -1, 64)
		}
		return strconv.FormatFloat(value, 'f', -1, 64)
	default:
		return fmt.Sprint(value)
	}
}

const pieceBytes = 64 << 10

// pieces yields exact(cell) a little at a time, cut between characters.
// Escapes can make a text six times as long, which is too much to hold for the longest.
func pieces(cell any) iter.Seq[string] {
	return func(yield func(string) bool) {
		if blob, ok := cell.([]byte); ok {
			for piece := range slices.Chunk(blob, pieceBytes) {
				if !yield(exact(piece)) {
					return
				}
			}
			return
		}
		for text := exact(cell); text != ""; {
			piece := text
			if len(text) > pieceBytes {
				piece = Clip(text, pieceBytes)
			}
			if text = text[len(piece):]; !yield(piece) {
				return
			}
		}
	}
}
