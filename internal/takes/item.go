package takes

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/secret"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes/page"
)

// itemSetting is what a list item takes from the page around it. It is stored as the event's attachment.
type itemSetting struct {
	RowNum    int64   `json:"row_num"`
	Holder    string  `json:"holder"`
	SinceDate *string `json:"since_date,omitempty"`
	Lead      string  `json:"lead,omitempty"`
}

// holderOf is whose takes a page's own are.
func holderOf(p *page.Page) string {
	if author := page.Slugify(strings.ReplaceAll(p.Author(), "/", " ")); author != "" {
		return "people/" + author
	}
	return DefaultHolder
}

// itemRecords numbers a page's predictions in order: from 1 or, to leave its fence room to grow, from the next thousand.
func itemRecords(items []page.Item, holder string, written *page.Date, lastFenceRow int64) (records []ingest.Record) {
	const room = 1000
	setting := itemSetting{Holder: holder}
	if lastFenceRow > 0 {
		setting.RowNum = (lastFenceRow/room + 1) * room
	}
	if written != nil {
		setting.SinceDate = new(written.String())
	}
	for _, item := range items {
		setting.RowNum, setting.Lead = setting.RowNum+1, secret.MaskText(item.Lead)
		records = append(records, ingest.Record{Line: int64(item.Line), Raw: item.Text, Attachment: jsonl.Marshal(setting)})
	}
	return records
}

func parseListItem(event *ingest.Event) (Take, error) {
	var layout pageLayout
	var setting itemSetting
	if err := json.Unmarshal([]byte(event.Context), &layout); err != nil {
		return Take{}, err
	}
	if err := json.Unmarshal([]byte(event.Attachment), &setting); err != nil {
		return Take{}, err
	}
	if !utf8.ValidString(event.Raw) {
		return Take{}, errPageEncoding
	}
	bet, err := page.ParseBet(event.Raw)
	for _, doubt := range bet.Doubts {
		event.Warnf("%s", doubt)
	}
	return Take{
		Identity: Identity{layout.Slug, setting.RowNum, strings.TrimSpace(setting.Lead + " " + bet.Claim)},
		Holder:   setting.Holder, Kind: "bet", Weight: bet.Probability, IsWeightExact: true, SinceDate: setting.SinceDate,
		Active: !bet.IsWithdrawn, Resolution: Resolution{ResolvedQuality: store.Null(bet.Result)},
	}, err
}
