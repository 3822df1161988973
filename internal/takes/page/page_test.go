package page

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestSlugsAreGbrains(t *testing.T) {
	for _, test := range []struct{ name, front, want string }{
		{"Apple Notes/2017-05-03 ohmygreen", "", "apple-notes/2017-05-03-ohmygreen"},
		{"People/Zoë  O'Vale (old) ", "", "people/zoe-ovale-old"},
		{"notes/v1.0.0_b", "", "notes/v1.0.0_b"},
		{"a - b\u00a0c", "", "a-b-c"},
		{"회의/品牌 ΟΔΟΣ", "", "회의/品牌-οδος"},
		{"🚀/launch", "", "launch"},
		{"🚀", "", "🚀"},
		{"🚀", "slug: launch", "launch"},
		{"people/zoe", "slug: People/Zoë", "People/Zoë"},
		{"people/zoe", "slug: people/mira", "people/zoe"},
	} {
		if got := New(test.name, "---\n"+test.front+"\n---\n").Slug(); got != test.want {
			t.Errorf("%q with %q has the slug %q, want %q", test.name, test.front, got, test.want)
		}
	}
}

func TestDates(t *testing.T) {
	for _, test := range []struct {
		name, front, want string
		warnings          int
	}{
		{"a", "created: 2020-01-01\npublished: 2020-01-02\ndate: 2020-01-03\nevent_date: 2020-01-04", "2020-01-04", 0},
		{"a", "published: 2020-01-02\nDate: '2020-01-03' # a Friday\nupdated: 2021-01-01T10:00:00Z", "2021-01-01", 0},
		{"2020-02-02 call", "published: 2020-01-02", "2020-01-02", 0},
		{"2020-02-02 call", "created: 2020-01-01\npublished: true", "2020-02-02", 0},
		{"Meetings/2020-02-02 call", "updated: 2021-01-01", "2020-02-02", 0},
		{"2020-02-31", "created: 3 March 2020\ndate:", "2020-03-03", 0},
		{"a", "date: 2205-01-01\ncreated: 2020-01-01", "2020-01-01", 1},
		{"a", "title: Plans: a list\ndate: 2020-01-03", "2020-01-03", 1},
		{"a", "summary: |\n  date: 2020-01-03\nsource:\n  date: 2020-01-03", "", 0},
	} {
		p, got := New(test.name, "---\n"+test.front+"\n---\n"), ""
		if _, date := p.Dates(time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)); date != nil {
			got = date.String()
		}
		if got != test.want || len(p.Warnings) != test.warnings {
			t.Errorf("%q with %q is dated %q, want %q; warnings: %v", test.name, test.front, got, test.want, p.Warnings)
		}
	}
}

func TestParseBet(t *testing.T) {
	for item, want := range map[string]string{
		"Copper above 12K: 10%":                        "Copper above 12K|0.1|",
		"🔴Copper above 12K: **10%**":                   "Copper above 12K|0.1|incorrect",
		"✔️ *Copper* [rises](http://a.b)[^1] (7 %).":   "Copper rises|0.07|correct",
		"Inflation under 2% — 99,5\u202f% ❌":           "Inflation under 2%|0.995|incorrect",
		"Will it rain? 35% - Wrong":                    "Will it rain|0.35|incorrect",
		"It rains **35%**":                             "It rains|0.35|",
		`\[Redacted 1\] & <b>more</b>: 60% (true)`:     "[Redacted 1] & more|0.6|correct",
		"2025. A good year, 60%":                       "2025. A good year|0.6|",
		"🟡 No war: >99%":                               "No war|0.99|unresolvable|doubted",
		"[x] It rains: 60%":                            "It rains|0.6||doubted",
		"[ ] It rains: 60%":                            "It rains|0.6|",
		"~~It rains~~: 60%":                            "It rains|0.6||withdrawn",
		"It ~~rains~~ snows: 60%":                      "It snows|0.6|",
		"Up ~5% by ~June: ~60%":                        "Up ~5% by ~June|0.6|",
		"It rains: ~~80%~~ 60%":                        "It rains|0.6|",
		"It gets a ✅ from the board: 60%":              "It gets a ✅ from the board|0.6|",
		"It rains ⇒ 50% (✕ False)":                     "It rains|0.5|incorrect",
		"It rains [confidence: 80%]":                   "It rains|0.8|",
		"Inflation is under 2%":                        "may be part of the claim",
		"It was clearly under 9%.":                     "does not end in a probability",
		"It rains: 60% • It snows: 10%":                "two percentages",
		strings.Repeat("[a](", 9000) + ": 5%":          "longer than 2000 bytes",
		"Growth is -5%":                                "does not end in a probability",
		"It rains: 60-70%":                             "does not end in a percentage",
		"It rains: 60% - 70%":                          "a range",
		"It rains: 60% if the wind turns":              "does not end in a percentage",
		"60%: it rains":                                "does not end in a percentage",
		"Sales grow: 140%":                             "no probability",
		"🟢 It rains: 60% (wrong)":                      "disagree",
		"They had a 74% chance, according to the book": "does not end in a probability",
	} {
		bet, err := ParseBet(item)
		got := fmt.Sprintf("%s|%v|%s", bet.Claim, bet.Probability, bet.Result) + strings.Repeat("|doubted", len(bet.Doubts))
		if bet.IsWithdrawn {
			got += "|withdrawn"
		}
		if err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q and %v, want %q", item, got, err, want)
		}
	}
}

