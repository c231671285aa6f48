/* Characters on slopes: what is a floor, how fast it is walked, and staying on it. */
#include "stage.h"

#include <math.h>

static float tangent(double degrees) { return (float)tan(degrees * acos(-1) / 180); }

/* Level ground at y = 100, and a slope that rises from it to the right of x = 0. */
static void add_incline(double degrees) {
    stage_solid(-200, 100, 400, 16);
    stage_triangle(0, 100, 100, 100 - 100 * tangent(degrees), 100, 100);
}

SCENE(nothing_creeps_down_a_ramp) {
    stage_ramp();
    aabb2d_character hero = stage_hero(28, 64);
    const aabb2d_vec start = aabb2d_position(stage_world(), hero.id);
    for (int frame = 0; frame < 600; frame++) {
        ASSERT(stage_walk(&hero, 0, 2, 1));
        ASSERT(stage_is_unmoved(hero.id, start));
    }
    ASSERT_NORMAL(-1 / sqrt(5), -2 / sqrt(5), hero.floor_hit.normal);
    ASSERT_SCENE_VEC(40, 80, hero.floor_hit.point);
    PASS();
}

SCENE(the_top_of_a_ramp_launches_nothing) {
    stage_ramp();
    stage_solid(100, 50, 100, 50);
    aabb2d_character hero = stage_hero(78, 39);
    for (int frame = 0; frame < 5; frame++) {
        ASSERT(stage_walk(&hero, 6, 1, 1));
        ASSERT(scene_position(hero.id).y >= 34 - stage_rounding());
    }
    ASSERT_ABOUT_AT(108, 34, hero.id);
    PASS();
}

SCENE(a_walk_down_a_ramp_stays_on_it) {
    stage_ramp();
    stage_solid(-100, 100, 200, 16);
    aabb2d_character hero = stage_hero(8, 74);
    ASSERT(stage_walk(&hero, 0, 1, 1));
    ASSERT(stage_walk(&hero, -4, 1, 10));
    ASSERT_ABOUT_AT(-32, 84, hero.id);
    PASS();
}

SCENE(a_slope_of_45_degrees_is_a_floor) {
    stage_triangle(0, 64, 64, 0, 64, 64);
    aabb2d_character hero = stage_hero(20, 16);
    const aabb2d_vec start = aabb2d_position(stage_world(), hero.id);
    ASSERT(stage_walk(&hero, 0, 1, 1));
    ASSERT(stage_is_unmoved(hero.id, start));
    PASS();
}

SCENE(the_slope_limit_is_inclusive) {
    static const struct {
        float limit, degrees;
        bool is_floor;
    } cases[] = {{0, 50, true},   {0, 50.1f, false}, {45, 45, true},  {45, 45.1f, false},     {30, 30, true},
                 {30, 31, false}, {80, 80, true},    {80, 81, false}, {AABB2D_NONE, 0, true}, {AABB2D_NONE, 5, false}};
    for (size_t i = 0; i < FIGURE_COUNT * sizeof cases / sizeof cases[0]; i++) {
        const size_t which = i / FIGURE_COUNT;
        stage_clear();
        stage_segment(-100, 100 * tangent(cases[which].degrees), 100, -100 * tangent(cases[which].degrees));
        aabb2d_character hero = stage_figure((int)(i % FIGURE_COUNT), -6, -80);
        hero.max_slope_degrees = cases[which].limit;
        stage_step(&hero, 0, 100);
        ASSERT_EQ(cases[which].is_floor, hero.on_floor);
        ASSERT_EQ(!cases[which].is_floor, hero.on_wall);
        if (hero.on_floor) ASSERT_NEAR(-6, scene_position(hero.id).x, stage_rounding());
        if (hero.on_wall) ASSERT(scene_position(hero.id).x < -7);
    }
    PASS();
}

SCENE(horizontal_speed_is_kept_over_a_hill_of_tiles) {
    static const char *const rows[] = {"    /#L  /L    ", "   /###L/##L   ", "###############", NULL};
    for (int i = 0; i < 3 * FIGURE_COUNT; i++) {
        const int speed = (const int[]){1, 5, 20}[i % 3];
        stage_clear();
        stage_tiles(AABB2D_KIND_STATIC, 0, 0, rows);
        aabb2d_character hero = stage_figure(i / 3, 4, 16);
        ASSERT(stage_walk(&hero, 0, 0.25f, 1));
        for (int frame = 1; frame * speed <= 220; frame++) {
            ASSERT(stage_walk(&hero, (float)speed, 0.25f, 1));
            ASSERT_FALSE(hero.on_wall);
            ASSERT_NEAR(4 + frame * speed, scene_position(hero.id).x, 0.02);
        }
        ASSERT_ABOUT_AT(224, 16, hero.id);
    }
    PASS();
}

