package subject

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/calib/calib/internal/ingest"
)

// Extension adds one subject's options and work to a kind of source that another subject reads.
type Extension struct {
	// Kind is the name of that kind.
	Kind  string
	Flags func() ingest.Flags
	// Read follows the kind's own.
	Read func(context.Context, *ingest.Run) error
}

// With returns the subject with one of its kinds extended.
func (s Subject) With(extension Extension) Subject {
	s.Kinds = slices.Clone(s.Kinds)
	i := slices.IndexFunc(s.Kinds, func(kind ingest.Kind) bool { return kind.Name == extension.Kind })
	own := s.Kinds[i]
	s.Kinds[i].Flags = func() ingest.Flags { return &joinedFlags{own.Flags(), extension.Flags()} }
	s.Kinds[i].Read = func(ctx context.Context, run *ingest.Run) error {
		if err := own.Read(ctx, run); err != nil {
			return err
		}
		return extension.Read(ctx, run)
	}
	return s
}

// joinedFlags are two structs of options that parse and encode as one.
type joinedFlags struct {
	Own   ingest.Flags `embed:""`
	Added ingest.Flags `embed:""`
}

func (j *joinedFlags) Check() error { return cmp.Or(j.Own.Check(), j.Added.Check()) }

func (j *joinedFlags) MarshalJSON() ([]byte, error) {
	options := ingest.Given(j.Own)
	maps.Copy(options, ingest.Given(j.Added))
	return json.Marshal(options)
}
