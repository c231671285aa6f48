/* What a character reports, what becomes of its velocity, and its own up. */
#include "stage.h"

#include <math.h>

static void slide(aabb2d_character *character, float vx, float vy, float dt) {
    character->velocity = stage_vec(vx, vy);
    aabb2d_move_and_slide(stage_world(), character, dt);
}

SCENE(a_zeroed_character_falls_lands_and_runs) {
    stage_solid(0, 400, 800, 50);
    aabb2d_character hero = {.id = stage_actor(100, 100, 32, 32)};
    int landings = 0;
    for (int frame = 0; frame < 120; frame++) {
        slide(&hero, 120, scene_vec(hero.velocity).y + 1800.0f / 60, 1.0f / 60);
        landings += hero.just_landed;
    }
    ASSERT(hero.on_floor && landings == 1);
    ASSERT_NEAR(368, scene_position(hero.id).y, stage_rounding());
    ASSERT_ABOUT_AT(340, 368, hero.id);
    ASSERT_SCENE_VEC(120, 0, hero.velocity);
    PASS();
}

SCENE(surfaces_take_only_the_velocity_that_they_stop) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        stage_solid(0, 100, 100, 8);
        stage_solid(100, 0, 8, 100);
        stage_solid(0, -8, 100, 8);
        aabb2d_character hero = stage_figure(figure, 20, 40);
        slide(&hero, 10, -100, 1);
        ASSERT_SCENE_VEC(10, 0, hero.velocity);
        slide(&hero, 100, 10, 1);
        ASSERT_SCENE_VEC(0, 10, hero.velocity);
        slide(&hero, -10, 100, 1);
        ASSERT_SCENE_VEC(-10, 0, hero.velocity);
        slide(&hero, 100, 100, 1);
        ASSERT_SCENE_VEC(0, 0, hero.velocity);
        slide(&hero, -5, -7, 1);
        ASSERT_SCENE_VEC(-5, -7, hero.velocity);
        stage_step(&hero, 100, 100);
        ASSERT_SCENE_VEC(-5, -7, hero.velocity);
    }
    PASS();
}

SCENE(flags_say_what_is_touched_without_pressing) {
    for (int figure = FIGURE_BOX; figure <= FIGURE_CAPSULE; figure++) {
        stage_clear();
        const aabb2d_id ground = stage_solid(0, 100, 100, 8), wall = stage_solid(32, 84, 8, 16);
        const aabb2d_id roof = stage_solid(0, 76, 100, 8);
        aabb2d_character hero = stage_figure(figure, 20, 84);
        for (int frame = 0; frame < 3; frame++) {
            slide(&hero, 0, 0, (float)frame);
            ASSERT(hero.on_floor && hero.on_wall && hero.on_ceiling);
        }
        ASSERT(hero.floor_hit.id == ground && hero.wall_hit.id == wall && hero.ceiling_hit.id == roof);
        ASSERT_NORMAL(0, -1, hero.floor_hit.normal);
        ASSERT_NORMAL(-1, 0, hero.wall_hit.normal);
        ASSERT_NORMAL(0, 1, hero.ceiling_hit.normal);
        ASSERT_SCENE_VEC(26, 100, hero.floor_hit.point);
        ASSERT_SCENE_VEC(32, 92, hero.wall_hit.point);
        ASSERT_SCENE_VEC(26, 84, hero.ceiling_hit.point);
        stage_step(&hero, -0.1f, 0);
        ASSERT(hero.on_floor && !hero.on_wall && hero.on_ceiling);
        ASSERT_EQ(0, hero.wall_hit.id);
        ASSERT_VEC_EQ(0, 0, hero.wall_hit.normal);
    }
    PASS();
}

