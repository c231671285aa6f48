/* The spatial index finds every collider, whatever its slot, its size and the size of the world. */
#include "fixture.h"
#include "random.h"

/* After growing, an old id no longer tells its slot. Each slot in turn holds the one wall. */
TEST an_actor_from_before_a_world_grew_meets_every_later_collider(void) {
    static const uint8_t cells[16][16];
    static AABB2D_WORLD_MEMORY(larger, 8);
    for (int skipped = 0; skipped < 6; skipped++) {
        aabb2d_world *world = fresh_world(2);
        aabb2d_add_tilemap(world,
                           &(aabb2d_tilemap_desc){.cells = cells, .columns = 16, .rows = 16, .tile_size = {64, 64}});
        aabb2d_collider_desc desc = {.kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_rect(0, 0, 4, 4), .group = 1};
        const aabb2d_id actor = aabb2d_add(world, &desc);
        world = aabb2d_world_grow(world, &larger, sizeof larger, &(aabb2d_world_desc){.max_colliders = 8});
        desc.is_disabled = true;
        for (int i = 0; i < skipped; i++) aabb2d_add(world, &desc);
        add_box(world, AABB2D_KIND_STATIC, 8, 0, 64, 64);
        ASSERT_VEC_EQ(4, 0, aabb2d_move(world, actor, vec(10, 0), NULL).position);
    }
    PASS();
}

/* Boxes are kept in a few classes by size. These have far more sizes than that, and a layer and a group for each. */
TEST boxes_of_every_size_are_found_through_every_filter(void) {
    enum { SIZES = 9, COUNT = 4 * SIZES * SIZES };
    aabb2d_world *world = fresh_world(COUNT);
    aabb2d_box boxes[COUNT];
    rng random = {1};
    for (int i = 0; i < COUNT; i++) {
        const int wide = i % SIZES, tall = i / SIZES % SIZES;
        const float x = (float)rng_int(&random, -2000, 2000), y = (float)rng_int(&random, -2000, 2000);
        const float width = (float)(1 << 2 * wide), height = (float)(1 << 2 * tall);
        boxes[i] = aabb2d_box_from_corner(x, y, width, height);
        aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(x, y, width, height),
                                                  .layer = 1u << wide,
                                                  .group = (uint32_t)tall});
        for (int query = 0; query < 8; query++) {
            const aabb2d_filter filter = {.ignore = rng_next(&random), .group = (uint32_t)rng_int(&random, 0, SIZES)};
            const float left = (float)rng_int(&random, -3000, 9000), top = (float)rng_int(&random, -3000, 9000);
            const aabb2d_box area = aabb2d_box_from_corner(left, top, (float)(1 << rng_int(&random, 0, 12)), 500);
            int expected = 0, total = 0;
            for (int k = 0; k <= i; k++)
                expected += boxes[k].min.x < area.max.x && area.min.x < boxes[k].max.x && boxes[k].min.y < area.max.y &&
                            area.min.y < boxes[k].max.y && !(filter.ignore >> k % SIZES & 1) &&
                            (!filter.group || filter.group != (uint32_t)(k / SIZES % SIZES));
            aabb2d_query_box(world, area, &filter, NULL, 0, &total);
            ASSERT_EQ(expected, total);
        }
    }
    PASS();
}

/* Squares of 4 stand 10 apart, so that one which steps onto its neighbour's place makes exactly one pair. */
TEST a_few_moved_at_once_in_a_large_world_change_just_their_own_pairs(void) {
    enum { SIDE = 200, COUNT = SIDE * SIDE, MOVERS = 150 };
    static aabb2d_id ids[COUNT];
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = COUNT,
                                                                .max_shapes = AABB2D_NONE,
                                                                .max_extras = AABB2D_NONE,
                                                                .max_bodies = AABB2D_NONE,
                                                                .max_contacts = AABB2D_NONE});
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            ids[y * SIDE + x] = add_box(world, AABB2D_KIND_ACTOR, (float)(10 * x), (float)(10 * y), 4, 4);
    ASSERT_EQ(0, aabb2d_pairs(world, NULL, 0, NULL));
    for (int row = 1; row < SIDE; row += 33) {
        aabb2d_vec places[MOVERS];
        aabb2d_pair pairs[2 * MOVERS];
        for (int x = 0; x < MOVERS; x++) places[x] = vec((float)(10 * x + 1), (float)(10 * row));
        ASSERT_EQ(MOVERS, aabb2d_set_positions(world, ids, places, MOVERS));
        ASSERT_EQ(MOVERS, aabb2d_pairs(world, pairs, 2 * MOVERS, NULL));
        for (int i = 0; i < MOVERS; i++) {
            const aabb2d_vec mover = aabb2d_position(world, pairs[i].a);
            ASSERT_VEC_EQ(mover.x - 1, 10 * row, aabb2d_position(world, pairs[i].b));
        }
    }
    PASS();
}

TEST a_long_ray_finds_what_was_teleported_far_into_empty_space(void) {
    enum { SIDE = 48 };
    aabb2d_world *world = fresh_world(SIDE * SIDE);
    aabb2d_id ids[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            ids[y][x] = add_box(world, AABB2D_KIND_STATIC, 20 * (float)x, 20 * (float)y, 16, 16);
        }
    }
    aabb2d_update(world, 0);
    for (int i = 0; i < 16; i++) {
        const aabb2d_vec way = i % 2 ? vec(1, 0) : vec(0, 1), start = aabb2d_position(world, ids[i][i]);
        const float distance = 30000 * (float)(i + 1);
        const aabb2d_vec end = {start.x + way.x * distance, start.y + way.y * distance};
        aabb2d_hit hit;
        aabb2d_set_position(world, ids[i][i], end);
        ASSERT(aabb2d_cast_ray(world, vec(end.x + 8 - way.y * 1e4f, end.y + 8 - way.x * 1e4f),
                               vec(way.y * 2e4f, way.x * 2e4f), NULL, &hit));
        ASSERT_EQ(ids[i][i], hit.id);
    }
    PASS();
}

SUITE(spatial_index) {
    RUN_TEST(an_actor_from_before_a_world_grew_meets_every_later_collider);
    RUN_TEST(boxes_of_every_size_are_found_through_every_filter);
    RUN_TEST(a_few_moved_at_once_in_a_large_world_change_just_their_own_pairs);
    RUN_TEST(a_long_ray_finds_what_was_teleported_far_into_empty_space);
}
