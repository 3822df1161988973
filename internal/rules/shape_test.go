package rules

import (
	"testing"

	"github.com/calib/calib/internal/pathglob"
)

func TestShapes(t *testing.T) {
	for _, c := range []struct {
		file      string
		shape     pathglob.Glob
		isSuspect bool
	}{
		{"logs/build-2024-03-01.log", "logs/build-*.log", true},
		{"logs/build-20240301T101500Z.log", "logs/build-*.log", true},
		{"logs/build_2024_03_01_10_15.log", "logs/build_*.log", true},
		{"logs/2024-03-01.log", "logs/[0-9]*.log", true},
		{"logs/app.log.3", "logs/app.log.*", true},
		{"logs/app.log.3.gz", "logs/app.log.*.gz", true},
		{"app.log", "*.log", true},
		{"out/trace-9f8e7d6c.json", "out/trace-*.json", true},
		{"out/trace_9f8e7d6c.json", "out/trace_*.json", true},
		{"out/9f8e7d6c.json", "out/" + anyHash + ".json", true},
		{"out/job-123e4567-e89b-12d3-a456-426614174000.json", "out/job-*.json", true},
		{"out/job-2024-03-01-9f8e7d6c.json", "out/job-*.json", true},
		{"out/job-2024-03-01-a98e7d6c.json", "out/job-*.json", true},
		{"out/job-20240301-101500.json", "out/job-*.json", true},
		{"out/job-20240301_101500_7.json", "out/job-*.json", true},
		{"out/job-7-123e4567-e89b-12d3-a456-426614174000.json", "out/job-*.json", true},
		{"out/clip-3.mp4", "out/clip-*.mp4", true},
		{"out/dump-3.7z", "out/dump-*.7z", true},
		{"runs/bench-2024-03-01/sub/result.json", "runs/bench-*/", true},
		{"runs/17/result.json", "runs/[0-9]*/", true},
		{"pkg/.pytest_cache/v/cache/nodeids", "pkg/.pytest_cache/", true},
		{"HANDOFF-auth.md", "HANDOFF-*.md", true},
		{"PRD.md", "PRD.md", true},
		{"conf/app.yaml.bak", "conf/*.bak", true},
		{"odd [1]/a.bak", `odd \[1\]/*.bak`, true},
		{"docs/chapter-3.md", "docs/chapter-*.md", false},
		{"api/v2/schema.json", "api/v2/schema.json", false},
		{"docs/defaced.md", "docs/defaced.md", false},
		{"docs/i18n.md", "docs/i18n.md", false},
		{"testdata/crash-2024-03-01.log", "testdata/crash-*.log", false},
	} {
		s := shapeOf(c.file)
		if s.Shape != c.shape || s.IsSuspect != c.isSuspect {
			t.Errorf("%s: got %s, %t; want %s, %t", c.file, s.Shape, s.IsSuspect, c.shape, c.isSuspect)
		}
		for _, glob := range []pathglob.Glob{s.Shape, s.TightShape} {
			if err := glob.Check(); err != nil || !glob.Matches(c.file) {
				t.Errorf("%s is not covered by its shape %s: %v", c.file, glob, err)
			}
		}
	}
}

func TestGeneralize(t *testing.T) {
	for _, c := range []struct{ glob, loose, tight pathglob.Glob }{
		{"runs/bench-2024-03-01/", "runs/bench-*/", "runs/bench-[0-9]*/"},
		{"runs/bench-7/**", "runs/bench-*/**", "runs/bench-[0-9]*/**"},
		{"runs/2024-03-01/", "runs/[0-9]*/", "runs/[0-9]*/"},
		{"logs/build-2024-*.log", "logs/build-*.log", "logs/build-[0-9]*.log"},
		{"logs/build-2024*.log", "logs/build-*.log", "logs/build-[0-9]*.log"},
		{"tmp/a-9f8e7d6c.txt", "tmp/a-*.txt", "tmp/a-" + anyHash + ".txt"},
		{"logs/build-[0-9]*.log", "logs/build-[0-9]*.log", "logs/build-[0-9]*.log"},
		{"api/v2/*.{mp3,mp4}", "api/v2/*.{mp3,mp4}", "api/v2/*.{mp3,mp4}"},
		{"dumps/*.001", "dumps/*.001", "dumps/*.001"},
		{"**/*.bak", "**/*.bak", "**/*.bak"},
	} {
		if loose, tight := generalize(c.glob, false), generalize(c.glob, true); loose != c.loose || tight != c.tight {
			t.Errorf("%s: got %s and %s, want %s and %s", c.glob, loose, tight, c.loose, c.tight)
		}
	}
}
