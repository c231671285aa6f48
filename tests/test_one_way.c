/* One-way surfaces under movers: any direction, sloped, moving, on tiles, and dropping through. */
#include "stage.h"

SCENE(a_ledge_catches_only_what_reaches_over_it) {
    stage_ledge(AABB2D_KIND_STATIC, 0, 100, 64, 4);
    aabb2d_character hero = stage_hero(63.5f, 60);
    ASSERT(stage_walk(&hero, 0, 40, 1));
    ASSERT_AT(63.5, 84, hero.id);
    stage_teleport(hero.id, 64, 60);
    ASSERT_FALSE(stage_walk(&hero, 0, 40, 1));
    ASSERT_AT(64, 100, hero.id);
    PASS();
}

SCENE(a_ledge_has_no_sides) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        stage_ledge(AABB2D_KIND_STATIC, 0, 100, 64, 4);
        aabb2d_character hero = stage_figure(figure, -20, 92);
        stage_step(&hero, 30, 1);
        ASSERT_AT(10, 93, hero.id);
        ASSERT(hero.hit_count == 0 && !hero.on_floor && !hero.on_wall && !hero.is_stuck);
    }
    PASS();
}

SCENE(a_jump_from_below_lands_only_if_it_clears_the_top) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        stage_ledge(AABB2D_KIND_STATIC, 0, 100, 64, 4);
        aabb2d_character hero = stage_figure(figure, 20, 104);
        stage_step(&hero, 0, 0);
        ASSERT_FALSE(hero.on_ceiling);
        stage_step(&hero, 0, -19.5f);
        ASSERT_FALSE(stage_walk(&hero, 0, 2, 1));
        ASSERT_AT(20, 86.5, hero.id);
        stage_step(&hero, 0, -3);
        ASSERT(stage_walk(&hero, 0, 1000, 1));
        ASSERT_AT(20, 84, hero.id);
    }
    PASS();
}

SCENE(a_one_way_slope_is_walked_up_and_down) {
    stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_segment(0, 100, 100, 50), .one_way = {0, -1}});
    aabb2d_character hero = stage_hero(8, 74);
    ASSERT(stage_walk(&hero, 4, 1, 10));
    ASSERT_ABOUT_AT(48, 54, hero.id);
    ASSERT(stage_walk(&hero, -4, 1, 10));
    ASSERT_ABOUT_AT(8, 74, hero.id);
    PASS();
}

SCENE(a_one_way_slope_is_passed_from_behind) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        stage_solid(-100, 100, 300, 8);
        stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_segment(0, 100, 100, 50), .one_way = {0, -1}});
        aabb2d_character hero = stage_figure(figure, 90, 84);
        ASSERT(stage_walk(&hero, -4, 1, 30));
        ASSERT_ABOUT_AT(-30, 84, hero.id);
        ASSERT(stage_walk(&hero, 4, 1, 20));
        ASSERT_VEC_NEAR(50, 54, scene_position(hero.id), 1.5);
    }
    PASS();
}

SCENE(a_gate_lets_out_and_never_back_in) {
    for (int is_character = 0; is_character < 2; is_character++) {
        static const float asks[] = {-2, 20, -20}, ends[] = {34, 54, 48};
        stage_clear();
        stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_rect(32, 0, 16, 16), .one_way = {1, 0}});
        aabb2d_character hero = {.id = stage_actor(36, 4, 8, 8)};
        for (int i = 0; i < 3; i++) {
            if (is_character) stage_step(&hero, asks[i], 0);
            if (!is_character) stage_move(hero.id, asks[i], 0);
            ASSERT_AT(ends[i], 4, hero.id);
        }
        ASSERT_EQ(is_character, hero.on_wall);
    }
    PASS();
}

SCENE(a_one_way_ceiling_is_fallen_through) {
    stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 100, 64, 4), .one_way = {0, 3}});
    aabb2d_character hero = stage_hero(20, 84);
    ASSERT_FALSE(stage_walk(&hero, 0, 0, 1));
    stage_step(&hero, 0, 40);
    stage_step(&hero, 0, -40);
    ASSERT_AT(20, 104, hero.id);
    ASSERT(hero.on_ceiling);
    PASS();
}

SCENE(a_round_one_way_is_solid_from_above_only) {
    stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_circle(26, 120, 20), .one_way = {0, -1}});
    aabb2d_character hero = stage_hero(20, 160);
    stage_step(&hero, 0, -100);
    ASSERT_AT(20, 60, hero.id);
    ASSERT(stage_walk(&hero, 0, 100, 1));
    ASSERT_ABOUT_AT(20, 84, hero.id);
    PASS();
}

