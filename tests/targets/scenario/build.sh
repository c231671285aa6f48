#!/bin/sh
# build.sh NAME PLATFORM CODE COMPILER FLAGS...: builds one row of builds.txt, checks its instructions, and
# leaves the scenarios' output in NAME/hashes.txt.
# shellcheck disable=SC2086
. tests/targets/common.sh
check=$1 platform=$2 code=$3 out=$out/$1
shift 3
compiler=$*
c_compiler=$(echo "$compiler" | sed 's/^g++/gcc/; s/^clang++/clang/; s/ -x c++//')
sources=$(echo $here/scenario/*.c)
rm -rf "$out"
mkdir -p "$out"

fused='^(vfn?m[as]|fn?m(add|sub)|fml[as]|fcmla)'
vector='^(v?cmp[a-z_]*ps|fcm(gt|ge|lt|le)[[:space:]]+v[0-9]+\.4s|f32x4\.[lg][te])'

count() {
    case $platform in aarch64) features=--mattr=+v8.3a ;; *) features= ;; esac
    instructions $features "$2" | grep -Ec "$1" || true
}

compile_library() {
    case $compiler in
    *AABB2D_STATIC*) # the game's code and the library in one file, where the compiler may inline across them
        for source in $implementation $sources; do echo "#include \"$PWD/$source\""; done >"$out/all.c"
        $compiler $strict -c "$out/all.c" -o "$out/library.o"
        sources=
        ;;
    *) $compiler $strict -c $implementation -o "$out/library.o" ;;
    esac
}

check_instructions() {
    [ "$(count "$fused" "$out/library.o")" = 0 ] || fail "$out/library.o holds fused multiply-adds"
    case $platform in haswell | aarch64 | powerpc | m4f)
        echo 'float unguarded(float a, float b, float c) { return a * b + c; }' >"$out/unguarded.c"
        $compiler -c "$out/unguarded.c" -o "$out/unguarded.o"
        [ "$(count "$fused" "$out/unguarded.o")" -gt 0 ] || fail "a planted multiply-add went unnoticed"
        ;;
    esac
    vectors=$(count "$vector" "$out/library.o")
    case $code:$vectors in simd:0 | scalar:[1-9]*) fail "$vectors vector comparisons in a $code build" ;; esac
}

run_on_cortex() {
    $cortex $platform link $strict -O0 -DSMALL_ONLY $sources "$out/library.o" -o "$out/small.elf"
    $cortex $platform run "$out/small.elf" >"$out/small.txt" || fail "$(cat "$out/small.txt")"
    $cortex $platform link $strict -O1 -Wl,--defsym=board_ram_size=4M $sources "$out/library.o" -o "$out/long.elf"
    case $platform in m0) more_ram='-global nrf51-soc.sram-size=4194304' ;; *) more_ram= ;; esac
    $cortex $platform run "$out/long.elf" $more_ram
}

link() { $c_compiler $strict -O0 "$@" $sources "$out/library.o" -o "$out/scenario"; }

run() {
    case $platform in
    x86) link && "$out/scenario" ;;
    haswell | control) link && on_haswell "$out/scenario" ;;
    aarch64) link -static && qemu-aarch64 -cpu max "$out/scenario" ;;
    powerpc) link -static && qemu-ppc "$out/scenario" ;;
    wasm)
        link -nostdlib -Wl,--no-entry examples/bare_metal/memory.c && node $here/scenario/run_wasm.js "$out/scenario"
        ;;
    m0 | m4f) run_on_cortex ;;
    *) fail "unknown platform $platform" ;;
    esac
}

compile_library
[ "$platform" = control ] || check_instructions
run >"$out/hashes.txt" || fail "$(cat "$out/hashes.txt")"
