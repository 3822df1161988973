package takes

import (
	"cmp"
	"database/sql/driver"
	"slices"
	"strings"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes/page"
	"github.com/calib/calib/internal/takes/trigram"
)

func init() {
	store.RegisterFunction("similarity", 2, func(args store.Args) (driver.Value, error) {
		return trigram.Similarity(trigram.Of(args.Text(0)), trigram.Of(args.Text(1))), nil
	})
	store.RegisterAggregate("near_duplicates", 3, func() store.Aggregate { return &claimGroup{claims: make([]numberedClaim, 0, 8)} })
}

// claimGroup is the SQL aggregate near_duplicates(row_num, claim, threshold). Its result is a JSON array of duplicates, or null.
type claimGroup struct {
	claims    []numberedClaim
	threshold float64
}

type numberedClaim struct {
	row  int64
	text string
	// specifics are worked out when first needed, since most claims resemble no other.
	specifics specifics
}

func (c *numberedClaim) stated() specifics {
	if c.specifics.key == "" {
		c.specifics = specificsOf(page.PlainSpaces(c.text))
	}
	return c.specifics
}

type duplicate struct {
	Row        int64   `json:"row"`
	Of         int64   `json:"of"`
	Similarity float64 `json:"similarity"`
}

func (g *claimGroup) Add(args store.Args) {
	g.threshold = args.Number(2)
	g.claims = append(g.claims, numberedClaim{row: args.Integer(0), text: strings.Clone(args.Text(1))})
}

func (g *claimGroup) Result() (driver.Value, error) {
	if found := nearDuplicates(g.claims, g.threshold); found != nil {
		return jsonl.Marshal(found), nil
	}
	return nil, nil
}

// fewClaims is the size up to which a group is quicker to compare whole than to sort by specifics first.
const fewClaims = 100

// nearDuplicates walks the claims by row, comparing each with those kept so far that state the same specifics.
func nearDuplicates(claims []numberedClaim, threshold float64) (found []duplicate) {
	if len(claims) < 2 {
		return nil
	}
	slices.SortFunc(claims, func(a, b numberedClaim) int { return cmp.Compare(a.row, b.row) })
	kept := map[string]*trigram.Index{}
	for i := range claims {
		claim, key := &claims[i], ""
		if len(claims) > fewClaims {
			key = claim.stated().key
		}
		if kept[key] == nil {
			kept[key] = &trigram.Index{Threshold: threshold}
		}
		set := trigram.Of(claim.text)
		if match, ok := kept[key].Nearest(set, func(earlier int) bool { return claim.stated().agreeWith(claims[earlier].stated()) }); ok {
			found = append(found, duplicate{claim.row, claims[match.ID].row, match.Similarity})
		} else {
			kept[key].Add(i, set)
		}
	}
	return found
}
