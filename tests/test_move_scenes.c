/* Small cases of the faults that collision code is known for: seams, corners, exact fits, tunnelling and range. */
#include "stage.h"

#include <math.h>
#include <string.h>

SCENE(seams_between_unit_boxes_never_snag) {
    for (int times = 1; times <= 32; times *= 32) {
        const float unit = (float)times;
        stage_clear();
        for (int i = 0; i < 50; i++) stage_solid((float)i * unit, 10 * unit, unit, unit);
        aabb2d_character hero = {.id = stage_actor(0.1f * unit, 9.2f * unit, 0.6f * unit, 0.8f * unit)};
        for (int frame = 0; frame < 500; frame++) {
            stage_step(&hero, 0.07f * unit, 0.02f * unit);
            ASSERT(hero.on_floor && !hero.on_wall);
        }
        ASSERT_NEAR(35.1 * unit, scene_position(hero.id).x, 0.01 * unit);
        ASSERT_NEAR(9.2 * unit, scene_position(hero.id).y, 2e-6 * unit);
    }
    PASS();
}

SCENE(a_walk_over_seams_keeps_its_speed) {
    for (int i = 0; i < 10; i++) stage_solid((float)(16 * i), 100, 16, 16);
    aabb2d_character hero = stage_hero(2, 84);
    for (int frame = 1; frame <= 40; frame++) {
        stage_step(&hero, 3, 1);
        ASSERT_AT(2 + 3 * frame, 84, hero.id);
        ASSERT(hero.on_floor && !hero.on_wall);
    }
    PASS();
}

SCENE(leaving_a_shared_corner_hits_nothing) {
    stage_solid(20, 0, 20, 20);
    const aabb2d_id actor = stage_actor(10, 20, 10, 10);
    ASSERT_EQ(0, stage_move(actor, -3, -3).hit_count);
    ASSERT_AT(7, 17, actor);

    stage_teleport(actor, 10, 20);
    aabb2d_character hero = {.id = actor};
    stage_step(&hero, -3, -3);
    ASSERT_EQ(0, hero.hit_count);
    ASSERT_AT(7, 17, actor);
    PASS();
}

SCENE(a_corner_holds_only_what_reaches_over_it) {
    stage_solid(32, 48, 32, 16);
    aabb2d_character hero = stage_hero(20, 32);
    ASSERT_FALSE(stage_walk(&hero, 0, 5, 1));
    ASSERT_AT(20, 37, hero.id);
    stage_teleport(hero.id, 20.25f, 32);
    ASSERT(stage_walk(&hero, 0, 5, 1));
    ASSERT_AT(20.25, 32, hero.id);
    PASS();
}

SCENE(a_ball_comes_to_rest_in_a_wedge) {
    for (int is_character = 0; is_character < 2; is_character++) {
        stage_clear();
        stage_segment(0, 0, 80, 60);
        stage_segment(0, 0, 80, -60);
        aabb2d_character ball = {.id = stage_ball(40, 0, 6)};
        aabb2d_vec rest = {0, 0};
        for (int frame = 1; frame <= 120; frame++) {
            if (is_character) stage_step(&ball, -3, 0.5f);
            if (!is_character) stage_move(ball.id, -3, 0.5f);
            if (frame == 60) rest = aabb2d_position(stage_world(), ball.id);
            if (frame > 60) ASSERT(stage_is_unmoved(ball.id, rest));
        }
        ASSERT_ABOUT_AT(10, 0, ball.id);
    }
    PASS();
}

SCENE(an_actor_stops_at_another_and_leaves_it_be) {
    const aabb2d_id idle = stage_actor(50, 0, 16, 16);
    const aabb2d_vec start = aabb2d_position(stage_world(), idle);
    aabb2d_character walker = {.id = stage_actor(20, 0, 16, 16)};
    stage_step(&walker, 20, 0);
    ASSERT_AT(34, 0, walker.id);
    ASSERT(walker.on_wall && walker.wall_hit.id == idle);
    stage_step(&walker, -20, 0);
    ASSERT_AT(14, 0, walker.id);
    ASSERT_EQ(1, stage_move(walker.id, 30, 0).hit_count);
    ASSERT_AT(34, 0, walker.id);
    ASSERT(stage_is_unmoved(idle, start));
    PASS();
}

