package model

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
)

// errPartial marks an answer of which some items are valid. They are returned beside it.
var errPartial = errors.New("part of its answer is unreadable")

const mostFaultsNamed = 5

// List reads the valid objects of an answer that is an array, or an object that holds the array under key.
func List[T any](answer jsonl.Value, key string, readOne func(*jsonl.Record) T) ([]T, error) {
	items, faults := readItems(answer, key, readOne)
	return items, judgeList(len(items), faults)
}

// Numbered is List for an answer with one object for each of n questions, whose "id" counts from 1.
// It returns them in that order, with nil for any that has no valid answer.
func Numbered[T any](answer jsonl.Value, key string, n int, readOne func(*jsonl.Record) T) ([]*T, error) {
	ordered, answers := make([]*T, n), make([]int, n)
	_, faults := readItems(answer, key, func(r *jsonl.Record) (item T) {
		r.Require("id")
		id := int(ingest.Value(r.Integer("id")))
		if id < 1 || id > n {
			r.Failf("id %d was not asked for", id)
			return item
		}
		if answers[id-1]++; answers[id-1] > 1 {
			r.Failf("id %d is answered twice", id)
		}
		if item, ordered[id-1] = readOne(r), nil; r.Err() == nil {
			ordered[id-1] = &item
		}
		return item
	})
	valid := 0
	for i, item := range ordered {
		if item != nil {
			valid++
		} else if answers[i] == 0 {
			faults = append(faults, fmt.Sprintf("id %d is not answered", i+1))
		}
	}
	return ordered, judgeList(valid, faults)
}

// MergeNumbered is Question.Merge for answers that Numbered reads.
func MergeNumbered[T any](earlier, later []*T) []*T {
	for i := range later {
		later[i] = cmp.Or(later[i], earlier[i])
	}
	return later
}

func readItems[T any](answer jsonl.Value, key string, readOne func(*jsonl.Record) T) (items []T, faults []string) {
	if answer.IsObject() {
		answer = jsonl.Members(answer)[key]
	}
	if !answer.IsArray() {
		return nil, []string{fmt.Sprintf("no %q array", key)}
	}
	for i, element := range answer.Array() {
		record := jsonl.NewRecord(element)
		if item := readOne(record); record.Err() == nil {
			items = append(items, item)
		} else {
			faults = append(faults, fmt.Sprintf("item %d: %v", i+1, record.Err()))
		}
	}
	return items, faults
}

func judgeList(valid int, faults []string) error {
	if len(faults) == 0 {
		return nil
	} else if more := len(faults) - mostFaultsNamed; more > 0 {
		faults = append(faults[:mostFaultsNamed], fmt.Sprintf("and %d more", more))
	}
	if valid == 0 {
		return errors.New(strings.Join(faults, "; "))
	}
	return fmt.Errorf("%w: %s", errPartial, strings.Join(faults, "; "))
}
