#!/bin/sh
# api.sh check|record: compares the public declarations with api/record.txt, or rewrites it.
# shellcheck disable=SC2086
. tests/targets/common.sh
record=$here/api/record.txt

# Macros that take arguments, or whose value follows the release or the build, are recorded without a value.
list_macros() {
    sed -n 's/^#define \(AABB2D_[A-Z0-9_]*\(([^)]*)\)\{0,1\}\) .*/\1/p' "$out/public.h" | sort -u |
        awk '{ print (/\(|_VERSION|_DETERMINISTIC$|_API$/ ? "macro " : "constant ") $0 }'
}

# The compiler works out the constants' values.
write_printer() {
    printf '#include "public.h"\n#include <stdio.h>\nint main(void) {\n'
    sed -e 's/^constant \(.*\)/printf("& = %.10g\\n", (double)(\1));/' -e t -e 's/.*/puts("&");/'
    printf 'return 0;\n}\n'
}

public_part >"$out/public.h"
{ list_macros && public_declarations; } | write_printer >"$out/printer.c"
${CC:-cc} -std=c99 "$out/printer.c" -o "$out/printer"
"$out/printer" >"$out/current.txt"

case $1 in
record) cp "$out/current.txt" $record ;;
check)
    [ -s $record ] || fail "$record is missing or empty"
    if grep -Fxv -f "$out/current.txt" $record; then fail "those public declarations have changed or gone"; fi
    pass "all $(grep -c '' $record) recorded declarations stand"
    ;;
*) fail "the action is check or record" ;;
esac
