package gitlog

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestHistoriesReadAsInGit(t *testing.T) {
	const encoded = `encoded() { printf "$2" | iconv -f UTF-8 -t $1 > ../m; GIT_AUTHOR_NAME=$(cat ../m) git -c i18n.commitEncoding=$1 commit -q --allow-empty -F ../m; }; `
	const crafted = `crafted() { git update-ref HEAD $(printf "tree $(git write-tree)\nparent $(git rev-parse HEAD)\n$1" | git hash-object -t commit -w --literally --stdin); }; `
	for _, c := range []struct {
		name, script string
		isReshaped   bool
	}{
		{"encodings", encoded + "encoded ISO-8859-1 Renée; encoded latin-9 €uro; encoded CP932 修正; encoded eucJP 修正; encoded KOI8-R Иван; encoded GBK 修复", false},
		{"an unknown encoding", "git -c i18n.commitEncoding=runes commit -q --allow-empty -m café", false},
		{"odd headers", crafted + `crafted 'author A <a> <b> 5 -0230\ncommitter  <> 7 +0000\ngpgsig x\n \n author B <c> 1 +0000\n\n\nsubject\ngoes on\n\nbody'`, false},
		{"two authors", crafted + `crafted 'author A <a> 5 +0000\nauthor B <b> 6 +0000\ncommitter C <c> 7 +0000\n\nsubject'`, false},
		{"spaces before the time", crafted + `crafted 'author A <a>  5 +0000\ncommitter C <c>  7 +0000\n\nsubject'`, false},
		{"a NUL in the message", crafted + `crafted 'author A <a> 5 +0000\ncommitter C <c> 7 +0000\n\nsub\0ject'`, false},
		{"a submodule", "git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),sub; git commit -qm sub", false},
		{"an old mode", `git update-ref HEAD $(git commit-tree -p HEAD -m mode $(git cat-file tree HEAD^{tree} | sed s/100644/100664/ | git hash-object -t tree -w --literally --stdin))`, false},
		{"HEAD as a link", "git branch -m trunk; git -c core.preferSymlinkRefs=true symbolic-ref HEAD refs/heads/trunk; git pack-refs --all", false},
		{"HEAD without a space", "git branch -m trunk; echo ref:refs/heads/trunk > .git/HEAD", false},
		{"refs linked from elsewhere", "git pack-refs --all; mv .git/packed-refs ..; ln -s ../../packed-refs .git", false},
		{"an empty ref that is not needed", ": > .git/refs/heads/broken", false},
		{"a directory named like the branch", "git branch -m master; git branch main/x HEAD~", false},
		{"a replaced commit", "git replace --graft HEAD HEAD~2", true},
		{"a packed replacement", "git replace --graft HEAD~; git pack-refs --all", true},
		{"a replaced tree", "git replace HEAD~^{tree} HEAD~2^{tree}", true},
		{"replacements turned off", "git replace --graft HEAD~; git config core.useReplaceRefs off", false},
		{"grafts", "{ echo '# note'; echo $(git rev-parse HEAD HEAD~2 HEAD~); } > .git/info/grafts", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newSandbox(t)
			s.sh("cd repo; save one; save two; save three; " + c.script)
			s.agreesWithGit("repo")
			if shape := s.open("repo").Shape(); (shape != "") != c.isReshaped {
				t.Errorf("shape is %q", shape)
			}
		})
	}
}

func TestALoopInTheHistoryIsRefused(t *testing.T) {
	for _, script := range []string{"git replace --graft HEAD~2 HEAD", "git replace HEAD~ HEAD", "echo $(git rev-parse HEAD~ HEAD) > .git/info/grafts"} {
		s := newSandbox(t)
		s.sh("cd repo; at 01; save one; at 02; save two; at 03; save three; " + script)
		if _, err := Open(filepath.Join(s.dir, "repo")); err == nil || !strings.Contains(err.Error(), "its own ancestor") {
			t.Errorf("%s: got %v", script, err)
		}
	}
}

func TestADamagedRefIsNotReadAsItsPackedValue(t *testing.T) {
	for _, damage := range []string{":", "echo 12ab"} {
		s := newSandbox(t)
		s.sh("cd repo; save one; git pack-refs --all; save two; " + damage + " > .git/refs/heads/main")
		if tip, err := s.open("repo").Mainline(""); err == nil || !strings.Contains(err.Error(), "is damaged") {
			t.Errorf("%s: got %v, %v", damage, tip, err)
		}
	}
}

func TestShapeChangesWithEachReshaping(t *testing.T) {
	s := newSandbox(t)
	s.sh("cd repo; save one; save two; save three; save four; git clone -q --depth 1 file://$PWD ../clone")
	seen := map[string]string{}
	for _, script := range []string{"true", "git fetch -q --deepen 1", "git fetch -q --unshallow", "git replace --graft HEAD~", "git replace --graft HEAD"} {
		s.sh("cd clone; " + script)
		shape := s.open("clone").Shape()
		if earlier, ok := seen[shape]; ok {
			t.Errorf("%q and %q give the shape %q", earlier, script, shape)
		}
		seen[shape] = script
		s.sh("git -C clone pack-refs --all")
		s.equal(shape, s.open("clone").Shape())
	}
}

