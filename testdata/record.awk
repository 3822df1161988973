# Writes a stream for `git fast-import`: one change a day for 300 days from 2026-01-01.
# 150 are small and hold, 50 are to prose, and 100 are large, of which 30 are reverted. A bot rates two small ones in three as low.
function commit(when, message, change) {
    printf "commit refs/heads/main\ncommitter dev <dev@example.com> %d +0000\ndata <<END\n%s\nEND\n%s\n", when, message, change
}
function add(path, lines,    text, n) {
    for (n = 0; n < lines; n++) text = text "v" i "_" n " = " n "\n"
    return "M 644 inline " path "\ndata <<END\n" text "END"
}
BEGIN {
    for (i = 0; i < 300; i++) {
        when = 1767225600 + 86400 * i
        title = "Add part " i " (#" (i + 1) ")"
        if (i % 6 < 3) commit(when, title "\n\nRisk: " (i % 6 < 2 ? "low" : "high"), add("src/p" i ".py", 3))
        else if (i % 6 < 5) commit(when, title, add("src/p" i ".py", 200))
        else commit(when, title, add("docs/p" i ".md", 3))
        if (i % 6 == 3 && int(i / 6) % 5 < 3)
            commit(when + 3600, "Revert \"" title "\" (#" (i + 1001) ")\n\nIt crashed.", "D src/p" i ".py")
    }
}
