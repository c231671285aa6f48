#!/bin/sh
# Measures flash, RAM, stack and instructions on microcontrollers. A figure must be within its budget, or else under
# its ceiling in budgets/ceilings.txt. `budgets.sh record` renews the ceilings, and the benchmarks' table.
# shellcheck disable=SC2016,SC2086
. tests/targets/common.sh
need python3:python3 arm-none-eabi-gcc:gcc-arm-none-eabi qemu-system-arm:qemu-system-arm \
    riscv64-unknown-elf-gcc:gcc-riscv64-unknown-elf qemu-riscv32:qemu-user
figures=$out/figures.txt
ceilings=$here/budgets/ceilings.txt
example=examples/bare_metal/main.c

# row KEY MEASURED BUDGET LABEL, where a BUDGET of - is none.
row() {
    [ "$2" -gt 0 ] || fail "nothing was measured for: $4"
    printf '%s\t%s\t%s\t%s\n' "$@" >>"$figures"
}

judge() { awk -f $here/budgets/judge.awk "$1" FS='\t' "$figures" || fail "a figure is over its budget and its ceiling"; }

record() {
    awk -F '\t' 'BEGIN { print "# What each missed budget is held under. `make budgets-record` renews these." }
        $3 != "-" && $2 > $3 { printf "%-18s %7d\n", $1, $2 * 1.03 }' "$figures" >$ceilings
    awk -F '\t' 'BEGIN { print "\n| | Measured |\n|---|--:|" } END { print "" }
        $1 ~ /^step/ { printf "| %s | %d,%03d |\n", $4, $2 / 1000, $2 % 1000; next }
        { printf "| %s | %.1f KB |\n", $4, $2 / 1024 }' "$figures" >"$out/table.md"
    sed -i -e '/^<!-- embedded -->/,/^<!-- end of embedded -->/{/^<!--/!d;}' -e "/^<!-- embedded -->/r $out/table.md" \
        tests/bench/README.md
}

flash_of() { arm-none-eabi-size "$1" | awk 'NR == 2 { print $1 + $2 }'; }

# image CHIP NAME ARGUMENTS...: links $out/CHIP-NAME.elf with that chip's library.
image() {
    stem=$out/$1 chip=$1 name=$2
    shift 2
    $cortex $chip link $strict "$@" "$stem.o" -o "$stem-$name.elf"
}

is_within_paint() { if grep -q outran "$1"; then fail "$1: the stack outran its paint, so raise PAINTED_WORDS"; fi; }

# run CHIP NAME QEMU_OPTIONS...: leaves the output in $out/CHIP-NAME.txt.
run() {
    stem=$out/$1-$2 chip=$1
    shift 2
    $cortex $chip run "$stem.elf" "$@" >"$stem.txt" || fail "$stem.elf failed: $(tail -n 5 "$stem.txt")"
}

# The whole library, with the runtime that it needs, and an empty program.
build_library() {
    $cortex $1 cc $strict -fstack-usage -fdump-tree-optimized="$out/$1.tree" -c $implementation -o "$out/$1.o"
    echo 'int main(void) { return 0; }' >"$out/empty.c"
    $cortex $1 link -Wl,--no-gc-sections "$out/empty.c" "$out/$1.o" -o "$out/$1.elf"
}

# measure_flash KEY BUDGET LABEL FLAG
measure_flash() {
    $cortex m0 cc $strict $4 -c $example -o "$out/example-$1.o"
    $cortex m0 link $strict $4 "$out/example-$1.o" -o "$out/m0-example.elf"
    run m0 example
    row flash-$1 "$(flash_of "$out/m0-example.elf")" $2 "Flash: the example, M0, $3"
}

