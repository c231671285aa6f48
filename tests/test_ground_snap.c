/* Holding to the ground or leaving it, and the velocity that a character really had. */
#include "motion.h"

#define OFF ((float)AABB2D_NONE)

static aabb2d_character on_the_ground(const aabb2d_vec *ground, int count, int figure, float x, float snap) {
    stage_clear();
    stage_outline((aabb2d_collider_desc){0}, ground, count, false);
    aabb2d_character hero = stage_walker(figure, x, 0);
    hero.ground_snap = snap == OFF ? OFF : stage_length(snap);
    stage_fall(&hero, FRAME);
    return hero;
}

static bool runs_grounded(aabb2d_character *hero, float speed, int frames) {
    bool is_grounded = true;
    for (int frame = 0; frame < frames; frame++) {
        stage_run(hero, speed, FRAME);
        is_grounded = is_grounded && hero->on_floor;
    }
    return is_grounded;
}

/* At 600 the ground falls away by 10 a frame. */
SCENE(a_slope_holds_a_runner_if_the_snap_reaches_it) {
    static const aabb2d_vec ground[] = {{-100, 0}, {0, 0}, {300, 300}};
    static const struct {
        float snap;
        bool holds;
    } cases[] = {{0, true}, {12, true}, {1000, true}, {4, false}, {OFF, false}};
    for (int i = 0; i < FIGURE_COUNT * COUNT_OF(cases); i++) {
        aabb2d_character hero = on_the_ground(ground, 3, i % FIGURE_COUNT, -33, cases[i / FIGURE_COUNT].snap);
        ASSERT_EQ(cases[i / FIGURE_COUNT].holds, runs_grounded(&hero, 600, 12));
    }
    PASS();
}

SCENE(a_distance_draws_a_walker_down_a_drop_of_no_more_than_that) {
    static const aabb2d_vec ground[] = {{-100, 0}, {0, 0}, {0, 6}, {100, 6}};
    aabb2d_character hero = on_the_ground(ground, 4, FIGURE_BOX, 0, 6.5f);
    ASSERT(runs_grounded(&hero, 90, 10));
    ASSERT_ABOUT_AT(15, 6, hero.id);
    hero = on_the_ground(ground, 4, FIGURE_BOX, 0, 5);
    ASSERT_FALSE(runs_grounded(&hero, 90, 10));
    PASS();
}

SCENE(no_snap_draws_down_a_jump_or_a_fall) {
    static const aabb2d_vec ground[] = {{-100, 0}, {100, 0}};
    aabb2d_character hero = on_the_ground(ground, 2, FIGURE_BOX, 0, 50);
    stage_step(&hero, 1, -5);
    ASSERT_ABOUT_AT(1, -5, hero.id);
    stage_step(&hero, 1, 1);
    ASSERT_ABOUT_AT(2, -4, hero.id);
    PASS();
}

SCENE(without_snapping_level_and_rising_ground_are_still_floors) {
    static const aabb2d_vec ground[] = {{-100, 0}, {0, 0}, {100, -30}, {400, -330}};
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        aabb2d_character hero = on_the_ground(ground, 4, figure, -50, OFF);
        ASSERT(runs_grounded(&hero, 600, 30));
        const aabb2d_vec at = aabb2d_position(stage_world(), hero.id);
        ASSERT(runs_grounded(&hero, 0, 10) && stage_is_unmoved(hero.id, at));
    }
    PASS();
}

SCENE(the_real_velocity_follows_slopes_both_ways) {
    static const aabb2d_vec ground[] = {{-100, 0}, {0, 0}, {400, -300}};
    for (int i = 0; i < 2 * FIGURE_COUNT; i++) {
        aabb2d_character hero = on_the_ground(ground, 3, i / 2, -20, 0);
        hero.keeps_surface_speed = i % 2;
        const double speed = hero.keeps_surface_speed ? 240 : 300;
        runs_grounded(&hero, 300, 20);
        ASSERT_VEC_NEAR(speed, -0.75 * speed, scene_vec(hero.real_velocity), 0.5);
        runs_grounded(&hero, -300, 2);
        ASSERT_VEC_NEAR(-speed, 0.75 * speed, scene_vec(hero.real_velocity), 0.5);
    }
    PASS();
}

SCENE(the_real_velocity_is_what_was_moved_and_not_what_was_carried) {
    const aabb2d_id lift = stage_platform(-100, 10, 200, 8);
    stage_solid(30, -100, 8, 100);
    aabb2d_character hero = stage_walker(FIGURE_BOX, 0, 0);
    hero.velocity = stage_vec(8, 6);
    aabb2d_move_and_slide(stage_world(), &hero, 0.5f);
    ASSERT_SCENE_VEC(8, 6, hero.real_velocity);
    stage_step(&hero, 30, 7);
    ASSERT_SCENE_VEC(18, 7, hero.real_velocity);
    stage_move(lift, -5, 0);
    stage_step(&hero, -1, 1);
    ASSERT_SCENE_VEC(-1, 0, hero.real_velocity);
    aabb2d_move_and_slide(stage_world(), &hero, 0);
    ASSERT_SCENE_VEC(0, 0, hero.real_velocity);
    PASS();
}

/* The manual's recipe. Past the crest there is a cliff or a plateau, and the crest falls at every phase of a step. */
static enum greatest_test_res flies_off_the_crest(int figure, bool has_plateau, int rate, float start) {
    static const aabb2d_vec ground[] = {{-100, 0}, {0, 0}, {200, -200}, {1500, -200}};
    const float dt = 1 / (float)rate;
    aabb2d_character hero = on_the_ground(ground, has_plateau ? 4 : 3, figure, start, OFF);
    for (int frame = 0; frame < rate && hero.on_floor; frame++) stage_run(&hero, 960, dt);
    ASSERT_FALSE(hero.on_floor);
    ASSERT_NEAR(200, scene_position(hero.id).x, 16 + 960 * dt);
    ASSERT_VEC_NEAR(960, -960, scene_vec(hero.real_velocity), 20);
    hero.velocity = hero.real_velocity;
    for (int frame = 0; frame < rate; frame++) stage_fall(&hero, dt);
    const double time = (scene_position(hero.id).x - 200) / 960;
    ASSERT_NEAR(-200 - 960 * time + GRAVITY / 2 * time * time, scene_position(hero.id).y, 25);
    PASS();
}

SCENE(a_runner_leaves_a_ramp_on_the_ballistic_path) {
    static const int rates[] = {30, 60, 144, 240};
    for (int i = 0; i < 2 * FIGURE_COUNT * COUNT_OF(rates); i++)
        CHECK_CALL(flies_off_the_crest(i / 2 % FIGURE_COUNT, i % 2, rates[i / 6], -20.3f - 1.37f * (float)i));
    PASS();
}

SUITE(ground_snap) {
    RUN_TEST(a_slope_holds_a_runner_if_the_snap_reaches_it);
    RUN_TEST(a_distance_draws_a_walker_down_a_drop_of_no_more_than_that);
    RUN_TEST(no_snap_draws_down_a_jump_or_a_fall);
    RUN_TEST(without_snapping_level_and_rising_ground_are_still_floors);
    RUN_TEST(the_real_velocity_follows_slopes_both_ways);
    RUN_TEST(the_real_velocity_is_what_was_moved_and_not_what_was_carried);
    RUN_TEST(a_runner_leaves_a_ramp_on_the_ballistic_path);
}
