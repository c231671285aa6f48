/* Calls a billion units long or through a million candidates, and scenes that overflow the library's own buffers.
   Nothing is timed: a cost that grew with the distance, or with the square of the candidates, would never end. */
#include "fixture.h"

#include <string.h>

enum { MILLION = 1000000, CROWD = 300, SEAM_CELLS = 200000 };

typedef enum driver { BY_MOVE, BY_CHARACTER, BY_VELOCITY, DRIVERS } driver;

static uint8_t bits[MILLION / 8];

/* Adds a box or a ball that is 16 across with its corner at the start, moves it, removes it, and says where it ended. */
static aabb2d_vec drive(aabb2d_world *world, driver how, bool is_round, aabb2d_vec start, aabb2d_vec delta) {
    const aabb2d_shape shape = is_round ? aabb2d_shape_circle(8, 8, 8) : aabb2d_shape_rect(0, 0, 16, 16);
    const int32_t kind = how == BY_VELOCITY ? AABB2D_KIND_BODY : AABB2D_KIND_ACTOR;
    aabb2d_character mover = {.id = add_shape(world, kind, shape, start.x, start.y)};
    if (how == BY_MOVE) aabb2d_move(world, mover.id, delta, NULL);
    if (how == BY_CHARACTER) aabb2d_move_character(world, &mover, delta);
    if (how == BY_VELOCITY && aabb2d_set_velocity(world, mover.id, delta)) aabb2d_update(world, 1);
    const aabb2d_vec end = aabb2d_position(world, mover.id);
    aabb2d_remove(world, mover.id);
    return end;
}

static aabb2d_world *lean_world(int max_colliders) {
    return fresh_world_from(&(aabb2d_world_desc){.max_colliders = max_colliders,
                                                 .max_shapes = 1,
                                                 .max_extras = 1,
                                                 .max_bodies = 1,
                                                 .max_contacts = AABB2D_NONE,
                                                 .max_pairs = AABB2D_NONE});
}

/* ---- A billion units ---- */

/* From so far off, every wall is met at the same float time, and the nearest has the highest id. */
TEST a_move_from_a_billion_away_stops_at_the_nearest_of_close_walls(void) {
    aabb2d_world *world = fresh_world(64);
    for (int i = 39; i >= 0; i--) add_box(world, AABB2D_KIND_STATIC, 100 + (float)i / 4, -100, 0.125f, 200);
    for (int i = 0; i < 2 * DRIVERS; i++) {
        ASSERT_VEC_EQ(84, 0, drive(world, (driver)(i / 2), i % 2, vec(-1e9f, 0), vec(2e9f, 0)));
    }
    PASS();
}

TEST a_cast_a_billion_long_finds_each_of_its_sparse_targets_among_clutter(void) {
    enum { TARGETS = 10, CLUTTER = 2000 };
    aabb2d_world *world = lean_world(TARGETS + CLUTTER);
    aabb2d_id targets[TARGETS];
    for (int i = 0; i < CLUTTER; i++) add_box(world, AABB2D_KIND_STATIC, 20 * (float)i, -100, 16, 16);
    for (int i = 0; i < TARGETS; i++) {
        const float place = 1e8f * (float)i + 5e7f;
        targets[i] = add_box(world, AABB2D_KIND_STATIC, place, place - 512, 256, 1024);
    }
    const aabb2d_shape ball = aabb2d_shape_circle(0, 0, 8);
    aabb2d_hit by_ray[TARGETS + 1], by_ball[TARGETS + 1];
    ASSERT_EQ(TARGETS, aabb2d_cast_ray_all(world, vec(0, 0), vec(1e9f, 1e9f), NULL, by_ray, TARGETS + 1, NULL));
    ASSERT_EQ(TARGETS,
              aabb2d_cast_shape_all(world, &ball, vec(0, 0), vec(1e9f, 1e9f), NULL, by_ball, TARGETS + 1, NULL));
    for (int i = 0; i < TARGETS; i++) {
        ASSERT(by_ray[i].id == targets[i] && by_ball[i].id == targets[i]);
        ASSERT_NEAR(0.1 * i + 0.05, by_ray[i].time, 1e-6);
    }
    aabb2d_nearest nearest;
    ASSERT(aabb2d_query_nearest(world, vec(1.95e9f, 9.5e8f), 2e9f, NULL, &nearest));
    ASSERT_EQ(targets[TARGETS - 1], nearest.item.id);
    ASSERT_NEAR(1e9 - 256, nearest.distance, 128);
    PASS();
}

