package workload

import "strings"

// StellaLog writes a Stella stream file of at least size bytes, in which one line in 10,000 is a verdict.
// The rest is mostly short pieces of text, with tool calls, their results, and a line of over 1 MB now and then.
func StellaLog(path string, size int) error {
	d := newDice("stella", size)
	// An agent talks about these things too, so a reader cannot get by on searching for the words.
	words := append(d.vocabulary(), "verdict", "commit", "pr", `\"type\":\"verdict\"`)
	prose := func(lines int) string {
		parts := make([]string, lines)
		for i := range parts {
			parts[i] = d.phrase(words, 8)
		}
		return strings.Join(parts, `\n`)
	}
	return appendTo(path, func(out *sink) {
		for line := 0; out.size < size; line++ {
			out.printf(`{"ts":%d,`, Now.AddDate(0, 0, -7).UnixMilli()+int64(line)*40)
			switch roll := d.IntN(100); {
			case line%10_000 == 100:
				out.printf(`"type":"verdict","passed":%t,"evidence":{"summary":"%s","deterministic":%t,`, !d.oneIn(5), prose(1), d.oneIn(2))
				out.printf(`"ladder":{"rung":"unverified","flip":%q,"touched_tests_passed":%t,"verifier_independent":%t}}`,
					d.pick("achieved", "not_achieved"), d.oneIn(2), d.oneIn(2))
			case line%20_000 == 200:
				out.printf(`"type":"pr","url":"https://example.com/shop/pull/%d","status":"open","ci":%q`, line, d.pick("passing", "passing", "failing"))
			case line%200_000 == 50_000:
				out.printf(`"type":"tool_result","call_id":"call-%d","output":"%s"`, line, prose(25_000))
			case roll < 3:
				out.printf(`"type":"tool_result","call_id":"call-%d","output":"%s"`, line, prose(d.between(1, 60)))
			case roll < 6:
				out.printf(`"type":"tool_start","call":{"id":"call-%d","name":"read_file","input":{"path":%q}}`, line, d.touchedPaths()[0])
			default:
				out.printf(`"type":"text_delta","text":"%s"`, d.phrase(words, d.between(1, 12)))
			}
			out.printf("}\n")
		}
	})
}
