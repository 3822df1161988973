package queries_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

const reviewsTable = `CREATE TABLE reviews (reviewer, risk, size, failed, level AS ('level ' || risk), is_settled AS (failed IS NOT NULL),
	origin AS (iif(reviewer = 'gate', 'ledger', 'pull request')), expected_rate DEFAULT 0.1, expected_doubt DEFAULT 0, is_stale,
	class AS (iif(size < 100, 'small', 'large')));`

type alikeReviews struct {
	reviewer           string
	risk               float64
	size, failed, held int
}

func insertReviews(groups ...alikeReviews) string {
	var values []string
	for _, g := range groups {
		for i := range g.failed + g.held {
			values = append(values, fmt.Sprintf("('%s', %v, %d, %t)", g.reviewer, g.risk, g.size, i < g.failed))
		}
	}
	return "INSERT INTO reviews (reviewer, risk, size, failed) VALUES " + strings.Join(values, ", ") + ";"
}

func TestEachFindingAboutAReviewer(t *testing.T) {
	// With 15 of 20 rightly placed on each side, DeLong's variance is 2 * (15 * 0.125² + 5 * 0.375²) / 19 / 20.
	newTables(t, reviewsTable+insertReviews(
		alikeReviews{"a knows", 0, 5, 5, 15}, alikeReviews{"a knows", 1, 5, 15, 5},
		alikeReviews{"b counts lines", 0, 5, 5, 15}, alikeReviews{"b counts lines", 1, 500, 15, 5},
		alikeReviews{"c is backwards", 1, 5, 5, 15}, alikeReviews{"c is backwards", 0, 5, 15, 5},
		alikeReviews{"d approves", 0, 5, 20, 20},
		alikeReviews{"e saw nine fail", 0, 5, 0, 31}, alikeReviews{"e saw nine fail", 1, 5, 9, 0},
	)+"INSERT INTO reviews (reviewer, risk, size) VALUES ('d approves', 1, 5)").
		expect("reviewer_scores", "reviewer, reviews, pending, failed, auc, round(auc_low, 4), size_auc, finding",
			"d approves 40 1 20 null null null one level",
			"a knows 40 0 20 0.75 0.6123 0.5 better than size",
			"b counts lines 40 0 20 0.75 0.6123 0.75 no better than size",
			"c is backwards 40 0 20 0.25 0.1123 0.5 no signal",
			"e saw nine fail 40 0 9 null null null too few")
}

func TestLevelsAddUpFromTheSafest(t *testing.T) {
	newTables(t, reviewsTable+insertReviews(
		alikeReviews{"bot", 2, 5, 5, 5}, alikeReviews{"bot", 0, 5, 0, 20}, alikeReviews{"bot", 1, 5, 3, 7},
		alikeReviews{"gate", 0.09, 5, 1, 1}, alikeReviews{"gate", 0.11, 5, 0, 2}, alikeReviews{"gate", 0.15, 5, 1, 0},
	)).expect("reviewer_levels", "reviewer, level, reviews, failed, share_up_to, rate_up_to, round(rate_up_to_high, 3)",
		"bot level 0 20 0 0.5 0 0.161", "bot level 1 10 3 0.75 0.1 0.256", "bot level 2 10 5 1 0.2 0.348",
		"gate risk 0.10 4 1 0.8 0.25 0.699", "gate risk 0.15 1 1 1 0.4 0.769")
}

func TestAReviewerWhoGuessesSeldomHasASignal(t *testing.T) {
	const guessers = 400
	random := rand.New(rand.NewPCG(1, 1))
	var groups []alikeReviews
	for guesser := range guessers {
		levels := make([]alikeReviews, 2+guesser%5)
		for range 60 + random.IntN(100) {
			// Low levels are the commoner, as with real bots.
			if level := &levels[min(random.IntN(len(levels)), random.IntN(len(levels)))]; random.Float64() < 0.2 {
				level.failed++
			} else {
				level.held++
			}
		}
		for risk, level := range levels {
			groups = append(groups, alikeReviews{fmt.Sprint(guesser), float64(risk), 5, level.failed, level.held})
		}
	}
	in := newTables(t, reviewsTable+insertReviews(groups...))
	findings := in.through("reviewer_scores", "SELECT finding FROM result WHERE auc IS NOT NULL")
	signals := len(findings) - strings.Count(strings.Join(findings, "\n"), "no signal")
	t.Logf("%d of %d have a signal", signals, len(findings))
	if len(findings) < guessers*9/10 || signals > len(findings)/20 {
		t.Errorf("%d of the %d guessers that were measured have a signal", signals, len(findings))
	}
}