SCENE(speed_along_the_surface_is_an_option) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        stage_triangle(0, 150, 200, 0, 200, 150);
        aabb2d_character hero = stage_figure(figure, 80, 0);
        hero.keeps_surface_speed = true;
        ASSERT(stage_walk(&hero, 0, 100, 1));
        const aabb2d_vec start = scene_position(hero.id);
        ASSERT(stage_walk(&hero, 5, 1, 10));
        ASSERT_ABOUT_AT(120, start.y - 30, hero.id);
        ASSERT(stage_walk(&hero, -5, 1, 20));
        ASSERT_ABOUT_AT(40, start.y + 30, hero.id);
    }
    PASS();
}

SCENE(a_jump_is_never_snapped_back) {
    stage_ramp();
    aabb2d_character hero = stage_hero(48, 54);
    ASSERT(stage_walk(&hero, 0, 1, 1));
    ASSERT_FALSE(stage_walk(&hero, -4, -0.5f, 1));
    ASSERT_ABOUT_AT(44, 53.5, hero.id);
    ASSERT_FALSE(stage_walk(&hero, -4, 0.5f, 1));
    ASSERT_ABOUT_AT(40, 54, hero.id);
    PASS();
}

SCENE(walking_off_a_cliff_is_a_fall) {
    stage_solid(0, 100, 50, 40);
    stage_solid(50, 120, 100, 20);
    aabb2d_character hero = stage_hero(48, 84);
    ASSERT(stage_walk(&hero, 0, 1, 1));
    ASSERT_FALSE(stage_walk(&hero, 3, 1, 1));
    ASSERT_VEC_NEAR(51, 84.5, scene_position(hero.id), 0.501);
    PASS();
}

SCENE(a_steep_face_cannot_be_walked_up) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        add_incline(60);
        aabb2d_character hero = stage_figure(figure, -30, 84);
        ASSERT(stage_walk(&hero, 5, 1, 10));
        ASSERT_ABOUT_AT(figure == FIGURE_BOX ? -12 : -6 - 6 * tangent(30), 84, hero.id);
        ASSERT(stage_walk(&hero, 50, 0.1f, 1));
        ASSERT_NEAR(84, scene_position(hero.id).y, 0.02);
        const aabb2d_vec foot = aabb2d_position(stage_world(), hero.id);
        ASSERT(stage_walk(&hero, 50, 0.1f, 10));
        ASSERT(hero.on_wall && stage_is_unmoved(hero.id, foot));
    }
    PASS();
}

SCENE(a_steep_face_is_slid_down_even_when_pressing_into_it) {
    for (int i = 0; i < 2 * FIGURE_COUNT; i++) {
        stage_clear();
        add_incline(60);
        aabb2d_character hero = stage_figure(i / 2, 30, -10);
        for (int frame = 0; frame < 120 && !hero.on_floor; frame++) {
            const float before = scene_position(hero.id).y;
            hero.velocity = stage_vec(i % 2 == 0 ? scene_vec(hero.velocity).x : 2, scene_vec(hero.velocity).y + 0.5f);
            ASSERT(aabb2d_move_and_slide(stage_world(), &hero, 1));
            ASSERT(scene_position(hero.id).y >= before - stage_rounding());
        }
        ASSERT(hero.on_floor);
        ASSERT_NEAR(84, scene_position(hero.id).y, 0.02);
    }
    PASS();
}

SCENE(running_up_a_slope_builds_no_upward_velocity) {
    stage_ramp();
    stage_solid(100, 50, 100, 50);
    aabb2d_character hero = stage_hero(8, 74);
    for (int frame = 0; frame < 60; frame++) {
        hero.velocity = stage_vec(120, scene_vec(hero.velocity).y + 30);
        ASSERT(aabb2d_move_and_slide(stage_world(), &hero, 1.0f / 60));
        ASSERT(hero.on_floor);
        ASSERT_SCENE_VEC(120, 0, hero.velocity);
    }
    ASSERT_ABOUT_AT(128, 34, hero.id);
    PASS();
}

