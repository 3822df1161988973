//go:build unix

package gh

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestRemotes(t *testing.T) {
	dir := t.TempDir()
	ssh := "#!/bin/sh\ncase $2 in work|gh.work) echo hostname ssh.github.com;; github-lab) echo hostname gitlab.com;; *) echo hostname $2;; esac\n"
	if err := os.WriteFile(filepath.Join(dir, "ssh"), []byte(ssh), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	t.Setenv("GH_HOST", "code.example.com")
	const shop = "github.com/acme/shop"
	for url, want := range map[string]string{
		"https://github.com/acme/shop":                 shop,
		"https://me:secret@www.GitHub.com/acme/shop/":  shop,
		"ssh://git@ssh.github.com:443/acme/shop.git":   shop,
		"git@github.com:acme/shop.js.git":              shop + ".js",
		"work:acme/shop.git":                           shop,
		"git@gh.work:acme/shop.git":                    shop,
		"git@github.com-work:acme/shop.git":            shop,
		"git@github-work:acme/shop.git":                shop,
		"https://github.example.com/acme/shop.git":     "github.example.com/acme/shop",
		"git@code.example.com:acme/shop.git":           "code.example.com/acme/shop",
		"git@github-lab:acme/shop.git":                 "",
		"https://gitlab.com/acme/shop.git":             "",
		"https://example.com/github.com/acme/shop.git": "",
		"../github.com/acme/shop":                      "",
	} {
		if repo, ok := ParseRemote(t.Context(), url); ok != (want != "") || ok && repo.String() != want {
			t.Errorf("%s: got %v (%t), want %q", url, repo, ok, want)
		}
	}
}

func TestAMissingGhIsNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := Run(t.Context(), "", time.Second, "--version"); !errors.Is(err, ErrMissing) {
		t.Errorf("got %v", err)
	}
}
