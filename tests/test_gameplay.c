/* Moments from real games, where several features meet. */
#include "fixture.h"

#define DT (1.0f / 60)

static aabb2d_world *world_with_gravity(void) {
    return fresh_world_from(&(aabb2d_world_desc){.max_colliders = 16, .gravity = {0, 900}});
}

static void fall_and_slide(aabb2d_world *world, aabb2d_character *hero) {
    hero->velocity.y += 900 * DT;
    aabb2d_move_and_slide(world, hero, DT);
}

TEST a_point_blank_shot_hits_what_it_starts_in(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id enemy = add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 8), 100, 0);
    const aabb2d_id bullet = add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 2), 104, 0);
    aabb2d_hit hits[2];
    const aabb2d_move_desc desc = {.response = AABB2D_RESPONSE_STOP, .hits = hits, .hit_capacity = 2};
    const aabb2d_move_result result = aabb2d_move(world, bullet, vec(20, 0), &desc);
    ASSERT_EQ(1, result.hit_count);
    ASSERT_EQ(enemy, hits[0].id);
    ASSERT(hits[0].starts_inside);
    ASSERT_NEAR(0, hits[0].time, 0);
    ASSERT_VEC_EQ(104, 0, result.position);
    ASSERT_VEC_EQ(0, 0, result.deflected);
    PASS();
}

TEST a_jump_from_a_sinking_lift_still_goes_up(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id lift = add_box(world, AABB2D_KIND_PLATFORM, 0, 16, 64, 8);
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 20, 0, 16, 16), .inherits_floor_velocity = true};
    for (int frame = 0; frame < 3; frame++) {
        aabb2d_move(world, lift, vec(1, 4), NULL);
        fall_and_slide(world, &hero);
    }
    hero.velocity.y = -150;
    aabb2d_move_and_slide(world, &hero, DT);
    ASSERT_VEC_NEAR(60, -150, hero.velocity, 1e-3);
    PASS();
}

static float shove_a_crate_along(int32_t floor_kind) {
    aabb2d_world *world = fresh_world(8);
    add_box(world, AABB2D_KIND_STATIC, -100, 32, 900, 8);
    aabb2d_set_filter(world, add_box(world, floor_kind, -50, 16, 400, 16), 2, 0, 0);
    aabb2d_set_filter(world, add_box(world, AABB2D_KIND_ACTOR, 16, 0, 16, 16), 2, 0, 0);
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 16, 16), .push_layers = 2};
    for (int frame = 0; frame < 60; frame++) {
        if (hero.velocity.x < 60) hero.velocity.x += 5;
        fall_and_slide(world, &hero);
    }
    return aabb2d_position(world, hero.id).x;
}

TEST a_pusher_keeps_its_speed_on_a_floor_that_it_could_push(void) {
    const double distance = (5.0 * 12 * 13 / 2 + 60 * 48) / 60;
    ASSERT_NEAR(distance, shove_a_crate_along(AABB2D_KIND_STATIC), 1e-3);
    ASSERT_NEAR(distance, shove_a_crate_along(AABB2D_KIND_ACTOR), 1e-3);
    PASS();
}

TEST a_hero_across_two_crates_on_two_lifts_is_carried_once(void) {
    aabb2d_world *world = world_with_gravity();
    const aabb2d_id left = add_box(world, AABB2D_KIND_PLATFORM, 0, 32, 16, 8);
    const aabb2d_id right = add_box(world, AABB2D_KIND_PLATFORM, 16, 32, 16, 8);
    add_box(world, AABB2D_KIND_BODY, 0, 16, 16, 16);
    add_box(world, AABB2D_KIND_BODY, 16, 16, 16, 16);
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 8, 0, 16, 16)};
    for (int frame = 0; frame < 10; frame++) {
        aabb2d_move(world, right, vec(1, 0), NULL);
        aabb2d_move(world, left, vec(1, 0), NULL);
        fall_and_slide(world, &hero);
        aabb2d_update(world, DT);
    }
    ASSERT_VEC_EQ(18, 0, aabb2d_position(world, hero.id));
    PASS();
}

TEST a_rider_teleported_to_another_lift_is_carried_by_it(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id first = add_box(world, AABB2D_KIND_PLATFORM, 0, 16, 32, 8);
    const aabb2d_id second = add_box(world, AABB2D_KIND_PLATFORM, 100, 16, 32, 8);
    const aabb2d_id crate = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 16, 16);
    aabb2d_move(world, second, vec(1, 0), NULL);
    aabb2d_move(world, first, vec(1, 0), NULL);
    aabb2d_set_positions(world, &crate, &(aabb2d_vec){105, 0}, 1);
    aabb2d_move(world, second, vec(0, 2), NULL);
    ASSERT_VEC_EQ(105, 2, aabb2d_position(world, crate));
    PASS();
}

TEST a_respawn_forgets_the_crush(void) {
    aabb2d_world *world = fresh_world(4);
    add_box(world, AABB2D_KIND_STATIC, -100, 16, 400, 8);
    const aabb2d_id crusher = add_box(world, AABB2D_KIND_PLATFORM, -20, -20, 60, 20);
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 16, 16)};
    ASSERT(aabb2d_move(world, crusher, vec(0, 4), NULL).is_crushing);
    aabb2d_set_position(world, hero.id, vec(200, 0));
    fall_and_slide(world, &hero);
    ASSERT_FALSE(hero.was_crushed);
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
    fall_and_slide(world, &hero);
    ASSERT_EQ(2, hero.listed_count);
    ASSERT(hits[0].id == zone || hits[1].id == zone);
    PASS();
}

TEST a_sleeper_notices_a_belt_switched_on_in_the_tile_table(void) {
    aabb2d_world *world = world_with_gravity();
    const uint8_t cells[2] = {1, 1};
    aabb2d_tile tiles[2] = {{.type = AABB2D_TILE_EMPTY}, {.type = AABB2D_TILE_FULL, .material.friction = 1}};
    const aabb2d_tilemap_desc desc = {.cells = cells,
                                      .columns = 2,
                                      .rows = 1,
                                      .tile_size = {64, 16},
                                      .position = {0, 16},
                                      .tiles = tiles,
                                      .tile_count = 2};
    const aabb2d_id map = aabb2d_add_tilemap(world, &desc), crate = add_box(world, AABB2D_KIND_BODY, 10, 0, 16, 16);
    for (int frame = 0; frame < 60; frame++) aabb2d_update(world, DT);
    ASSERT(aabb2d_is_asleep(world, crate));
    tiles[1].material.surface_velocity.x = 30;
    ASSERT(aabb2d_rebind_tilemap(world, map, cells, tiles));
    for (int frame = 0; frame < 60; frame++) aabb2d_update(world, DT);
    ASSERT_VEC_NEAR(30, 0, aabb2d_velocity(world, crate), 1e-3);
    PASS();
}

SUITE(gameplay) {
    RUN_TEST(a_point_blank_shot_hits_what_it_starts_in);
    RUN_TEST(a_jump_from_a_sinking_lift_still_goes_up);
    RUN_TEST(a_pusher_keeps_its_speed_on_a_floor_that_it_could_push);
    RUN_TEST(a_hero_across_two_crates_on_two_lifts_is_carried_once);
    RUN_TEST(a_rider_teleported_to_another_lift_is_carried_by_it);
    RUN_TEST(a_respawn_forgets_the_crush);
    RUN_TEST(an_idle_character_lists_the_trigger_that_it_stands_in);
    RUN_TEST(a_sleeper_notices_a_belt_switched_on_in_the_tile_table);
}
