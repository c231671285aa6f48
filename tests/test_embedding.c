/* Being inside a solid: asking first with aabb2d_fits, being pushed out, and being stuck. */
#include "stage.h"

static void add_ground(bool is_tilemap) {
    static const char *const rows[] = {"##########", "##########", "##########", NULL};
    if (is_tilemap) stage_tiles(AABB2D_KIND_STATIC, 0, 96, rows);
    for (int row = 0; row < 3 && !is_tilemap; row++) {
        for (int column = 0; column < 10; column++) stage_solid((float)(16 * column), (float)(96 + 16 * row), 16, 16);
    }
}

static bool fits(aabb2d_id id, float x, float y) { return aabb2d_fits(stage_world(), id, NULL, stage_vec(x, y), NULL); }

SCENE(a_sunken_character_is_lifted_with_no_drift) {
    static const float places[] = {42, 47, 36.5f, 48};
    for (int i = 0; i < 2 * 4 * FIGURE_COUNT; i++) {
        stage_clear();
        add_ground(i % 2 == 0);
        const float x = places[i / 2 % 4];
        aabb2d_character hero = stage_figure(i / 8, x, i % 8 < 6 ? 85 : 91);
        for (int frame = 0; frame < 10; frame++) {
            ASSERT(stage_walk(&hero, 0, 1, 1));
            ASSERT_AT(x, 80, hero.id);
            ASSERT_FALSE(hero.is_stuck);
        }
    }
    PASS();
}

SCENE(the_shortest_way_out_is_taken_before_the_move) {
    stage_solid(0, 0, 100, 100);
    const aabb2d_id actor = stage_actor(97, -10, 12, 16);
    ASSERT_FALSE(stage_move(actor, 0, 5).is_stuck);
    ASSERT_AT(100, -5, actor);
    PASS();
}

SCENE(a_blocked_way_out_gives_way_to_a_free_one) {
    stage_solid(0, 0, 100, 100);
    stage_solid(110, -50, 1, 100);
    const aabb2d_id actor = stage_actor(97, -10, 12, 16);
    ASSERT_FALSE(stage_move(actor, 0, 0).is_stuck);
    ASSERT_AT(97, -16, actor);
    PASS();
}

SCENE(an_inner_corner_is_left_diagonally) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        stage_tiles(AABB2D_KIND_STATIC, 0, 0, (const char *const[]){"   #", "   #", "   #", "####", NULL});
        const aabb2d_id actor = stage_figure(figure, 39, 34).id;
        ASSERT_FALSE(stage_move(actor, 0, 0).is_stuck);
        ASSERT_ABOUT_AT(36, 32, actor);
    }
    PASS();
}

SCENE(a_slope_is_left_along_its_normal) {
    stage_ramp();
    const aabb2d_id actor = stage_actor(29, 66, 12, 16);
    ASSERT_FALSE(stage_move(actor, 0, 0).is_stuck);
    ASSERT_ABOUT_AT(28, 64, actor);
    PASS();
}

SCENE(a_buried_mover_is_stuck_and_stays) {
    static const aabb2d_vec rock[] = {{0, 0}, {200, 0}, {200, 200}, {100, 180}, {0, 200}};
    for (int i = 0; i < 3 * FIGURE_COUNT; i++) {
        stage_clear();
        if (i % 3 < 2) add_ground(i % 3 == 0);
        if (i % 3 == 2) stage_outline((aabb2d_collider_desc){0}, rock, 5, true);
        aabb2d_character hero = stage_figure(i / 3, 74, 110);
        ASSERT(stage_move(hero.id, 0, 0).is_stuck);
        stage_step(&hero, 0, 0);
        ASSERT(hero.is_stuck);
        ASSERT_AT(74, 110, hero.id);
        ASSERT_FALSE(fits(hero.id, 74, 110));
    }
    PASS();
}