/* ---- A million candidates ---- */

/* The world holds a floor of a million unit squares from (0,16), and has room for two more colliders. */
TEST check_million_squares(aabb2d_world *world) {
    const aabb2d_box everywhere = {{-1e9f, -1e9f}, {1e9f, 1e9f}};
    aabb2d_hit hits[3];
    int total = 0;
    aabb2d_query_box(world, everywhere, NULL, NULL, 0, &total);
    ASSERT_EQ(MILLION, total);
    ASSERT_EQ(3, aabb2d_cast_ray_all(world, vec(MILLION + 1, 16.5f), vec(-1e9f, 0), NULL, hits, 3, &total));
    ASSERT_EQ(MILLION, total);
    for (int i = 0; i < 3; i++) ASSERT_VEC_EQ(MILLION - i, 16.5, hits[i].point);

    const aabb2d_id wall = add_box(world, AABB2D_KIND_STATIC, MILLION - 4, 0, 1, 16);
    aabb2d_hit hit;
    ASSERT(aabb2d_cast_ray(world, vec(-1, 15.5f), vec(1e9f, 0), NULL, &hit));
    ASSERT_EQ(wall, hit.id);
    for (int how = 0; how < DRIVERS; how++) {
        ASSERT_VEC_EQ(MILLION - 20, 0, drive(world, (driver)how, false, vec(0, 0), vec(1e9f, 1000)));
    }
    ASSERT_EQ(0, refusal_count());
    PASS();
}

TEST a_million_cells_are_all_found_and_slid_over(void) {
    aabb2d_world *world = lean_world(3);
    memset(bits, 0xFF, sizeof bits);
    aabb2d_add_tilemap(
        world,
        &(aabb2d_tilemap_desc){
            .cells = bits, .cell_bits = 1, .columns = MILLION, .rows = 1, .tile_size = {1, 1}, .position = {0, 16}});
    return check_million_squares(world);
}

TEST a_million_colliders_are_all_found_and_slid_over(void) {
    aabb2d_world *world = lean_world(MILLION + 2);
    aabb2d_collider_desc square = {.shape = aabb2d_shape_rect(0, 16, 1, 1)};
    for (int i = 0; i < MILLION; i++) {
        square.position.x = (float)i;
        aabb2d_add(world, &square);
    }
    return check_million_squares(world);
}

/* Blocks lie above and below the ray by turns, and meet across it only at the far end. */
TEST a_ray_grazed_from_each_side_by_turns_stops_at_the_one_seam(void) {
    aabb2d_world *world = lean_world(1);
    memset(bits, 0x88, SEAM_CELLS / 8);
    memset(bits + SEAM_CELLS / 8, 0x22, SEAM_CELLS / 8);
    bits[SEAM_CELLS / 8 - 1] |= 0x02;
    const aabb2d_tilemap_desc map = {
        .cells = bits, .cell_bits = 1, .columns = SEAM_CELLS, .rows = 2, .tile_size = {1, 1}};
    aabb2d_add_tilemap(world, &map);
    aabb2d_hit first, all[2];
    ASSERT(aabb2d_cast_ray(world, vec(-1, 1), vec(1e9f, 0), NULL, &first));
    ASSERT_EQ(1, aabb2d_cast_ray_all(world, vec(-1, 1), vec(1e9f, 0), NULL, all, 2, NULL));
    ASSERT(first.cell_x == SEAM_CELLS - 2 && all[0].cell_x == SEAM_CELLS - 2);
    PASS();
}

/* ---- Full buffers ---- */

/* The wall is added before, amid or after the slats of the floor, so that it is found at every place in a list. */
TEST a_wall_stops_a_short_move_however_many_things_are_near(void) {
    for (int i = 0; i < 3 * 70; i++) {
        const int slats = i / 3 + 1, wall_place = i % 3 * (slats - 1) / 2;
        aabb2d_world *world = fresh_world(slats + 2);
        for (int k = 0; k < slats; k++) {
            if (k == wall_place) add_box(world, AABB2D_KIND_STATIC, 20, 0, 0.25f, 16);
            add_box(world, AABB2D_KIND_STATIC, (float)k / 16, 16, 32, 1);
        }
        for (int k = 0; k < 2 * DRIVERS; k++) {
            ASSERT_VEC_EQ(4, 0, drive(world, (driver)(k / 2), k % 2, vec(0, 0), vec(12, 1)));
        }
    }
    PASS();
}

