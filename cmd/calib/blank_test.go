package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"sync"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
)

// blankVariable names an empty database of the current schema, which a test's new databases start as.
// A test of what happens while the schema is being made sets it to nothing.
const blankVariable = "BLANK_DATABASE"

func useBlank() (done func()) {
	blank, err := os.Open(os.Getenv(blankVariable))
	if err != nil {
		store.Blank = strings.NewReader("")
		return func() {}
	}
	store.Blank = blank
	return func() { _ = blank.Close() }
}

// blankSetting makes that database beside the program, where TestMain removes it.
var blankSetting = sync.OnceValues(func() (string, error) {
	program, err := exec.LookPath("calib")
	if err != nil {
		return "", err
	}
	ctx, path := context.Background(), program+"-blank.db"
	db, err := store.Open(ctx, path, store.Options{Create: true, Derivation: catalog.Derivation()})
	if err != nil {
		return "", err
	}
	return blankVariable + "=" + path, errors.Join(catalog.Refresh(ctx, ingest.Env{DB: db}), db.Close())
})

// fromNothing has the sandbox's databases made by the migrations.
func (s *sandbox) fromNothing() *sandbox {
	s.env = append(s.env, blankVariable+"=")
	return s
}