func TestABotCanRankWorseThanSizeAndAddToIt(t *testing.T) {
	// The strata's excesses are 15 - 20 * 0.5 and 80 - 140 * 0.5, and each variance is failed * held / 4 / 199.
	groups := []alikeReviews{{"bot", 0, 5, 5, 95}, {"bot", 1, 5, 15, 85}, {"bot", 0, 500, 60, 40}, {"bot", 1, 500, 80, 20}}
	z := (5 + 10) / math.Sqrt((20*180+140*60)/4.0/199)
	newTables(t, reviewsTable+insertReviews(groups...)+"INSERT INTO reviews (reviewer, risk, failed) VALUES ('bot', 0, 1), ('bot', 1, 0)").
		expect("reviewer_scores", "reviews, auc < size_auc, size_auc, round(z_beyond_size, 6), finding",
			fmt.Sprintf("402 1 0.8125 %.6f adds to size", z))
}

func TestMostlyUnsizedChangesAreNotComparedWithSize(t *testing.T) {
	newTables(t, reviewsTable+insertReviews(alikeReviews{"bot", 0, 5, 12, 40}, alikeReviews{"bot", 1, 5, 40, 12})+
		"INSERT INTO reviews (reviewer, risk, failed) SELECT reviewer, risk, failed FROM reviews").
		expect("reviewer_scores", "size_auc, z_beyond_size, finding", "null null size unknown")
}

func TestABotThatOnlyFollowsSizeSeldomAddsToIt(t *testing.T) {
	const bots = 200
	random := rand.New(rand.NewPCG(2, 2))
	var groups []alikeReviews
	for bot := range bots {
		for range 300 {
			logSize := 4 + 1.5*random.NormFloat64()
			review := alikeReviews{fmt.Sprint(bot), min(2, max(0, math.Round(logSize+0.5*random.NormFloat64()-3))), int(math.Exp(logSize)), 0, 1}
			if random.Float64() < 1/(1+math.Exp(4.5-0.7*logSize)) {
				review.failed, review.held = 1, 0
			}
			groups = append(groups, review)
		}
	}
	findings := strings.Join(newTables(t, reviewsTable+insertReviews(groups...)).through("reviewer_scores", "SELECT finding FROM result"), "\n")
	adding, plain := strings.Count(findings, "adds to size"), strings.Count(findings, "no better than size")
	t.Logf("%d add to size, and %d are no better", adding, plain)
	if adding > bots/20 || plain < bots*8/10 {
		t.Errorf("of %d bots, %d add to size, and %d are no better", bots, adding, plain)
	}
}

func TestWrongBlamesAreTakenOutOfTheRatio(t *testing.T) {
	// Each is expected to have 20 failures, 5 of them wrong blames. Wilson's interval of 35 in 200 runs from 25.73 to 46.72.
	newTables(t, reviewsTable+insertReviews(
		alikeReviews{"a lax", 0, 5, 35, 165}, alikeReviews{"b keen", 0, 5, 4, 196}, alikeReviews{"c usual", 0, 5, 20, 180}, alikeReviews{"d unlucky", 0, 5, 28, 172},
	)+"UPDATE reviews SET expected_doubt = 0.025").
		expect("reviewer_scores", "reviewer, round(ratio, 3), iif(failed = 35, round(ratio_low, 2) || ' ' || round(ratio_high, 2), ''), versus_expected",
			"a lax 2 1.38 2.78 worse", "b keen 0  better", "c usual 1  null", "d unlucky 1.533  null")
}

func TestEqualReviewersAreSeldomCalledWorse(t *testing.T) {
	const runs, reviewers = 20, 200
	random, accusing, unadjusted := rand.New(rand.NewPCG(3, 3)), 0, 0
	in := newTables(t, reviewsTable)
	for range runs {
		groups := make([]alikeReviews, reviewers)
		for i := range groups {
			groups[i].reviewer = fmt.Sprint(i)
			for range 5 + random.IntN(60) {
				if random.Float64() < 0.1 {
					groups[i].failed++
				} else {
					groups[i].held++
				}
			}
		}
		in.exec("DELETE FROM reviews;" + insertReviews(groups...))
		found := in.through("reviewer_scores", "SELECT coalesce(versus_expected, 'by its interval alone') FROM result WHERE ratio_low > 1")
		if unadjusted += min(1, len(found)); strings.Contains(strings.Join(found, " "), "worse") {
			accusing++
		}
	}
	t.Logf("%d of %d runs accuse somebody; by the intervals alone, %d would", accusing, runs, unadjusted)
	if accusing > runs/10 || unadjusted < runs/2 {
		t.Errorf("%d of %d runs accuse somebody; by the intervals alone, %d would", accusing, runs, unadjusted)
	}
}
