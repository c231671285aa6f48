/* What moves with a platform is judged by its motion relative to it: riders, those that they push, and clingers. */
#include "motion.h"
#include "random.h"

#include <math.h>

static const aabb2d_collider_desc platform = {.kind = AABB2D_KIND_PLATFORM};
static const aabb2d_vec cart[] = {{-8, -64}, {0, -64}, {0, 0}, {200, 0}, {200, 8}, {-8, 8}};

static void fall_and_slide(aabb2d_world *world, aabb2d_character *hero) {
    hero->velocity.y += GRAVITY * FRAME;
    aabb2d_move_and_slide(world, hero, FRAME);
}

/* ---- Riders that push ---- */

/* The cart's deck begins at the origin, with a wall to its left. */
static aabb2d_id add_cart(bool is_tiled) {
    static const char *const rows[] = {"#     ", "#     ", "#     ", "######", NULL};
    return is_tiled ? stage_tiles(AABB2D_KIND_PLATFORM, -16, -48, rows) : stage_outline(platform, cart, 6, true);
}

static enum greatest_test_res cart_advances_both(bool is_tiled, int figure, bool is_crate, float speed) {
    stage_clear();
    const aabb2d_id wagon = add_cart(is_tiled), rider = stage_walker(figure, 8, 0).id;
    const aabb2d_id jumper = is_crate ? stage_crate(24, -4) : stage_walker(figure, 24, -4).id;
    for (int frame = 1; frame <= 5; frame++) {
        ASSERT_FALSE(stage_move(wagon, speed, 0).is_crushing);
        ASSERT_ABOUT_AT(8 + (double)speed * frame, 0, rider);
        ASSERT_ABOUT_AT(24 + (double)speed * frame, -4, jumper);
    }
    PASS();
}

SCENE(a_rider_against_the_wall_of_a_cart_pushes_what_is_beside_it) {
    static const float speeds[] = {0.1f, 2, 30, 500};
    for (int i = 0; i < 8 * COUNT_OF(speeds); i++)
        CHECK_CALL(cart_advances_both(i & 1, i & 2 ? FIGURE_CAPSULE : FIGURE_BOX, i & 4, speeds[i / 8]));
    PASS();
}

SCENE(a_push_goes_through_riders_and_jumpers_alike_whatever_their_order) {
    for (int stride = 1; stride < 5; stride++) {
        stage_clear();
        const aabb2d_id wagon = add_cart(false);
        aabb2d_id row[5];
        for (int i = 0; i < 5; i++) {
            const int place = (i * stride + 2) % 5;
            row[place] = stage_walker(FIGURE_BOX, (float)(8 + 16 * place), (float)(place % 2 * -4)).id;
        }
        ASSERT_FALSE(stage_move(wagon, 25, 0).is_crushing);
        for (int place = 0; place < 5; place++) ASSERT_ABOUT_AT(33 + 16 * place, place % 2 * -4, row[place]);
    }
    PASS();
}

TEST a_cart_advances_both_with_any_up(void) {
    for (int degrees = 0; degrees < 360; degrees += 7) {
        const float tilt = (float)degrees * HALF_TURN / 180;
        aabb2d_world *world =
            fresh_world_from(&(aabb2d_world_desc){.max_colliders = 4, .up = turned_vec(vec(0, -1), tilt)});
        aabb2d_vec points[COUNT_OF(cart)];
        for (int i = 0; i < COUNT_OF(cart); i++) points[i] = turned_vec(cart[i], tilt);
        const aabb2d_id wagon = aabb2d_add_outline(world, &platform, points, COUNT_OF(cart), true);
        const aabb2d_shape upright = walker_shape(FIGURE_BOX), box = aabb2d_shape_rotated(&upright, tilt);
        const aabb2d_vec a = turned_vec(vec(8, 0), tilt), b = turned_vec(vec(24, -4), tilt);
        const aabb2d_id rider = add_shape(world, AABB2D_KIND_ACTOR, box, a.x, a.y);
        const aabb2d_id jumper = add_shape(world, AABB2D_KIND_ACTOR, box, b.x, b.y);
        ASSERT_FALSE(aabb2d_move(world, wagon, turned_vec(vec(2, 0), tilt), NULL).is_crushing);
        ASSERT_VEC_NEAR(10, 0, turned_vec(aabb2d_position(world, rider), -tilt), 0.01);
        ASSERT_VEC_NEAR(26, -4, turned_vec(aabb2d_position(world, jumper), -tilt), 0.01);
    }
    PASS();
}