func TestRevisionsAreThoseOfGit(t *testing.T) {
	s := newSandbox(t)
	s.sh("cd repo; save one; git tag -am v v1; git checkout -qb side; save two; git checkout -q main; git merge -q --no-ff side; git gc -q; save three")
	short := strings.Fields(s.sh("git -C repo log --format=%h"))
	for _, name := range append(short, strings.ToUpper(short[1]), "HEAD", "HEAD~", "main~^2", "HEAD~2", "HEAD^0", "v1", "side^", "heads/side", "HEAD~9", "v1^2", "abcdef", "none", "a..b") {
		want := s.sh("git -C repo rev-parse -q --verify '" + name + "^{commit}' || echo " + Hash{}.String())
		s.equal(name+" "+want, name+" "+Lookup(filepath.Join(s.dir, "repo"), name).String())
	}
}

func TestMainlineFollowsAnyRemote(t *testing.T) {
	s := newSandbox(t)
	s.sh(`cd repo; save one; git branch -m trunk; git clone -q -o up . ../clone; save two; cd ../clone; git checkout -qb work; git fetch -q`)
	for _, c := range [][2]string{
		{"true", "up/trunk"},
		{"git -C ../repo commit -q --allow-empty -m three; git config remote.up.fetch '+refs/heads/*:refs/remotes/mirror/*'; git fetch -q", "mirror/trunk"},
	} {
		s.sh("cd clone; " + c[0])
		tip, err := s.open("clone").Mainline("")
		s.check(err)
		s.equal(c[1]+" "+s.sh("git -C repo rev-parse HEAD"), tip.Ref+" "+tip.Hash.String())
	}
}

func TestRemoteURLsAreRewrittenAndHoldNoSecret(t *testing.T) {
	s := newSandbox(t)
	s.sh(`git config --global url.git@example.com:.insteadOf ex:; git config --global url.https://me:token@example.org/team/.insteadOf ex:team/
		cd repo; git remote add fork ex:me/shop.git; git remote add origin ex:team/store.git/`)
	repo := s.open("repo")
	s.equal("[https://example.org/team/store.git/ git@example.com:me/shop.git] [store shop]", fmt.Sprint(repo.RemoteURLs(), repo.RemoteNames()))
}

func TestFilesThatSettingsName(t *testing.T) {
	s := newSandbox(t)
	s.sh(`cd repo; save one; save two; save three
		printf '\357\273\277%s # reformat\r\n# %s\n' $(git rev-parse HEAD HEAD~2) > .git-blame-ignore-revs
		git rev-parse HEAD HEAD~ > revs; echo 'A <a>' > .mailmap; echo 'B <a>' > names; save lists; rm revs
		git rev-parse HEAD > ~/revs; echo 'C <a>' > ~/names; git config mailmap.file '~/names'; git config mailmap.blob main:names
		for path in ./revs '~/revs' absent; do git config --add blame.ignoreRevsFile $path; done`)
	repo := s.open("repo")
	tip, err := repo.Mainline("")
	s.check(err)
	ignored, err := repo.IgnoredRevisions(tip.Hash)
	s.check(err)
	s.equal(fmt.Sprint(strings.Fields(s.sh("git -C repo rev-list -3 HEAD | sort"))), fmt.Sprint(ignored))
	mailmap, err := repo.Mailmap(tip.Hash)
	s.check(err)
	s.equal("[A <a> B <a> C <a>]", fmt.Sprint(strings.Fields(mailmap)))
}

func TestLastFetched(t *testing.T) {
	const clone = "at 05; git clone -q repo clone; cd clone; "
	const stamp = "; touch -d 2026-01-20T00:00:00Z $(git rev-parse --git-path FETCH_HEAD)"
	for _, c := range []struct{ name, script, want string }{
		{"no remote", "mv repo clone", "0001-01-01"},
		{"never fetched", "mv repo clone; git -C clone remote add origin ../elsewhere", "0001-01-01"},
		{"cloned", clone, "2026-01-05"},
		{"nothing new", clone + "git fetch -q" + stamp, "2026-01-20"},
		{"through a rewritten URL", clone + "git remote set-url origin x:repo/; git config url.file://$HOME/.insteadOf x:; git pull -q" + stamp, "2026-01-20"},
		{"in a linked work tree", clone + "git worktree add -q ../linked; cd ../linked; git fetch -q" + stamp, "2026-01-20"},
		{"work on top", clone + "git fetch -q; save mine" + stamp, "2026-01-20"},
		{"failed", clone + "mv ../repo ../gone; git fetch -q || true" + stamp, "2026-01-05"},
		{"failed after a success", clone + "(cd ../repo; save two); at 10; git fetch -q; mv ../repo ../gone; git fetch -q || true" + stamp, "2026-01-10"},
		{"another branch", clone + "git -C ../repo branch side; git fetch -q origin side" + stamp, "2026-01-05"},
		{"another remote", clone + "git clone -q . ../fork; git remote add fork ../fork; git fetch -q fork" + stamp, "2026-01-05"},
		{"a mirror", "git clone -q --mirror repo clone; cd clone; git fetch -q" + stamp, "2026-01-20"},
		{"a bare clone, whose branches a fetch does not move", "git clone -q --bare repo clone; (cd repo; save two); cd clone; " +
			"touch -d 2026-01-05T00:00:00Z description; git fetch -q origin main" + stamp, "2026-01-05"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newSandbox(t)
			s.sh("(cd repo; save one); " + c.script)
			s.equal(c.want, s.open("clone").LastFetched().UTC().Format(time.DateOnly))
		})
	}
}
