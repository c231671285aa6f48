#!/bin/sh
# The header fits three things that users' toolchains bring: a pragma of their own, a small int, and MSVC on ARM64.
# shellcheck disable=SC2086
. tests/targets/common.sh
need clang:clang llvm-objdump:llvm

user=$here/programs/user.c

# stays_unfused FIRST_LINE CLANG_FLAGS...: a game's own arithmetic, after that line and the implementation.
stays_unfused() {
    printf '%s\n' "$1" '#define AABB2D_STATIC' '#define AABB2D_IMPLEMENTATION' '#include "aabb2d.h"' \
        'float game(float a, float b, float c) { return a * b + c; }' >"$out/game.c"
    shift
    clang $strict -O1 -ffreestanding "$@" -c "$out/game.c" -o "$out/game.o" || fail "$* does not compile"
    if instructions "$out/game.o" | grep -q fmadd; then fail "the game's arithmetic is fused: $*"; fi
}

for target in -march=haswell --target=aarch64-linux-gnu; do stays_unfused '#pragma STDC FP_CONTRACT OFF' $target; done
must_fail 'is fused' stays_unfused '' -march=haswell

printf '%s\n' '#define AABB2D_IMPLEMENTATION' '#include "aabb2d.h"' 'int score;' >"$out/small_int.c"

# has_one_error CLANG_FLAGS...
has_one_error() {
    clang --target=avr -mmcu=atmega328p -nostdlib -ffreestanding $strict -fsyntax-only "$@" "$out/small_int.c" 2>&1 |
        grep -E '(error|warning):' >"$out/avr.txt" || true
    if [ "$(wc -l <"$out/avr.txt")" != 1 ] || ! grep -q 'needs an int of 32 bits' "$out/avr.txt"; then
        fail "a 16-bit int does not give that #error alone: $(cat "$out/avr.txt")"
    fi
}

has_one_error
must_fail alone has_one_error -U__SIZEOF_INT__ -U__DBL_MANT_DIG__ -Wno-builtin-macro-redefined

msvc_arm64="clang --driver-mode=cl --target=aarch64-pc-windows-msvc /clang:-ffreestanding /I$library_dir"
uses_neon() { $msvc_arm64 /E "$@" $user | grep -q 'arm_neon\.h' || fail "MSVC mode for ARM64 has no NEON"; }

uses_neon
must_fail 'no NEON' uses_neon /DAABB2D_NO_SIMD
for language in /TC /TP; do $msvc_arm64 /Zs /W4 /WX $language $user || fail "MSVC mode for ARM64, $language"; done

pass "a game's FP_CONTRACT OFF lasts, a 16-bit int gives one error, and MSVC mode for ARM64 parses NEON"