SCENE(a_cart_still_crushes_its_row_against_the_level) {
    const aabb2d_id wagon = add_cart(false);
    const aabb2d_id rider = stage_walker(FIGURE_BOX, 8, 0).id, jumper = stage_walker(FIGURE_BOX, 24, -4).id;
    stage_solid(40, -60, 8, 58);
    ASSERT_FALSE(stage_move(wagon, 8, 0).is_crushing);
    ASSERT(stage_move(wagon, 4, 0).is_crushing);
    ASSERT_ABOUT_AT(16, 0, rider);
    ASSERT_ABOUT_AT(32, -4, jumper);
    PASS();
}

/* One stands, and one floats over its head with 5 to spare below and 11 above. */
SCENE(nobody_leaves_a_cabin_however_hard_it_is_jolted) {
    static const aabb2d_vec walls[] = {{-8, 0}, {8, 0}, {8, -48}, {-8, -48}, {-8, 0}};
    static const aabb2d_vec jolts[] = {{0, 300}, {0, -300}, {300, 0}, {-200, 200}, {200, -200}};
    for (int i = 0; i < FIGURE_COUNT * COUNT_OF(jolts); i++) {
        stage_clear();
        const aabb2d_vec jolt = jolts[i / FIGURE_COUNT];
        const aabb2d_id cabin = stage_outline(platform, walls, COUNT_OF(walls), false);
        const aabb2d_id rider = stage_walker(FIGURE_BOX, 0, 0).id;
        const aabb2d_id floater =
            i % FIGURE_COUNT == FIGURE_CAPSULE ? stage_crate(0, -21) : stage_walker(i % FIGURE_COUNT, 0, -21).id;
        ASSERT_FALSE(stage_move(cabin, jolt.x, jolt.y).is_crushing);
        ASSERT_ABOUT_AT(jolt.x, jolt.y, rider);
        ASSERT_ABOUT_AT(jolt.x, jolt.y + (jolt.y > 0 ? -32 : jolt.y < 0 ? -16 : -21), floater);
    }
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
    aabb2d_move_and_slide(world, &hero, FRAME);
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

/* ---- Crowds ---- */

TEST a_wall_pushes_a_whole_block(void) {
    enum { SIDE = 12, COUNT = SIDE * SIDE };
    aabb2d_world *world = fresh_world(COUNT + 1);
    aabb2d_id ids[SIDE][SIDE];
    for (int i = 0; i < COUNT; i++) {
        const int place = i * 37 % COUNT, column = place % SIDE, row = place / SIDE;
        ids[row][column] = add_box(world, AABB2D_KIND_ACTOR, (float)(16 * column), (float)(16 * row), 16, 16);
    }
    const aabb2d_id wall = add_box(world, AABB2D_KIND_PLATFORM, -8, 0, 8, 16 * SIDE);
    for (int frame = 0; frame < 30; frame++) {
        const aabb2d_move_result result = aabb2d_move(world, wall, vec(2, 0), NULL);
        ASSERT(!result.is_crushing && result.hit_count == COUNT);
    }
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++)
            ASSERT_VEC_NEAR(60 + 16 * column, 16 * row, aabb2d_position(world, ids[row][column]), 0.004);
    }
    PASS();
}

