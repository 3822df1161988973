package history

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/timestamp"
)

// CommittedCorrections is the file of corrections that is read from the mainline.
const CommittedCorrections = ".calib-corrections.csv"

const longestCorrections = 8 << 20

// correctionsKind reads the corrections.csv that `calib export` writes.
var correctionsKind = ingest.Kind{
	Name:   "corrections",
	Clues:  ingest.Clues{Name: fitOfCorrections},
	Locate: ingest.LocateFile,
	Read:   readCorrectionsFile,
}

// sharedCorrection is a row of such a file.
type sharedCorrection struct {
	Correction
	SourceID int64
}

var sharedCorrectionFormat = &ingest.Format{
	Name: "shared correction", Version: 1, Tables: []string{"shared_correction_rows"}, Settle: correctionFormat.Settle,
	NewDecoder: ingest.Into("shared_correction_rows", decodeCorrection),
}

// correctionsHeader is a line that has the headings fix and word, in either order.
var correctionsHeader = regexp.MustCompile(`(?im)^(?:[\w "]*[,;\t|])*[ "]*(?:fix[ "]*[,;\t|](?:[\w "]*[,;\t|])*[ "]*word|word[ "]*[,;\t|](?:[\w "]*[,;\t|])*[ "]*fix)[ "]*(?:[,;\t|][\w "]*)*\r?$`)

// fitOfCorrections goes by the header, since any other CSV file is taken for forecasts.
func fitOfCorrections(path string) (ingest.Fit, error) {
	for line := range ingest.FirstLines(path) {
		if correctionsHeader.Match(bytes.ReplaceAll(line, []byte("\r"), []byte("\n"))) {
			return ingest.Certain, nil
		}
	}
	return ingest.NoFit, nil
}

func readCorrectionsFile(ctx context.Context, run *ingest.Run) error {
	path := run.Source.Path
	if ingest.FileSize(path) > longestCorrections {
		return fmt.Errorf("%s: it is longer than %d KiB; shorten it", path, longestCorrections>>10)
	}
	text, err := jsonl.ReadFile(path)
	if err != nil {
		return err
	}
	header, rows, err := splitCorrections(text)
	if err != nil {
		return fmt.Errorf("%s:1: %w", path, err)
	}
	return mirrorCorrections(ctx, run, path, text, header, rows)
}

// readCommittedCorrections sets a file that cannot be read aside, so that one bad commit does not stop every ingest.
func readCommittedCorrections(ctx context.Context, run *ingest.Run, clone checkout) error {
	var header string
	var rows []ingest.Record
	text, err := committedText(clone, CommittedCorrections, longestCorrections)
	if err == nil {
		header, rows, err = splitCorrections(text)
	}
	if err != nil {
		text, rows = err.Error(), []ingest.Record{{Line: 1, Fault: strings.TrimPrefix(err.Error(), CommittedCorrections+": ")}}
	} else if len(rows) == 0 {
		wasRead, err := store.One[bool](ctx, run.DB, "SELECT EXISTS (SELECT 1 FROM files WHERE source_id = ? AND path = ?)", run.Source.ID, CommittedCorrections)
		if err != nil || !wasRead {
			return err
		}
	}
	return mirrorCorrections(ctx, run, CommittedCorrections, text, header, rows)
}

func mirrorCorrections(ctx context.Context, run *ingest.Run, path, text, header string, rows []ingest.Record) error {
	return run.Mirror(ctx, sharedCorrectionFormat, ingest.Document{
		Path: path, Fingerprint: ingest.Fingerprint(text),
		Open: func() (string, iter.Seq2[ingest.Record, error], error) { return header, ingest.Records(rows), nil },
	})
}

