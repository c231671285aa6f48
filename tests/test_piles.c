/* Bodies at rest and under pressure: stacks, crowds, sleeping and waking. */
#include "fixture.h"
#include "oracle.h"
#include "random.h"

#include <math.h>
#include <string.h>

#define DT (1.0f / 60)

static void run(aabb2d_world *world, int frames) {
    for (int frame = 0; frame < frames; frame++) aabb2d_update(world, DT);
}

static aabb2d_id add_weight(aabb2d_world *world, aabb2d_shape shape, float x, float y, float mass, float friction) {
    return aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                                     .shape = shape,
                                                     .position = {x, y},
                                                     .body.mass = mass,
                                                     .material.friction = friction});
}

/* ---- Stacks ---- */

typedef struct stack {
    float size, gravity; /* a negative gravity is a world with y up */
    int count;
    float top_mass;
    float gap; /* between boxes at the start, in sizes */
    bool is_built_downward;
} stack;

TEST a_stack_sleeps_within_three_seconds_unsunk(stack s) {
    const float down = s.gravity > 0 ? 1.0f : -1.0f;
    aabb2d_world *world =
        fresh_world_from(&(aabb2d_world_desc){.max_colliders = 24, .up = {0, -down}, .gravity = {0, s.gravity}});
    const aabb2d_shape box = aabb2d_shape_rect(-s.size / 2, -s.size / 2, s.size, s.size);
    aabb2d_id ids[21] = {add_shape(world, AABB2D_KIND_STATIC, box, 0, 0)};
    for (int i = 1; i <= s.count; i++) {
        const int level = s.is_built_downward ? s.count + 1 - i : i;
        ids[level] = add_weight(world, box, 0, -down * (float)level * s.size * (1 + s.gap),
                                level == s.count ? s.top_mass : 1, 0.5f);
    }
    run(world, 180);
    for (int level = 1; level <= s.count; level++) {
        const aabb2d_vec below = aabb2d_position(world, ids[level - 1]);
        ASSERT_VEC_NEAR(0, below.y - down * s.size, aabb2d_position(world, ids[level]), s.size * 0.01);
        ASSERT(aabb2d_is_asleep(world, ids[level]));
    }
    PASS();
}

TEST a_pyramid_stands_and_sleeps(void) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 56, .gravity = {0, 900}});
    add_box(world, AABB2D_KIND_STATIC, -100, 0, 400, 8);
    aabb2d_id top = 0;
    for (int row = 0; row < 10; row++) {
        for (int i = 0; i < 10 - row; i++)
            top = add_weight(world, aabb2d_shape_rect(0, -16, 16, 16), (float)(16 * i + 8 * row), (float)(-17 * row), 1,
                             0.5f);
    }
    run(world, 180);
    ASSERT_VEC_NEAR(72, -144, aabb2d_position(world, top), 1);
    ASSERT_EQ_FMT(55, aabb2d_world_stats(world).sleeping_bodies, "%d");
    PASS();
}

/* ---- Crowds ---- */

enum { CROWD = 100 };

/* Walls with no thickness around the square from -80 to 80, made in one of three ways. */
static void add_pen(aabb2d_world *world, uint64_t way) {
    const aabb2d_vec corners[] = {{-80, -80}, {80, -80}, {80, 80}, {-80, 80}, {-80, -80}};
    if (way == 0) aabb2d_add_outline(world, &(aabb2d_collider_desc){0}, corners, 5, false);
    for (int i = 0; i < 4 && way != 0; i++) {
        const aabb2d_vec a = corners[i], b = corners[i + 1];
        const aabb2d_id wall = add_shape(world, AABB2D_KIND_STATIC, aabb2d_shape_segment(a.x, a.y, b.x, b.y), 0, 0);
        if (way == 2) aabb2d_set_one_way(world, wall, vec(-a.x - b.x, -a.y - b.y));
    }
}

