/* Being pushed out: never down through a one-way floor, and no faster than max_depenetration. */
#include "motion.h"

#include <math.h>

static float distance_between(aabb2d_vec a, aabb2d_vec b) { return hypotf(a.x - b.x, a.y - b.y); }

/* ---- One-way floors ---- */

static aabb2d_character tall_walker(int figure, float feet) {
    const aabb2d_shape shape = figure == FIGURE_BOX ? aabb2d_shape_rect(-8, -24, 16, 24) : walker_shape(FIGURE_CAPSULE);
    return (aabb2d_character){
        .id = stage_add((aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR, .shape = shape, .position = {0, feet}})};
}

/* Its top is at y = 0. */
static void add_one_way_floor(int form) {
    const aabb2d_collider_desc line = {.one_way = {0, -1}};
    if (form == 0) stage_ledge(AABB2D_KIND_STATIC, -96, 0, 192, 4);
    if (form == 1) stage_tiles(AABB2D_KIND_STATIC, -96, 0, (const char *const[]){"------------", NULL});
    if (form == 2) stage_outline(line, (const aabb2d_vec[]){{-96, 0}, {96, 0}}, 2, false);
}

static enum greatest_test_res both_stay_above(bool is_whole_pixel) {
    for (int i = 0; i < 12; i++) {
        stage_clear();
        add_one_way_floor(i / 4);
        aabb2d_character pair[2];
        for (int j = 0; j < 2; j++) {
            pair[j] = tall_walker(i & 2 ? FIGURE_CAPSULE : FIGURE_BOX, j == (i & 1) ? 0 : -14);
            pair[j].is_whole_pixel = is_whole_pixel;
        }
        for (int turn = 0; turn < 40; turn++) {
            stage_run(&pair[turn % 2], 0, FRAME);
            ASSERT(scene_position(pair[turn % 2].id).y < 0.02);
        }
        ASSERT(scene_gap(pair[0].id, pair[1].id) > -0.02);
    }
    PASS();
}

SCENE(two_that_spawn_in_each_other_stay_on_a_one_way_floor) { return both_stay_above(false); }
PIXEL_SCENE(so_do_two_in_whole_pixels) { return both_stay_above(true); }

/* A roof comes to overlap its head by 4, and there is room 12 to the left. */
SCENE(a_one_way_floor_holds_whatever_the_cause_of_the_overlap) {
    enum { ADDED, TELEPORTED, ENABLED, GROWN, CAUSES };
    for (int i = 0; i < 2 * CAUSES; i++) {
        stage_clear();
        add_one_way_floor(i % 3);
        aabb2d_character hero = stage_walker(FIGURE_BOX, 0, 0);
        stage_fall(&hero, FRAME);
        const int cause = i / 2;
        const aabb2d_id roof = stage_solid(-4,
                                           cause == GROWN        ? -60.0f
                                           : cause == TELEPORTED ? -200.0f
                                                                 : -52.0f,
                                           80, 40);
        const aabb2d_shape tall = stage_shape(aabb2d_shape_rect(-8, -24, 16, 24));
        aabb2d_set_enabled(stage_world(), roof, cause != ENABLED);
        if (cause != ADDED) stage_fall(&hero, FRAME);
        if (cause == TELEPORTED) stage_teleport(roof, -4, -52);
        if (cause == ENABLED) aabb2d_set_enabled(stage_world(), roof, true);
        if (cause == GROWN) aabb2d_set_shape(stage_world(), hero.id, &tall);
        if (i % 2) stage_fall(&hero, FRAME);
        if (i % 2 == 0) stage_move(hero.id, 0, 0.25f);
        ASSERT_ABOUT_AT(-12, 0, hero.id);
    }
    PASS();
}

SCENE(a_one_way_floor_overhead_does_not_bar_the_way_out) {
    stage_ledge(AABB2D_KIND_STATIC, -96, -20, 192, 4);
    stage_solid(-96, -3, 192, 40);
    const aabb2d_id actor = stage_walker(FIGURE_BOX, 0, 0).id;
    stage_move(actor, 0, 0);
    ASSERT_ABOUT_AT(0, -3, actor);
    PASS();
}

/* ---- A limit ---- */

static aabb2d_move_result gentle_move(aabb2d_id id, float dx, float dy, float limit) {
    return stage_move_with(id, dx, dy, (aabb2d_move_desc){.max_depenetration = stage_length(limit)});
}

