# Sums gcov's listing of aabb2d.h by section, and fails when under `least` percent of its lines ran.

function show(name, hit, all) { printf "  %-14s %5d of %5d lines  %6.2f%%\n", name, hit, all, 100 * hit / all }

/:\/\* ==== \[/ { match($0, /\[[a-z]+\]/); section = order[++sections] = substr($0, RSTART, RLENGTH) }
/^ *([0-9]+\*?|#####):/ { lines[section]++; total++ }
/^ *[0-9]+\*?:/ { ran[section]++; total_ran++ }

END {
    if (!total) { print "coverage: gcov listed no lines of aabb2d.h"; exit 1 }
    for (i = 1; i <= sections; i++) if (lines[order[i]]) show(order[i], ran[order[i]], lines[order[i]])
    show("aabb2d.h", total_ran, total)
    if (100 * total_ran < least * total) { print "coverage: under " least "%"; exit 1 }
}