static void add_crowd(aabb2d_world *world, rng *random, aabb2d_id ids[CROWD], float heaviest, float friction) {
    const aabb2d_vec diamond[] = {{-5, 0}, {0, -5}, {5, 0}, {0, 5}};
    const aabb2d_shape shapes[] = {aabb2d_shape_circle(0, 0, 5), aabb2d_shape_rect(-4, -4, 8, 8),
                                   aabb2d_shape_capsule(0, -2, 0, 2, 3), aabb2d_shape_polygon(diamond, 4)};
    for (int i = 0; i < CROWD; i++) {
        const int column = i % 10, row = i / 10;
        const aabb2d_shape shape = shapes[rng_int(random, 0, 3)];
        const float x = (float)(14 * column - 63) + rng_float(random, -1, 1);
        ids[i] = add_weight(world, shape, x, (float)(14 * row - 63), rng_float(random, 1, heaviest), friction);
    }
}

TEST all_are_in_the_pen(const aabb2d_world *world, const aabb2d_id ids[CROWD]) {
    for (int i = 0; i < CROWD; i++) {
        const aabb2d_box bounds = aabb2d_bounds(world, ids[i]);
        ASSERT_VEC_NEAR(0, 0, bounds.min, 80.003);
        ASSERT_VEC_NEAR(0, 0, bounds.max, 80.003);
    }
    PASS();
}

TEST a_crowd_stays_in_its_pen(uint64_t seed) {
    const float speed = seed % 2 ? 300 : 30000;
    rng random = {seed};
    aabb2d_world *world = fresh_world(CROWD + 4);
    aabb2d_id ids[CROWD];
    add_pen(world, seed % 3);
    add_crowd(world, &random, ids, 1000, 0);
    for (int frame = 0; frame < 60; frame++) {
        for (int i = 0; i < CROWD; i++) aabb2d_set_velocity(world, ids[i], vec(frame < 40 ? speed : -speed, speed / 2));
        run(world, 1);
        CHECK_CALL(all_are_in_the_pen(world, ids));
    }
    ASSERT(aabb2d_validate(world));
    PASS();
}

TEST no_crowd_presses_a_body_into_a_thin_wall(void) { return for_each_seed(a_crowd_stays_in_its_pen, 6); }

static double worst_overlap(const aabb2d_world *world, const aabb2d_id ids[CROWD]) {
    double worst = 0;
    for (int i = 0; i < CROWD; i++) {
        for (int k = 0; k < i; k++) {
            aabb2d_collider_desc a, b;
            if (!aabb2d_box_overlaps(aabb2d_bounds(world, ids[i]), aabb2d_bounds(world, ids[k]))) continue;
            aabb2d_get(world, ids[i], &a);
            aabb2d_get(world, ids[k], &b);
            worst = fmax(worst, (double)-oracle_distance(&a.shape, a.position, &b.shape, b.position));
        }
    }
    return worst;
}

TEST a_heap_settles(uint64_t seed) {
    rng random = {seed};
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = CROWD + 4, .gravity = {0, 500}});
    aabb2d_id ids[CROWD];
    add_pen(world, seed % 3);
    add_crowd(world, &random, ids, 3, 0.5f);
    run(world, 480);
    CHECK_CALL(all_are_in_the_pen(world, ids));
    ASSERT_NEAR(0, worst_overlap(world, ids), 0.4);
    ASSERT_EQ_FMT(CROWD, aabb2d_world_stats(world).sleeping_bodies, "%d");
    PASS();
}

TEST a_heap_of_mixed_shapes_settles_and_sleeps(void) { return for_each_seed(a_heap_settles, 3); }