/* The boss is 100 across, about the origin, and its way out is 41 to the right. */
static aabb2d_id boss_around_a_hero(bool is_round) {
    const aabb2d_shape shape = is_round ? aabb2d_shape_circle(0, 0, 50) : aabb2d_shape_rect(-50, -50, 100, 100);
    stage_actor(-25, -8, 16, 16);
    return stage_add((aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR, .shape = shape});
}

SCENE(an_actor_is_eased_out_by_its_limit_in_each_move) {
    static const float limits[] = {0.5f, 2, 30, 100, 0};
    for (int i = 0; i < 2 * COUNT_OF(limits); i++) {
        const float limit = limits[i / 2];
        stage_clear();
        const aabb2d_id boss = boss_around_a_hero(i % 2);
        for (float left = 41; left > 0;) {
            ASSERT_FALSE(gentle_move(boss, 0, 0, limit).is_stuck);
            left = limit == 0 ? 0 : fmaxf(0, left - limit);
            ASSERT_ABOUT_AT(41 - left, 0, boss);
        }
        gentle_move(boss, 0, 0, limit);
        ASSERT_ABOUT_AT(41, 0, boss);
    }
    PASS();
}

SCENE(it_moves_while_it_overlaps) {
    static const aabb2d_vec deltas[] = {{0, 3}, {0, -2}, {5, 0}, {4, 4}};
    for (int i = 0; i < COUNT_OF(deltas); i++) {
        stage_clear();
        const aabb2d_id boss = boss_around_a_hero(false);
        for (int move = 1; move <= 4; move++) {
            gentle_move(boss, deltas[i].x, deltas[i].y, 2);
            ASSERT_ABOUT_AT((deltas[i].x + 2.0) * move, (double)deltas[i].y * move, boss);
        }
    }
    PASS();
}

SCENE(what_it_does_not_overlap_still_stops_it) {
    const aabb2d_id boss = boss_around_a_hero(false);
    stage_solid(-200, 60, 400, 1);
    gentle_move(boss, 0, 500, 2);
    ASSERT_ABOUT_AT(2, 10, boss);
    PASS();
}

SCENE(easing_never_takes_it_into_a_wall) {
    const aabb2d_id boss = boss_around_a_hero(false), wall = stage_solid(60, -300, 1, 600);
    for (int move = 0; move < 60; move++) {
        const aabb2d_vec from = scene_position(boss);
        gentle_move(boss, 0, 0, 2);
        ASSERT_NEAR(0, distance_between(from, scene_position(boss)), 2.02);
        ASSERT(scene_gap(boss, wall) > -0.03 && scene_position(boss).x < 60);
    }
    PASS();
}

static enum greatest_test_res walks_out_gently(int figure, bool is_whole_pixel) {
    stage_clear();
    stage_solid(-200, 0, 400, 8);
    const aabb2d_id pillar = stage_solid(-36, -100, 40, 100);
    aabb2d_character hero = stage_walker(figure, 0, 0);
    hero.max_depenetration = stage_length(1);
    hero.is_whole_pixel = is_whole_pixel;
    for (int frame = 1; frame <= 4; frame++) {
        stage_run(&hero, 60, FRAME);
        ASSERT(hero.on_floor && !hero.is_stuck);
        ASSERT_ABOUT_AT(2 * frame, 0, hero.id);
    }
    for (int frame = 0; frame < 10; frame++) stage_run(&hero, 0, FRAME);
    ASSERT_NEAR(0, scene_gap(hero.id, pillar), 0.02);
    PASS();
}

SCENE(a_character_walks_on_while_it_is_eased_out) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) CHECK_CALL(walks_out_gently(figure, false));
    PASS();
}

PIXEL_SCENE(so_does_one_in_whole_pixels) { return walks_out_gently(FIGURE_BOX, true); }

SUITE(depenetration) {
    RUN_TEST(two_that_spawn_in_each_other_stay_on_a_one_way_floor);
    RUN_TEST(so_do_two_in_whole_pixels);
    RUN_TEST(a_one_way_floor_holds_whatever_the_cause_of_the_overlap);
    RUN_TEST(a_one_way_floor_overhead_does_not_bar_the_way_out);
    RUN_TEST(an_actor_is_eased_out_by_its_limit_in_each_move);
    RUN_TEST(it_moves_while_it_overlaps);
    RUN_TEST(what_it_does_not_overlap_still_stops_it);
    RUN_TEST(easing_never_takes_it_into_a_wall);
    RUN_TEST(a_character_walks_on_while_it_is_eased_out);
    RUN_TEST(so_does_one_in_whole_pixels);
}
