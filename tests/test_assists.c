/* The character's optional help: stepping up ledges and slipping round corners. */
#include "stage.h"

/* A round mover goes straight to where its curve can stand on the ledge, which may be a little more than it asked. */
#define ASSERT_STEPPED_TO(figure, x, y, id) ASSERT_VEC_NEAR(x, y, scene_position(id), (figure) == FIGURE_BOX ? 0.05 : 3)

SCENE(a_ledge_of_the_step_height_is_walked_up_and_down) {
    static const float speeds[] = {0.25f, 2, 10};
    for (int i = 0; i < 3 * FIGURE_COUNT; i++) {
        const float speed = speeds[i % 3];
        stage_clear();
        stage_solid(0, 100, 200, 8);
        stage_solid(50, 95, 50, 5);
        aabb2d_character hero = stage_figure(i / 3, 30, 84);
        hero.step_height = stage_length(5);
        ASSERT(stage_walk(&hero, 0, 1, 1));
        ASSERT(stage_walk(&hero, speed, 0.5f, (int)(30 / speed)));
        ASSERT_STEPPED_TO(i / 3, 60, 79, hero.id);
        ASSERT(stage_walk(&hero, -speed, 0.5f, (int)(30 / speed)));
        ASSERT_STEPPED_TO(i / 3, 30, 84, hero.id);
    }
    PASS();
}

SCENE(a_higher_ledge_is_a_wall) {
    for (int i = 0; i < 2 * FIGURE_COUNT; i++) {
        stage_clear();
        stage_solid(0, 100, 200, 8);
        stage_solid(50, i % 2 == 0 ? 94.9f : 92, 50, 8);
        aabb2d_character hero = stage_figure(i / 2, 30, 84);
        hero.step_height = stage_length(5);
        ASSERT(stage_walk(&hero, 2, 1, 20));
        ASSERT_VEC_NEAR(38, 84, scene_position(hero.id), 0.1);
        ASSERT(hero.on_wall);
    }
    PASS();
}

SCENE(nothing_steps_up_by_default_in_the_air_or_under_a_low_roof) {
    stage_solid(0, 100, 200, 8);
    stage_solid(50, 99, 50, 1);
    aabb2d_character hero = stage_hero(30, 84);
    ASSERT(stage_walk(&hero, 2, 1, 10));
    ASSERT_AT(38, 84, hero.id);

    hero.step_height = stage_length(4);
    stage_solid(0, 70, 200, 13.5f);
    ASSERT(stage_walk(&hero, 2, 1, 10));
    ASSERT_AT(38, 84, hero.id);

    stage_solid(50, 14, 50, 8);
    stage_teleport(hero.id, 36, 0);
    stage_step(&hero, 0, 0);
    stage_step(&hero, 5, 0);
    ASSERT_AT(38, 0, hero.id);
    PASS();
}

SCENE(a_step_needs_only_the_headroom_that_it_uses) {
    stage_solid(0, 100, 200, 8);
    stage_solid(50, 98, 50, 2);
    stage_solid(0, 70, 200, 12);
    aabb2d_character hero = stage_hero(30, 84);
    hero.step_height = stage_length(8);
    ASSERT(stage_walk(&hero, 2, 1, 15));
    ASSERT_ABOUT_AT(60, 82, hero.id);
    PASS();
}

SCENE(stairs_keep_the_walkers_velocity) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        for (int i = 0; i < 6; i++) stage_solid((float)(8 * i + (i > 0 ? 40 : 0)), (float)(100 - 4 * i), 100, 4);
        aabb2d_character hero = stage_figure(figure, 10, 84);
        hero.step_height = stage_length(4);
        for (int frame = 0; frame < 30; frame++) {
            hero.velocity = stage_vec(3, 1);
            ASSERT(aabb2d_move_and_slide(stage_world(), &hero, 1));
            ASSERT(hero.on_floor);
            ASSERT_SCENE_VEC(3, 0, hero.velocity);
        }
        ASSERT_STEPPED_TO(figure, 100, 64, hero.id);
    }
    PASS();
}

SCENE(a_step_height_does_not_climb_a_steep_face) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        stage_solid(0, 100, 200, 8);
        stage_triangle(50, 100, 80, 40, 80, 100);
        aabb2d_character hero = stage_figure(figure, 30, 84);
        hero.step_height = stage_length(6);
        ASSERT(stage_walk(&hero, 2, 1, 30));
        ASSERT_NEAR(84, scene_position(hero.id).y, 0.02);
    }
    PASS();
}

SCENE(slope_tiles_with_a_lip_are_walkable_with_a_step_of_one) {
    static const char *const rows[] = {"    r##", "   r###", "  r####", "#######", NULL};
    static const float speeds[] = {0.25f, 1, 5};
    for (int i = 0; i < 3 * FIGURE_COUNT; i++) {
        const float speed = speeds[i % 3];
        stage_clear();
        stage_tiles(AABB2D_KIND_STATIC, 0, 0, rows);
        aabb2d_character hero = stage_figure(i / 3, 5, 32);
        hero.step_height = stage_length(1);
        ASSERT(stage_walk(&hero, speed, 0.5f, (int)(85 / speed)));
        ASSERT_STEPPED_TO(i / 3, 90, -16, hero.id);
        ASSERT(stage_walk(&hero, -speed, 0.5f, (int)(85 / speed)));
        ASSERT_STEPPED_TO(i / 3, 5, 32, hero.id);
    }
    PASS();
}

