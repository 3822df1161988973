package gitlog

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-git/go-git/v5/plumbing"
)

func TestForksReadEveryKindOfStore(t *testing.T) {
	const reindex = `git repack -qadf; pack=$(ls .git/objects/pack/*.pack); rm "${pack%pack}idx"; git index-pack $pack `
	grown := newSandbox(t)
	grown.sh("git -C repo config core.compression 1")
	grown.grow()
	for name, script := range map[string]string{
		"deltas by offset":    "git repack -qadf",
		"deltas by hash":      "git -c repack.useDeltaBaseOffset=false repack -qadf",
		"index version 1":     reindex + "--index-version=1",
		"wide offsets":        reindex + "--index-version=2,1000",
		"no compression":      "git -c pack.compression=0 repack -qadF",
		"loose":               "mv .git/objects/pack ..; cat ../pack/*.pack | git unpack-objects -q",
		"several packs":       "git repack -qadf --max-pack-size=1m --window=0; git multi-pack-index write; git commit-graph write",
		"a maintenance pack":  `git repack -qadf; cd .git/objects/pack; for f in pack-*; do mv $f loose-${f#pack-}; done`,
		"a lost alternate":    "echo /gone/objects > .git/objects/info/alternates",
		"a quoted alternate":  `mkdir "../o b"; mv .git/objects/pack "../o b"; echo '"../../../o\040b"' > .git/objects/info/alternates`,
		"a broken spare pack": "echo x > .git/objects/pack/pack-0.idx; echo x > .git/objects/pack/pack-0.pack",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := sandbox{t, t.TempDir()}
			s.check(os.CopyFS(s.dir, os.DirFS(grown.dir)))
			s.sh("cd repo; " + script)
			s.agreesWithGit("repo")
			repo := s.open("repo")
			blobs := s.blobs(repo)
			inParallel(repo, 8, len(blobs), func(fork *Repo, i int) {
				if data, err := fork.Blob(blobs[i]); err != nil || plumbing.ComputeHash(plumbing.BlobObject, data) != blobs[i] {
					t.Errorf("blob %s is misread: %v", blobs[i], err)
				}
				fork.Close()
			})
		})
	}
}

func TestObjectsAreFoundAfterGitRepacks(t *testing.T) {
	s := newSandbox(t)
	s.sh("cd repo; save one; save two")
	repo := s.open("repo")
	s.sh("git -C repo gc -q")
	if commits := allCommits(t, repo); len(commits) != 2 {
		t.Errorf("read %d commits", len(commits))
	}
}

func TestDamageIsNeverMisread(t *testing.T) {
	s := newSandbox(t)
	s.sh("cd repo; seq 300 > file; save one; save two; save three; git repack -qad")
	blobs := s.blobs(s.open("repo"))
	path := s.sh("ls $PWD/repo/.git/objects/pack/*.pack")
	whole, err := os.ReadFile(path)
	s.check(errors.Join(err, os.Chmod(path, 0o644)))
	failures := 0
	for i := range whole {
		whole[i] ^= 0x81
		s.check(os.WriteFile(path, whole, 0o644))
		whole[i] ^= 0x81
		repo, err := Open(filepath.Join(s.dir, "repo"))
		s.check(err)
		for _, blob := range blobs {
			if data, err := repo.Blob(blob); err != nil {
				failures++
			} else if plumbing.ComputeHash(plumbing.BlobObject, data) != blob {
				t.Errorf("with byte %d damaged, %s is misread", i, blob)
			}
		}
		repo.Close()
	}
	if failures == 0 {
		t.Error("no damage reached a blob")
	}
}

func TestADamagedIndexIsNamed(t *testing.T) {
	for _, damage := range []string{"echo x > $index", "head -c 1100 $index > short; mv short $index"} {
		s := newSandbox(t)
		s.sh("cd repo; save one; git repack -qad; index=$(ls .git/objects/pack/*.idx); chmod u+w $index; " + damage)
		if _, err := OpenHead(filepath.Join(s.dir, "repo")); err == nil || !strings.Contains(err.Error(), ".idx: malformed") {
			t.Errorf("%s: got %v", damage, err)
		}
	}
}

func TestLargeObjectsAreRefused(t *testing.T) {
	if _, err := applyDelta([]byte("base"), binary.AppendUvarint([]byte{4}, maxObject+1)); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a delta gave %v", err)
	}
	if _, err := readExactly(strings.NewReader(""), maxObject+1); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a whole object gave %v", err)
	}
}

func TestCacheKeepsToItsBound(t *testing.T) {
	store, err := openObjects(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	megabyte, held := make([]byte, 1<<20), 0
	for offset := range int64(200) {
		store.cache.Put(&rawObject{key: new(pack).cacheKey(offset / 2), data: megabyte})
	}
	for offset := range int64(100) {
		if _, isHeld := store.cache.Get(new(pack).cacheKey(offset)); isHeld {
			held += len(megabyte) + bookkeeping
		}
	}
	if held > cacheBytes || held < cacheBytes/2 {
		t.Errorf("holds %d bytes", held)
	}
}

func TestMalformedDeltasAreRefused(t *testing.T) {
	if got, err := applyDelta([]byte("base"), []byte("\x04\x04\x91\x01\x03\x01!")); string(got) != "ase!" {
		t.Fatalf("got %q, %v", got, err)
	}
	for _, delta := range []string{"", "\x04", "\x05\x01\x01x", "\x04\x01\x02x", "\x04\x01\x02xy", "\x04\x02\x01x", "\x04\x01\x00", "\x04\x02\x91\x03\x02", "\x04\x01\x91", strings.Repeat("\xff", 12)} {
		if got, err := applyDelta([]byte("base"), []byte(delta)); !errors.Is(err, errBadDelta) {
			t.Errorf("%q gave %q, %v", delta, got, err)
		}
	}
}
