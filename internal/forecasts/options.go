package forecasts

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/timestamp"
)

// Options point at a table's columns, and say how to read them.
type Options struct {
	Probability     []string         `json:"probability,omitempty" group:"Forecast files (remembered):" sep:"none" placeholder:"COLUMN" help:"The probabilities. Repeat it for one forecaster per column."`
	Outcome         names            `json:"outcome,omitempty" group:"Forecast files (remembered):" sep:"none" placeholder:"COLUMN" help:"What happened. Give one, or one for each --probability, in order."`
	Answer          names            `json:"answer,omitempty" group:"Forecast files (remembered):" sep:"none" placeholder:"COLUMN" help:"A classifier's answer. The probability is then its confidence, and --outcome the true label."`
	Forecaster      names            `json:"forecaster,omitempty" group:"Forecast files (remembered):" sep:"none" placeholder:"COLUMN" help:"Who forecast."`
	Category        names            `json:"category,omitempty" group:"Forecast files (remembered):" sep:"none" placeholder:"COLUMN" help:"What about."`
	Date            names            `json:"date,omitempty" group:"Forecast files (remembered):" sep:"none" placeholder:"COLUMN" help:"When."`
	Question        names            `json:"question,omitempty" group:"Forecast files (remembered):" sep:"none" placeholder:"COLUMN" help:"Count a forecaster's updates on one question once. Repeat it if several columns name the question."`
	Updates         *string          `json:"updates,omitempty" group:"Forecast files (remembered):" enum:"first,last,mean" placeholder:"WHICH" help:"Which update counts: first, last (default) or mean."`
	OutcomeYes      []string         `json:"outcome_yes,omitempty" group:"Forecast files (remembered):" sep:"none" placeholder:"VALUE" help:"An outcome that means it happened. Repeatable."`
	OutcomeNo       []string         `json:"outcome_no,omitempty" group:"Forecast files (remembered):" sep:"none" placeholder:"VALUE" help:"An outcome that means it did not. Repeatable."`
	OutcomeAnnulled []string         `json:"outcome_annulled,omitempty" group:"Forecast files (remembered):" sep:"none" placeholder:"VALUE" help:"An outcome that is left out of the score. Repeatable."`
	DateOrder       *timestamp.Order `json:"date_order,omitempty" group:"Forecast files (remembered):" enum:"dmy,mdy" placeholder:"ORDER" help:"How to read 03/04/2026: dmy or mdy."`
	Percent         *bool            `json:"percent,omitempty" group:"Forecast files (remembered):" negatable:"" help:"Read a bare 70 as 70%."`
	Encoding        string           `json:"encoding,omitempty" group:"Forecast files (remembered):" placeholder:"NAME" help:"The text's encoding, such as windows-1252 (default: utf-8)."`
}

// Check refuses flags that contradict each other. Only the file can tell whether the names fit.
func (o *Options) Check() error {
	for flag, given := range map[string]names{"answer": o.Answer, "forecaster": o.Forecaster, "category": o.Category, "date": o.Date} {
		if distinct := given.distinct(); len(distinct) > 1 {
			return fmt.Errorf("--%s names both %q and %q; give one column", flag, distinct[0], distinct[1])
		}
	}
	if len(o.Outcome.distinct()) > 1 && len(o.Probability) > 0 && len(o.Outcome) != len(o.Probability) {
		return fmt.Errorf("--outcome names %s and --probability %d; give one outcome for them all, or one for each, in order",
			render.Count(len(o.Outcome), "column"), len(o.Probability))
	}
	if len(o.Answer.distinct()) > 0 && max(len(o.Probability), len(o.Outcome.distinct())) > 1 {
		return errors.New("--answer goes with one --probability and one --outcome; give each classifier rows of its own, and name it with --forecaster")
	}
	if _, err := decoderOf(o.Encoding); err != nil {
		return err
	}
	return o.coding().check()
}

func (o *Options) coding() coding {
	return coding{Yes: spellings(o.OutcomeYes), No: spellings(o.OutcomeNo), Annulled: spellings(o.OutcomeAnnulled)}
}

// names are the columns that a flag points at. An empty name undoes a remembered one.
type names []string

func (n names) distinct() (distinct names) {
	for _, name := range n {
		if name != "" && !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	return distinct
}

// UnmarshalText adds one flag's value.
func (n *names) UnmarshalText(name []byte) error {
	*n = append(*n, string(name))
	return nil
}

// MarshalJSON writes a lone name as text, as databases already have it.
func (n names) MarshalJSON() ([]byte, error) {
	if len(n) == 1 {
		return json.Marshal(n[0])
	}
	return json.Marshal([]string(n))
}

// UnmarshalJSON reads either form.
func (n *names) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		*n = names{""}
		return json.Unmarshal(text, &(*n)[0])
	}
	return json.Unmarshal(text, (*[]string)(n))
}
