package cli

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/timestamp"
)

// instant is a time given as a flag.
type instant struct{ time.Time }

func (i *instant) Decode(ctx *kong.DecodeContext) (err error) {
	var text string
	if err := ctx.Scan.PopValueInto("time", &text); err != nil {
		return err
	}
	i.Time, err = timestamp.Parse(text)
	return err
}

// timeLimit is a duration given as a flag. A bare number is seconds.
type timeLimit time.Duration

func (t *timeLimit) UnmarshalText(text []byte) error {
	limit, err := time.ParseDuration(string(text))
	if err != nil {
		limit, err = time.ParseDuration(string(text) + "s")
	}
	if *t = timeLimit(limit); err != nil || limit < 0 {
		return fmt.Errorf("%q is not a length of time such as 90s or 5m", text)
	}
	return nil
}

// count is a flag that must be 1 or more.
type count int

func (c *count) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(string(text))
	if *c = count(n); err != nil || n < 1 {
		return fmt.Errorf("%q is not a whole number from 1", text)
	}
	return nil
}

// days is a flag of whole days, such as 30 or 30d.
type days int

func (d *days) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(strings.TrimSuffix(string(text), "d"))
	if *d = days(n); err != nil || n < 1 || n > mostLookbackDays {
		return fmt.Errorf("%q is not a number of days, such as 30", text)
	}
	return nil
}

// decodeShare reads a flag of type "share", which lies between 0 and 1, such as 5% or 0.05.
func decodeShare(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("share")
	if err != nil {
		return err
	}
	number, isPercent := strings.CutSuffix(token.String(), "%")
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if isPercent {
		value /= 100
	}
	if err != nil || !ingest.IsProbability(value) {
		return fmt.Errorf("%q is not in 0..1; write a share as 0.8 or as 80%%", token)
	}
	reflect.Indirect(target).SetFloat(value)
	return nil
}

// day is a date or a month given as a flag.
type day struct{ text *string }

func (d *day) UnmarshalText(text []byte) error {
	date, err := timestamp.ParseDate(string(text), timestamp.Unknown)
	d.text = new(date.String())
	return err
}
