#!/bin/sh
# Shows that the fallback runner fails when it should. Usage: runner_check.sh PROGRAM
program=$1

# expect STATUS LAST_LINE [OPTION...]
expect() {
    wanted="$1 $2"
    shift 2
    output=$("$program" "$@" 2>&1)
    got="$? $(printf '%s\n' "$output" | tail -n 1)"
    [ "$got" = "$wanted" ] && return
    echo "runner_check $*: expected '$wanted', got '$got'" >&2
    exit 1
}

expect 0 '11 passed, 0 failed, 0 skipped' -s assert
expect 1 '12 passed, 1 failed, 1 skipped'
expect 1 '1 passed, 1 failed, 0 skipped' -s verdicts -f -v
expect 0 '0 passed, 0 failed, 1 skipped' -t skips
expect 1 '0 passed, 0 failed, 0 skipped' -t misspelt
expect 0 '  skips' -l
expect 1 "usage: $program [-s SUITE] [-t TEST] [-l] [-v] [-f]" -x
