/* Faults that the fuzzer found, each cut down to a small scene. */
#include "fixture.h"

static bool is_clear(const aabb2d_world *world, aabb2d_id id, aabb2d_id except) {
    return aabb2d_fits(world, id, NULL, aabb2d_position(world, id), &(aabb2d_filter){.exclude = except});
}

TEST a_whole_pixel_character_with_no_whole_place_stays_out_of_the_wall(void) {
    aabb2d_world *world = fresh_world(4);
    add_box(world, AABB2D_KIND_STATIC, -10, -50, 10.25f, 100);
    add_box(world, AABB2D_KIND_STATIC, 8.75f, -50, 10, 100);
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 0.5f, 0, 8, 8), .is_whole_pixel = true};
    ASSERT(aabb2d_move_character(world, &hero, vec(0, 3)));
    ASSERT(is_clear(world, hero.id, 0));
    PASS();
}

TEST a_pusher_that_glances_off_toward_infinity_reports_where_it_is(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id hero = add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 4), 0, 0);
    add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 4), 20, 1);
    add_box(world, AABB2D_KIND_STATIC, 24, -1, 4, 4);
    const aabb2d_move_result result = aabb2d_move(world, hero, vec(1e30f, 0), &(aabb2d_move_desc){.push_layers = 1});
    ASSERT_VEC_EQ(result.position.x, result.position.y, aabb2d_position(world, hero));
    PASS();
}

TEST a_seam_and_a_face_that_are_hit_at_once_are_ordered_by_id(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id first = add_box(world, AABB2D_KIND_STATIC, 0, 10, 10, 10);
    add_box(world, AABB2D_KIND_STATIC, 10, 0, 10, 10);
    add_box(world, AABB2D_KIND_STATIC, 10, 10, 10, 10);
    aabb2d_hit hit, hits[4];
    ASSERT(aabb2d_cast_ray(world, vec(0, 0), vec(20, 20), NULL, &hit));
    ASSERT(aabb2d_cast_ray_all(world, vec(0, 0), vec(20, 20), NULL, hits, 4, NULL) > 0);
    ASSERT_EQ(first, hit.id);
    ASSERT_EQ(first, hits[0].id);
    PASS();
}

SUITE(fuzz_cases) {
    RUN_TEST(a_seam_and_a_face_that_are_hit_at_once_are_ordered_by_id);
    RUN_TEST(a_whole_pixel_character_with_no_whole_place_stays_out_of_the_wall);
    RUN_TEST(a_pusher_that_glances_off_toward_infinity_reports_where_it_is);
}