SCENE(a_wall_that_was_slid_past_is_a_hit_and_not_a_flag) {
    const aabb2d_id wall = stage_solid(32, 0, 8, 30), ground = stage_solid(0, 100, 200, 8);
    aabb2d_hit hits[4];
    aabb2d_character hero = stage_hero(18, 0);
    hero.hits = hits;
    hero.hit_capacity = 4;
    stage_step(&hero, 20, 100);
    ASSERT(hero.on_floor && !hero.on_wall);
    ASSERT(hero.hit_count == 2 && hero.listed_count == 2 && hits[0].id == wall && hits[1].id == ground);
    const aabb2d_vec end = aabb2d_position(stage_world(), hero.id);

    stage_teleport(hero.id, 18, 0);
    hero = (aabb2d_character){.id = hero.id, .hits = hits, .hit_capacity = 1};
    stage_step(&hero, 20, 100);
    ASSERT(hero.hit_count == 2 && hero.listed_count == 1 && stage_is_unmoved(hero.id, end));
    PASS();
}

SCENE(a_wall_of_tiles_is_never_a_floor_or_a_ceiling) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        stage_tiles(AABB2D_KIND_STATIC, 32, 0, (const char *const[]){"#", "#", "#", "#", "#", "#", NULL});
        aabb2d_character hero = stage_figure(figure, 20, 0);
        for (int frame = 0; frame < 64; frame++) {
            stage_step(&hero, 3, frame < 32 ? 2 : -2);
            ASSERT(hero.on_wall && !hero.on_floor && !hero.on_ceiling);
        }
        ASSERT_ABOUT_AT(20, 0, hero.id);
    }
    PASS();
}

SCENE(hits_carry_the_cell_its_value_and_its_material) {
    const aabb2d_id map = stage_tiles(AABB2D_KIND_STATIC, 0, 0, (const char *const[]){"###", "  #", "#I#", NULL});
    aabb2d_character hero = stage_hero(18, 16);
    stage_step(&hero, 5, 1);
    ASSERT(hero.floor_hit.id == map && hero.floor_hit.cell_value == 'I' && hero.wall_hit.cell_value == '#');
    ASSERT_NEAR(0.25, hero.floor_hit.material.friction, 0);
    ASSERT_VEC_EQ(1, 2, scene_cell(hero.floor_hit.cell_x, hero.floor_hit.cell_y));
    ASSERT_VEC_EQ(2, 1, scene_cell(hero.wall_hit.cell_x, hero.wall_hit.cell_y));
    ASSERT_VEC_EQ(1, 0, scene_cell(hero.ceiling_hit.cell_x, hero.ceiling_hit.cell_y));
    PASS();
}

SCENE(air_time_counts_from_leaving_the_floor) {
    stage_solid(0, 100, 100, 8);
    aabb2d_character hero = stage_hero(20, 84);
    ASSERT(stage_walk(&hero, 0, 1, 2));
    ASSERT(hero.air_time == 0 && !hero.just_landed);
    for (int frame = 1; frame <= 4; frame++) {
        slide(&hero, 0, -8, 0.25f);
        ASSERT_NEAR(0.25 * frame, hero.air_time, 0);
    }
    stage_step(&hero, 0, 1);
    ASSERT_NEAR(2, hero.air_time, 0);
    ASSERT(stage_walk(&hero, 0, 7, 1));
    ASSERT(hero.just_landed && hero.air_time == 0);
    ASSERT(stage_walk(&hero, 0, 1, 1));
    ASSERT_FALSE(hero.just_landed);
    PASS();
}

SCENE(a_removed_floor_is_a_fall) {
    const aabb2d_id ground = stage_platform(0, 100, 100, 8);
    aabb2d_character hero = stage_hero(20, 84);
    ASSERT(stage_walk(&hero, 0, 1, 1));
    aabb2d_remove(stage_world(), ground);
    ASSERT_FALSE(stage_walk(&hero, 0, 1, 1));
    ASSERT_AT(20, 85, hero.id);
    ASSERT_EQ(0, hero.floor_hit.id);
    ASSERT_VEC_EQ(0, 0, hero.floor_velocity);
    PASS();
}

