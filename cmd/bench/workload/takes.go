package workload

// TakesPerPage is how many takes a usual page has.
const TakesPerPage = 6

// TakesOnManyPages writes Takes on usual pages.
func TakesOnManyPages(path string, takes int) error { return Takes(path, takes, TakesPerPage) }

// Takes writes takes as JSONL, with one holder to a page. One in ten rewords the last original claim on its page.
func Takes(path string, takes, perPage int) error {
	d := newDice("takes", takes)
	words := d.vocabulary()
	return appendTo(path, func(out *sink) {
		var original string
		for i := range takes {
			page, row := i/perPage, i%perPage+1
			ending := ""
			if row > 1 && d.oneIn(10) {
				ending = d.pick(" soon", " yet", " still")
			} else {
				original = d.phrase(words, 13)
			}
			out.printf(`{"page_slug":"companies/firm%d","row_num":%d,"claim":%q,"holder":"people/h%d","weight":%v,"since_date":"2025-03",`,
				page, row, original+ending, page%6000, float64(d.between(10, 20))/20)
			out.printf(`"falsifiability":%s,"falsifiability_category":%q,"resolved_quality":%s}`+"\n",
				d.pick("null", "0.2", "0.9"),
				d.pick("company_outcome", "fundraising", "technology", "people_move", "market_call", "not_prediction"),
				d.pick("null", `"correct"`, `"correct"`, `"incorrect"`, `"partial"`, `"unresolvable"`))
		}
	})
}