SCENE(a_one_way_outline_is_walked_from_end_to_end) {
    static const aabb2d_vec bridge[] = {{0, 100}, {40, 100}, {70, 80}, {100, 105}, {130, 100}, {170, 100}};
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        stage_outline((aabb2d_collider_desc){.one_way = {0, -1}}, bridge, 6, false);
        aabb2d_character hero = stage_figure(figure, 0, 120);
        stage_step(&hero, 0, -50);
        ASSERT(stage_walk(&hero, 0, 50, 1));
        ASSERT(stage_walk(&hero, 3, 1, 50));
        ASSERT_ABOUT_AT(150, 84, hero.id);
    }
    PASS();
}

SCENE(one_way_tiles_join_solid_ones_without_a_seam) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        stage_tiles(AABB2D_KIND_STATIC, 0, 100, (const char *const[]){"#---#--#", NULL});
        aabb2d_character hero = stage_figure(figure, 30, 120);
        stage_step(&hero, 0, -40);
        ASSERT(stage_walk(&hero, 0, 10, 1));
        ASSERT(stage_walk(&hero, 2, 1, 40));
        ASSERT_ABOUT_AT(110, 84, hero.id);
    }
    PASS();
}

SCENE(a_rising_one_way_carries_its_rider) {
    const aabb2d_id lift = stage_ledge(AABB2D_KIND_PLATFORM, 0, 100, 64, 4);
    aabb2d_character hero = stage_hero(20, 84);
    for (int frame = 1; frame <= 10; frame++) {
        stage_move(lift, 0, -6);
        ASSERT(stage_walk(&hero, 0, 1, 1));
        ASSERT_AT(20, 84 - 6 * frame, hero.id);
    }
    PASS();
}

SCENE(a_one_way_platform_picks_up_only_what_was_above_it) {
    const aabb2d_id lift = stage_ledge(AABB2D_KIND_PLATFORM, 0, 100, 64, 4);
    const aabb2d_id above = stage_actor(4, 50, 12, 16), astride = stage_actor(24, 90, 12, 16);
    const aabb2d_id beside = stage_actor(70, -5, 12, 16);
    stage_move(lift, 0, -100);
    ASSERT_AT(4, -16, above);
    ASSERT_AT(24, 90, astride);
    stage_move(lift, 20, 0);
    ASSERT_AT(24, -16, above);
    ASSERT_AT(70, -5, beside);
    ASSERT_FALSE(stage_move(lift, 0, 200).is_crushing);
    ASSERT_AT(24, 90, astride);
    PASS();
}

SCENE(a_one_way_platform_passes_through_what_it_cannot_lift) {
    const aabb2d_id lift = stage_ledge(AABB2D_KIND_PLATFORM, 0, 100, 64, 4);
    stage_solid(0, 70, 64, 10);
    aabb2d_character hero = stage_hero(20, 84);
    ASSERT_FALSE(stage_move(lift, 0, -10).is_crushing);
    ASSERT_AT(20, 80, hero.id);
    ASSERT_FALSE(stage_walk(&hero, 0, 1, 1));
    ASSERT_FALSE(hero.was_crushed);
    PASS();
}

SCENE(a_lift_passes_its_rider_up_through_a_ledge_and_leaves_it_there) {
    const aabb2d_id lift = stage_platform(0, 100, 64, 8), ledge = stage_ledge(AABB2D_KIND_STATIC, 0, 70, 64, 4);
    aabb2d_character hero = stage_hero(20, 84);
    for (int frame = 0; frame < 20; frame++) {
        ASSERT_FALSE(stage_move(lift, 0, frame < 10 ? -4 : 4).is_crushing);
        ASSERT(stage_walk(&hero, 0, 1, 1));
    }
    ASSERT_AT(20, 54, hero.id);
    ASSERT_EQ(ledge, hero.floor_hit.id);
    PASS();
}

SCENE(dropping_passes_one_ledge_and_lands_on_the_next) {
    static const float falls[] = {0.001f, 0.5f, 3, 100};
    for (int i = 0; i < 4 * FIGURE_COUNT; i++) {
        stage_clear();
        stage_ledge(AABB2D_KIND_STATIC, 0, 100, 26, 4);
        stage_ledge(AABB2D_KIND_STATIC, 26, 100, 64, 4);
        const aabb2d_id next = stage_ledge(AABB2D_KIND_STATIC, 0, 108, 90, 4);
        aabb2d_character hero = stage_figure(i / 4, 20, 84), other = stage_hero(60, 84);
        ASSERT(stage_walk(&hero, 0, 1, 1));
        hero.drops_through = true;
        stage_step(&hero, 0, falls[i % 4]);
        ASSERT(stage_walk(&other, 0, 1, 1));
        stage_walk(&hero, 0, 1, 20);
        ASSERT_AT(20, 92, hero.id);
        ASSERT(hero.floor_hit.id == next && !hero.drops_through);
        stage_step(&hero, 0, -20);
        ASSERT(stage_walk(&hero, 0, 40, 1));
        ASSERT_AT(20, 84, hero.id);
    }
    PASS();
}