TEST a_row_advances_if_max_extras_has_room_and_otherwise_stands_firm(void) {
    enum { COUNT = 300 };
    for (int has_room = 1; has_room >= 0; has_room--) {
        aabb2d_world *world =
            fresh_world_from(&(aabb2d_world_desc){.max_colliders = COUNT + 1, .max_extras = has_room ? 0 : 40});
        aabb2d_id ids[COUNT];
        for (int i = 0; i < COUNT; i++) ids[i] = add_box(world, AABB2D_KIND_ACTOR, (float)(4 * i), 0, 4, 4);
        const aabb2d_id ram = add_box(world, AABB2D_KIND_PLATFORM, -4, 0, 4, 4);
        const aabb2d_move_result result = aabb2d_move(world, ram, vec(1, 0), NULL);
        ASSERT_VEC_EQ(-3, 0, result.position);
        ASSERT_EQ(!has_room, result.is_crushing);
        for (int i = 0; i < COUNT; i++) ASSERT_VEC_NEAR(4 * i + has_room, 0, aabb2d_position(world, ids[i]), 0.002);
        ASSERT(aabb2d_validate(world));
    }
    PASS();
}

TEST a_hero_across_two_crates_on_two_lifts_is_carried_once(void) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 16, .gravity = {0, 900}});
    const aabb2d_id left = add_box(world, AABB2D_KIND_PLATFORM, 0, 32, 16, 8);
    const aabb2d_id right = add_box(world, AABB2D_KIND_PLATFORM, 16, 32, 16, 8);
    add_box(world, AABB2D_KIND_BODY, 0, 16, 16, 16);
    add_box(world, AABB2D_KIND_BODY, 16, 16, 16, 16);
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 8, 0, 16, 16)};
    for (int frame = 0; frame < 10; frame++) {
        aabb2d_move(world, right, vec(1, 0), NULL);
        aabb2d_move(world, left, vec(1, 0), NULL);
        fall_and_slide(world, &hero);
        aabb2d_update(world, FRAME);
    }
    ASSERT_VEC_EQ(18, 0, aabb2d_position(world, hero.id));
    PASS();
}

/* ---- Whole pixels ---- */

static enum greatest_test_res stays_in_its_tub(int figure, aabb2d_vec delta, float speed) {
    static const aabb2d_vec tub[] = {{-8, -200}, {0, -200}, {0, 0}, {60, 0}, {60, -200}, {68, -200}, {68, 8}, {-8, 8}};
    stage_clear();
    const aabb2d_id wagon = stage_outline(platform, tub, COUNT_OF(tub), true);
    aabb2d_character hero = stage_walker(figure, 30, 0);
    hero.is_whole_pixel = true;
    for (int turn = 0; turn < 200; turn++) {
        if (turn % 2) ASSERT_FALSE(stage_move(wagon, delta.x, delta.y).is_crushing);
        if (turn % 2 == 0) stage_run(&hero, speed, FRAME);
        const aabb2d_vec at = scene_position(hero.id), corner = scene_position(wagon);
        ASSERT(!hero.was_crushed && !hero.is_stuck && hero.on_floor);
        ASSERT_VEC_EQ(floorf(at.x), floorf(at.y), at);
        ASSERT_NEAR(30, at.x - corner.x, 22.005);
        ASSERT_NEAR(-0.5, at.y - corner.y, 0.505);
    }
    PASS();
}

PIXEL_SCENE(a_whole_pixel_rider_is_never_crushed_by_its_own_cart_or_put_in_it) {
    static const aabb2d_vec deltas[] = {{0.5f, 0}, {0.1f, 0}, {1.7f, 0}, {20.25f, 0}, {0.5f, -0.3f}, {0.3f, 0.7f}};
    for (int i = 0; i < 2 * FIGURE_COUNT * COUNT_OF(deltas); i++)
        CHECK_CALL(stays_in_its_tub(i / 2 % FIGURE_COUNT, deltas[i / 2 / FIGURE_COUNT], i % 2 ? 90 : -90));
    PASS();
}

PIXEL_SCENE(a_whole_pixel_rider_follows_each_reversal) {
    static const float moves[] = {-1, -1, 1, 1}, fractions[] = {0.3f, -0.3f, 0.45f, 0};
    for (int i = 0; i < COUNT_OF(fractions); i++) {
        stage_clear();
        const aabb2d_id lift = stage_platform(-40, 0, 80, 8);
        aabb2d_character hero = stage_walker(FIGURE_BOX, 0, 0);
        hero.is_whole_pixel = true;
        stage_step(&hero, fractions[i], 1);
        for (int frame = 0; frame < COUNT_OF(moves); frame++) {
            stage_move(lift, moves[frame], 0);
            ASSERT(stage_walk(&hero, 0, 1, 1));
            ASSERT_AT(scene_position(lift).x + 40, 0, hero.id);
        }
    }
    PASS();
}

