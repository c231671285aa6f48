/* What a character struck during a step, in each role. None of these gives it a hit list. */
#include "motion.h"

static const float dt = 0.5f;

static void fly(aabb2d_character *hero, float dx, float dy) {
    hero->velocity = stage_vec(dx / dt, dy / dt);
    aabb2d_move_and_slide(stage_world(), hero, dt);
}

static enum greatest_test_res is_impact(aabb2d_id id, float normal_x, float normal_y, double speed,
                                        const aabb2d_impact *impact) {
    ASSERT_EQ(id, impact->item.id);
    ASSERT_NORMAL(normal_x, normal_y, impact->normal);
    ASSERT_NEAR(speed, impact->speed / stage_length(1), 0.01);
    PASS();
}

static bool is_none(const aabb2d_impact *impact) {
    return impact->item.id == 0 && impact->item.cell_value == 0 && impact->speed == 0 && impact->normal.x == 0 &&
           impact->normal.y == 0;
}

static int impact_count(const aabb2d_character *hero) {
    return !is_none(&hero->floor_impact) + !is_none(&hero->wall_impact) + !is_none(&hero->ceiling_impact);
}

SCENE(a_landing_gives_the_speed_of_the_fall_and_standing_only_that_of_gravity) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        const aabb2d_id floor = stage_solid(-50, 0, 100, 8);
        aabb2d_character hero = stage_walker(figure, 0, -100);
        int frames = 0;
        for (; !hero.on_floor && frames < 60; frames++) {
            ASSERT_EQ(0, impact_count(&hero));
            stage_fall(&hero, FRAME);
        }
        CHECK_CALL(is_impact(floor, 0, -1, 15 * frames, &hero.floor_impact));
        stage_fall(&hero, FRAME);
        CHECK_CALL(is_impact(floor, 0, -1, 15, &hero.floor_impact));
        fly(&hero, 0, -5);
        ASSERT_EQ(0, impact_count(&hero));
    }
    PASS();
}

/* It strikes the block near its right edge, at every phase of a step, and slides off in the same one. */
static enum greatest_test_res reports_every_glancing_blow(bool is_whole_pixel) {
    for (int i = 0; i < 2 * 8; i++) {
        const bool is_stomp = i % 2;
        const int gap = 1 + i / 2;
        stage_clear();
        const aabb2d_id block = stage_solid(-38, (float)(is_stomp ? gap : -56 - gap), 40, 40);
        aabb2d_character hero = stage_walker(FIGURE_BOX, 0, 0);
        hero.is_whole_pixel = is_whole_pixel;
        fly(&hero, 12, is_stomp ? 12 : -12);
        ASSERT(!hero.on_floor && !hero.on_ceiling && impact_count(&hero) == 1);
        CHECK_CALL(is_impact(block, 0, is_stomp ? -1 : 1, 24, is_stomp ? &hero.floor_impact : &hero.ceiling_impact));
    }
    PASS();
}

SCENE(a_head_bump_or_a_stomp_at_an_edge_is_reported) { return reports_every_glancing_blow(false); }
PIXEL_SCENE(so_it_is_in_whole_pixels) { return reports_every_glancing_blow(true); }

SCENE(a_bumped_block_is_named_by_its_cell) {
    const aabb2d_id map = stage_tiles(AABB2D_KIND_STATIC, -40, -40, (const char *const[]){"# I #", NULL});
    aabb2d_character hero = stage_walker(FIGURE_BOX, 0, 0);
    fly(&hero, 0, -20);
    const aabb2d_item cell = hero.ceiling_impact.item;
    ASSERT(cell.id == map && cell.cell_value == 'I');
    ASSERT_VEC_EQ(2, 0, scene_cell(cell.cell_x, cell.cell_y));
    PASS();
}

