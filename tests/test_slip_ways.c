/* Which motions corner_slip helps. The walker's feet begin at the origin, and each motion clips a corner by 3. */
#include "motion.h"

typedef struct clip {
    uint32_t way;
    aabb2d_vec corner, delta; /* the least corner of a block of 40 by 40 */
    aabb2d_vec slipped, stopped;
    aabb2d_vec toward; /* the side that the corner is on */
} clip;

static const clip clips[] = {{AABB2D_SLIP_UP, {5, -70}, {0, -30}, {-3, -30}, {0, -14}, {1, 0}},
                             {AABB2D_SLIP_SIDEWAYS, {20, -3}, {30, 0}, {30, -3}, {12, 0}, {0, 1}},
                             {AABB2D_SLIP_SIDEWAYS, {20, -53}, {30, 0}, {30, 3}, {12, 0}, {0, -1}},
                             {AABB2D_SLIP_DOWN, {5, 10}, {0, 30}, {-3, 30}, {0, 10}, {1, 0}},
                             {AABB2D_SLIP_GROUNDED, {20, -3}, {30, 0}, {30, -3}, {12, 0}, {0, 1}}};

static aabb2d_character before(const clip *motion, int figure, uint32_t ways, float slip) {
    stage_clear();
    stage_solid(motion->corner.x, motion->corner.y, 40, 40);
    if (motion->way == AABB2D_SLIP_GROUNDED) stage_solid(-40, 0, 60, 8);
    aabb2d_character hero = stage_walker(figure, 0, 0);
    stage_step(&hero, 0, 0);
    hero.corner_slip = stage_length(slip);
    hero.slip_ways = ways;
    return hero;
}

static void dash(aabb2d_character *hero, aabb2d_vec delta) {
    hero->velocity = stage_vec(delta.x, delta.y);
    aabb2d_move_and_slide(stage_world(), hero, 1);
}

static enum greatest_test_res slips_just_as_chosen(bool is_whole_pixel) {
    for (const clip *motion = clips; motion < clips + COUNT_OF(clips); motion++) {
        for (uint32_t ways = 0; ways < 2 * AABB2D_SLIP_GROUNDED; ways++) {
            const bool slips = (ways != 0 ? ways : AABB2D_SLIP_UP | AABB2D_SLIP_SIDEWAYS) & motion->way;
            const aabb2d_vec end = slips ? motion->slipped : motion->stopped;
            aabb2d_character hero = before(motion, FIGURE_BOX, ways, 4);
            hero.is_whole_pixel = is_whole_pixel;
            dash(&hero, motion->delta);
            ASSERT_ABOUT_AT(end.x, end.y, hero.id);
            ASSERT_SCENE_VEC(slips ? motion->delta.x : 0, slips ? motion->delta.y : 0, hero.velocity);
        }
    }
    PASS();
}

SCENE(each_bit_helps_its_own_motion_and_no_other) { return slips_just_as_chosen(false); }
PIXEL_SCENE(so_it_does_in_whole_pixels) { return slips_just_as_chosen(true); }

SCENE(a_circle_slips_every_way_too) {
    for (const clip *motion = clips; motion < clips + COUNT_OF(clips); motion++) {
        aabb2d_character hero = before(motion, FIGURE_CIRCLE, motion->way, 4);
        dash(&hero, motion->delta);
        ASSERT_VEC_NEAR(motion->slipped.x, motion->slipped.y, scene_position(hero.id), 0.05);
    }
    PASS();
}

SCENE(no_way_slips_farther_than_the_distance) {
    for (const clip *motion = clips; motion < clips + COUNT_OF(clips); motion++) {
        aabb2d_character hero = before(motion, FIGURE_BOX, motion->way, 2.9f);
        dash(&hero, motion->delta);
        ASSERT_ABOUT_AT(motion->stopped.x, motion->stopped.y, hero.id);
    }
    PASS();
}

SCENE(a_slight_drift_toward_the_corner_does_not_cancel_a_slip) {
    for (int i = 0; i < 2 * COUNT_OF(clips); i++) {
        const clip *motion = &clips[i / 2];
        const float drift = i % 2 ? 0.01f : 0.0001f;
        aabb2d_character hero = before(motion, FIGURE_BOX, motion->way, 4);
        dash(&hero, vec(motion->delta.x + drift * motion->toward.x, motion->delta.y + drift * motion->toward.y));
        ASSERT_ABOUT_AT(motion->slipped.x, motion->slipped.y, hero.id);
    }
    PASS();
}

SCENE(a_jump_that_is_steered_at_the_corner_is_not_turned_back) {
    aabb2d_character hero = before(&clips[0], FIGURE_BOX, AABB2D_SLIP_UP, 4);
    stage_teleport(hero.id, -1, -13);
    dash(&hero, vec(8, -10));
    ASSERT_ABOUT_AT(7, -14, hero.id);
    PASS();
}

SCENE(a_plain_fall_past_a_ledge_is_not_lifted_onto_it) {
    aabb2d_character hero = before(&clips[1], FIGURE_BOX, AABB2D_SLIP_SIDEWAYS, 4);
    stage_teleport(hero.id, 12, -2);
    dash(&hero, vec(2, 6));
    ASSERT_ABOUT_AT(12, 4, hero.id);
    PASS();
}

SCENE(a_downward_dash_finds_a_shaft_of_its_own_width) {
    aabb2d_character hero = before(&clips[3], FIGURE_BOX, AABB2D_SLIP_DOWN, 4);
    stage_solid(-51, 10, 40, 40);
    dash(&hero, vec(0, 30));
    ASSERT_ABOUT_AT(-3, 30, hero.id);
    PASS();
}

SUITE(slip_ways) {
    RUN_TEST(each_bit_helps_its_own_motion_and_no_other);
    RUN_TEST(so_it_does_in_whole_pixels);
    RUN_TEST(a_circle_slips_every_way_too);
    RUN_TEST(no_way_slips_farther_than_the_distance);
    RUN_TEST(a_slight_drift_toward_the_corner_does_not_cancel_a_slip);
    RUN_TEST(a_jump_that_is_steered_at_the_corner_is_not_turned_back);
    RUN_TEST(a_plain_fall_past_a_ledge_is_not_lifted_onto_it);
    RUN_TEST(a_downward_dash_finds_a_shaft_of_its_own_width);
}
