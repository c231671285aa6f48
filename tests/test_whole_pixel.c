/* Whole-pixel mode: positions stay integers, and the fraction is kept for later. */
#include "stage.h"

#include <math.h>

static aabb2d_character pixel_hero(int figure, float x, float y) {
    aabb2d_character hero = stage_figure(figure, x, y);
    hero.is_whole_pixel = true;
    return hero;
}

static bool is_whole_and_clear(aabb2d_id id) {
    const aabb2d_vec at = aabb2d_position(stage_world(), id);
    return vec_is_near(floorf(at.x), floorf(at.y), at, 0) && aabb2d_fits(stage_world(), id, NULL, at, NULL);
}

/* The position with the remainder added. */
static aabb2d_vec true_position(const aabb2d_character *hero) {
    const aabb2d_vec at = scene_position(hero->id), rest = scene_vec(hero->remainder);
    return vec(at.x + rest.x, at.y + rest.y);
}

PIXEL_SCENE(fractions_add_up_in_the_air) {
    aabb2d_character hero = pixel_hero(FIGURE_BOX, 0, 0);
    for (int frame = 1; frame <= 40; frame++) {
        stage_step(&hero, 0.25f, -0.375f);
        ASSERT(is_whole_and_clear(hero.id));
        ASSERT_VEC_EQ(0.25 * frame, -0.375 * frame, true_position(&hero));
        ASSERT_VEC_NEAR(0, 0, hero.remainder, 0.999);
    }
    ASSERT_AT(10, -15, hero.id);
    PASS();
}

PIXEL_SCENE(a_fractional_start_is_made_whole) {
    stage_solid(0, 100.5f, 100, 8);
    aabb2d_character hero = pixel_hero(FIGURE_BOX, 20.3f, 84.5f);
    ASSERT(stage_walk(&hero, 0, 1, 5));
    ASSERT(is_whole_and_clear(hero.id));
    ASSERT_VEC_NEAR(20.3, 84.5, scene_position(hero.id), 0.5);
    PASS();
}

PIXEL_SCENE(pressing_on_a_wall_or_floor_builds_up_nothing) {
    stage_solid(0, 100, 100, 8);
    stage_solid(40, 0, 8, 100);
    aabb2d_character hero = pixel_hero(FIGURE_BOX, 20, 84);
    ASSERT(stage_walk(&hero, 0.3f, 0.3f, 30));
    for (int frame = 0; frame < 10; frame++) {
        ASSERT(stage_walk(&hero, 0.3f, 0.3f, 1));
        ASSERT(hero.on_wall);
        ASSERT_AT(28, 84, hero.id);
        ASSERT_VEC_NEAR(0, 0, hero.remainder, 0.999);
    }
    stage_step(&hero, -2, -1);
    ASSERT_VEC_NEAR(26.5, 83, scene_position(hero.id), 0.5);
    PASS();
}

PIXEL_SCENE(a_slow_jump_leaves_the_floor) {
    stage_solid(0, 100, 100, 8);
    aabb2d_character hero = pixel_hero(FIGURE_BOX, 20, 84);
    ASSERT(stage_walk(&hero, 0, 1, 1));
    stage_walk(&hero, 0, -0.25f, 8);
    ASSERT_AT(20, 82, hero.id);
    ASSERT_FALSE(hero.on_floor);
    PASS();
}

PIXEL_SCENE(slopes_are_walked_on_whole_pixels_at_full_speed) {
    static const aabb2d_vec hill[] = {{-50, 100}, {0, 100}, {40, 87}, {60, 67}, {70, 67}, {120, 100}, {200, 100}};
    static const float speeds[] = {0.25f, 0.7f, 1, 3.5f};
    for (int i = 0; i < 4 * FIGURE_COUNT; i++) {
        const float speed = speeds[i % 4];
        stage_clear();
        stage_outline((aabb2d_collider_desc){0}, hill, 7, false);
        aabb2d_character hero = pixel_hero(i / 4, -30, 84);
        for (int frame = 1; (float)frame * speed <= 175; frame++) {
            ASSERT(stage_walk(&hero, speed, 0.3f, 1));
            ASSERT(is_whole_and_clear(hero.id) && !hero.on_wall);
            ASSERT_NEAR(-30 + (float)frame * speed, true_position(&hero).x, 0.02);
        }
        ASSERT_NEAR(84, scene_position(hero.id).y, 0);
    }
    PASS();
}

PIXEL_SCENE(standing_on_a_slope_never_jitters) {
    for (int i = 0; i < 5 * FIGURE_COUNT; i++) {
        stage_clear();
        stage_triangle(0, 100, 100, 63, 100, 100);
        aabb2d_character hero = pixel_hero(i / 5, (float)(30 + i), 20);
        ASSERT(stage_walk(&hero, 0, 100, 1));
        const aabb2d_vec rest = aabb2d_position(stage_world(), hero.id);
        for (int frame = 0; frame < 20; frame++) {
            ASSERT(stage_walk(&hero, 0, 0.4f, 1));
            ASSERT(is_whole_and_clear(hero.id) && stage_is_unmoved(hero.id, rest));
        }
        ASSERT_FALSE(
            aabb2d_fits(stage_world(), hero.id, NULL, stage_vec((float)(30 + i), scene_vec(rest).y + 1), NULL));
    }
    PASS();
}

PIXEL_SCENE(a_rider_stays_whole_and_keeps_its_place_on_a_fractional_platform) {
    static const aabb2d_vec speeds[] = {{0.3f, 0}, {0, 0.3f}, {0, -0.3f}, {-1.7f, 2.6f}, {0.45f, -1.2f}};
    for (int i = 0; i < 10; i++) {
        stage_clear();
        const aabb2d_id lift = i < 5 ? stage_platform(0, 100, 64, 8) : stage_ledge(AABB2D_KIND_PLATFORM, 0, 100, 64, 8);
        aabb2d_character hero = pixel_hero(FIGURE_BOX, 20, 84);
        ASSERT(stage_walk(&hero, 0, 0.5f, 1));
        for (int frame = 0; frame < 100; frame++) {
            ASSERT_FALSE(stage_move(lift, speeds[i % 5].x, speeds[i % 5].y).is_crushing);
            ASSERT(is_whole_and_clear(hero.id));
            ASSERT(stage_walk(&hero, 0, 0.5f, 1));
            ASSERT(is_whole_and_clear(hero.id));
            const aabb2d_vec at = scene_position(lift);
            ASSERT_VEC_NEAR(at.x + 20, at.y - 16, scene_position(hero.id), 1.001);
        }
    }
    PASS();
}

PIXEL_SCENE(a_fractional_push_leaves_it_whole_and_clear) {
    stage_solid(0, 100, 200, 8);
    const aabb2d_id ram = stage_platform(0, 60, 20, 40);
    aabb2d_character hero = pixel_hero(FIGURE_BOX, 22, 84);
    ASSERT(stage_walk(&hero, 0, 0.5f, 1));
    for (int frame = 0; frame < 100; frame++) {
        ASSERT_FALSE(stage_move(ram, 0.375f, 0).is_crushing);
        ASSERT(is_whole_and_clear(hero.id));
        ASSERT(stage_walk(&hero, 0, 0.5f, 1));
    }
    ASSERT_AT(58, 84, hero.id);
    PASS();
}

PIXEL_SCENE(steps_ledges_and_drops_work_on_whole_pixels) {
    stage_solid(0, 100, 50, 8);
    stage_solid(50, 97, 20, 11);
    stage_ledge(AABB2D_KIND_STATIC, 70, 97, 60, 4);
    stage_solid(0, 140, 200, 8);
    aabb2d_character hero = pixel_hero(FIGURE_BOX, 30, 84);
    hero.step_height = 3;
    ASSERT(stage_walk(&hero, 0.5f, 0.25f, 100));
    ASSERT_AT(80, 81, hero.id);
    hero.drops_through = true;
    stage_walk(&hero, 0, 0.25f, 200);
    ASSERT_AT(80, 124, hero.id);
    PASS();
}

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

TEST a_whole_pixel_character_rests_in_a_steep_wedge(void) {
    const aabb2d_vec wedge[] = {{-40, -50}, {0.4f, 0}, {40, -50}};
    aabb2d_world *world = fresh_world(4);
    aabb2d_add_outline(world, &(aabb2d_collider_desc){0}, wedge, 3, false);
    aabb2d_character hero = {.id = add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 5), -10, -40),
                             .is_whole_pixel = true};
    for (int frame = 0; frame < 70; frame++) {
        hero.velocity = vec(0, hero.velocity.y + 15);
        ASSERT(aabb2d_move_and_slide(world, &hero, 1.0f / 60));
        if (frame > 60) ASSERT_VEC_EQ(0, -9, aabb2d_position(world, hero.id));
    }
    PASS();
}

TEST a_teleport_drops_the_saved_fraction_of_a_pixel(void) {
    for (int is_batched = 0; is_batched < 2; is_batched++) {
        aabb2d_world *world = fresh_world(1);
        aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 12, 16), .is_whole_pixel = true};
        const aabb2d_vec spawn = {100, 100};
        aabb2d_move_character(world, &hero, vec(0.75f, 0.75f));
        ASSERT(is_batched ? aabb2d_set_positions(world, &hero.id, &spawn, 1) == 1
                          : aabb2d_set_position(world, hero.id, spawn));
        aabb2d_move_character(world, &hero, vec(0.5f, 0.5f));
        ASSERT_VEC_EQ(100, 100, aabb2d_position(world, hero.id));
        ASSERT_VEC_EQ(0.5, 0.5, hero.remainder);
    }
    PASS();
}

SUITE(whole_pixel) {
    RUN_TEST(fractions_add_up_in_the_air);
    RUN_TEST(a_fractional_start_is_made_whole);
    RUN_TEST(pressing_on_a_wall_or_floor_builds_up_nothing);
    RUN_TEST(a_slow_jump_leaves_the_floor);
    RUN_TEST(slopes_are_walked_on_whole_pixels_at_full_speed);
    RUN_TEST(standing_on_a_slope_never_jitters);
    RUN_TEST(a_rider_stays_whole_and_keeps_its_place_on_a_fractional_platform);
    RUN_TEST(a_fractional_push_leaves_it_whole_and_clear);
    RUN_TEST(steps_ledges_and_drops_work_on_whole_pixels);
    RUN_TEST(a_whole_pixel_character_with_no_whole_place_stays_out_of_the_wall);
    RUN_TEST(a_whole_pixel_character_rests_in_a_steep_wedge);
    RUN_TEST(a_teleport_drops_the_saved_fraction_of_a_pixel);
}