SCENE(dropping_works_row_by_row_on_tiles_and_never_on_solids) {
    stage_tiles(AABB2D_KIND_STATIC, 0, 100, (const char *const[]){"---", "---", "###", NULL});
    aabb2d_character hero = stage_hero(10, 84);
    for (int row = 1; row <= 3; row++) {
        hero.drops_through = true;
        stage_walk(&hero, 0, 3, 10);
        ASSERT_AT(10, row == 1 ? 100 : 116, hero.id);
        ASSERT(hero.on_floor && !hero.drops_through);
    }
    PASS();
}

SCENE(dropping_works_on_slopes_while_walking) {
    for (int i = 0; i < 3 * FIGURE_COUNT; i++) {
        stage_clear();
        stage_solid(-100, 120, 300, 8);
        stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_segment(0, 100, 100, 50), .one_way = {0, -1}});
        aabb2d_character hero = stage_figure(i / 3, 40, 0);
        ASSERT(stage_walk(&hero, 0, 100, 1));
        hero.drops_through = true;
        stage_walk(&hero, (float)(i % 3 - 1), 1, 60);
        ASSERT_ABOUT_AT(40 + 60 * (i % 3 - 1), 104, hero.id);
    }
    PASS();
}

SCENE(dropping_leaves_a_moving_platform) {
    static const float speeds[] = {-4, 0.25f};
    for (int i = 0; i < 2; i++) {
        stage_clear();
        const aabb2d_id lift = stage_ledge(AABB2D_KIND_PLATFORM, 0, 100, 64, 4);
        aabb2d_character hero = stage_hero(20, 84);
        ASSERT(stage_walk(&hero, 0, 1, 1));
        hero.drops_through = true;
        for (int frame = 0; frame < 10; frame++) {
            ASSERT_FALSE(stage_walk(&hero, 0, 1, 1));
            stage_move(lift, 1, speeds[i]);
        }
        ASSERT_AT(20, 94, hero.id);
    }
    PASS();
}

TEST a_one_way_ledge_is_crossed_only_from_its_open_side(void) {
    aabb2d_world *world = fresh_world(2);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(-50, 50, 100, 8), .one_way = {0, -1}});
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 16, 16);
    const aabb2d_move_desc crossing = {.response = AABB2D_RESPONSE_CROSS};
    ASSERT_EQ(1, aabb2d_move(world, actor, vec(0, 45), &crossing).hit_count);
    ASSERT_EQ(0, aabb2d_move(world, actor, vec(0, 55), &crossing).hit_count);
    ASSERT_EQ(0, aabb2d_move(world, actor, vec(0, -100), &crossing).hit_count);
    ASSERT_VEC_EQ(0, 0, aabb2d_position(world, actor));
    PASS();
}

SUITE(one_way) {
    RUN_TEST(a_ledge_catches_only_what_reaches_over_it);
    RUN_TEST(a_ledge_has_no_sides);
    RUN_TEST(a_jump_from_below_lands_only_if_it_clears_the_top);
    RUN_TEST(a_one_way_slope_is_walked_up_and_down);
    RUN_TEST(a_one_way_slope_is_passed_from_behind);
    RUN_TEST(a_gate_lets_out_and_never_back_in);
    RUN_TEST(a_one_way_ceiling_is_fallen_through);
    RUN_TEST(a_round_one_way_is_solid_from_above_only);
    RUN_TEST(a_one_way_outline_is_walked_from_end_to_end);
    RUN_TEST(one_way_tiles_join_solid_ones_without_a_seam);
    RUN_TEST(a_rising_one_way_carries_its_rider);
    RUN_TEST(a_one_way_platform_picks_up_only_what_was_above_it);
    RUN_TEST(a_one_way_platform_passes_through_what_it_cannot_lift);
    RUN_TEST(a_lift_passes_its_rider_up_through_a_ledge_and_leaves_it_there);
    RUN_TEST(dropping_passes_one_ledge_and_lands_on_the_next);
    RUN_TEST(dropping_works_row_by_row_on_tiles_and_never_on_solids);
    RUN_TEST(dropping_works_on_slopes_while_walking);
    RUN_TEST(dropping_leaves_a_moving_platform);
    RUN_TEST(a_one_way_ledge_is_crossed_only_from_its_open_side);
}
