package rules

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/render"
)

// confirm asks once for each temporary rule, and once for each file that may have served.
func (w *Workspace) confirm(ctx context.Context, fates Fates, person string) error {
	var questions []string
	about := map[string][]*Fate{}
	for i := range fates {
		fate := &fates[i]
		if fate.Action != ToAsk {
			continue
		}
		question := fmt.Sprintf("Has %s served its purpose? Delete it?", fate.Path)
		if fate.State == stateDue {
			question = fmt.Sprintf("Delete these files, which are due under %s?", fate.Glob)
		}
		if about[question] = append(about[question], fate); len(about[question]) == 1 {
			questions = append(questions, question)
		}
	}
	for _, question := range questions {
		w.env.Console.Show(background(about[question]))
		isAgreed, err := w.env.Console.Confirm(ctx, question)
		if err != nil {
			return err
		}
		for _, fate := range about[question] {
			if isAgreed {
				fate.Action, fate.Reason, fate.approver = ToDelete, "", person
			} else {
				fate.Action, fate.Reason, fate.LinkedFrom = ToStay, "you said no", nil
			}
		}
	}
	return nil
}

// background is what a person should see before a question about some files.
func background(fates []*Fate) string {
	var paths, warnings, linkedFrom []string
	for _, fate := range fates {
		if fate.State == stateDue {
			paths = append(paths, indent+render.Escape(fate.Path))
		}
		if fate.warning != "" {
			warnings = append(warnings, render.Wrap(fate.warning, ""))
		}
		linkedFrom = append(linkedFrom, fate.LinkedFrom...)
	}
	if total := len(paths); total > sampleSize {
		paths = append(spread(paths, sampleSize), fmt.Sprintf("%sand %d more, which `calib rules clean` lists", indent, total-sampleSize))
	}
	lines := slices.Concat([]string{""}, paths, distinct(warnings))
	if linkedFrom = distinct(linkedFrom); len(linkedFrom) > 0 {
		lines = append(lines, render.Wrap("Links would break in "+render.Count(len(linkedFrom), "file")+listed(spread(linkedFrom, sampleSize), len(linkedFrom)), ""))
	}
	return strings.Join(lines, "\n")
}

func distinct(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }
