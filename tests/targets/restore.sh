#!/bin/sh
# A world is restored by struct assignment under strict aliasing.
# shellcheck disable=SC2086
. tests/targets/common.sh
need gcc:gcc clang:clang

restores() {
    "$@" -O2 -fstrict-aliasing -DAABB2D_STATIC $strict $here/programs/restore.c -o "$out/program" && "$out/program"
}

for compiler in gcc clang; do restores $compiler || fail "under $compiler"; done
must_fail 'the restore lost' "$out/program" drop

pass "struct assignment restores a world at -O2 under gcc and clang"