/* Moves are in 64ths, so that every sum is exact. */
static enum greatest_test_res offset_spreads_by_under_a_pixel(uint64_t seed) {
    rng random = {seed};
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id lift = add_box(world, AABB2D_KIND_PLATFORM, -40, 0, 80, 8);
    aabb2d_set_one_way(world, lift, vec(0, rng_one_in(&random, 3) ? -1 : 0));
    aabb2d_character hero = {.id = add_shape(world, AABB2D_KIND_ACTOR, walker_shape((int)(seed % FIGURE_COUNT)), 0, 0),
                             .is_whole_pixel = true};
    aabb2d_move_character(world, &hero, vec((float)rng_int(&random, -63, 63) / 64, 1));
    const int reach = 1 << rng_int(&random, 3, 9), climb = rng_one_in(&random, 2) ? reach : 0;
    float least = aabb2d_position(world, hero.id).x + 40, most = least;
    for (int frame = 0; frame < 100; frame++) {
        const float dx = (float)rng_int(&random, -reach, reach) / 64, dy = (float)rng_int(&random, -climb, climb) / 64;
        const aabb2d_move_result result = aabb2d_move(world, lift, vec(dx, dy), NULL);
        aabb2d_move_character(world, &hero, vec(0, 0.25f));
        ASSERT(!result.is_crushing && hero.on_floor);
        const float offset = aabb2d_position(world, hero.id).x - result.position.x;
        least = fminf(least, offset);
        most = fmaxf(most, offset);
        ASSERT_NEAR(0, most - least, 63.0 / 64);
    }
    PASS();
}

TEST a_whole_pixel_rider_keeps_its_place_under_any_motion(void) {
    return for_each_seed(offset_spreads_by_under_a_pixel, 200);
}

/* ---- One-way lifts ---- */

/* With `is_eased`, the lift swings up and down, and `rise` is its top speed. */
static enum greatest_test_res lift_keeps_its_load(int height, float rise, bool is_eased) {
    stage_clear();
    aabb2d_set_gravity(stage_world(), stage_vec(0, GRAVITY));
    const aabb2d_id lift = stage_ledge(AABB2D_KIND_PLATFORM, -40, 0, 80, 8);
    aabb2d_id stack[3];
    for (int i = 0; i < height; i++) stack[i] = stage_crate(-20, (float)(-16 * i));
    aabb2d_character hero = stage_walker(FIGURE_CAPSULE, 20, 0);
    for (int frame = 0; frame < 90; frame++) {
        stage_move(lift, 0, is_eased ? -rise * powf(sinf((float)frame / 10), 3) : -rise);
        stage_fall(&hero, FRAME);
        aabb2d_update(stage_world(), FRAME);
        const float top = scene_position(lift).y;
        ASSERT(hero.on_floor);
        ASSERT_VEC_NEAR(-20, top, scene_position(stack[0]), 0.1);
        for (int i = 1; i < height; i++) ASSERT_VEC_NEAR(-20, top - 16.0 * i, scene_position(stack[i]), 1);
    }
    PASS();
}

SCENE(a_one_way_lift_keeps_its_load_however_slowly_it_moves) {
    static const float rises[] = {0.003f, 0.0001f, 0.001f, 0.01f, 0.5f, -0.003f};
    for (int i = 0; i < COUNT_OF(rises); i++) CHECK_CALL(lift_keeps_its_load(2 + i % 2, rises[i], false));
    return lift_keeps_its_load(2, 1, true);
}

/* The lift sinks from frame `start` on, and the rider drops in frame 3. */
static enum greatest_test_res ends_below(int figure, float sink, int start, bool is_held, bool is_whole_pixel) {
    stage_clear();
    const aabb2d_id lift = stage_ledge(AABB2D_KIND_PLATFORM, -40, 0, 80, 8);
    aabb2d_character hero = stage_walker(figure, 0, 0);
    hero.is_whole_pixel = is_whole_pixel;
    for (int frame = 0; frame < 80; frame++) {
        stage_move(lift, 0, frame >= start ? sink : 0);
        hero.drops_through = frame == 3 || (is_held && frame > 3);
        stage_fall(&hero, FRAME);
        ASSERT_EQ(frame < 3, hero.on_floor);
    }
    ASSERT(scene_position(hero.id).y > scene_position(lift).y + 32);
    PASS();
}