SCENE(a_stuck_mover_cannot_go_deeper_but_can_walk_out) {
    stage_solid(0, 100, 200, 50);
    stage_solid(0, 0, 100, 88);
    aabb2d_character hero = stage_hero(40, 84);
    stage_step(&hero, 0, -5);
    ASSERT(hero.is_stuck);
    ASSERT_AT(40, 84, hero.id);
    stage_walk(&hero, 4, 1, 20);
    ASSERT(!hero.is_stuck && hero.on_floor && scene_position(hero.id).x >= 119.99f);
    PASS();
}

SCENE(the_way_out_is_never_through_a_wall) {
    stage_solid(-100, -100, 104, 200);
    stage_solid(12.5f, -100, 0.25f, 200);
    const aabb2d_id actor = stage_actor(0, 0, 12, 40);
    ASSERT(stage_move(actor, 0, 0).is_stuck);
    ASSERT_VEC_NEAR(0.25, 0, scene_position(actor), 0.26);
    PASS();
}

SCENE(a_croucher_stands_up_only_where_there_is_room) {
    const aabb2d_shape standing = stage_shape(aabb2d_shape_rect(0, -16, 12, 16));
    stage_solid(0, 100, 200, 8);
    stage_solid(40, 70, 40, 20);
    stage_solid(80, 70, 40, 14);
    aabb2d_character hero = {.id = stage_add((aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                                    .shape = aabb2d_shape_rect(0, -8, 12, 8),
                                                                    .position = {20, 100}})};
    for (int x = 24; x <= 100; x += 4) {
        ASSERT(stage_walk(&hero, 4, 1, 1));
        const aabb2d_vec at = aabb2d_position(stage_world(), hero.id);
        ASSERT(aabb2d_fits(stage_world(), hero.id, NULL, at, NULL));
        ASSERT_EQ(x <= 28 || x >= 80, aabb2d_fits(stage_world(), hero.id, &standing, at, NULL));
    }
    ASSERT(aabb2d_set_shape(stage_world(), hero.id, &standing));
    ASSERT(stage_walk(&hero, 4, 1, 1));
    ASSERT(hero.on_ceiling && !hero.is_stuck);
    ASSERT_AT(104, 100, hero.id);
    PASS();
}

SCENE(only_what_blocks_a_move_denies_a_fit) {
    stage_ledge(AABB2D_KIND_STATIC, 100, 0, 20, 20);
    stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_rect(200, 0, 20, 20), .is_trigger = true});
    aabb2d_set_enabled(stage_world(), stage_solid(300, 0, 20, 20), false);
    stage_actor(400, 0, 20, 20);
    stage_tiles(AABB2D_KIND_STATIC, 500, 0, (const char *const[]){"-  /", NULL});
    const aabb2d_id actor = stage_actor(0, 0, 12, 16);
    ASSERT(fits(actor, 1, 1) && fits(actor, 100, 2) && fits(actor, 200, 2) && fits(actor, 300, 2));
    ASSERT(fits(actor, 388, 2) && !fits(actor, 388.01f, 2));
    ASSERT(fits(actor, 502, 2));
    ASSERT(fits(actor, 544, -8) && !fits(actor, 544, -7.9f));
    PASS();
}

SUITE(embedding) {
    RUN_TEST(a_sunken_character_is_lifted_with_no_drift);
    RUN_TEST(the_shortest_way_out_is_taken_before_the_move);
    RUN_TEST(a_blocked_way_out_gives_way_to_a_free_one);
    RUN_TEST(an_inner_corner_is_left_diagonally);
    RUN_TEST(a_slope_is_left_along_its_normal);
    RUN_TEST(a_buried_mover_is_stuck_and_stays);
    RUN_TEST(a_stuck_mover_cannot_go_deeper_but_can_walk_out);
    RUN_TEST(the_way_out_is_never_through_a_wall);
    RUN_TEST(a_croucher_stands_up_only_where_there_is_room);
    RUN_TEST(only_what_blocks_a_move_denies_a_fit);
}
