#!/bin/sh
# api.sh and snippets.sh notice planted faults. The other checks hold their own controls.
. tests/targets/common.sh
export BUILD="$out"

api_after() {
    sed "$1" "$header" >"$out/aabb2d.h"
    if cmp -s "$header" "$out/aabb2d.h"; then fail "the edit $1 no longer applies"; fi
    LIBRARY_DIR=$out sh $here/api.sh check
}

must_fail aabb2d_remove api_after '/^AABB2D_API bool aabb2d_remove(/d'
must_fail aabb2d_sqrt api_after 's/aabb2d_sqrt(float/aabb2d_sqrt(double/'
must_fail 'aabb2d_vec 1' api_after 's/^    float x, y;/    float y, x;/'
must_fail 'aabb2d_pair 2' api_after 's/^    uint32_t a, b;/    uint32_t a, inserted, b;/'
must_fail 'float bounce' api_after 's/^    float bounce;/    double bounce;/'
must_fail AABB2D_EVENT_EXIT api_after 's/AABB2D_EVENT_ENTER = 1/AABB2D_EVENT_ENTER = 2/'
must_fail AABB2D_FLIP_X api_after 's/^#define AABB2D_FLIP_X .*/#define AABB2D_FLIP_X 1u/'
must_fail AABB2D_WORLD_MEMORY api_after '/^#define AABB2D_WORLD_MEMORY/d'
api_after 's/^} aabb2d_filter;/int32_t added; & enum { AABB2D_ADDED }; AABB2D_API void aabb2d_added(void);/' >/dev/null

snippet() {
    # shellcheck disable=SC2016
    printf '```c\n%s\n```\n' "$1" >"$out/page.md"
    sh $here/snippets.sh "$out/page.md"
}

snippet 'aabb2d_vec place = aabb2d_position(world, id); aabb2d_move_and_slide(world, &hero, dt);' >/dev/null
must_fail 'page.md:2 does not compile' snippet 'aabb2d_position(world);'
must_fail 'page.md:2 does not compile' snippet 'aabb2d_no_such_call(world);'
must_fail 'does not exit with 0' snippet 'int main(void) { return 1; }'

pass "the API record and the snippets notice 11 planted faults, and additions pass"
