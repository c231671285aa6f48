/* The solver under strain: pressed hordes, terrain of tiny cells, a full pool, and piles that must come to rest. */
#include "motion.h"

#include <math.h>
#include <string.h>

/* ---- Hordes ---- */

enum { LARGEST_HORDE = 5000, RADIUS = 8 };

typedef struct horde {
    int usual_count; /* AABB2D_TEST_SCALE multiplies it, up to LARGEST_HORDE */
    float speed, rate;
    bool is_square, has_wall; /* the wall stands between them and their goal */
} horde;

static int count_merged_pairs(const aabb2d_vec *at, int count, bool is_square) {
    int merged = 0;
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < i; k++) {
            const float x = at[i].x - at[k].x, y = at[i].y - at[k].y;
            if (x >= RADIUS || x <= -RADIUS || y >= RADIUS || y <= -RADIUS) continue;
            merged += is_square || x * x + y * y < RADIUS * RADIUS;
        }
    }
    return merged;
}

/* A step costs by the pairs that are near, and a packing of the plane has at most four to a body. */
TEST a_horde_that_presses_on_one_point_keeps_apart(horde h) {
    static aabb2d_id ids[LARGEST_HORDE];
    static aabb2d_vec at[LARGEST_HORDE];
    rng random = {1};
    const int count = scaled_size(h.usual_count, LARGEST_HORDE), side = (int)ceil(sqrt(count));
    const float half = 9 * (float)side;
    const aabb2d_vec goal = {h.has_wall ? half + 100 : 0, 0};
    const aabb2d_shape shape =
        h.is_square ? aabb2d_shape_rect(-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS) : aabb2d_shape_circle(0, 0, RADIUS);
    aabb2d_world *world = fresh_world(count + 1);
    if (h.has_wall) add_box(world, AABB2D_KIND_STATIC, half, -4 * half, 1, 8 * half);
    for (int i = 0; i < count; i++) {
        const int column = i % side, row = i / side;
        at[i] = moved_by(vec((float)(18 * column) - half, (float)(18 * row) - half), random_heading(&random, 1), 0.9);
        ids[i] = add_shape(world, AABB2D_KIND_BODY, shape, at[i].x, at[i].y);
    }
    for (int frame = 1; frame <= (int)(4 * h.rate); frame++) {
        for (int i = 0; i < count; i++) {
            const aabb2d_vec way = moved_by(goal, at[i], -1);
            aabb2d_set_velocity(world, ids[i], moved_by(vec(0, 0), way, h.speed / fmax(length_of(way), 1e-3)));
        }
        aabb2d_update(world, 1 / h.rate);
        for (int i = 0; i < count; i++) at[i] = aabb2d_position(world, ids[i]);
        if (frame % (int)(2 * h.rate) == 0) ASSERT_EQ_FMT(0, count_merged_pairs(at, count, h.is_square), "%d");
    }
    int near_pairs = 0;
    aabb2d_pairs(world, NULL, 0, &near_pairs);
    ASSERT(near_pairs > count / 2 && near_pairs < 9 * count / 2);
    for (int i = 0; i < count && h.has_wall; i++) ASSERT(at[i].x < half - RADIUS + 0.01f);
    ASSERT_STR_EQ("", last_refusal());
    PASS();
}

/* ---- Tiny cells, and a full pool ---- */

enum { STACKS = 13, TERRAIN_WIDTH = 640, FEW_COLLIDERS = 65 };

typedef struct yard {
    aabb2d_world *world;
    aabb2d_id crates[STACKS][2];
} yard;

static yard empty_yard(void) {
    return (yard){.world =
                      fresh_world_from(&(aabb2d_world_desc){.max_colliders = FEW_COLLIDERS, .gravity = {0, GRAVITY}})};
}

static void add_stacks(yard *y) {
    for (int i = 0; i < STACKS; i++) {
        for (int level = 0; level < 2; level++)
            y->crates[i][level] =
                add_box(y->world, AABB2D_KIND_BODY, (float)(8 + 48 * i), (float)(-17 * (level + 1)), 32, 16);
    }
}