SCENE(a_box_falls_through_a_gap_of_its_own_width) {
    stage_solid(0, 100, 40, 20);
    stage_solid(60, 100, 40, 20);
    aabb2d_character hero = {.id = stage_actor(40, 70, 20, 20)};
    stage_step(&hero, 0, 60);
    ASSERT_AT(40, 130, hero.id);
    ASSERT_EQ(0, stage_move(hero.id, 0, -60).hit_count);
    ASSERT_AT(40, 70, hero.id);
    PASS();
}

SCENE(the_floor_flag_holds_however_light_the_gravity) {
    static const float falls[] = {1, 0.01f, 0.0001f, 0};
    stage_solid(0, 100, 100, 8);
    aabb2d_character hero = stage_hero(20, 84);
    const aabb2d_vec start = aabb2d_position(stage_world(), hero.id);
    for (int frame = 0; frame < 400; frame++) {
        ASSERT(stage_walk(&hero, 0, falls[frame / 100], 1));
        ASSERT(stage_is_unmoved(hero.id, start));
    }
    PASS();
}

SCENE(the_tiles_underfoot_are_named) {
    static const char *const rows[] = {"      ", "      ", "      ", "      ", "      ", "      ", "###I##", NULL};
    const aabb2d_id map = stage_tiles(AABB2D_KIND_STATIC, 0, 0, rows);
    aabb2d_character hero = stage_hero(42, 70);
    ASSERT(stage_walk(&hero, 0, 20, 1));
    ASSERT_AT(42, 80, hero.id);

    const aabb2d_shape sole = stage_shape(aabb2d_shape_rect(0, 16, 12, 1));
    const aabb2d_filter others = {.exclude = hero.id};
    const aabb2d_box under = aabb2d_shape_bounds(&sole, aabb2d_position(stage_world(), hero.id));
    aabb2d_item items[4];
    ASSERT_EQ(2, aabb2d_query_box(stage_world(), under, &others, items, 4, NULL));
    const int plain = items[0].cell_value == '#' ? 0 : 1;
    ASSERT(items[plain].id == map && items[plain].cell_value == '#' && items[1 - plain].cell_value == 'I');
    ASSERT_VEC_EQ(2, 6, scene_cell(items[plain].cell_x, items[plain].cell_y));
    ASSERT_VEC_EQ(3, 6, scene_cell(items[1 - plain].cell_x, items[1 - plain].cell_y));

    aabb2d_hit hit;
    ASSERT(aabb2d_cast_ray(stage_world(), stage_vec(50, 90), stage_vec(0, 20), &others, &hit));
    ASSERT_VEC_EQ(3, 6, scene_cell(hit.cell_x, hit.cell_y));
    ASSERT_EQ('I', hit.cell_value);
    PASS();
}

SCENE(a_wall_far_from_the_origin_is_slid_along) {
    static const float distances[] = {131072, 2097152};
    for (int i = 0; i < 2; i++) {
        const float far = distances[i];
        stage_clear();
        stage_solid(far + 64, far, 16, 256);
        aabb2d_character hero = {.id = stage_actor(far + 48, far, 16, 16)};
        stage_walk(&hero, 2, 4, 10);
        /* At a scale of 0.1, each of the ten steps is rounded to the floats out there. */
        const double rounding = stage_rounding() > 0 ? far * 6e-7 : 0;
        ASSERT_VEC_NEAR(far + 48, far + 40, scene_position(hero.id), rounding);
        ASSERT(hero.on_wall && !hero.on_floor);
    }
    PASS();
}

SCENE(a_long_fall_is_never_refused_or_lost) {
    aabb2d_character hero = {.id = stage_actor(0, 0, 8, 8)};
    ASSERT_FALSE(stage_walk(&hero, 0, 50, 15000));
    ASSERT_VEC_NEAR(0, 750000, scene_position(hero.id), 100 * stage_rounding());
    aabb2d_item item;
    ASSERT_EQ(1, aabb2d_query_point(stage_world(), stage_vec(4, 750004), NULL, &item, 1, NULL));
    ASSERT_EQ(hero.id, item.id);
    ASSERT_EQ(0, aabb2d_query_point(stage_world(), stage_vec(4, 4), NULL, &item, 1, NULL));
    PASS();
}

