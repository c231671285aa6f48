/* Rays along the lines and through the corners of a lattice of blocks, where every test is an exact tie. */
#include "support/fixture.h"
#include "support/random.h"

#include <math.h>

enum { SIDE = 8, CELLS = SIDE * SIDE };

typedef enum form { TILEMAP, BOXES, TRIANGLES, OUTLINES, FORMS } form;

static uint8_t cells[SIDE][SIDE];

static bool is_solid(int x, int y) { return x >= 0 && y >= 0 && x < SIDE && y < SIDE && cells[y][x] != 0; }

static void add_block(aabb2d_world *world, form style, float x, float y) {
    static const aabb2d_vec corners[] = {{0, 0}, {16, 0}, {16, 16}, {0, 16}, {0, 0}};
    if (style == BOXES) add_box(world, AABB2D_KIND_STATIC, x, y, 16, 16);
    if (style == OUTLINES) aabb2d_add_outline(world, &(aabb2d_collider_desc){.position = {x, y}}, corners, 4, true);
    for (int half = 0; half < 2 && style == TRIANGLES; half++) {
        add_shape(world, AABB2D_KIND_STATIC, aabb2d_shape_polygon(corners + 2 * half, 3), x, y);
    }
}

static const aabb2d_world *build_lattice(rng *random, form style) {
    aabb2d_world *world = fresh_world(2 * CELLS);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            cells[y][x] = rng_one_in(random, 4);
            if (cells[y][x]) add_block(world, style, 16 * (float)x, 16 * (float)y);
        }
    }
    const aabb2d_tilemap_desc map = {.cells = cells, .columns = SIDE, .rows = SIDE, .tile_size = {16, 16}};
    if (style == TILEMAP) aabb2d_add_tilemap(world, &map);
    return world;
}

/* A ray stops at a lattice point when, of the four cells there, one is dead ahead or one is on each side. */
static bool stops_at(int x, int y, int dx, int dy) {
    bool has_left = false, has_right = false;
    for (int i = 0; i < 4; i++) {
        if (!is_solid(x - 1 + i % 2, y - 1 + i / 2)) continue;
        const int side = dx * (i / 2 * 2 - 1) - dy * (i % 2 * 2 - 1);
        has_left |= side >= 0;
        has_right |= side <= 0;
    }
    return has_left && has_right;
}

TEST check_ray(const aabb2d_world *world, int x, int y, int dx, int dy) {
    enum { STEPS = 32 };
    int step = 0;
    while (step < STEPS && !stops_at(x + step * dx, y + step * dy, dx, dy)) step++;
    const aabb2d_vec origin = {16 * (float)x, 16 * (float)y}, delta = {16 * STEPS * (float)dx, 16 * STEPS * (float)dy};
    aabb2d_hit first, all[2 * CELLS];
    ASSERT_EQ(step < STEPS, aabb2d_cast_ray(world, origin, delta, NULL, &first));
    const int count = aabb2d_cast_ray_all(world, origin, delta, NULL, all, 2 * CELLS, NULL);
    ASSERT_EQ(step<STEPS, count> 0);
    if (skips(count == 0, 45, "no hit to examine")) PASS();
    ASSERT_NEAR((double)step / STEPS, first.time, 1e-7);
    ASSERT_NEAR(first.time, all[0].time, 0);
    ASSERT_VEC_NEAR(16 * (x + step * dx), 16 * (y + step * dy), first.point, 1e-4);
    ASSERT(first.normal.x * delta.x + first.normal.y * delta.y < 0);
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < i; k++) {
            ASSERTm("listed twice",
                    all[i].id != all[k].id || all[i].cell_x != all[k].cell_x || all[i].cell_y != all[k].cell_y);
        }
    }
    PASS();
}

TEST lattice_rays_are_right(uint64_t seed) {
    rng random = {seed};
    const aabb2d_world *world = build_lattice(&random, (form)(seed % FORMS));
    for (int i = 0; i < 9 * 5; i++) {
        const int dx = i % 3 - 1, dy = i / 3 % 3 - 1, x = rng_int(&random, 0, SIDE), y = rng_int(&random, 0, SIDE);
        if (dx != 0 || dy != 0) CHECK_CALL(check_ray(world, x - dx * (SIDE + 1), y - dy * (SIDE + 1), dx, dy));
    }
    PASS();
}

TEST a_ray_stops_exactly_where_it_is_pinched_or_blocked(void) { return for_each_seed(lattice_rays_are_right, 200); }

TEST a_seam_and_a_face_that_are_hit_at_once_are_ordered_by_id(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id first = add_box(world, AABB2D_KIND_STATIC, 0, 10, 10, 10);
    add_box(world, AABB2D_KIND_STATIC, 10, 0, 10, 10);
    add_box(world, AABB2D_KIND_STATIC, 10, 10, 10, 10);
    aabb2d_hit hit, hits[4];
    ASSERT(aabb2d_cast_ray(world, vec(0, 0), vec(20, 20), NULL, &hit));
    ASSERT(aabb2d_cast_ray_all(world, vec(0, 0), vec(20, 20), NULL, hits, 4, NULL) > 0);
    ASSERT_EQ(first, hit.id);
    ASSERT_EQ(first, hits[0].id);
    PASS();
}

TEST grazes_one_float_apart_are_no_seam(void) {
    aabb2d_world *world = fresh_world(3);
    add_box(world, AABB2D_KIND_STATIC, 68, -8, 32, 8);
    add_box(world, AABB2D_KIND_STATIC, nextafterf(100, 200), 0, 16, 8);
    ASSERT_FALSE(aabb2d_cast_ray(world, vec(0, 0), vec(128, 0), NULL, NULL));
    add_box(world, AABB2D_KIND_STATIC, 112, -8, 8, 8);
    aabb2d_hit hit;
    ASSERT(aabb2d_cast_ray(world, vec(0, 0), vec(128, 0), NULL, &hit));
    ASSERT_VEC_EQ(112, 0, hit.point);
    PASS();
}

SUITE(seams) {
    RUN_TEST(a_ray_stops_exactly_where_it_is_pinched_or_blocked);
    RUN_TEST(a_seam_and_a_face_that_are_hit_at_once_are_ordered_by_id);
    RUN_TEST(grazes_one_float_apart_are_no_seam);
}
