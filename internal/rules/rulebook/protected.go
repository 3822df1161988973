package rulebook

import (
	"path"
	"slices"
	"strings"
)

// IsProtected reports whether a path is one that no rule may delete in any repository.
func IsProtected(file string) bool {
	file = strings.ToLower(file)
	dir, name := path.Split(file)
	startsWith := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return sourceExtensions[path.Ext(name)] || manifests[name] || slices.ContainsFunc(manifestFamilies, startsWith) && !isLeftover(name) ||
		dir == "" && (slices.ContainsFunc(rootDocuments, startsWith) || name == "claude.md" || name == "agents.md") ||
		strings.HasPrefix(dir, ".github/") || strings.HasPrefix(dir, "docs/adr/") ||
		strings.HasPrefix(name, "requirements") && strings.HasSuffix(name, ".txt")
}

func isLeftover(name string) bool {
	return slices.Contains([]string{".bak", ".orig", ".rej", ".log"}, path.Ext(name)) || strings.HasSuffix(name, "~")
}

var (
	rootDocuments    = []string{"readme", "license", "licence", "copying", "changelog", "contributing", "security"}
	manifestFamilies = []string{"makefile", "dockerfile", "containerfile", "docker-compose", "tsconfig", "jenkinsfile"}

	sourceExtensions = setOf(`.ac .adb .am .asm .astro .awk .bash .bat .bats .bazel .bzl .c .cabal .cc .cjs .clj .cljs .cmake .cmd .cpp .cr .cs
		.csproj .css .cts .cu .cxx .d .dart .el .elm .erl .ex .exs .f .f90 .fish .fs .fsproj .gemspec .gleam .glsl .go .gradle .graphql .groovy
		.h .hcl .hh .hpp .hrl .hs .hxx .ipynb .java .jl .js .jsx .kt .kts .less .lisp .lua .m .m4 .mjs .mk .ml .mli .mm .mts .nim .nix .pas .php
		.pl .pm .proto .ps1 .py .pyi .pyx .qmd .r .rake .rb .rkt .rmd .rs .s .sass .sbt .scala .scm .scss .sh .sln .sol .sql .sv .svelte .swift .tcl .tex .tf
		.ts .tsx .v .vb .vcxproj .vhd .vim .vue .zig .zsh`)

	manifests = setOf(`.editorconfig .gitattributes .gitignore .gitlab-ci.yml .gitmodules build build.xml bun.lock cargo.lock cargo.toml
		cmakelists.txt compose.yaml compose.yml composer.json composer.lock configure deno.json environment.yml flake.lock gemfile gemfile.lock
		gnumakefile go.mod go.sum go.work justfile kbuild kconfig meson.build meson_options.txt mix.lock package-lock.json package.json pipfile
		pipfile.lock pnpm-lock.yaml pnpm-workspace.yaml podfile poetry.lock pom.xml procfile pubspec.yaml pyproject.toml rakefile setup.cfg
		stack.yaml taskfile.yml tox.ini uv.lock workspace yarn.lock`)
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
