#!/bin/sh
# A save has the same bytes on every target, and plays on alike on each. A game that does not save links none of it.
# shellcheck disable=SC2086
. tests/targets/common.sh
need gcc:gcc clang:clang wasm-ld:lld node:nodejs qemu-ppc:qemu-user \
    'powerpc-linux-gnu-gcc:gcc-powerpc-linux-gnu and libc6-dev-powerpc-cross'

others='powerpc wasm m0'

# Unoptimised wherever that fits, to be quick. same_bits.sh tries the optimisers.
compiler() {
    case $1 in
    x86) echo gcc -ffunction-sections -fdata-sections ;;
    powerpc) echo powerpc-linux-gnu-gcc ;;
    wasm) echo clang --target=wasm32 -ffreestanding ;;
    m0) echo $cortex m0 cc ;;
    esac
}

compile() {
    mkdir -p "$out/$1"
    for source in $implementation $here/programs/traveller.c tests/support/fair.c tests/support/fair_play.c; do
        $(compiler $1) -std=c99 $strict -c $source -o "$out/$1/$(basename $source .c).o"
    done
}

# travel TARGET OUTPUT: runs the program on a target, with the save that an earlier run printed.
travel() {
    {
        echo '#include <stddef.h>'
        echo "const unsigned char parcel[] = {$(sed -n 's/^bytes//p' "$2") 0};"
        echo 'const size_t parcel_size = sizeof parcel - 1;'
    } >"$out/parcel.c"
    program=$out/$1/traveller
    inputs="$out/parcel.c $(echo "$out/$1"/*.o) -o $program"
    case $1 in
    x86) gcc $inputs && "$program" ;;
    powerpc) $(compiler $1) -static $inputs && qemu-ppc "$program" ;;
    wasm)
        $(compiler $1) -nostdlib -Wl,--no-entry examples/bare_metal/memory.c $inputs &&
            node $here/scenario/run_wasm.js "$program"
        ;;
    m0)
        $cortex m0 link -Wl,--defsym=board_ram_size=4M $inputs &&
            $cortex m0 run "$program" -global nrf51-soc.sram-size=4194304
        ;;
    esac
}

# arrives FROM TO: TO loads what FROM saved. Its own save, its own game and the loaded one must all be as x86-64's.
arrives() {
    travel $2 "$out/$1.txt" >"$out/run.txt" || fail "$2 refused the save from $1, or failed: see $out/run.txt"
    diff "$out/expected.txt" "$out/run.txt" >"$out/run.diff" || fail "from $1 to $2, the game differs: see $out/run.diff"
}

for target in x86 $others; do compile $target; done
travel x86 /dev/null >"$out/x86.txt" || fail "the game does not run"
sed '/^original/{p;s//loaded/;}' "$out/x86.txt" >"$out/expected.txt"
for target in $others; do
    arrives x86 $target
    cp "$out/run.txt" "$out/$target.txt"
    arrives $target x86
done

sed '9s/0x../0x5a/' "$out/x86.txt" >"$out/damaged.txt"
must_fail 'refused the save' arrives damaged x86
: >"$out/nothing.txt"
must_fail 'the game differs' arrives nothing x86

# Every function and table that the header defines in its section for saving.
sed -n '/^.. ==== .saving/,/^.. ==== .debug/s/^[A-Za-z][^(=]* \**\(a[a-z]*2d*_[a-z_0-9]*\)[[(].*/\1/p' "$header" |
    sort -u >"$out/saving.txt"

# links_no_saving FUNCTION...: a game that calls these.
links_no_saving() {
    echo 'int main(void) { return 0; }' >"$out/game.c"
    gcc "$out/game.c" "$out/x86/library.o" -Wl,--gc-sections $(printf ' -u %s' "$@") -o "$out/game"
    nm "$out/game" | awk '{ print $NF }' | sort -u >"$out/linked.txt"
    grep -qx aabb2d_update "$out/linked.txt" || fail "the game lacks what it calls"
    linked=$(comm -12 "$out/saving.txt" "$out/linked.txt")
    [ -z "$linked" ] || fail "a game that does not save links" $linked
}

# aabb2d_validate shares a few checks with loading.
the_rest=$(public_functions | comm -23 - "$out/saving.txt" | grep -vx aabb2d_validate)
links_no_saving $the_rest
must_fail a2_world_fields links_no_saving $the_rest aabb2d_save

pass "$(grep '^bytes' "$out/x86.txt" | grep -o 0x | wc -l) bytes go between x86-64 and each of: $others;" \
    "a game that does not save links none of $(wc -l <"$out/saving.txt") functions and tables"
