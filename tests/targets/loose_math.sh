#!/bin/sh
# Builds and floating-point modes that void the promise of the same bits compile, are detected, and refuse NaN.
# shellcheck disable=SC2086
. tests/targets/common.sh
need gcc:gcc clang:clang

build() {
    flags=$*
    "$@" $strict -c $here/programs/loose_math.c -o "$out/program.o"
    gcc "$out/program.o" -lm -o "$out/program" # linked apart, so that no start-up code flushes subnormals
}

# reports MACRO RUN_TIME [MODE]
reports() {
    said=$(on_haswell "$out/program" ${3:-}) || fail "$flags ${3:-}: $said"
    echo "$said" | grep -qx "macro $1, run time $2" || fail "$flags ${3:-}: $said"
}

build gcc -O0
reports 1 1
for mode in flush upward truncate; do reports 1 0 $mode; done

# The control: each of the 16 calls does accept a finite value.
[ "$("$out/program" finite | grep -c '^accepted')" = 16 ] || fail "a call refuses finite values too"

for voiding in 'gcc -Ofast' 'clang -O2 -ffast-math' 'gcc -O1 -ffinite-math-only' \
    'gcc -O0 -funsafe-math-optimizations' 'gcc -O0 -mfpmath=387'; do
    build $voiding
    reports 0 0
done
for unannounced in '-march=haswell -ffp-contract=fast' -funsafe-math-optimizations; do
    build clang -O1 $unannounced
    reports '[01]' 0
done

pass "7 sets of flags and 3 floating-point modes are detected, and still refuse NaN and infinity"
