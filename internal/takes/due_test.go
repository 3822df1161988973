package takes

import (
	"testing"

	"github.com/calib/calib/internal/ingest"
)

func TestADeadlineInAClaimIsItsDueDate(t *testing.T) {
	for claim, want := range map[string]string{
		"By 2040, people land on Mars":                  "2040-12",
		"It opens before 2030":                          "2029-12",
		"It opens before the end of 2030":               "2030-12",
		"It opens by March 2027.":                       "2027-03",
		"It opens before March 2027":                    "2027-02",
		"It opens by 14 March 2027":                     "2027-03-14",
		"It opens by the end of Q3 2026":                "2026-09",
		"It opens by mid-2028":                          "2028-07",
		"One by 2026, and two by 2029":                  "2029-12",
		"By 2019 it had doubled, so it will again":      "",
		"We land on Mars in 2035":                       "2035-12",
		"It holds until 2031":                           "2031-12",
		"It opens by 1/1/2030":                          "2030-01-01",
		"It opens by 3/4/2030":                          "2030-12",
		"Founded in 2010, it will grow":                 "",
		"The index falls by 2100 points":                "",
		"The goal of zero by 2050 is dropped this year": "",
		"Sales grow by 2000%":                           "",
		"The herd grows by 2,000 and then by 2050.5":    "",
	} {
		take := Take{Identity: Identity{Claim: claim}, Kind: "bet", SinceDate: new("2025-01")}
		if got := ingest.Value(dueDate(take)); got != want {
			t.Errorf("%q is due %q, want %q", claim, got, want)
		}
	}
}
