#!/bin/sh
# The reference build gives the hashes in pins/MAJOR.MINOR.txt. `pins.sh record` writes that file instead.
# shellcheck disable=SC2046
. tests/targets/common.sh
need gcc:gcc llvm-objdump:llvm

version_part() { sed -n "s/^#define AABB2D_VERSION_$1 //p" "$header"; }
pin=$here/pins/$(version_part MAJOR).$(version_part MINOR).txt
hashes=$out/../build/pinned/hashes.txt

matches() {
    [ -f "$1" ] || fail "$1 is missing: for a new minor version, run make pins-record"
    diff "$1" "$hashes" || fail "the bits differ from $1: only a new minor version may change them"
}

sh $here/scenario/build.sh pinned $(awk '!/^#/ { $1 = ""; print; exit }' $here/scenario/builds.txt)

if [ "${1:-}" = record ]; then
    cp "$hashes" "$pin"
    pass "wrote $pin"
    exit
fi

matches "$pin"
sed 's/^game ./game ?/' "$pin" >"$out/altered.txt"
must_fail '> game' matches "$out/altered.txt"
pass "the scenario gives the hashes in $pin"
