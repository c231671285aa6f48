#!/bin/sh
# Measures flash, RAM, stack and instructions on Cortex-M0 and M4F at -Os, and fails when one is over budget.
# shellcheck disable=SC2086
. tests/targets/common.sh
need python3:python3 arm-none-eabi-gcc:gcc-arm-none-eabi qemu-system-arm:qemu-system-arm
table=$out/table.txt

# row NAME MEASURED [BUDGET [CEILING]]. A budget that the library is known to miss has a ceiling a little above
# the present figure. ALLOW_MISSED=1 passes such a row while it stays under that.
row() {
    [ "$2" -gt 0 ] || fail "nothing was measured for: $1"
    if [ "$2" -le "${3:-$2}" ]; then
        verdict=
    elif [ "${ALLOW_MISSED:-}" = 1 ] && [ "$2" -le "${4:-0}" ]; then
        verdict=" missed, held under $4"
    else
        verdict=' OVER'
    fi
    printf '    %-52s %8s %8s%s\n' "$1" "$2" "${3:-}" "$verdict" >>"$table"
}

is_within_budget() { if grep -q OVER "$table"; then fail "a figure is over its budget"; fi; }

flash_of() { arm-none-eabi-size "$1" | awk 'NR == 2 { print $1 + $2 }'; }

# image CHIP NAME ARGUMENTS...: links $out/CHIP-NAME.elf with that chip's library.
image() {
    stem=$out/$1 chip=$1 name=$2
    shift 2
    $cortex $chip link $strict "$@" "$stem.o" -o "$stem-$name.elf"
}

# run CHIP NAME QEMU_OPTIONS...: leaves the output in $out/CHIP-NAME.txt.
run() {
    stem=$out/$1-$2 chip=$1
    shift 2
    $cortex $chip run "$stem.elf" "$@" >"$stem.txt" || fail "$stem.elf failed: $(tail -n 5 "$stem.txt")"
}

# The whole library, with the runtime that it needs, and an empty program.
build_library() {
    $cortex $1 cc $strict -fstack-usage -fdump-tree-optimized="$out/$1.tree" -c $here/library.c -o "$out/$1.o"
    echo 'int main(void) { return 0; }' >"$out/empty.c"
    $cortex $1 link -Wl,--no-gc-sections "$out/empty.c" "$out/$1.o" -o "$out/$1.elf"
}

# measure_stack CHIP LABEL SCENARIO_FLAG
measure_stack() {
    public_declarations | awk -f $here/budgets/wrap.awk >"$out/wrappers.c"
    image $1 painted $3 -I$here/budgets "$out/wrappers.c" $here/budgets/paint.c $here/scenario/*.c \
        "$(public_functions | awk '{ list = list ",--wrap=" $0 } END { print "-Wl" list }')"
    run $1 painted
    python3 $here/budgets/stack.py "$out/$1" "$out/$1-painted.txt" >"$out/$1-stack.txt"
    read -r bound painted <"$out/$1-stack.txt"
    row "stack: bound on any call, $2" $bound 2048 12000
    row "  the most that a scenario was seen to use" $painted
}

# qemu logs the function of each piece of code that it runs.
has_no_doubles() {
    grep -q '^IN: aabb2d_' "$1" || fail "$1 names no function"
    if sort -u "$1" | grep -E '^IN: __(aeabi_(c?d|[a-z]*2d)|[a-z]*df)'; then fail "those double routines ran"; fi
}

# measure_steps CHIP LABEL TICKS BUDGET [CEILING], where TICKS is the timer's advance in 1000 instructions.
measure_steps() {
    image $1 steps $here/budgets/steps.c
    run $1 steps -icount shift=6 -d in_asm -D "$out/$1-steps.log"
    has_no_doubles "$out/$1-steps.log"
    read -r nops mean worst <<EOF
$(awk -v ticks=$3 '{ printf "%d ", $2 * 1000 / ticks }' "$out/$1-steps.txt")
EOF
    if [ $nops -lt 1000 ] || [ $nops -gt 1010 ]; then fail "1000 instructions were counted as $nops"; fi
    row "instructions: a box character's worst step, $2" $worst $4 ${5:-}
    row "  its mean step" $mean
}

check_controls() {
    : >"$table"
    row planted 3 1 2
    must_fail 'over its budget' is_within_budget
    echo 'stack aabb2d_position 999' >"$out/planted.txt"
    must_fail 'beyond its bound' python3 $here/budgets/stack.py "$out/m0" "$out/planted.txt"
    printf '#include "aabb2d.h"\nint main(void) { return aabb2d_direction(1).x < 0; }\n' >"$out/planted.c"
    image m4f planted "$out/planted.c"
    run m4f planted -d in_asm -D "$out/planted.log"
    must_fail 'double routines ran' has_no_doubles "$out/planted.log"
}

build_library m0
build_library m4f
check_controls
printf '    %-52s %8s %8s\n' '' measured budget >"$table"

$cortex m0 link $strict examples/bare_metal/main.c -o "$out/m0-example.elf"
run m0 example
row "flash: a tilemap and a character, boxes only, M0" "$(flash_of "$out/m0-example.elf")" 20480 84000
row "flash: the whole library, M4F" "$(flash_of "$out/m4f.elf")" 57344 186000

image m0 lean $here/budgets/lean.c
run m0 lean
row "RAM: a lean world of 64 boxes" "$(cat "$out/m0-lean.txt")" 8192

measure_stack m4f M4F -Wl,--defsym=board_ram_size=4M
measure_stack m0 M0 -DSMALL_ONLY
measure_steps m4f M4F 1600 8000 10200
measure_steps m0 M0 1024 60000 63000

cat "$table"
is_within_budget
pass "$(grep -c missed "$table" || true) are missed, and no double routine runs in a step"