func splitCorrections(text string) (header string, rows []ingest.Record, err error) {
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	at := correctionsHeader.FindStringIndex(text)
	if at == nil && strings.TrimSpace(text) == "" {
		return "", nil, nil
	} else if at == nil {
		return "", nil, errors.New("no row has the headings fix and word; start from the corrections.csv that `calib export` writes")
	}
	header, linesAbove, body := strings.TrimRight(text[at[0]:at[1]], "\r"), strings.Count(text[:at[0]], "\n"), text[at[0]:]
	for reader := cellReader(header, body); ; {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return header, rows, nil
		}
		row := ingest.Record{Raw: strings.Trim(body[start:reader.InputOffset()], "\r\n\uFEFF")}
		if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			row.Line, row.Fault = int64(linesAbove+broken.StartLine), "a quote is out of place; close it, or double it if it is part of the text"
			if broken.Line > broken.StartLine {
				row.Fault += fmt.Sprintf(". It takes in the rows up to line %d", linesAbove+broken.Line)
			}
		} else {
			line, _ := reader.FieldPos(0)
			row.Line = int64(linesAbove + line)
		}
		if row.Fault != "" || row.Raw != header && strings.TrimSpace(strings.Join(cells, "")) != "" {
			rows = append(rows, row)
		}
	}
}

func cellReader(header, text string) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = rune(header[strings.IndexAny(header, ",;\t|")]), -1
	reader.TrimLeadingSpace = reader.Comma != '\t'
	return reader
}

// correctionCells reads the cells of one row by their headings, and keeps the first failure.
type correctionCells struct {
	headings, cells []string
	err             error
}

func decodeCorrection(event *ingest.Event) ([]sharedCorrection, error) {
	var row correctionCells
	row.headings, _ = cellReader(event.Context, strings.ToLower(event.Context)).Read() // both were read once before
	row.cells, _ = cellReader(event.Context, event.Raw).Read()
	if len(row.cells) > len(row.headings) && strings.Join(row.cells[len(row.headings):], "") != "" {
		return nil, errors.New("the row has more cells than the header; quote any that holds the separator")
	}
	c := Correction{
		Fix: ingest.Value(row.hash("fix", true)), Word: row.word(), Why: row.text("why"), SaidUs: ingest.Value(row.time("said_at")),
	}
	if c.Culprit = row.hash("culprit", c.Word == Culprit); row.err != nil {
		return nil, row.err
	}
	c.likeness = likeness{row.time("fix_authored_at"), row.text("fix_subject"), row.time("culprit_authored_at"), row.text("culprit_subject")}
	if row.err != nil {
		event.Warnf("%v. The correction holds, but will not follow a rebase", row.err)
	}
	return []sharedCorrection{{c, event.SourceID}}, nil
}

func (r *correctionCells) refuse(heading, wanted string) {
	if r.err == nil {
		r.err = fmt.Errorf("%s is %.60q; it must be %s", heading, ingest.Value(r.text(heading)), wanted)
	}
}

func (r *correctionCells) text(heading string) *string {
	i := slices.IndexFunc(r.headings, func(name string) bool { return strings.ReplaceAll(strings.TrimSpace(name), " ", "_") == heading })
	if i < 0 || i >= len(r.cells) {
		return nil
	}
	return store.Null(strings.TrimSpace(render.FromSpreadsheet(r.cells[i])))
}

func (r *correctionCells) word() Word {
	word := Word(strings.NewReplacer("-", " ", "_", " ").Replace(strings.ToLower(ingest.Value(r.text("word")))))
	if word != Culprit && word != NotAFix && word != Undo {
		r.refuse("word", "culprit, not a fix or undo")
	}
	return word
}

func (r *correctionCells) hash(heading string, isNeeded bool) *string {
	hash := strings.ToLower(ingest.Value(r.text(heading)))
	if (isNeeded || hash != "") && !commitWord.MatchString(hash) {
		r.refuse(heading, "a commit's hash, of 7 digits or more")
	}
	return store.Null(hash)
}

func (r *correctionCells) time(heading string) *int64 {
	text := r.text(heading)
	if text == nil {
		return nil
	}
	date, err := timestamp.ParseDate(*text, timestamp.Unknown)
	if err != nil {
		r.refuse(heading, "a time such as 2026-03-14T09:30:00Z")
		return nil
	}
	return new(date.UnixMicro())
}
