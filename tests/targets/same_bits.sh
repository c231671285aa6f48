#!/bin/sh
# Every build in scenario/builds.txt gives the same hashes.
# shellcheck disable=SC2086
. tests/targets/common.sh
need gcc:gcc g++:g++ clang:clang wasm-ld:lld llvm-objdump:llvm tcc:tcc node:nodejs qemu-aarch64:qemu-user \
    'aarch64-linux-gnu-gcc:gcc-aarch64-linux-gnu and libc6-dev-arm64-cross' \
    'powerpc-linux-gnu-gcc:gcc-powerpc-linux-gnu and libc6-dev-powerpc-cross'

builds=$out/../build
names=$(awk '!/^#/ { print $1 }' $here/scenario/builds.txt)
reference=$builds/$(echo "$names" | head -n 1)/hashes.txt

agrees() { diff "$reference" "$builds/$1/hashes.txt" || fail "$1 differs from $reference"; }

for name in $(public_functions); do
    cat $here/scenario/*.c | grep -qw "$name" || fail "the scenario never calls $name"
done

grep -v '^#' $here/scenario/builds.txt | xargs -P "${JOBS:-2}" -L 1 sh $here/scenario/build.sh
for name in $names; do agrees "$name"; done
for name in cortex-m0 cortex-m4f; do
    grep '^small' "$reference" | diff - "$builds/$name/small.txt" || fail "$name differs in 16 KB of RAM"
done

# The control: clang fuses under this flag, whatever the header asks.
must_fail 'finds itself deterministic' \
    sh $here/scenario/build.sh fused control may clang -O1 -march=haswell -ffp-contract=fast
grep -q '^game' "$builds/fused/hashes.txt" || fail "the fused build did not run"
must_fail '> game' agrees fused

sed 's/^/    /' "$reference"
pass "$(echo "$names" | wc -l) builds agree, with no fused multiply-add:" $names