static enum greatest_test_res always_ends_below(bool is_whole_pixel) {
    static const float sinks[] = {1, 0.1f, 6, -1};
    static const int starts[] = {0, 4, 6};
    for (int i = 0; i < 2 * COUNT_OF(sinks); i++) {
        for (int j = 0; j < COUNT_OF(starts); j++)
            CHECK_CALL(ends_below((i / 2 + j) % FIGURE_COUNT, sinks[i / 2], starts[j], i % 2, is_whole_pixel));
    }
    PASS();
}

SCENE(a_drop_through_a_moving_lift_ends_below_it) { return always_ends_below(false); }
PIXEL_SCENE(so_does_a_drop_in_whole_pixels) { return always_ends_below(true); }

SCENE(a_lift_that_was_dropped_through_holds_again) {
    const aabb2d_id lift = stage_ledge(AABB2D_KIND_PLATFORM, -40, 0, 80, 8);
    const aabb2d_id ledge = stage_ledge(AABB2D_KIND_STATIC, -40, 70, 80, 8);
    aabb2d_character hero = stage_walker(FIGURE_BOX, 0, 0);
    for (int frame = 0; frame < 40; frame++) {
        stage_move(lift, 0, 1);
        hero.drops_through = frame == 3;
        stage_fall(&hero, FRAME);
    }
    ASSERT_EQ(ledge, hero.floor_hit.id);
    hero.velocity = stage_vec(0, -300);
    for (int frame = 0; frame < 60; frame++) stage_fall(&hero, FRAME);
    ASSERT_EQ(lift, hero.floor_hit.id);
    PASS();
}

/* ---- A platform's own triggers ---- */

/* Its deck is at y = 16, and its spikes stand on that from x = 32 to 48. */
static aabb2d_id add_ship(aabb2d_world *world) {
    static const uint8_t cells[] = {0, 0, 2, 0, 1, 1, 1, 1};
    static const aabb2d_tile tiles[] = {
        {.type = AABB2D_TILE_EMPTY}, {.type = AABB2D_TILE_FULL}, {.type = AABB2D_TILE_FULL, .is_trigger = true}};
    return aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cells,
                                                            .columns = 4,
                                                            .rows = 2,
                                                            .tile_size = {16, 16},
                                                            .tiles = tiles,
                                                            .tile_count = COUNT_OF(tiles),
                                                            .kind = AABB2D_KIND_PLATFORM});
}

TEST a_ships_spikes_spare_its_passengers(void) {
    static const aabb2d_vec deltas[] = {{-4, 0}, {4, 0}, {-100, 0}, {100, 30}, {-30, -30}};
    for (int i = 0; i < FIGURE_COUNT * COUNT_OF(deltas); i++) {
        aabb2d_world *world = fresh_world(4);
        const aabb2d_id ship = add_ship(world);
        const aabb2d_id rider = add_shape(world, AABB2D_KIND_ACTOR, walker_shape(i % FIGURE_COUNT), 22, 16);
        add_shape(world, AABB2D_KIND_BODY, walker_shape(i % FIGURE_COUNT), 58, 16);
        for (int frame = 0; frame < 60; frame++) {
            aabb2d_move(world, ship, deltas[i / FIGURE_COUNT], NULL);
            aabb2d_update(world, FRAME);
            ASSERT_EQ(0, count_events(world, AABB2D_EVENT_ENTER, 0, 0));
        }
        aabb2d_move(world, rider, vec(3, 0), NULL);
        aabb2d_update(world, FRAME);
        ASSERT_EQ(1, count_events(world, AABB2D_EVENT_ENTER, rider, ship));
    }
    PASS();
}