SCENE(one_step_can_strike_in_two_roles) {
    for (int sign = -1; sign <= 1; sign += 2) {
        stage_clear();
        const aabb2d_id floor = stage_solid(-50, 5, 100, 8), roof = stage_solid(-50, -29, 100, 8);
        const aabb2d_id wall = stage_solid(28, -50, 8, 100);
        aabb2d_character hero = stage_walker(FIGURE_BOX, 0, 0);
        fly(&hero, 30, (float)sign * 20);
        CHECK_CALL(is_impact(wall, -1, 0, 60, &hero.wall_impact));
        CHECK_CALL(is_impact(sign > 0 ? floor : roof, 0, (float)-sign, 40,
                             sign > 0 ? &hero.floor_impact : &hero.ceiling_impact));
        ASSERT_EQ(2, impact_count(&hero));
    }
    PASS();
}

SCENE(the_speed_is_along_the_normal_and_per_step_for_a_displacement) {
    const aabb2d_id slope = stage_triangle(-40, 50, 40, -10, 40, 50);
    aabb2d_character hero = stage_walker(FIGURE_CIRCLE, 0, 0);
    stage_step(&hero, 5, 30);
    return is_impact(slope, -0.6f, -0.8f, 27, &hero.floor_impact);
}

/* Each step meets the level floor and then the ramp. A fall strikes the first harder, and a run the second. */
SCENE(the_hardest_blow_in_a_role_is_kept) {
    const aabb2d_id level = stage_solid(-50, 2, 70, 8);
    const aabb2d_id ramp = stage_triangle(20, 2, 100, -58, 100, 2);
    aabb2d_character hero = stage_walker(FIGURE_BOX, 0, 0);
    fly(&hero, 15, 100);
    CHECK_CALL(is_impact(level, 0, -1, 200, &hero.floor_impact));
    ASSERT_EQ(ramp, hero.floor_hit.id);
    stage_teleport(hero.id, 0, 2);
    fly(&hero, 0, 1);
    fly(&hero, 30, 1);
    ASSERT(hero.floor_impact.item.id == ramp && hero.floor_impact.speed > stage_length(35));
    PASS();
}

SCENE(touching_without_pressing_is_no_impact) {
    const aabb2d_id wall = stage_platform(8, -100, 8, 200);
    aabb2d_character hero = stage_walker(FIGURE_BOX, 0, 0);
    fly(&hero, 0, 10);
    ASSERT(hero.on_wall && impact_count(&hero) == 0);
    stage_move(wall, -5, 0);
    fly(&hero, 0, 0);
    ASSERT(hero.on_wall && impact_count(&hero) == 0);
    fly(&hero, 3, 0);
    return is_impact(wall, -1, 0, 6, &hero.wall_impact);
}

SCENE(what_is_slipped_round_stepped_onto_or_passed_through_is_not_struck) {
    stage_solid(5, -70, 40, 40);
    stage_ledge(AABB2D_KIND_STATIC, -50, -22, 100, 2);
    aabb2d_character hero = stage_walker(FIGURE_BOX, 0, 0);
    hero.corner_slip = hero.step_height = stage_length(4);
    fly(&hero, 0, -30);
    ASSERT_ABOUT_AT(-3, -30, hero.id);
    ASSERT_EQ(0, impact_count(&hero));

    stage_solid(-50, 100, 100, 8);
    stage_solid(10, 97, 40, 3);
    stage_teleport(hero.id, 0, 100);
    fly(&hero, 0, 1);
    fly(&hero, 10, 1);
    ASSERT_ABOUT_AT(10, 97, hero.id);
    ASSERT(is_none(&hero.wall_impact));
    PASS();
}

SUITE(impacts) {
    RUN_TEST(a_landing_gives_the_speed_of_the_fall_and_standing_only_that_of_gravity);
    RUN_TEST(a_head_bump_or_a_stomp_at_an_edge_is_reported);
    RUN_TEST(so_it_is_in_whole_pixels);
    RUN_TEST(a_bumped_block_is_named_by_its_cell);
    RUN_TEST(one_step_can_strike_in_two_roles);
    RUN_TEST(the_speed_is_along_the_normal_and_per_step_for_a_displacement);
    RUN_TEST(the_hardest_blow_in_a_role_is_kept);
    RUN_TEST(touching_without_pressing_is_no_impact);
    RUN_TEST(what_is_slipped_round_stepped_onto_or_passed_through_is_not_struck);
}
