#!/bin/sh
# snippets.sh FILE...: compiles each ```c block. One with main is also run, and one with an #include stands
# alone. Any other is the body of a function that has `world`, `id`, `hero` and `dt`.
# shellcheck disable=SC2086
. tests/targets/common.sh
compile="${CC:-cc} -std=c99 $strict"

rm -f "$out"/*.c
awk -v out="$out" '
    file && /^[ \t]*```/ { close(file); file = ""; next }
    file { print >file }
    /^[ \t]*```c[ \t]*$/ { file = out "/" ++count ".c"; printf "#line %d \"%s\"\n", FNR + 1, FILENAME >file }
    END { exit file != "" || count == 0 }' "$@" || fail "there is no \`\`\`c block, or one is not closed"

as_function() {
    echo '#include "aabb2d.h"'
    printf '#include <%s.h>\n' stdio stdlib string
    echo 'void snippet(aabb2d_world *world, aabb2d_id id, aabb2d_character hero, float dt) { {'
    cat "$1"
    echo '} }'
}

total=0
for block in "$out"/*.c; do
    place=$(sed -n '1s/#line \(.*\) "\(.*\)"/\2:\1/p' "$block")
    if grep -q 'int main *(' "$block"; then
        if grep -q 'define AABB2D_IMPLEMENTATION' "$block"; then library=; else library=$implementation; fi
        $compile "$block" $library -o "$out/program" || fail "$place does not compile"
        "$out/program" >"$out/output.txt" || fail "$place does not exit with 0"
    elif grep -q '^ *#include' "$block"; then
        $compile -Wno-unused -c "$block" -o "$out/block.o" || fail "$place does not compile"
    else
        as_function "$block" | $compile -Wno-unused -Wno-unused-parameter -Wno-shadow -x c -c - -o "$out/block.o" ||
            fail "$place does not compile"
    fi
    total=$((total + 1))
done
pass "$total in $*"