func TestListsSurviveUnusualSpacesAndRefuseAbsurdNesting(t *testing.T) {
	items := New("bets", "-\u00a0Rain:\u00a010%\n1.\u2003Snow: 5%").Predictions()
	if want := []Item{{Line: 1, Text: "Rain: 10%"}, {Line: 2, Text: "Snow: 5%"}}; !slices.Equal(items, want) {
		t.Errorf("got %v, want %v", items, want)
	}
	p := New("bets", "Text\n"+strings.Repeat("> - ", 50_000)+"Rain: 10%")
	if items := p.Predictions(); len(items) > 0 || len(p.Warnings) != 1 || p.Warnings[0].Line != 2 {
		t.Errorf("got %v, and the warnings %v", items, p.Warnings)
	}
}

// However a facts table is damaged, no private or forgotten claim is in the passages.
func TestSecretsAreNeverInPassages(t *testing.T) {
	lines := []string{
		"Some prose.",
		"<!--- gbrain:facts:begin -->",
		"| # | claim | kind | confidence | visibility | notability | valid_from | valid_until | source | context |",
		"|---|---|---|---|---|---|---|---|---|---|",
		"| 1 | SECRET | fact | 1.0 | private | high | 2024-05-01 | | call | |",
		"| 2 | Common knowledge | fact | 1.0 | world | high | 2024-05-01 | | call | |",
		"| 3 | ~~SECRET~~ | fact | 1.0 | world | low | 2024-05-01 | 2024-07-01 | call | forgotten: on request |",
		"| 4 | SECRET | a | b | world | fact | 1.0 | Private | high | | | call | |",
		"<!--- gbrain:facts:end -->",
		"More prose.",
	}
	passages := func(lines []string) string {
		stored, _ := New("a", strings.Join(lines, "\n")).Passages()
		return strings.Join(stored, " ")
	}
	if got, want := passages(lines), "Some prose. Common knowledge (from 2024-05-01) More prose."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	damages := []func(string) string{
		func(string) string { return "" },
		func(line string) string { return "> " + line },
		func(line string) string { return "---\n" + line },
		func(line string) string { return "```\n" + line },
		func(line string) string { return beginMarker + "\n" + line },
		func(line string) string { return strings.TrimPrefix(line, "|") + "\r" },
		func(line string) string { return strings.ReplaceAll(strings.ToUpper(line), "<!---", "<!--") },
		func(line string) string { return strings.ReplaceAll(line, " ", "\u00a0") },
		func(line string) string { return strings.ReplaceAll(line, " ", "\u200b") },
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		damaged := append([]string{}, lines...)
		for range 1 + random.IntN(4) {
			i := random.IntN(len(lines))
			damaged[i] = damages[random.IntN(len(damages))](damaged[i])
		}
		if got := passages(damaged); strings.Contains(got, "SECRET") {
			t.Fatalf("%q gave %q", damaged, got)
		}
	}
}

func TestAPageIsPrivateHoweverItSaysSo(t *testing.T) {
	for front, want := range map[string]bool{
		"---\nvisibility: [private]\n---": true, "---\nvisibility:\n  - Private\n---": true, "+++\nprivate = true\n+++": true, "---\nprivate: yes\n---": true,
		"---\nprivate: false\n---": false, "---\ntitle: private\n---": false, "visibility: private": false,
	} {
		if got := New("a", front+"\nText").IsPrivate(); got != want {
			t.Errorf("%q: private is %v", front, got)
		}
	}
}
