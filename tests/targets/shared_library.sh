#!/bin/sh
# Through AABB2D_API the header builds as a shared library that exports the public functions and nothing else.
# shellcheck disable=SC2086
. tests/targets/common.sh
need gcc:gcc python3:python3 llvm-nm:llvm x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64-win32

public_functions >"$out/declared.txt"
version=$(($(echo AABB2D_VERSION | gcc -E -P -imacros "$header" - | tail -n 1)))

so_exports() { llvm-nm -D --defined-only -j "$1"; }
dll_exports() { llvm-readobj --coff-exports "$1" | sed -n 's/^ *Name: \(..*\)/\1/p'; }
are_declared() { "$@" | sort | diff "$out/declared.txt" - || fail "$2 exports other names than the header declares"; }

gcc $strict -shared -fPIC -fvisibility=hidden '-DAABB2D_API=__attribute__((visibility("default")))' \
    $implementation -o "$out/libaabb2d.so"
are_declared so_exports "$out/libaabb2d.so"
x86_64-w64-mingw32-gcc $strict -shared '-DAABB2D_API=__declspec(dllexport)' $implementation -o "$out/aabb2d.dll"
are_declared dll_exports "$out/aabb2d.dll"
python3 $here/programs/drive.py "$out/libaabb2d.so" $version

must_fail 'the version is' python3 $here/programs/drive.py "$out/libaabb2d.so" $((version + 1))
echo 'void stray(void) {}' | gcc -shared -x c - -o "$out/planted.so"
must_fail '> stray' are_declared so_exports "$out/planted.so"

pass "the .so and the .dll export just the $(wc -l <"$out/declared.txt") public functions, and Python drives the .so"