TEST a_move_that_runs_out_of_turns_stays_between_its_walls(void) {
    aabb2d_world *world = fresh_world(3);
    add_box(world, AABB2D_KIND_STATIC, -1, -100, 1, 200);
    add_box(world, AABB2D_KIND_STATIC, 50, -100, 1, 200);
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 10, 0, 16, 16);
    const aabb2d_move_result result =
        aabb2d_move(world, actor, vec(1e9f, 0), &(aabb2d_move_desc){.response = AABB2D_RESPONSE_BOUNCE});
    ASSERT_EQ(32, result.hit_count);
    ASSERT_VEC_EQ(0, 0, result.position);
    PASS();
}

TEST a_fast_pass_reports_every_one_of_a_crowd_of_triggers(void) {
    aabb2d_world *world = fresh_world(CROWD + 1);
    aabb2d_collider_desc coin = {.shape = aabb2d_shape_circle(100, 8, 4), .is_trigger = true};
    for (int i = 0; i < CROWD; i++) {
        coin.position.x = (float)i / 16;
        aabb2d_add(world, &coin);
    }
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 16, 16);
    const aabb2d_move_desc desc = {.filter = &(aabb2d_filter){.includes_triggers = true}};
    ASSERT_EQ(CROWD, aabb2d_move(world, actor, vec(1e9f, 0), &desc).hit_count);
    int count = 0;
    aabb2d_update(world, 0);
    aabb2d_events(world, &count);
    ASSERT_EQ(2 * CROWD, count);
    PASS();
}

TEST a_platform_carries_every_one_of_a_crowd_of_riders(void) {
    aabb2d_world *world = fresh_world(CROWD + 1);
    const aabb2d_id deck = add_box(world, AABB2D_KIND_PLATFORM, 0, 16, 20 * CROWD, 8);
    aabb2d_id riders[CROWD];
    for (int i = 0; i < CROWD; i++) riders[i] = add_box(world, AABB2D_KIND_ACTOR, 20 * (float)i, 0, 16, 16);
    ASSERT_FALSE(aabb2d_move(world, deck, vec(50, -30), NULL).is_crushing);
    for (int i = 0; i < CROWD; i++) ASSERT_VEC_EQ(20 * i + 50, -30, aabb2d_position(world, riders[i]));
    PASS();
}

TEST a_row_too_long_to_push_stands_firm_and_is_not_entered(void) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = CROWD, .max_extras = CROWD / 2});
    aabb2d_id row[CROWD];
    for (int i = 0; i < CROWD; i++) row[i] = add_box(world, AABB2D_KIND_ACTOR, 16 * (float)i, 0, 16, 16);
    ASSERT_FALSE(aabb2d_move(world, row[0], vec(100, 0), &(aabb2d_move_desc){.push_layers = 1}).is_refused);
    for (int i = 0; i < CROWD; i++) ASSERT_VEC_EQ(16 * i, 0, aabb2d_position(world, row[i]));
    PASS();
}

TEST a_body_with_more_contacts_than_fit_says_so_and_still_meets_the_wall(void) {
    aabb2d_world *world = lean_world(CROWD + 2);
    for (int i = 0; i < CROWD; i++) add_box(world, AABB2D_KIND_STATIC, (float)i / 64, 16, 32, 1);
    add_box(world, AABB2D_KIND_STATIC, 20, 0, 0.25f, 16);
    ASSERT_VEC_EQ(4, 0, drive(world, BY_VELOCITY, false, vec(0, 0), vec(1000, 1000)));
    ASSERT(was_refused("aabb2d_update", "max_bodies"));
    PASS();
}

SUITE(scale) {
    RUN_TEST(a_move_from_a_billion_away_stops_at_the_nearest_of_close_walls);
    RUN_TEST(a_cast_a_billion_long_finds_each_of_its_sparse_targets_among_clutter);
    RUN_TEST(a_million_cells_are_all_found_and_slid_over);
    RUN_TEST(a_million_colliders_are_all_found_and_slid_over);
    RUN_TEST(a_ray_grazed_from_each_side_by_turns_stops_at_the_one_seam);
    RUN_TEST(a_wall_stops_a_short_move_however_many_things_are_near);
    RUN_TEST(a_move_that_runs_out_of_turns_stays_between_its_walls);
    RUN_TEST(a_fast_pass_reports_every_one_of_a_crowd_of_triggers);
    RUN_TEST(a_platform_carries_every_one_of_a_crowd_of_riders);
    RUN_TEST(a_row_too_long_to_push_stands_firm_and_is_not_entered);
    RUN_TEST(a_body_with_more_contacts_than_fit_says_so_and_still_meets_the_wall);
}