static aabb2d_character jumper(float x, float y, float slip, float vx, float vy) {
    aabb2d_character hero = stage_hero(x, y);
    hero.corner_slip = stage_length(slip);
    hero.velocity = stage_vec(vx, vy);
    aabb2d_move_and_slide(stage_world(), &hero, 1);
    return hero;
}

SCENE(a_jump_slips_round_a_corner_within_the_distance) {
    static const struct {
        float x, slip;
        aabb2d_vec end;
    } cases[] = {{41, 4, {38, 40}}, {42, 4, {38, 40}}, {42.5f, 4, {42.5f, 50}}, {41, 0, {41, 50}}, {79, 4, {82, 40}}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        stage_clear();
        stage_tiles(AABB2D_KIND_STATIC, 50, 34, (const char *const[]){"##", NULL});
        const aabb2d_character hero = jumper(cases[i].x, 55, cases[i].slip, 0, -15);
        ASSERT_AT(cases[i].end.x, cases[i].end.y, hero.id);
        ASSERT_EQ(cases[i].end.y == 50, hero.on_ceiling);
        ASSERT_SCENE_VEC(0, hero.on_ceiling ? 0 : -15, hero.velocity);
    }
    PASS();
}

SCENE(a_jump_that_ends_exactly_at_a_corner_keeps_its_speed) {
    stage_solid(50, 34, 32, 16);
    ASSERT_SCENE_VEC(0, -5, jumper(41, 55, 4, 0, -5).velocity);
    PASS();
}

SCENE(a_slip_finds_a_shaft_of_the_jumpers_own_width) {
    stage_solid(0, 0, 38, 50);
    stage_solid(50, 0, 38, 50);
    ASSERT_AT(38, 40, jumper(40, 55, 4, 0, -15).id);
    PASS();
}

SCENE(a_slip_never_goes_into_a_wall_or_a_seam) {
    stage_solid(50, 34, 16, 16);
    stage_solid(66, 34, 32, 16);
    stage_solid(30, 0, 9, 100);
    ASSERT_AT(41, 50, jumper(41, 55, 4, 0, -15).id);
    ASSERT_AT(64, 50, jumper(64, 55, 4, 0, -15).id);
    PASS();
}

SCENE(an_airborne_dash_slips_over_or_under_a_corner) {
    static const aabb2d_vec heights[] = {{37, 34}, {63, 66}};
    for (int i = 0; i < 2; i++) {
        stage_clear();
        stage_solid(50, 50, 32, 16);
        const aabb2d_character hero = jumper(30, heights[i].x, 4, 20, 0);
        ASSERT_AT(50, heights[i].y, hero.id);
        ASSERT_SCENE_VEC(20, 0, hero.velocity);
    }
    ASSERT_AT(38, 39, jumper(30, 39, 4, 20, 0).id);
    PASS();
}

SCENE(a_landing_and_a_walk_never_slip) {
    stage_solid(50, 50, 32, 16);
    aabb2d_character hero = jumper(39, 30, 4, 0, 10);
    ASSERT_AT(39, 34, hero.id);
    stage_solid(60, 48, 8, 2);
    ASSERT(stage_walk(&hero, 5, 1, 5));
    ASSERT_AT(48, 34, hero.id);
    PASS();
}

SCENE(a_round_head_slips_past_a_corner_at_full_speed) {
    stage_solid(50, 0, 32, 50);
    aabb2d_character hero = stage_figure(FIGURE_CAPSULE, 41, 55);
    hero.corner_slip = stage_length(4);
    stage_step(&hero, 0, -25);
    ASSERT_ABOUT_AT(38, 30, hero.id);
    PASS();
}

SUITE(assists) {
    RUN_TEST(a_ledge_of_the_step_height_is_walked_up_and_down);
    RUN_TEST(a_higher_ledge_is_a_wall);
    RUN_TEST(nothing_steps_up_by_default_in_the_air_or_under_a_low_roof);
    RUN_TEST(a_step_needs_only_the_headroom_that_it_uses);
    RUN_TEST(stairs_keep_the_walkers_velocity);
    RUN_TEST(a_step_height_does_not_climb_a_steep_face);
    RUN_TEST(slope_tiles_with_a_lip_are_walkable_with_a_step_of_one);
    RUN_TEST(a_jump_slips_round_a_corner_within_the_distance);
    RUN_TEST(a_jump_that_ends_exactly_at_a_corner_keeps_its_speed);
    RUN_TEST(a_slip_finds_a_shaft_of_the_jumpers_own_width);
    RUN_TEST(a_slip_never_goes_into_a_wall_or_a_seam);
    RUN_TEST(an_airborne_dash_slips_over_or_under_a_corner);
    RUN_TEST(a_landing_and_a_walk_never_slip);
    RUN_TEST(a_round_head_slips_past_a_corner_at_full_speed);
}
