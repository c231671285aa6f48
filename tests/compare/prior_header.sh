#!/bin/sh
# prior_header.sh OUT COMMIT [EDIT]: writes that commit's aabb2d.h to OUT, with every public name and macro renamed.
# EDIT is a sed command that plants a fault. A COMMIT of - reads the header from standard input.
# OUT keeps its date while its text stays the same, so that nothing is rebuilt.
set -eu
out=$1 commit=$2 edit=${3:-}

fail() {
    echo "compare: $*" >&2
    exit 2
}

mkdir -p "$(dirname "$out")"
trap 'rm -f "$out.source" "$out.new"' EXIT
if [ "$commit" = - ]; then
    cat >"$out.source"
else
    command -v git >/dev/null || fail "the released header comes from git history, and git is not installed"
    git show "$commit:./aabb2d.h" >"$out.source" 2>/dev/null ||
        fail "git has no aabb2d.h at $commit: use a full clone (git fetch --unshallow), or set RELEASE to another commit"
fi

if [ -n "$edit" ] && sed "$edit" "$out.source" | cmp -s - "$out.source"; then
    fail "the planted fault does not apply to $commit"
fi
sed -e "$edit" -e 's/aabb2d_/prior_/g; s/AABB2D_/PRIOR_/g; s/A2_/PRIOR_A2_/g' "$out.source" >"$out.new"
cmp -s "$out.new" "$out" || mv "$out.new" "$out"