SCENE(a_slope_under_a_ceiling_is_a_dead_end) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        stage_ramp();
        stage_solid(0, 40, 100, 10);
        aabb2d_character hero = stage_figure(figure, 8, 70);
        ASSERT(stage_walk(&hero, 0, 10, 1));
        ASSERT(stage_walk(&hero, 3, 1, 30));
        const aabb2d_vec end = aabb2d_position(stage_world(), hero.id);
        ASSERT_NEAR(figure == FIGURE_CIRCLE ? 46 : 50, scene_position(hero.id).y, 0.02);
        ASSERT(stage_walk(&hero, 3, 1, 5));
        ASSERT(hero.on_ceiling && stage_is_unmoved(hero.id, end));
        ASSERT(stage_walk(&hero, -3, 1, 1));
        ASSERT_NEAR(scene_vec(end).x - 3, scene_position(hero.id).x, 0.02);
    }
    PASS();
}

SCENE(a_jump_slides_along_a_slanted_ceiling_or_stops_but_never_sticks) {
    stage_triangle(0, 0, 100, 0, 100, 50);
    aabb2d_character hero = stage_hero(40, 40);
    stage_step(&hero, 0, -30);
    ASSERT(hero.on_ceiling && !hero.on_floor);
    const aabb2d_vec top = scene_position(hero.id);
    ASSERT_NEAR((top.x + 12) / 2, top.y, 0.02);
    stage_step(&hero, 0, 1);
    ASSERT_ABOUT_AT(top.x, top.y + 1, hero.id);
    ASSERT_FALSE(hero.on_ceiling);
    PASS();
}

SCENE(a_crevice_between_steep_faces_is_a_rest) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        stage_segment(-40, 0, 0, 100);
        stage_segment(40, 0, 0, 100);
        aabb2d_character hero = stage_figure(figure, 3, 0);
        for (int frame = 0; frame < 100; frame++) {
            hero.velocity = stage_vec(0, scene_vec(hero.velocity).y + 1);
            ASSERT(aabb2d_move_and_slide(stage_world(), &hero, 1));
        }
        ASSERT_NEAR(-6, scene_position(hero.id).x, 0.02);
        ASSERT_SCENE_VEC(0, 0, hero.velocity);
    }
    PASS();
}

TEST a_ball_idle_where_two_slopes_meet_far_from_the_origin_does_not_stir(void) {
    const float far_off = 1e6f;
    aabb2d_world *world = fresh_world(3);
    add_shape(world, AABB2D_KIND_STATIC, aabb2d_shape_segment(-100, 61, 100, -61), far_off, far_off);
    add_shape(world, AABB2D_KIND_STATIC, aabb2d_shape_segment(-100, 78, 100, -78), far_off, far_off);
    aabb2d_character hero = {
        .id = add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(8, 8, 8), far_off - 14, far_off - 130)};
    aabb2d_move_character(world, &hero, vec(0, 300));
    aabb2d_move_character(world, &hero, vec(-2, 1));
    const aabb2d_vec rest = aabb2d_position(world, hero.id);
    for (int i = 0; i < 4; i++) {
        aabb2d_move_character(world, &hero, vec(0, 1));
        ASSERT(hero.on_floor);
        ASSERT_VEC_EQ(rest.x, rest.y, aabb2d_position(world, hero.id));
    }
    PASS();
}

SUITE(slopes) {
    RUN_TEST(nothing_creeps_down_a_ramp);
    RUN_TEST(the_top_of_a_ramp_launches_nothing);
    RUN_TEST(a_walk_down_a_ramp_stays_on_it);
    RUN_TEST(a_slope_of_45_degrees_is_a_floor);
    RUN_TEST(the_slope_limit_is_inclusive);
    RUN_TEST(horizontal_speed_is_kept_over_a_hill_of_tiles);
    RUN_TEST(speed_along_the_surface_is_an_option);
    RUN_TEST(a_jump_is_never_snapped_back);
    RUN_TEST(walking_off_a_cliff_is_a_fall);
    RUN_TEST(a_steep_face_cannot_be_walked_up);
    RUN_TEST(a_steep_face_is_slid_down_even_when_pressing_into_it);
    RUN_TEST(running_up_a_slope_builds_no_upward_velocity);
    RUN_TEST(a_slope_under_a_ceiling_is_a_dead_end);
    RUN_TEST(a_jump_slides_along_a_slanted_ceiling_or_stops_but_never_sticks);
    RUN_TEST(a_crevice_between_steep_faces_is_a_rest);
    RUN_TEST(a_ball_idle_where_two_slopes_meet_far_from_the_origin_does_not_stir);
}
