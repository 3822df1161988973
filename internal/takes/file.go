package takes

import (
	"context"
	"iter"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
)

// FileKind reads takes from JSONL, or from the JSON array that gbrain prints.
var FileKind = ingest.Kind{Name: "takes", Clues: fileClues, Locate: ingest.LocateFile, Read: readFile, Pending: ingest.FileSize}

// gbrainPageSize is the most takes that `gbrain takes list` prints.
const gbrainPageSize = 100

func readFile(ctx context.Context, run *ingest.Run) error {
	path := run.Source.Path
	first, err := ingest.FirstLine(path)
	if err != nil {
		return err
	}
	if !jsonl.OpensDocument(first) {
		_, err := run.Follow(ctx, takeFormat, ingest.Lines{Path: path})
		return err
	}
	text, err := jsonl.ReadFile(path)
	if err != nil {
		return err
	}
	return run.Mirror(ctx, takeFormat, ingest.Document{
		Path: path, Fingerprint: ingest.Fingerprint(text),
		Open: func() (string, iter.Seq2[ingest.Record, error], error) {
			records, err := ingest.Elements(path, text)
			if len(records) == gbrainPageSize {
				run.Console.Warnf("%s holds exactly %d takes, which is where `gbrain takes list` stops; "+
					"page through gbrain's takes_list operation for the rest", path, gbrainPageSize)
			}
			return "", ingest.Records(records), err
		},
	})
}