SCENE(a_conveyor_moves_what_stands_on_it) {
    stage_add(
        (aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 100, 200, 8), .material = {.surface_velocity = {8, 0}}});
    stage_solid(100, 0, 8, 100);
    aabb2d_character hero = stage_hero(20, 84);
    slide(&hero, 0, 1, 0.25f);
    const float start = scene_position(hero.id).x;
    for (int frame = 1; frame <= 10; frame++) {
        slide(&hero, -4, 1, 0.25f);
        ASSERT_AT(start + (float)frame, 84, hero.id);
        ASSERT_SCENE_VEC(8, 0, hero.floor_velocity);
        ASSERT_SCENE_VEC(-4, 0, hero.velocity);
    }
    ASSERT(stage_walk(&hero, 0, 1, 20));
    ASSERT_AT(88, 84, hero.id);
    PASS();
}

SCENE(a_conveyor_of_tiles_lets_go_at_its_end) {
    stage_tiles(AABB2D_KIND_STATIC, 0, 100, (const char *const[]){">>###", NULL});
    aabb2d_character hero = stage_hero(2, 84);
    ASSERT(stage_walk(&hero, 0, 1, 40));
    ASSERT_VEC_NEAR(27, 84, scene_position(hero.id), 7.01);
    ASSERT_VEC_EQ(0, 0, hero.floor_velocity);
    PASS();
}

SCENE(the_floors_velocity_is_its_displacement_over_dt) {
    const aabb2d_id lift = stage_platform(0, 100, 64, 8);
    aabb2d_character hero = stage_hero(20, 84);
    slide(&hero, 0, 1, 0.5f);
    ASSERT_VEC_EQ(0, 0, hero.floor_velocity);
    stage_move(lift, 3, -1);
    stage_move(lift, 1, -1);
    slide(&hero, 0, 1, 0.5f);
    ASSERT_SCENE_VEC(8, -4, hero.floor_velocity);
    ASSERT_AT(24, 82, hero.id);
    slide(&hero, 0, 1, 0.5f);
    ASSERT_VEC_EQ(0, 0, hero.floor_velocity);
    stage_move(lift, 3, 0);
    slide(&hero, 0, 1, 0);
    ASSERT(hero.on_floor && isfinite(hero.floor_velocity.x) && isfinite(hero.floor_velocity.y));
    PASS();
}

SCENE(the_floors_velocity_is_inherited_once_and_only_on_request) {
    for (int inherits = 0; inherits < 2; inherits++) {
        stage_clear();
        const aabb2d_id lift = stage_platform(0, 100, 64, 8);
        aabb2d_character hero = stage_hero(20, 84);
        hero.inherits_floor_velocity = inherits;
        for (int frame = 0; frame < 3; frame++) {
            stage_move(lift, 3, -1);
            slide(&hero, 0, 1, 0.5f);
            ASSERT_SCENE_VEC(0, 0, hero.velocity);
        }
        stage_move(lift, 3, -1);
        slide(&hero, 0, -20, 0.5f);
        ASSERT_SCENE_VEC(6 * inherits, -20 - 2 * inherits, hero.velocity);
        stage_move(lift, 3, -1);
        ASSERT(aabb2d_move_and_slide(stage_world(), &hero, 0.5f));
        ASSERT_SCENE_VEC(6 * inherits, -20 - 2 * inherits, hero.velocity);
    }
    PASS();
}

SCENE(flipping_up_makes_the_ceiling_a_floor) {
    const aabb2d_id ground = stage_solid(0, 100, 100, 8), roof = stage_platform(0, 0, 100, 8);
    aabb2d_character hero = stage_hero(20, 84), other = stage_hero(60, 8);
    ASSERT(stage_walk(&hero, 0, 1, 1));
    hero.up = stage_vec(0, 5);
    stage_step(&hero, 0, 0);
    ASSERT(!hero.on_floor && hero.on_ceiling && hero.ceiling_hit.id == ground);
    ASSERT(stage_walk(&hero, 0, -100, 1));
    ASSERT(hero.just_landed && hero.floor_hit.id == roof);
    ASSERT_FALSE(stage_walk(&other, 0, -1, 1));

    stage_move(roof, 5, -3);
    ASSERT_AT(25, 5, hero.id);
    ASSERT_AT(60, 8, other.id);

    hero.up = vec(0, 0);
    stage_step(&hero, 0, 0);
    stage_move(roof, 5, -3);
    ASSERT_AT(25, 5, hero.id);
    PASS();
}