TEST a_heap_of_bouncy_balls_does_not_boil(bool has_friction) {
    rng random = {1};
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = CROWD + 4, .gravity = {0, 900}});
    aabb2d_id ids[CROWD];
    add_pen(world, 1);
    add_crowd(world, &random, ids, 1, 0);
    for (int i = 0; i < CROWD; i++) {
        const aabb2d_shape ball = aabb2d_shape_circle(0, 0, 6);
        aabb2d_set_shape(world, ids[i], &ball);
        aabb2d_set_material(world, ids[i], &(aabb2d_material){.friction = has_friction ? 0.5f : 0, .bounce = 0.5f});
    }
    run(world, 420);
    ASSERT_NEAR(0, worst_overlap(world, ids), 0.6);
    PASS();
}

TEST a_stack_sleeps_when_dt_varies(void) {
    rng random = {1};
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 21, .gravity = {0, 900}});
    for (int i = 0; i <= 20; i++)
        add_box(world, i ? AABB2D_KIND_BODY : AABB2D_KIND_STATIC, 0, -17.0f * (float)i, 16, 16);
    for (int frame = 0; frame < 130; frame++) aabb2d_update(world, rng_float(&random, 0.004f, 0.04f));
    ASSERT_EQ_FMT(20, aabb2d_world_stats(world).sleeping_bodies, "%d");
    PASS();
}

TEST walls_hold_when_the_solver_is_out_of_room(void) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = CROWD + 4, .gravity = {0, 5000}});
    aabb2d_id ids[CROWD];
    add_pen(world, 1);
    for (int i = 0; i < CROWD; i++) ids[i] = add_weight(world, aabb2d_shape_circle(0, 0, 5), 75, 75, 1, 0);
    run(world, 1);
    ASSERT(aabb2d_world_stats(world).dropped_contacts > 0);
    ASSERT(strstr(last_refusal(), "max_bodies") != NULL);
    for (int frame = 0; frame < 30; frame++) {
        run(world, 1);
        CHECK_CALL(all_are_in_the_pen(world, ids));
    }
    PASS();
}

/* ---- Sleeping and waking ---- */

/* Two crates asleep, one on the other, on a floor whose top is y = 0. A third sleeps far away. */
typedef struct bedroom {
    aabb2d_world *world;
    aabb2d_id floor, lower, upper, stranger;
    uint8_t cells[3];
} bedroom;

enum { ON_TILES = AABB2D_KIND_BODY + 1 };

static void put_to_sleep(bedroom *room, int32_t floor_kind) {
    const aabb2d_shape crate = aabb2d_shape_rect(0, -16, 16, 16);
    *room = (bedroom){.world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 8, .gravity = {0, 900}}),
                      .cells = {1, 1, 1}};
    const aabb2d_tilemap_desc map = {
        .cells = room->cells, .columns = 3, .rows = 1, .tile_size = {16, 16}, .position = {-16, 0}};
    room->floor = floor_kind == ON_TILES ? aabb2d_add_tilemap(room->world, &map)
                                         : add_box(room->world, floor_kind, -16, 0, 48, 16);
    room->lower = add_weight(room->world, crate, 0, 0, 1, 0.5f);
    room->upper = add_weight(room->world, crate, 0, -16, 1, 0.5f);
    add_box(room->world, AABB2D_KIND_STATIC, 1000, 0, 16, 16);
    room->stranger = add_weight(room->world, crate, 1000, 0, 1, 0.5f);
    run(room->world, 90);
}

TEST a_body_sleeps_after_half_a_second_and_then_nothing_changes(void) {
    bedroom room;
    put_to_sleep(&room, ON_TILES);
    aabb2d_set_velocity(room.world, room.stranger, vec(0, 0));
    run(room.world, 28);
    ASSERT_FALSE(aabb2d_is_asleep(room.world, room.stranger));
    run(room.world, 4);
    const aabb2d_vec at = aabb2d_position(room.world, room.upper);
    for (int frame = 0; frame < 100; frame++) {
        run(room.world, 1);
        ASSERT_EQ(3, aabb2d_world_stats(room.world).sleeping_bodies);
        ASSERT_VEC_EQ(at.x, at.y, aabb2d_position(room.world, room.upper));
        ASSERT_VEC_EQ(0, 0, aabb2d_velocity(room.world, room.upper));
    }
    PASS();
}

