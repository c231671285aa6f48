#!/bin/sh
# The integer square root, which chips without one use, gives the hardware's bits.
# shellcheck disable=SC2086
. tests/targets/common.sh
need gcc:gcc llvm-objdump:llvm

# Without that macro and SIMD, the header takes x86 for such a chip.
gcc -O2 -fno-builtin -U__SSE2_MATH__ -DAABB2D_NO_SIMD $strict $here/programs/square_root.c -lm -o "$out/program"
if instructions "$out/program" | grep -q sqrts; then fail "the library still uses the hardware's root"; fi
"$out/program" || fail "the roots differ"
must_fail 'the root of' "$out/program" upward

pass "the integer root equals the hardware's on every subnormal and every mantissa"