SCENE(a_slanted_up_walks_round_a_planet) {
    stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_circle(0, 0, 100)});
    aabb2d_character hero = {.id = stage_ball(0, -106, 6)};
    for (int frame = 0; frame < 166; frame++) {
        const aabb2d_vec at = scene_position(hero.id), up = {at.x / 106, at.y / 106};
        hero.up = stage_vec(up.x, up.y);
        ASSERT(stage_walk(&hero, -4 * up.y - up.x, 4 * up.x - up.y, 1));
        ASSERT_NEAR(106, hypotf(scene_position(hero.id).x, scene_position(hero.id).y), 0.02);
    }
    ASSERT_VEC_NEAR(0, -106, scene_position(hero.id), 3);
    PASS();
}

SCENE(a_box_with_a_slanted_up_stands_on_a_steep_face) {
    stage_segment(-50, 100, 50, -100);
    aabb2d_character hero = stage_hero(-32, -26);
    hero.up = stage_vec(-2, -1);
    ASSERT(stage_walk(&hero, 40, 20, 1));
    ASSERT_ABOUT_AT(-12, -16, hero.id);
    const aabb2d_vec rest = aabb2d_position(stage_world(), hero.id);
    ASSERT(stage_walk(&hero, 2, 1, 20));
    ASSERT(stage_is_unmoved(hero.id, rest));
    PASS();
}

TEST an_idle_character_lists_the_trigger_that_it_stands_in(void) {
    aabb2d_world *world = fresh_world(4);
    add_box(world, AABB2D_KIND_STATIC, -100, 16, 400, 8);
    const aabb2d_id zone =
        aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 0, 30, 16), .is_trigger = true});
    const aabb2d_filter filter = {.includes_triggers = true};
    aabb2d_hit hits[4];
    aabb2d_character hero = {
        .id = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 16, 16), .filter = &filter, .hits = hits, .hit_capacity = 4};
    hero.velocity.y = 15;
    aabb2d_move_and_slide(world, &hero, 1.0f / 60);
    ASSERT_EQ(2, hero.listed_count);
    ASSERT(hits[0].id == zone || hits[1].id == zone);
    PASS();
}

SUITE(character) {
    RUN_TEST(a_zeroed_character_falls_lands_and_runs);
    RUN_TEST(surfaces_take_only_the_velocity_that_they_stop);
    RUN_TEST(flags_say_what_is_touched_without_pressing);
    RUN_TEST(a_wall_that_was_slid_past_is_a_hit_and_not_a_flag);
    RUN_TEST(a_wall_of_tiles_is_never_a_floor_or_a_ceiling);
    RUN_TEST(hits_carry_the_cell_its_value_and_its_material);
    RUN_TEST(air_time_counts_from_leaving_the_floor);
    RUN_TEST(a_removed_floor_is_a_fall);
    RUN_TEST(a_conveyor_moves_what_stands_on_it);
    RUN_TEST(a_conveyor_of_tiles_lets_go_at_its_end);
    RUN_TEST(the_floors_velocity_is_its_displacement_over_dt);
    RUN_TEST(the_floors_velocity_is_inherited_once_and_only_on_request);
    RUN_TEST(flipping_up_makes_the_ceiling_a_floor);
    RUN_TEST(a_slanted_up_walks_round_a_planet);
    RUN_TEST(a_box_with_a_slanted_up_stands_on_a_steep_face);
    RUN_TEST(an_idle_character_lists_the_trigger_that_it_stands_in);
}