TEST a_slow_drifter_stays_awake(bool is_in_metres) {
    const float size = is_in_metres ? 0.5f : 16;
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id rock = add_box(world, AABB2D_KIND_BODY, 0, 0, size, size);
    aabb2d_set_velocity(world, rock, vec(size / 8, 0));
    run(world, 480);
    ASSERT_VEC_NEAR(size, 0, aabb2d_position(world, rock), size * 1e-3);
    PASS();
}

typedef enum undermining {
    REMOVE_FLOOR,
    DISABLE_FLOOR,
    TELEPORT_FLOOR,
    TELEPORT_FLOOR_IN_A_BATCH,
    FILTER_FLOOR,
    SHRINK_FLOOR,
    TURN_FLOOR_ONE_WAY,
    SLIDE_PLATFORM_AWAY,
    WALK_ACTOR_AWAY,
    REMOVE_LOWER,
    FILTER_LOWER,
    SHOOT_LOWER_AWAY,
    REMOVE_TILEMAP,
    TELEPORT_TILEMAP,
    DIG_TILE,
    REBIND_TILES,
    UNDERMINING_COUNT
} undermining;

static bool undermine(bedroom *room, undermining way) {
    static const uint8_t no_cells[3] = {0};
    const aabb2d_shape speck = aabb2d_shape_rect(0, 0, 1, 1);
    const aabb2d_vec away = {200, 0};
    aabb2d_world *world = room->world;
    switch (way) {
    case REMOVE_FLOOR:
    case REMOVE_TILEMAP:
        return aabb2d_remove(world, room->floor);
    case DISABLE_FLOOR:
        return aabb2d_set_enabled(world, room->floor, false);
    case TELEPORT_FLOOR:
    case TELEPORT_TILEMAP:
        return aabb2d_set_position(world, room->floor, away);
    case TELEPORT_FLOOR_IN_A_BATCH:
        return aabb2d_set_positions(world, &room->floor, &away, 1) == 1;
    case FILTER_FLOOR:
        return aabb2d_set_filter(world, room->floor, 1, 1, 0);
    case SHRINK_FLOOR:
        return aabb2d_set_shape(world, room->floor, &speck);
    case TURN_FLOOR_ONE_WAY:
        return aabb2d_set_one_way(world, room->floor, vec(0, 1));
    case SLIDE_PLATFORM_AWAY:
    case WALK_ACTOR_AWAY:
        return !aabb2d_move(world, room->floor, away, &(aabb2d_move_desc){.leaves_riders = true}).is_refused;
    case REMOVE_LOWER:
        return aabb2d_remove(world, room->lower);
    case FILTER_LOWER:
        return aabb2d_set_filter(world, room->lower, 1, 1, 0);
    case SHOOT_LOWER_AWAY:
        return aabb2d_apply_impulse(world, room->lower, vec(3000, 0));
    case DIG_TILE:
        room->cells[1] = 0;
        return true;
    default:
        return aabb2d_rebind_tilemap(world, room->floor, no_cells, NULL);
    }
}

TEST a_sleeping_stack_falls_when_its_support_goes(undermining way) {
    bedroom room;
    put_to_sleep(&room, way >= REMOVE_TILEMAP        ? ON_TILES
                        : way == SLIDE_PLATFORM_AWAY ? AABB2D_KIND_PLATFORM
                        : way == WALK_ACTOR_AWAY     ? AABB2D_KIND_ACTOR
                                                     : AABB2D_KIND_STATIC);
    ASSERT_EQ(3, aabb2d_world_stats(room.world).sleeping_bodies);
    ASSERT(undermine(&room, way));
    run(room.world, 10);
    ASSERT_NEAR(-16 + 13.75, aabb2d_position(room.world, room.upper).y, 2.6); /* free fall, at most a frame late */
    ASSERT(aabb2d_is_asleep(room.world, room.stranger));
    PASS();
}

