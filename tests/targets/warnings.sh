#!/bin/sh
# The header compiles without a warning, in each language, with each switch, and beside other headers.
# The optimisers' own warnings are met by same_bits.sh, whose builds also treat warnings as errors.
# shellcheck disable=SC2086
. tests/targets/common.sh
need gcc:gcc g++:g++ clang:clang tcc:tcc x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64-win32 sdl2-config:libsdl2-dev \
    arm-none-eabi-gcc:gcc-arm-none-eabi

user=$here/programs/user.c
mingw=x86_64-w64-mingw32-gcc
total=0

parses() {
    "$@" $strict -fsyntax-only $user || fail "$*"
    total=$((total + 1))
}

compiles() {
    "$@" $strict -c $user -o "$out/user.o" || fail "$*"
    total=$((total + 1))
}

parses_as_msvc() {
    clang --driver-mode=cl /Zs /W4 /WX /clang:-ffreestanding "/I$library_dir" "$@" $user || fail "MSVC mode $*"
    total=$((total + 1))
}

for switch in '' -DAABB2D_BOXES_ONLY -DAABB2D_MINIMAL -DAABB2D_NO_SIMD; do
    for compiler in gcc clang; do
        for standard in c99 c11; do parses $compiler -std=$standard $switch; done
        for standard in 11 14 17 20; do parses $compiler -x c++ -std=c++$standard $switch; done
    done
    parses $cortex m4f cc -x c++ $switch # whose enums are short
    compiles tcc $switch
    compiles $mingw -std=c99 $switch
    parses_as_msvc /TC $switch
    parses_as_msvc /TP $switch
done
compiles gcc -std=c99 -O2 -DAABB2D_BOXES_ONLY
for compiler in gcc clang; do compiles $compiler -std=c99 -O2 -DAABB2D_MINIMAL; done
compiles clang -std=c99 -DAABB2D_STATIC -DAABB2D_BOXES_ONLY -DAABB2D_NO_SIMD
parses gcc -std=c99 -include assert.h -DAABB2D_ASSERT=assert -include stdio.h -DAABB2D_ON_ERROR=puts
parses $mingw -include windows.h -Dsmall=char # Microsoft's own windows.h has that macro too
sdl="$(sdl2-config --cflags | sed 's/-I/-isystem /g') -include SDL.h"
parses gcc $sdl
parses clang -x c++ $sdl

link_two_users() {
    "$@" $strict -c $user -o "$out/first.o" && "$@" $strict -DUSER=second_user -c $user -o "$out/second.o" &&
        "$@" $here/programs/two_users.c "$out/first.o" "$out/second.o" -o "$out/two_users"
}
link_two_users gcc -DAABB2D_STATIC
"$out/two_users" || fail "two private copies in one program"
link_two_users $mingw -DAABB2D_STATIC

must_fail 'multiple definition' link_two_users gcc
echo 'int planted(int unused) { return 0; }' >"$out/planted.h"
for compiler in gcc clang $mingw; do must_fail unused compiles $compiler -include "$out/planted.h"; done
must_fail unused parses_as_msvc "/FI$out/planted.h"

pass "$total builds have no warning, and AABB2D_STATIC links in two files"
