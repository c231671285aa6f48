#!/bin/sh
# Builds for a Cortex-M0 or M4F with this folder's start-up code, and runs the result under qemu.
#   cortex.sh m0|m4f cc ARGUMENTS...      the compiler, set up for that chip
#   cortex.sh m0|m4f link ARGUMENTS...    the same, making a whole image
#   cortex.sh m0|m4f run IMAGE [QEMU OPTIONS...]
set -eu
here=$(dirname "$0")

case $1 in
m0) cpu='-mcpu=cortex-m0' board=microbit ;;
m4f) cpu='-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard' board=mps2-an386 ;;
*) echo "cortex.sh: the chip is m0 or m4f, not $1" >&2 && exit 2 ;;
esac
action=$2
shift 2

need() { command -v "$1" >/dev/null || { echo "$1 is missing: install the Debian package $2" >&2 && exit 1; }; }

compile() {
    need arm-none-eabi-gcc gcc-arm-none-eabi
    # shellcheck disable=SC2086
    arm-none-eabi-gcc $cpu -mthumb -Os -ffreestanding -ffunction-sections -fdata-sections "$@"
}

case $action in
cc) compile "$@" ;;
link)
    compile -nostdlib -Wl,--gc-sections "$@" -T "$here/board.ld" "$here/start.S" "$here/board.c" "$here/memory.c" -lgcc
    ;;
run)
    need qemu-system-arm qemu-system-arm
    timeout 600 qemu-system-arm -M "$board" -display none -monitor none -serial none \
        -semihosting-config enable=on,target=native -kernel "$@" 2>&1 </dev/null
    ;;
*) echo "cortex.sh: the action is cc, link or run, not $action" >&2 && exit 2 ;;
esac