SCENE(no_fall_tunnels_through_a_thin_floor) {
    static const float falls[] = {90, 500, 100000};
    for (int i = 0; i < 3; i++) {
        stage_clear();
        stage_solid(0, 100, 100, 2);
        aabb2d_character box = stage_hero(20, 0);
        ASSERT(stage_walk(&box, 0, falls[i], 1));
        ASSERT_AT(20, 84, box.id);
        aabb2d_remove(stage_world(), box.id);
        aabb2d_character ball = {.id = stage_ball(26, 0, 6)};
        ASSERT_EQ(i > 0, stage_walk(&ball, 0, falls[i], 1));
        ASSERT_ABOUT_AT(26, i > 0 ? 94 : 90, ball.id);
    }
    PASS();
}

typedef struct landing {
    aabb2d_move_result result;
    aabb2d_item items[2];
    int count;
} landing;

static landing land_on_seam(aabb2d_world *world, aabb2d_id actor) {
    const aabb2d_shape probe = stage_shape(aabb2d_shape_rect(10, 104, 12, 4));
    landing seen = {.result = aabb2d_move(world, actor, stage_vec(0, 40), NULL)};
    seen.count = aabb2d_query_box(world, aabb2d_shape_bounds(&probe, vec(0, 0)), NULL, seen.items, 2, NULL);
    return seen;
}

SCENE(a_copied_world_moves_the_same) {
    static AABB2D_WORLD_MEMORY(copy, STAGE_COLLIDERS);
    stage_solid(0, 100, 16, 16);
    stage_solid(16, 100, 16, 16);
    const aabb2d_id actor = stage_actor(10, 60, 12, 16);
    memcpy(&copy, stage_world(), aabb2d_world_size(&(aabb2d_world_desc){.max_colliders = STAGE_COLLIDERS}));
    const landing first = land_on_seam(stage_world(), actor), second = land_on_seam((aabb2d_world *)&copy, actor);
    ASSERT_AT(10, 84, actor);
    ASSERT(stage_is_unmoved(actor, second.result.position));
    ASSERT(first.result.hit_count > 0 && first.result.hit_count == second.result.hit_count);
    ASSERT(first.count == 2 && second.count == 2);
    ASSERT_MEM_EQ(first.items, second.items, sizeof first.items);
    PASS();
}

/* Floats are a sixteenth apart there, and no small nudge is clear of both sides. */
TEST a_ball_driven_into_a_narrow_wedge_far_from_the_origin_ends_clear(void) {
    const float far_off = 1e6f;
    const aabb2d_shape ball = aabb2d_shape_circle(8, 8, 8);
    const aabb2d_shape sides[] = {aabb2d_shape_segment(-100, -69, 100, 69), aabb2d_shape_segment(-100, -90, 100, 69)};
    aabb2d_world *world = fresh_world(3);
    for (int i = 0; i < 2; i++) add_shape(world, AABB2D_KIND_STATIC, sides[i], far_off, far_off);
    const aabb2d_id id = add_shape(world, AABB2D_KIND_ACTOR, ball, far_off - 98, far_off - 80.125f);
    const aabb2d_vec end = aabb2d_move(world, id, vec(300, -30), NULL).position;
    for (int i = 0; i < 2; i++) {
        const aabb2d_vec a = sides[i].points[0], b = sides[i].points[1];
        const double x = end.x - far_off + 8 - a.x, y = end.y - far_off + 8 - a.y;
        const double gap = fabs(x * (b.y - a.y) - y * (b.x - a.x)) / hypotf(b.x - a.x, b.y - a.y) - 8;
        ASSERT(gap >= -far_off / 4194304 && gap < 1);
    }
    PASS();
}

SUITE(move_scenes) {
    RUN_TEST(seams_between_unit_boxes_never_snag);
    RUN_TEST(a_walk_over_seams_keeps_its_speed);
    RUN_TEST(leaving_a_shared_corner_hits_nothing);
    RUN_TEST(a_corner_holds_only_what_reaches_over_it);
    RUN_TEST(a_ball_comes_to_rest_in_a_wedge);
    RUN_TEST(an_actor_stops_at_another_and_leaves_it_be);
    RUN_TEST(a_box_falls_through_a_gap_of_its_own_width);
    RUN_TEST(the_floor_flag_holds_however_light_the_gravity);
    RUN_TEST(the_tiles_underfoot_are_named);
    RUN_TEST(a_wall_far_from_the_origin_is_slid_along);
    RUN_TEST(a_long_fall_is_never_refused_or_lost);
    RUN_TEST(no_fall_tunnels_through_a_thin_floor);
    RUN_TEST(a_copied_world_moves_the_same);
    RUN_TEST(a_ball_driven_into_a_narrow_wedge_far_from_the_origin_ends_clear);
}
