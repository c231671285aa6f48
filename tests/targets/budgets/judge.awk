# Reads the ceilings, then the figures as budgets.sh writes them. Prints a table, and fails if a figure is too high.
BEGIN { printf "    %-54s %8s %8s\n", "", "measured", "budget" }

FILENAME == ARGV[1] {
    ceiling[$1] = $2
    next
}

{
    verdict = ""
    if ($3 != "-" && $2 > $3) {
        is_held = $2 <= ceiling[$1] + 0
        verdict = is_held ? " missed, held under " ceiling[$1] : " OVER"
        if (!is_held) status = 1
    }
    gsub(/`/, "", $4)
    printf "    %-54s %8d %8s%s\n", $4, $2, $3, verdict
}

END { exit status }