static int count_standing(const yard *y) {
    int standing = 0;
    for (int i = 0; i < STACKS; i++) {
        const float lower = aabb2d_position(y->world, y->crates[i][0]).y;
        const float upper = aabb2d_position(y->world, y->crates[i][1]).y;
        standing += fabsf(lower + 16) < 0.01f && fabsf(upper + 32) < 0.25f;
    }
    return standing;
}

TEST stacks_stand_on_terrain_of_tiny_cells(int32_t cell_bits) {
    static uint8_t cells[4 * TERRAIN_WIDTH];
    memset(cells, 0xFF, sizeof cells);
    for (int i = 0; i < RATE_COUNT; i++) {
        yard y = empty_yard();
        aabb2d_add_tilemap(
            y.world,
            &(aabb2d_tilemap_desc){
                .cells = cells, .cell_bits = cell_bits, .columns = TERRAIN_WIDTH, .rows = 4, .tile_size = {1, 1}});
        add_stacks(&y);
        update_for(y.world, 2, frame_rate(i));
        ASSERT_EQ_FMT(STACKS, count_standing(&y), "%d");
        ASSERT_EQ_FMT(2 * STACKS, aabb2d_world_stats(y.world).sleeping_bodies, "%d");
        ASSERT_STR_EQ("", last_refusal());
    }
    PASS();
}

/* The clump is put back on one spot in each frame, so that it alone wants more contacts than the pool has. */
TEST a_clump_that_fills_the_pool_spoils_few_stacks(bool is_clump_first) {
    aabb2d_id clump[FEW_COLLIDERS - 1 - 2 * STACKS];
    const aabb2d_vec spot = {is_clump_first ? -200 : TERRAIN_WIDTH + 200, -100};
    yard y = empty_yard();
    add_box(y.world, AABB2D_KIND_STATIC, 0, 0, TERRAIN_WIDTH, 16);
    if (!is_clump_first) add_stacks(&y);
    for (int i = 0; i < COUNT_OF(clump); i++) clump[i] = add_box(y.world, AABB2D_KIND_BODY, 0, 0, 16, 16);
    if (is_clump_first) add_stacks(&y);
    for (int frame = 0; frame < 120; frame++) {
        for (int i = 0; i < COUNT_OF(clump); i++) {
            aabb2d_set_position(y.world, clump[i], spot);
            aabb2d_set_velocity(y.world, clump[i], vec(0, 0));
        }
        aabb2d_update(y.world, FRAME);
    }
    ASSERT(aabb2d_world_stats(y.world).dropped_contacts > 0);
    ASSERT(count_standing(&y) >= STACKS - 3);
    PASS();
}

/* ---- Sleep ---- */

/* The sleeper floats, or stands on a box, in a map that is empty. The cell that is filled begins at (32,16). */
TEST is_dug_out(aabb2d_shape shape, int cell_size, bool has_floor) {
    static uint8_t cells[16][16];
    memset(cells, 0, sizeof cells);
    aabb2d_world *world =
        fresh_world_from(&(aabb2d_world_desc){.max_colliders = 4, .gravity.y = has_floor ? GRAVITY : 0});
    const aabb2d_id map = aabb2d_add_tilemap(
        world, &(aabb2d_tilemap_desc){
                   .cells = cells, .columns = 16, .rows = 16, .tile_size = {(float)cell_size, (float)cell_size}});
    if (has_floor) add_box(world, AABB2D_KIND_STATIC, -100, 26, 300, 8);
    const aabb2d_id sleeper = add_shape(world, AABB2D_KIND_BODY, shape, 29, 18);
    update_for(world, 1, 60);
    ASSERT(aabb2d_is_asleep(world, sleeper));
    cells[16 / cell_size][32 / cell_size] = 1;
    ASSERT(aabb2d_contact_between(world, sleeper, map, NULL));
    aabb2d_update(world, FRAME);
    ASSERT_FALSE(aabb2d_is_asleep(world, sleeper));
    update_for(world, 0.1, 60);
    ASSERT_FALSE(aabb2d_contact_between(world, sleeper, map, NULL));
    PASS();
}

