#!/bin/sh
# check.sh VERSION: installs the library, and builds a game in a folder outside the checkout in each way that the README
# gives, from the README's own blocks. Then uninstalls it.
set -eu
export LC_ALL=C
version=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix="$scratch/my games"
game=$scratch/game
log=$scratch/log

pass() { echo "install-check: $*"; }

fail() {
    echo "install-check: FAILED: $*" >&2
    exit 1
}

quietly() { "$@" >"$log" 2>&1 || { cat "$log" >&2 && fail "$*"; }; }

# readme_block TEXT: the fenced block that holds TEXT.
readme_block() {
    awk -v wanted="$1" '
        /^```/ { if (is_open && index(block, wanted)) { printf "%s", block; found = 1; exit } is_open = !is_open; block = ""; next }
        { block = block $0 "\n" }
        END { exit !found }' README.md || fail "README.md has no block with $1"
}

# cmake_game NAME OPTION...: builds and runs the game, with the CMake commands on standard input.
cmake_game() {
    build=$scratch/$1
    shift
    { printf '%s\n' 'cmake_minimum_required(VERSION 3.18)' 'project(game C)' && cat; } >"$game/CMakeLists.txt"
    quietly cmake -Werror=dev -S "$game" -B "$build" "$@"
    quietly cmake --build "$build"
    quietly "$build/game"
}

# Looks only in $prefix, so that a copy which the system has cannot answer.
finds() {
    mkdir -p "$scratch/asker"
    printf '%s\n' 'cmake_minimum_required(VERSION 3.19)' 'project(asker NONE)' \
        "find_package(aabb2d $1 REQUIRED PATHS \"$prefix\" NO_DEFAULT_PATH)" >"$scratch/asker/CMakeLists.txt"
    rm -rf "$scratch/asked"
    cmake -S "$scratch/asker" -B "$scratch/asked" >"$log" 2>&1
}

check_modes() {
    (umask 077 && quietly "$MAKE" install DESTDIR= PREFIX="$prefix")
    odd=$(find "$prefix" -type f ! -perm 644 -o -type d ! -perm -755)
    [ -z "$odd" ] || fail "the umask reached $odd"
    pass "modes ignore the umask"
}

# shellcheck disable=SC2120
check_pkg_config() (
    export PKG_CONFIG_LIBDIR="$prefix/share/pkgconfig" PKG_CONFIG_PATH=
    quietly pkg-config --exact-version="$version" aabb2d
    eval "set -- $(pkg-config --cflags aabb2d)"
    [ $# = 1 ] && [ "$1" = "-I$prefix/include" ] || fail "pkg-config gives $*"
    # shellcheck disable=SC2086
    quietly $CC "$1" "$game/main.c" "$game/aabb2d.c" -o "$scratch/first"
    quietly "$scratch/first"
    pass "pkg-config serves a PREFIX with a space"
)

check_find_package() {
    { readme_block find_package && readme_block add_executable; } | cmake_game found -DCMAKE_PREFIX_PATH="$prefix"
    grep -qF "aabb2d_DIR:PATH=$prefix/" "$scratch/found/CMakeCache.txt" || fail "CMake found another copy"
    for wanted in '' 1.0 "$version EXACT" "1.0...$version"; do
        finds "$wanted" || fail "find_package refuses '$wanted'"
    done
    for wanted in 0.9 1.999 2 '1.0 EXACT' 1.0...1.0.9 "1.0...<$version"; do
        if finds "$wanted"; then fail "find_package accepts '$wanted'"; fi
    done
    pass "find_package gives aabb2d::aabb2d, for the versions that it serves"
}

# The repository is made from the working tree, so that this tests what is about to be committed.
check_fetch_content() {
    origin=$scratch/origin
    mkdir "$origin"
    cp -R aabb2d.h .packaging "$origin"
    quietly git -C "$origin" init --initial-branch=main
    quietly git -C "$origin" add .
    quietly git -C "$origin" -c user.name=check -c user.email=check@example.invalid -c commit.gpgsign=false commit -m All
    { readme_block FetchContent_Declare && readme_block add_executable; } | cmake_game fetched -DAABB2D_URL="file://$origin"
    pass "FetchContent gives aabb2d::aabb2d, from a git URL"
}

check_uninstall() {
    : >"$prefix/include/other.h"
    quietly "$MAKE" uninstall DESTDIR= PREFIX="$prefix"
    left=$(find "$prefix" -type f -o -name aabb2d)
    [ "$left" = "$prefix/include/other.h" ] || fail "uninstall leaves: $left"
    quietly "$MAKE" uninstall DESTDIR= PREFIX="$prefix"
    pass "uninstall removes its own files only, and may be repeated"
}

check_destdir() {
    stage="$scratch/stage area"
    quietly "$MAKE" install DESTDIR="$stage" PREFIX="$prefix"
    [ -f "$stage$prefix/include/aabb2d.h" ] && [ ! -e "$prefix/include/aabb2d.h" ] || fail "install ignores DESTDIR"
    if grep -rq stage "$stage$prefix/share"; then fail "DESTDIR is written into a file"; fi
    quietly "$MAKE" uninstall DESTDIR="$stage" PREFIX="$prefix"
    [ -z "$(find "$stage" -type f)" ] || fail "uninstall ignores DESTDIR"
    pass "both honour DESTDIR"
}

for program in cmake git pkg-config; do
    command -v $program >/dev/null || fail "$program is missing: install the Debian package $program"
done
mkdir "$game"
readme_block '/* aabb2d.c' >"$game/aabb2d.c"
readme_block 'int main' | grep -v 'define AABB2D_IMPLEMENTATION' >"$game/main.c"

check_modes
check_pkg_config
check_find_package
check_fetch_content
check_uninstall
check_destdir