TEST every_change_to_a_body_wakes_it(void) {
    const aabb2d_shape ball = aabb2d_shape_circle(8, -8, 8);
    for (int way = 0; way < 7; way++) {
        bedroom room;
        put_to_sleep(&room, AABB2D_KIND_STATIC);
        if (way == 0) aabb2d_set_velocity(room.world, room.upper, vec(1, 0));
        if (way == 1) aabb2d_apply_impulse(room.world, room.upper, vec(0, -1));
        if (way == 2) aabb2d_set_body(room.world, room.upper, &(aabb2d_body_desc){.mass = 2});
        if (way == 3) aabb2d_set_position(room.world, room.upper, vec(0, -100));
        if (way == 4) aabb2d_set_shape(room.world, room.upper, &ball);
        if (way == 5) aabb2d_set_material(room.world, room.upper, &(aabb2d_material){0});
        if (way == 6) aabb2d_set_gravity(room.world, vec(0, -900));
        ASSERT_FALSE(aabb2d_is_asleep(room.world, room.upper));
        ASSERT_EQ(way != 6, aabb2d_is_asleep(room.world, room.stranger));
    }
    PASS();
}

TEST a_hit_wakes_a_sleeper_and_gives_it_momentum(void) {
    bedroom room;
    put_to_sleep(&room, AABB2D_KIND_STATIC);
    aabb2d_add(room.world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                                   .shape = aabb2d_shape_circle(0, 0, 2),
                                                   .position = {-50, -24},
                                                   .body.velocity = {6000, 0},
                                                   .material.bounce = 1});
    run(room.world, 2);
    ASSERT_NEAR(6000, aabb2d_velocity(room.world, room.upper).x, 60);
    PASS();
}

TEST a_floor_that_becomes_a_conveyor_wakes_its_load(void) {
    bedroom room;
    put_to_sleep(&room, AABB2D_KIND_STATIC);
    aabb2d_set_material(room.world, room.floor, &(aabb2d_material){.friction = 1, .surface_velocity = {20, 0}});
    run(room.world, 30);
    ASSERT_VEC_NEAR(20, 0, aabb2d_velocity(room.world, room.upper), 0.5);
    PASS();
}

TEST a_wall_added_into_a_sleeper_moves_it_out(void) {
    bedroom room;
    put_to_sleep(&room, AABB2D_KIND_STATIC);
    add_box(room.world, AABB2D_KIND_STATIC, -14, -40, 16, 20);
    run(room.world, 5);
    ASSERT_NEAR(2, aabb2d_position(room.world, room.upper).x, 0.01);
    PASS();
}

TEST triggers_tags_and_queries_leave_sleepers_alone(void) {
    bedroom room;
    put_to_sleep(&room, ON_TILES);
    const aabb2d_id ghost = aabb2d_add(room.world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                                           .shape = aabb2d_shape_circle(0, -16, 9),
                                                                           .is_trigger = true});
    aabb2d_move(room.world, ghost, vec(10, 0), NULL);
    aabb2d_set_tag(room.world, room.upper, 1);
    aabb2d_pairs(room.world, NULL, 0, NULL);
    run(room.world, 1);
    ASSERT_EQ(3, aabb2d_world_stats(room.world).sleeping_bodies);
    PASS();
}

static aabb2d_id add_sleeper(aabb2d_world *world, float x, float y) {
    const aabb2d_id crate = add_box(world, AABB2D_KIND_BODY, x, y, 16, 16);
    for (int i = 0; i < 64; i++) aabb2d_update(world, 1.0f / 64);
    return crate;
}