TEST a_cell_that_is_filled_inside_a_sleeper_wakes_it_and_pushes_it_out(bool has_floor) {
    for (int cell_size = 4; cell_size <= 16; cell_size *= 2) {
        CHECK_CALL(is_dug_out(aabb2d_shape_rect(-8, -8, 16, 16), cell_size, has_floor));
        CHECK_CALL(is_dug_out(aabb2d_shape_circle(0, 0, 8), cell_size, has_floor));
    }
    PASS();
}

TEST a_pile_sleeps_within_half_a_minute(uint64_t seed) {
    rng random = {seed};
    const int count = rng_int(&random, 3, 24), columns = rng_int(&random, 2, 5);
    const float width = 24 * (float)columns, sag = rng_one_in(&random, 2) ? 0 : rng_float(&random, 0, 30);
    const float heaviest = rng_one_in(&random, 2) ? 1 : 10, rate = seed % 8 < RATE_COUNT ? frame_rate(seed) : 60;
    const aabb2d_vec bin[] = {{0, -1000}, {0, 0}, {width / 2, sag}, {width, 0}, {width, -1000}};
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 32, .gravity = {0, GRAVITY}});
    aabb2d_collider_desc desc = {.material.friction = rng_float(&random, 0.1f, 0.9f)};
    aabb2d_add_outline(world, &desc, bin, COUNT_OF(bin), false);
    desc.kind = AABB2D_KIND_BODY;
    desc.material.bounce = fmaxf(rng_float(&random, -0.5f, 0.5f), 0);
    for (int i = 0; i < count; i++) {
        const int column = i % columns, row = i / columns;
        desc.shape = random_figure(&random, rng_float(&random, 5, 10));
        desc.position = vec((float)(12 + 24 * column) + rng_float(&random, -2, 2), (float)(-12 - 24 * row));
        desc.body.mass = random_magnitude(&random, 1, heaviest);
        aabb2d_add(world, &desc);
    }
    for (int second = 0; second < 30 && aabb2d_world_stats(world).sleeping_bodies < count; second++)
        update_for(world, 1, rate);
    ASSERT_EQ_FMT(count, aabb2d_world_stats(world).sleeping_bodies, "%d");
    PASS();
}

TEST every_pile_sleeps(void) { return for_each_seed(a_pile_sleeps_within_half_a_minute, 250); }

SUITE(crowds) {
    static const horde hordes[] = {{.usual_count = LARGEST_HORDE, .speed = 60, .rate = 60},
                                   {.usual_count = 1000, .speed = 60, .rate = 30},
                                   {.usual_count = 250, .speed = 120, .rate = 144},
                                   {.usual_count = 1000, .speed = 60, .rate = 60, .is_square = true},
                                   {.usual_count = 1000, .speed = 60, .rate = 60, .has_wall = true}};
    for (int i = 0; i < COUNT_OF(hordes); i++) RUN_TEST1(a_horde_that_presses_on_one_point_keeps_apart, hordes[i]);
    RUN_TEST1(stacks_stand_on_terrain_of_tiny_cells, 1);
    RUN_TEST1(stacks_stand_on_terrain_of_tiny_cells, 8);
    RUN_TEST1(a_clump_that_fills_the_pool_spoils_few_stacks, false);
    RUN_TEST1(a_clump_that_fills_the_pool_spoils_few_stacks, true);
    RUN_TEST1(a_cell_that_is_filled_inside_a_sleeper_wakes_it_and_pushes_it_out, false);
    RUN_TEST1(a_cell_that_is_filled_inside_a_sleeper_wakes_it_and_pushes_it_out, true);
    RUN_TEST(every_pile_sleeps);
}
