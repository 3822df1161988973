package rules

import (
	_ "embed"
	"slices"

	"github.com/calib/calib/internal/model"
	"github.com/calib/calib/internal/rules/rulebook"
)

//go:embed prompts/judge.txt
var judgePrompt string

// briefing writes the judge's prompts. Nominations come first; the open consults and the inventory get what room is left.
type briefing struct {
	judge     *model.Model
	consults  []rulebook.Consult
	inventory []InventoryRow
}

// memory is what earlier rounds left for the judge.
type memory struct {
	RelatedRejections map[int][]relatedRejection `json:"related_rejections_by_nomination"`
	OpenConsults      []rulebook.Consult         `json:"open_consults"`
}

// leastBackground is how many consults, and how many rows of the inventory, a prompt saves room for.
const leastBackground = 5

// batches splits dossiers among calls. One that would not fit even alone is abridged.
func (b briefing) batches(dossiers []dossier) [][]dossier {
	barePrompt := func(batch []dossier) string { return b.write(batch, leastBackground) }
	fitted := make([]dossier, len(dossiers))
	for i, d := range dossiers {
		most := b.judge.Fit(max(sampleSize, len(d.related), len(d.Overlaps)), func(n int) string { return barePrompt([]dossier{d.abridged(n)}) })
		fitted[i] = d.abridged(max(1, most))
	}
	return model.Split(b.judge, fitted, barePrompt)
}

// prompt is the call for one batch, and says whether it holds every consult and every row of the inventory.
func (b briefing) prompt(batch []dossier) (prompt string, isWhole bool) {
	// The rows that a nomination matches are the last to be left out.
	var matched, others []InventoryRow
	for _, row := range b.inventory {
		if slices.ContainsFunc(batch, func(d dossier) bool { return d.Glob.Matches(row.Path) || d.Glob.Matches(row.Path+"/*") }) {
			matched = append(matched, row)
		} else {
			others = append(others, row)
		}
	}
	b.inventory = append(matched, others...)
	all := max(len(b.consults), len(b.inventory))
	background := b.judge.Fit(all, func(n int) string { return b.write(batch, n) })
	return b.write(batch, background), background == all
}

func (b briefing) write(batch []dossier, background int) string {
	batch = slices.Clone(batch)
	past := memory{map[int][]relatedRejection{}, first(b.consults, background)}
	for i := range batch {
		if batch[i].ID = i + 1; len(batch[i].related) > 0 {
			past.RelatedRejections[batch[i].ID] = batch[i].related
		}
	}
	prompt := judgePrompt + model.Data("Nominations", batch) + model.Data("Nominations memory", past)
	if rows := first(b.inventory, background); len(rows) > 0 {
		prompt += model.Data("Inventory of known clutter", rows)
	}
	return prompt
}

// abridged keeps at most n entries of each list.
func (d dossier) abridged(n int) dossier {
	d.Sample, d.NearMisses, d.References = first(d.Sample, n), first(d.NearMisses, n), first(d.References, n)
	d.Excerpts, d.LastCommits, d.related = first(d.Excerpts, n), first(d.LastCommits, n), first(d.related, n)
	d.Overlaps = first(d.Overlaps, n)
	return d
}

func first[T any](list []T, n int) []T { return list[:min(n, len(list))] }