TEST a_ships_spikes_hit_what_it_does_not_carry(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id ship = add_ship(world), gull = add_box(world, AABB2D_KIND_ACTOR, -30, 2, 8, 8);
    aabb2d_move(world, ship, vec(-100, 0), NULL);
    aabb2d_update(world, FRAME);
    ASSERT_EQ(1, count_events(world, AABB2D_EVENT_ENTER, gull, ship));
    ASSERT_EQ(1, count_events(world, AABB2D_EVENT_EXIT, gull, ship));
    PASS();
}

TEST a_ships_spikes_hit_a_passenger_that_a_wall_holds_back(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id ship = add_ship(world);
    const aabb2d_id rider = add_shape(world, AABB2D_KIND_ACTOR, walker_shape(FIGURE_BOX), 22, 16);
    add_box(world, AABB2D_KIND_STATIC, 10, -20, 4, 30);
    aabb2d_move(world, ship, vec(-4, 0), NULL);
    aabb2d_update(world, FRAME);
    ASSERT_EQ(1, count_events(world, AABB2D_EVENT_ENTER, rider, ship));
    PASS();
}

/* ---- Teleports ---- */

SCENE(a_respawn_on_a_platform_that_was_put_back_inherits_nothing) {
    for (int is_batched = 0; is_batched < 2; is_batched++) {
        stage_clear();
        const aabb2d_id lift = stage_platform(-40, 0, 80, 8);
        aabb2d_character hero = stage_walker(FIGURE_BOX, 0, 0);
        hero.inherits_floor_velocity = true;
        for (int frame = 0; frame < 100; frame++) {
            stage_move(lift, 2, 0);
            stage_fall(&hero, FRAME);
        }
        const aabb2d_vec home = stage_vec(-40, 0);
        ASSERT(is_batched ? aabb2d_set_positions(stage_world(), &lift, &home, 1) == 1
                          : aabb2d_set_position(stage_world(), lift, home));
        stage_teleport(hero.id, 0, 0);
        hero.velocity = vec(0, 0);
        hero.on_floor = false;
        stage_fall(&hero, FRAME);
        ASSERT(hero.on_floor);
        ASSERT_SCENE_VEC(0, 0, hero.floor_velocity);
        hero.velocity = stage_vec(0, -300);
        stage_fall(&hero, FRAME);
        ASSERT_SCENE_VEC(0, -285, hero.velocity);
    }
    PASS();
}

