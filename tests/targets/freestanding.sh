#!/bin/sh
# With only the compiler's own headers, for phones and bare machines, the library needs nothing but memcpy,
# memset, memmove and the compiler's runtime, and has no writable globals.
# shellcheck disable=SC2086
. tests/targets/common.sh
need gcc:gcc clang:clang llvm-nm:llvm arm-none-eabi-gcc:gcc-arm-none-eabi

allowed='^_?(memcpy|memset|memmove)$|^__(aeabi_|gnu_thumb1_|[a-z]+[sd][if][23]$)'
neon_floats='\.f32[[:space:]]+[qd][0-9]+, [qd]'

# stands_alone NAME SOURCE COMPILER FLAGS...
stands_alone() {
    name=$1 source=$2
    shift 2
    "$@" -std=c99 $strict -ffreestanding -fno-stack-protector -fno-pic -nostdinc \
        -isystem "$("$@" -print-file-name=include)" -c $source -o "$out/$name.o" || fail "$name does not compile"
    llvm-nm "$out/$name.o" >"$out/$name.txt"
    if awk '$1 == "U" { print $2 }' "$out/$name.txt" | grep -Ev "$allowed"; then fail "$name needs those symbols"; fi
    if grep -E ' [bBdDC] ' "$out/$name.txt"; then fail "$name has those writable globals"; fi
}

is_scalar() { if instructions "$out/$1.o" | grep -Eq "$neon_floats"; then fail "$1 does floats in NEON"; fi; }

armv7='clang --target=armv7a-linux-androideabi21 -mfpu=neon -O2'
stands_alone ios-arm64 $implementation clang --target=arm64-apple-ios13 -O1
stands_alone android-arm64 $implementation clang --target=aarch64-linux-android21 -O0
stands_alone android-armv7 $implementation $armv7
is_scalar android-armv7
cat >"$out/caller.c" <<EOF
#define AABB2D_STATIC
#include "$PWD/$implementation"
bool sweep(aabb2d_box a, aabb2d_vec delta, aabb2d_box b, aabb2d_hit *hit) { return aabb2d_box_sweep(a, delta, b, hit); }
EOF
stands_alone android-armv7-inlined "$out/caller.c" $armv7
is_scalar android-armv7-inlined
stands_alone x86-64 $implementation gcc -O1
stands_alone cortex-m0 $implementation $cortex m0 cc -O0

echo 'float root(float x) { return __builtin_sqrtf(x); }' >"$out/libm.c"
must_fail sqrtf stands_alone planted "$out/libm.c" gcc
echo 'int counter;' >"$out/global.c"
must_fail counter stands_alone planted "$out/global.c" gcc
printf '#include <arm_neon.h>\nfloat32x4_t twice(float32x4_t x) { return vaddq_f32(x, x); }\n' >"$out/neon.c"
stands_alone planted "$out/neon.c" $armv7
must_fail NEON is_scalar planted

pass "arm64 iOS, arm64 and armv7 Android (scalar), x86-64 and Cortex-M0 need no C library"
