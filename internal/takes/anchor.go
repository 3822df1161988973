package takes

import (
	"context"
	"database/sql"

	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// anchor lets what is said of a take follow it when its row or its page changes. It is a row of take_anchor.
type anchor struct {
	Likeness *string `json:"likeness,omitempty"`
	IsAlone  *bool   `json:"is_alone,omitempty"`
}

func anchorOf(ctx context.Context, db *store.DB, take Identity) (anchor, error) {
	return store.One[anchor](ctx, db, queries.SQL("take_anchor"), sql.Named("page_slug", take.PageSlug), sql.Named("row_num", take.RowNum))
}