# measure_example_stack CHIP LABEL LEVEL. For M0, measure_flash has compiled the example.
measure_example_stack() {
    painted="$strict -$3 $here/budgets/painted_main.c $here/budgets/paint.c -Wl,--wrap=main"
    if [ $1 = rv32 ]; then
        riscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32 -ffreestanding -nostdlib -ffunction-sections $example $painted \
            -Wl,--gc-sections,--no-relax,--no-warn-rwx-segments $here/budgets/rv32_board.c examples/bare_metal/memory.c \
            -lgcc -o "$out/rv32-example.elf"
        qemu-riscv32 "$out/rv32-example.elf" >"$out/rv32-example.txt" || fail "the example failed on rv32 at -$3"
    else
        $cortex $1 link "$out/example-$3.o" $painted -o "$out/$1-example.elf"
        run $1 example
    fi
    is_within_paint "$out/$1-example.txt"
    row stack-$1-$3 "$(sed -n 's/^stack main //p' "$out/$1-example.txt")" 2048 "Stack seen: the example, $2, \`-$3\`"
}

# measure_stack CHIP LABEL SCENARIO_FLAGS QEMU_OPTIONS, with RAM enough for the paint.
measure_stack() {
    public_declarations | awk -f $here/budgets/wrap.awk >"$out/wrappers.c"
    image $1 painted $3 -Wl,--defsym=board_ram_size=4M \
        -I$here/budgets "$out/wrappers.c" $here/budgets/paint.c $here/scenario/*.c \
        "$(public_functions | awk '{ list = list ",--wrap=" $0 } END { print "-Wl" list }')"
    run $1 painted $4
    is_within_paint "$out/$1-painted.txt"
    python3 $here/budgets/stack.py "$out/$1" "$out/$1-painted.txt" >"$out/$1-stack.txt"
    read -r bound painted <"$out/$1-stack.txt"
    row stack-$1-any $painted 3072 "Stack seen: any call, $2"
    row stack-$1-bound $bound 4096 "Stack bound: any call, $2"
}

# qemu logs the function of each piece of code that it runs.
has_no_doubles() {
    grep -q '^IN: aabb2d_' "$1" || fail "$1 names no function"
    if sort -u "$1" | grep -E '^IN: __(aeabi_(c?d|[a-z]*2d)|[a-z]*df)'; then fail "those double routines ran"; fi
}

# measure_steps CHIP LABEL TICKS BUDGET, where TICKS is the timer's advance in 1000 instructions.
measure_steps() {
    image $1 steps $here/budgets/steps.c
    run $1 steps -icount shift=6 -d in_asm -D "$out/$1-steps.log"
    has_no_doubles "$out/$1-steps.log"
    read -r nops mean worst <<EOF
$(awk -v ticks=$3 '{ printf "%d ", $2 * 1000 / ticks }' "$out/$1-steps.txt")
EOF
    if [ $nops -lt 1000 ] || [ $nops -gt 1010 ]; then fail "1000 instructions were counted as $nops"; fi
    row step-$1-worst $worst $4 "Instructions: a box character's worst step, $2"
    row step-$1-mean $mean - "Instructions: its mean step, $2"
}

check_controls() {
    : >"$figures"
    row planted 3 1 Planted
    for ceiling in 'planted 2' 'another 4'; do
        echo "$ceiling" >"$out/planted.txt"
        must_fail 'over its budget' judge "$out/planted.txt"
    done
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
: >"$figures"

measure_flash Os 49152 '`AABB2D_BOXES_ONLY`, `-Os`' -Os
measure_flash O2 73728 '`AABB2D_BOXES_ONLY`, `-O2`' -O2
measure_flash Og 73728 '`AABB2D_BOXES_ONLY`, `-Og`' -Og
measure_flash minimal 32768 '`AABB2D_MINIMAL`, `-Os`' -DAABB2D_MINIMAL
row flash-whole "$(flash_of "$out/m4f.elf")" - 'Flash: the whole library, M4F'

image m0 lean $here/budgets/lean.c
run m0 lean
row ram "$(cat "$out/m0-lean.txt")" 8192 'RAM: a lean world of 64 boxes'

for level in Os O2 Og; do measure_example_stack m0 M0 $level; done
for level in Os O2 Og; do measure_example_stack rv32 rv32 $level; done
measure_stack m4f M4F '' ''
measure_stack m0 M0 -DSMALL_ONLY '-global nrf51-soc.sram-size=4194304'
measure_steps m4f M4F 1600 8000
measure_steps m0 M0 1024 60000

if [ "${1:-}" = record ]; then record; fi
judge $ceilings
pass "each figure is within its budget or its ceiling, and no double routine runs in a step"