SCENE(only_the_moves_of_a_floor_count_toward_its_velocity) {
    for (int32_t kind = AABB2D_KIND_STATIC; kind <= AABB2D_KIND_PLATFORM; kind++) {
        stage_clear();
        const aabb2d_id floor = stage_box(kind, -40, 0, 80, 8);
        aabb2d_character hero = stage_walker(FIGURE_BOX, 0, 0);
        stage_fall(&hero, FRAME);
        stage_teleport(floor, -30, 0);
        stage_fall(&hero, FRAME);
        ASSERT_AT(0, 0, hero.id);
        ASSERT_SCENE_VEC(0, 0, hero.floor_velocity);
        if (kind == AABB2D_KIND_STATIC) continue;
        stage_teleport(floor, -45, 0);
        stage_move(floor, 2, 0);
        stage_fall(&hero, FRAME);
        ASSERT_AT(2, 0, hero.id);
        ASSERT_VEC_NEAR(120, 0, scene_vec(hero.floor_velocity), 0.05);
    }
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

/* ---- Clinging ---- */

static const aabb2d_vec wanderings[] = {{3, 0}, {0, -4}, {0, 9}, {-2, 1}, {200, -150}, {0.25f, 0.5f}, {0, 0}};

static aabb2d_character clinger_at_the_origin(int figure) {
    aabb2d_character hero = stage_walker(figure, 0, 0);
    hero.clings = true;
    stage_step(&hero, 0, 0);
    return hero;
}

SCENE(a_clinger_is_carried_by_a_wall_or_a_ceiling_and_told_its_velocity) {
    for (int i = 0; i < 2 * FIGURE_COUNT; i++) {
        stage_clear();
        const bool is_wall = i % 2;
        const float head = i / 2 == FIGURE_CAPSULE ? -24 : -16;
        const aabb2d_id hold = is_wall ? stage_platform(8, -50, 8, 100) : stage_platform(-50, head - 8, 100, 8);
        aabb2d_character hero = clinger_at_the_origin(i / 2);
        aabb2d_vec at = {0, 0};
        for (const aabb2d_vec *delta = wanderings; delta < wanderings + COUNT_OF(wanderings); delta++) {
            ASSERT_FALSE(stage_move(hold, delta->x, delta->y).is_crushing);
            ASSERT(aabb2d_move_and_slide(stage_world(), &hero, 0.5f));
            at = vec(at.x + delta->x, at.y + delta->y);
            ASSERT_ABOUT_AT(at.x, at.y, hero.id);
            ASSERT(hero.on_wall == is_wall && hero.on_ceiling == !is_wall && !hero.on_floor);
            ASSERT_SCENE_VEC(2 * delta->x, 2 * delta->y, is_wall ? hero.wall_velocity : hero.ceiling_velocity);
            ASSERT_SCENE_VEC(0, 0, is_wall ? hero.ceiling_velocity : hero.wall_velocity);
        }
    }
    PASS();
}

PIXEL_SCENE(a_whole_pixel_clinger_holds_on_through_fractions) {
    const aabb2d_id wall = stage_platform(8, -50, 8, 100);
    aabb2d_character hero = stage_walker(FIGURE_BOX, 0, 0);
    hero.clings = hero.is_whole_pixel = true;
    for (int frame = 0; frame < 60; frame++) {
        stage_step(&hero, 0, 0);
        ASSERT(hero.on_wall);
        ASSERT_FALSE(stage_move(wall, frame < 30 ? 0.3f : -0.7f, -0.4f).is_crushing);
        ASSERT_NEAR(0.5, scene_gap(hero.id, wall), 0.505);
        ASSERT_NEAR(scene_position(wall).y + 50, scene_position(hero.id).y, 1);
    }
    PASS();
}

SCENE(one_that_lets_go_is_left_behind_but_still_told) {
    const aabb2d_id wall = stage_platform(8, -50, 8, 100);
    aabb2d_character hero = clinger_at_the_origin(FIGURE_BOX);
    hero.clings = false;
    stage_move(wall, 0, -4);
    stage_step(&hero, 0, 0);
    ASSERT_AT(0, -4, hero.id);
    stage_move(wall, 0, -6);
    stage_step(&hero, 0, 0);
    ASSERT_AT(0, -4, hero.id);
    ASSERT_SCENE_VEC(0, -6, hero.wall_velocity);
    stage_move(wall, 5, 0);
    stage_step(&hero, 0, 0);
    ASSERT_FALSE(hero.on_wall);
    ASSERT_SCENE_VEC(0, 0, hero.wall_velocity);
    PASS();
}

SCENE(clinging_needs_a_touch) {
    const aabb2d_id wall = stage_platform(8.5f, -50, 8, 100);
    const aabb2d_character hero = clinger_at_the_origin(FIGURE_BOX);
    stage_move(wall, 3, -3);
    ASSERT_AT(0, 0, hero.id);
    PASS();
}

SCENE(a_clinger_climbs_a_wall_that_moves) {
    const aabb2d_id wall = stage_platform(8, -50, 8, 100);
    aabb2d_character hero = clinger_at_the_origin(FIGURE_CAPSULE);
    for (int frame = 0; frame < 10; frame++) {
        stage_move(wall, 5, 3);
        stage_step(&hero, 0, -1);
    }
    ASSERT_ABOUT_AT(50, 20, hero.id);
    PASS();
}

SCENE(the_level_scrapes_a_clinger_off_without_a_crush) {
    const aabb2d_id wall = stage_platform(8, -50, 8, 100);
    stage_solid(-40, -30, 44, 8);
    aabb2d_character hero = clinger_at_the_origin(FIGURE_BOX);
    ASSERT_FALSE(stage_move(wall, 0, -80).is_crushing);
    stage_step(&hero, 0, 0);
    ASSERT_AT(0, -6, hero.id);
    ASSERT(!hero.was_crushed && !hero.on_wall);
    PASS();
}

SCENE(a_clinger_in_the_corner_of_a_cart_is_carried_once) {
    const aabb2d_id wagon = add_cart(false);
    aabb2d_character hero = stage_walker(FIGURE_BOX, 8, 0);
    hero.clings = true;
    stage_step(&hero, 0, 1);
    stage_move(wagon, -5, 2);
    stage_step(&hero, 0, 1);
    ASSERT_ABOUT_AT(3, 2, hero.id);
    ASSERT_SCENE_VEC(-5, 2, hero.floor_velocity);
    ASSERT_SCENE_VEC(-5, 2, hero.wall_velocity);
    PASS();
}

SCENE(a_walls_velocity_has_its_conveyor_and_not_its_teleports) {
    const aabb2d_id wall = stage_add((aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM,
                                                            .shape = aabb2d_shape_rect(8, -50, 8, 100),
                                                            .material.surface_velocity = {0, -3}});
    aabb2d_character hero = stage_walker(FIGURE_BOX, 0, 0);
    stage_step(&hero, 0, 0);
    stage_move(wall, 0, -2);
    stage_step(&hero, 0, 0);
    ASSERT_SCENE_VEC(0, -5, hero.wall_velocity);
    stage_teleport(wall, 0, 10);
    stage_step(&hero, 0, 0);
    ASSERT_SCENE_VEC(0, -3, hero.wall_velocity);
    PASS();
}

SUITE(carrying) {
    RUN_TEST(a_rider_against_the_wall_of_a_cart_pushes_what_is_beside_it);
    RUN_TEST(a_push_goes_through_riders_and_jumpers_alike_whatever_their_order);
    RUN_TEST(a_cart_advances_both_with_any_up);
    RUN_TEST(a_cart_still_crushes_its_row_against_the_level);
    RUN_TEST(nobody_leaves_a_cabin_however_hard_it_is_jolted);
    RUN_TEST(a_jump_from_a_sinking_lift_still_goes_up);
    RUN_TEST(a_pusher_keeps_its_speed_on_a_floor_that_it_could_push);
    RUN_TEST(a_wall_pushes_a_whole_block);
    RUN_TEST(a_row_advances_if_max_extras_has_room_and_otherwise_stands_firm);
    RUN_TEST(a_hero_across_two_crates_on_two_lifts_is_carried_once);
    RUN_TEST(a_whole_pixel_rider_is_never_crushed_by_its_own_cart_or_put_in_it);
    RUN_TEST(a_whole_pixel_rider_follows_each_reversal);
    RUN_TEST(a_whole_pixel_rider_keeps_its_place_under_any_motion);
    RUN_TEST(a_one_way_lift_keeps_its_load_however_slowly_it_moves);
    RUN_TEST(a_drop_through_a_moving_lift_ends_below_it);
    RUN_TEST(so_does_a_drop_in_whole_pixels);
    RUN_TEST(a_lift_that_was_dropped_through_holds_again);
    RUN_TEST(a_ships_spikes_spare_its_passengers);
    RUN_TEST(a_ships_spikes_hit_what_it_does_not_carry);
    RUN_TEST(a_ships_spikes_hit_a_passenger_that_a_wall_holds_back);
    RUN_TEST(a_respawn_on_a_platform_that_was_put_back_inherits_nothing);
    RUN_TEST(only_the_moves_of_a_floor_count_toward_its_velocity);
    RUN_TEST(a_rider_teleported_to_another_lift_is_carried_by_it);
    RUN_TEST(a_respawn_forgets_the_crush);
    RUN_TEST(a_clinger_is_carried_by_a_wall_or_a_ceiling_and_told_its_velocity);
    RUN_TEST(a_whole_pixel_clinger_holds_on_through_fractions);
    RUN_TEST(one_that_lets_go_is_left_behind_but_still_told);
    RUN_TEST(clinging_needs_a_touch);
    RUN_TEST(a_clinger_climbs_a_wall_that_moves);
    RUN_TEST(the_level_scrapes_a_clinger_off_without_a_crush);
    RUN_TEST(a_clinger_in_the_corner_of_a_cart_is_carried_once);
    RUN_TEST(a_walls_velocity_has_its_conveyor_and_not_its_teleports);
}
