package render

// Clip cuts text to at most limit code points.
func Clip(text string, limit int) string {
	for offset := range text {
		if limit--; limit < 0 {
			return text[:offset]
		}
	}
	return text
}

// Shorten is Clip for display: it marks the cut.
func Shorten(text string, limit int) string {
	if Clip(text, limit) == text {
		return text
	}
	return Clip(text, limit-1) + "…"
}
