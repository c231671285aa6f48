#!/bin/sh
# Queries on a const world, and a threaded batch, are clean under ThreadSanitizer.
# shellcheck disable=SC2086
. tests/targets/common.sh
need gcc:gcc

export TSAN_OPTIONS=halt_on_error=1
gcc -O0 -g -fsanitize=thread -pthread $strict $here/programs/threads.c $implementation -o "$out/program"
"$out/program" || fail "see above"
must_fail 'data race' "$out/program" race

pass "queries and batches on four threads have no race, and agree with one thread"