TEST a_sleeper_wakes_and_gets_out_of_what_is_teleported_into_it(void) {
    aabb2d_world *world = fresh_world(2);
    const aabb2d_id block = add_box(world, AABB2D_KIND_STATIC, 500, 0, 16, 16), crate = add_sleeper(world, 0, 0);
    ASSERT(aabb2d_is_asleep(world, crate));
    aabb2d_set_position(world, block, vec(12, 0));
    ASSERT_FALSE(aabb2d_is_asleep(world, crate));
    aabb2d_update(world, 1.0f / 64);
    ASSERT_VEC_EQ(-4, 0, aabb2d_position(world, crate));
    PASS();
}

TEST a_sleeper_in_a_grown_world_falls_when_its_cell_is_dug_out(void) {
    static AABB2D_WORLD_MEMORY(larger, 8);
    static uint32_t cell;
    cell = 1;
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 2, .gravity = {0, 1000}});
    aabb2d_add_tilemap(
        world, &(aabb2d_tilemap_desc){.cells = &cell, .cell_bits = 32, .columns = 1, .rows = 1, .tile_size = {32, 16}});
    const aabb2d_id crate = add_sleeper(world, 8, -16);
    world = aabb2d_world_grow(world, &larger, sizeof larger, &(aabb2d_world_desc){.max_colliders = 8});
    ASSERT(aabb2d_is_asleep(world, crate));
    cell = 0;
    aabb2d_update(world, 1.0f / 64);
    ASSERT(aabb2d_position(world, crate).y > -16);
    PASS();
}

TEST a_sleeper_notices_a_belt_switched_on_in_the_tile_table(void) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 16, .gravity = {0, 900}});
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

SUITE(piles) {
    const float units[][2] = {{16, 900}, {32, 1800}, {1, -10}, {0.5f, -9.8f}};
    for (int i = 0; i < 4 * 4; i++) {
        const float size = units[i / 4][0], gravity = units[i / 4][1], gap = i & 1 ? 0.1f : 0;
        RUN_TEST1(a_stack_sleeps_within_three_seconds_unsunk, ((stack){size, gravity, 20, 1, gap, i & 2}));
        RUN_TEST1(a_stack_sleeps_within_three_seconds_unsunk, ((stack){size, gravity, 2, 10, 10 * gap, i & 2}));
    }
    RUN_TEST(a_pyramid_stands_and_sleeps);
    RUN_TEST(no_crowd_presses_a_body_into_a_thin_wall);
    RUN_TEST(a_heap_of_mixed_shapes_settles_and_sleeps);
    RUN_TEST(walls_hold_when_the_solver_is_out_of_room);
    RUN_TEST(a_body_sleeps_after_half_a_second_and_then_nothing_changes);
    RUN_TEST1(a_slow_drifter_stays_awake, false);
    RUN_TEST1(a_slow_drifter_stays_awake, true);
    RUN_TEST(every_change_to_a_body_wakes_it);
    RUN_TEST(a_hit_wakes_a_sleeper_and_gives_it_momentum);
    RUN_TEST(a_floor_that_becomes_a_conveyor_wakes_its_load);
    RUN_TEST(a_wall_added_into_a_sleeper_moves_it_out);
    RUN_TEST(triggers_tags_and_queries_leave_sleepers_alone);
    RUN_TEST(a_sleeper_wakes_and_gets_out_of_what_is_teleported_into_it);
    RUN_TEST(a_sleeper_in_a_grown_world_falls_when_its_cell_is_dug_out);
    RUN_TEST(a_sleeper_notices_a_belt_switched_on_in_the_tile_table);
    for (int way = 0; way < UNDERMINING_COUNT; way++)
        RUN_TEST1(a_sleeping_stack_falls_when_its_support_goes, (undermining)way);
    RUN_TEST1(a_heap_of_bouncy_balls_does_not_boil, false);
    RUN_TEST1(a_heap_of_bouncy_balls_does_not_boil, true);
    RUN_TEST(a_stack_sleeps_when_dt_varies);
}
