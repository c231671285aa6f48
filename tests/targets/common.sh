# Sourced by every check. Checks run from the project's root, and write only under $out.
# shellcheck shell=sh disable=SC2034
set -eu
export LC_ALL=C

here=tests/targets
cortex=examples/bare_metal/cortex.sh
library_dir=${LIBRARY_DIR:-.}
header=$library_dir/aabb2d.h
implementation=examples/library.c
strict="${WARNINGS:--Wall -Wextra -Wpedantic -Wshadow} -Werror -I$library_dir"
check=$(basename "$0" .sh)
out=${BUILD:-build}/targets/$check
mkdir -p "$out"

pass() { echo "$check: $*"; }

fail() {
    echo "$check: FAILED: $*" >&2
    exit 1
}

# need PROGRAM:PACKAGE...
need() {
    for pair; do
        command -v "${pair%%:*}" >/dev/null || fail "${pair%%:*} is missing: install the Debian package ${pair#*:}"
    done
}

# must_fail TEXT COMMAND...: a control. The command is given a planted fault, and must fail and say TEXT.
must_fail() {
    reason=$1
    shift
    if said=$("$@" 2>&1); then fail "a planted fault went unnoticed by: $*"; fi
    case $said in *"$reason"*) ;; *) fail "expected '$reason' from: $*, but got: $said" ;; esac
}

# Runs a program that was built with -march=haswell.
on_haswell() {
    if grep -qw avx2 /proc/cpuinfo && grep -qw fma /proc/cpuinfo; then "$@"; else qemu-x86_64 -cpu max "$@"; fi
}

# Prints each instruction of an object file as its mnemonic and operands.
instructions() {
    llvm-objdump -d --no-show-raw-insn "$@" | sed -n 's/^ *[0-9a-f][0-9a-f]*:[[:space:]]*//p'
}

public_functions() { sed -n 's/^AABB2D_API [^(]*\(aabb2d_[a-z_0-9]*\)(.*/\1/p' "$header" | sort -u; }

public_part() { sed '/^#endif .. AABB2D_H /q' "$header"; }

public_declarations() {
    public_part | grep -v '^#include' >"$out/declarations.c"
    ${CC:-cc} -E -DAABB2D_API= "$out/declarations.c" | awk -f $here/api/declarations.awk
}
