package takes

import (
	"context"

	"github.com/calib/calib/internal/store"
)

// anchor lets what is said of a take follow it when its row or its page changes. The view take_likenesses defines it.
type anchor struct {
	Likeness *string `json:"likeness,omitempty"`
	IsAlone  *bool   `json:"is_alone,omitempty"`
}

func anchorOf(ctx context.Context, db *store.DB, take Identity) (anchor, error) {
	return store.One[anchor](ctx, db, "SELECT * FROM take_likenesses WHERE page_slug = ? AND row_num = ?", take.PageSlug, take.RowNum)
}
