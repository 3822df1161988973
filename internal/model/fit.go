package model

import "sort"

// bytesPerToken errs low. English prose has about four, but paths, JSON and other scripts have fewer.
const bytesPerToken = 3

// Fits reports whether a prompt leaves a quarter of the model's context for the answer. That matters
// because a local server drops what does not fit, and answers as if it had read it all.
func (m *Model) Fits(prompt string) bool {
	return len(prompt)/bytesPerToken <= m.limits.Context-m.limits.Context/4
}

// Fit returns the largest n, up to most, for which prompt(n) fits, or else 0. A larger n must not give a shorter prompt.
// n may count anything, such as the entries of a list or the characters of a text.
func (m *Model) Fit(most int, prompt func(n int) string) int {
	tooMany := 1 // doubling it first means that no prompt is built of much more than fits
	for tooMany <= most && m.Fits(prompt(tooMany)) {
		tooMany *= 2
	}
	return sort.Search(min(most, tooMany-1), func(n int) bool { return !m.Fits(prompt(n + 1)) })
}

// Split cuts items into consecutive batches whose prompts fit. An item that is too long even alone
// gets a batch to itself, so shorten such items first, with Fit.
func Split[T any](m *Model, items []T, prompt func(batch []T) string) (batches [][]T) {
	for len(items) > 0 {
		n := max(1, m.Fit(len(items), func(n int) string { return prompt(items[:n]) }))
		batches, items = append(batches, items[:n:n]), items[n:]
	}
	return batches
}
