/* A cell's box, and the cell at a point. */
#include "support/fixture.h"
#include "support/random.h"

#include <math.h>

enum { COLUMNS = 40, ROWS = 3 };

static const uint32_t cells[ROWS][COLUMNS] = {{0}, {0, 0, AABB2D_FLIP_X | 7}};

static aabb2d_id add_map(aabb2d_world *world, aabb2d_vec tile_size, aabb2d_vec position) {
    return aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cells,
                                                            .cell_bits = 32,
                                                            .columns = COLUMNS,
                                                            .rows = ROWS,
                                                            .tile_size = tile_size,
                                                            .position = position});
}

TEST they_follow_the_map_and_name_empty_cells_too(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id map = add_map(world, vec(16, 8), vec(-100, 50));
    aabb2d_box box;
    aabb2d_item item;
    ASSERT(aabb2d_cell_box(world, map, 2, 1, &box));
    ASSERT_MEM_EQ((&(aabb2d_box){{-68, 58}, {-52, 66}}), &box, sizeof box);
    ASSERT(aabb2d_cell_at(world, map, vec(-60, 60), &item));
    ASSERT_MEM_EQ((&(aabb2d_item){map, 2, 1, AABB2D_FLIP_X | 7}), &item, sizeof item);

    ASSERT(aabb2d_set_position(world, map, vec(-64, 56)));
    ASSERT(aabb2d_cell_at(world, map, vec(-60, 60), &item));
    ASSERT_MEM_EQ((&(aabb2d_item){map, 0, 0, 0}), &item, sizeof item);
    ASSERT(aabb2d_cell_box(world, map, 0, 0, &box));
    ASSERT_VEC_EQ(-64, 56, box.min);
    ASSERT(aabb2d_cell_box(world, map, 0, 0, NULL) && aabb2d_cell_at(world, map, box.min, NULL));
    PASS();
}

TEST outside_the_map_is_false_but_no_error(void) {
    static const int32_t outer_cells[][2] = {{-1, 0}, {0, -1}, {COLUMNS, 0}, {0, ROWS}, {INT32_MAX, INT32_MIN}};
    static const aabb2d_vec outer_points[] = {
        {-0.001f, 4}, {4, -0.001f}, {16 * COLUMNS, 4}, {4, 8 * ROWS}, {2e9f, -2e9f}};
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id map = add_map(world, vec(16, 8), vec(0, 0));
    aabb2d_box box = {{1, 2}, {3, 4}};
    aabb2d_item item = {.cell_x = 99};
    for (size_t i = 0; i < sizeof outer_cells / sizeof *outer_cells; i++) {
        ASSERT_FALSE(aabb2d_cell_box(world, map, outer_cells[i][0], outer_cells[i][1], &box));
        ASSERT_FALSE(aabb2d_cell_at(world, map, outer_points[i], &item));
    }
    ASSERT(box.min.x == 1 && item.cell_x == 99 && refusal_count() == 0);
    PASS();
}

TEST edges_are_exact(uint64_t seed) {
    rng random = {seed};
    aabb2d_world *world = fresh_world(4);
    const float side = rng_float(&random, 0.05f, 3), start = rng_float(&random, -1000, 1000);
    const aabb2d_id map = add_map(world, vec(side, 0.1f), vec(start, 0.3f));
    aabb2d_box box, previous = {{0, 0}, {start, 0}};
    aabb2d_item item;
    for (int32_t x = 0; x < COLUMNS; x++, previous = box) {
        ASSERT(aabb2d_cell_box(world, map, x, x % ROWS, &box));
        ASSERT_EQ(previous.max.x, box.min.x);
        ASSERT_NEAR(start + (double)x * side, box.min.x, 1e-4);
        const aabb2d_vec last = {nextafterf(box.max.x, -INFINITY), nextafterf(box.max.y, -INFINITY)};
        ASSERT(aabb2d_cell_at(world, map, box.min, &item) && item.cell_x == x && item.cell_y == x % ROWS);
        ASSERT(aabb2d_cell_at(world, map, last, &item) && item.cell_x == x && item.cell_y == x % ROWS);
    }
    PASS();
}

TEST a_point_on_an_edge_is_in_the_cell_that_begins_there(void) { return for_each_seed(edges_are_exact, 200); }

TEST anything_but_a_tilemap_is_refused(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id map = add_map(world, vec(16, 8), vec(0, 0)), box = add_box(world, AABB2D_KIND_STATIC, 0, 0, 8, 8);
    ASSERT_REFUSED(!aabb2d_cell_box(world, box, 0, 0, NULL), "aabb2d_cell_box", "tilemap");
    ASSERT_REFUSED(!aabb2d_cell_at(world, box, vec(1, 1), NULL), "aabb2d_cell_at", "tilemap");
    ASSERT_REFUSED(!aabb2d_cell_box(NULL, map, 0, 0, NULL), "aabb2d_cell_box", "NULL");
    ASSERT_REFUSED(!aabb2d_cell_at(world, map, vec(NAN, 1), NULL), "aabb2d_cell_at", "NaN");
    ASSERT(aabb2d_remove(world, map));
    ASSERT_REFUSED(!aabb2d_cell_box(world, map, 0, 0, NULL), "aabb2d_cell_box", "stale");
    ASSERT_REFUSED(!aabb2d_cell_at(world, map, vec(1, 1), NULL), "aabb2d_cell_at", "stale");
    PASS();
}

SUITE(cell_calls) {
    RUN_TEST(they_follow_the_map_and_name_empty_cells_too);
    RUN_TEST(outside_the_map_is_false_but_no_error);
    RUN_TEST(a_point_on_an_edge_is_in_the_cell_that_begins_there);
    RUN_TEST(anything_but_a_tilemap_is_refused);
}
