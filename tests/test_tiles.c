/* Tilemaps: how cells are stored, what a table makes of them, and finding them by query and cast. */
#include "support/fixture.h"
#include "support/samples.h"

#include <math.h>
#include <string.h>

enum { COLUMNS = 13, ROWS = 9, CELLS = COLUMNS * ROWS };
enum { AIR, BLOCK, SLOPE, LEDGE, WATER, GLASS, BULGE, TILE_COUNT };

static const aabb2d_vec slope_points[] = {{0, 16}, {16, 8}, {16, 16}}, bulge_points[] = {{-8, -8}, {24, -8}, {8, 24}};
static const aabb2d_tile table[TILE_COUNT] = {
    [BLOCK] = {.type = AABB2D_TILE_FULL, .material = {.friction = 0.25f}},
    [SLOPE] = {.type = AABB2D_TILE_POLYGON, .count = 3, .points = slope_points},
    [LEDGE] = {.type = AABB2D_TILE_FULL, .one_way = {0, -3}},
    [WATER] = {.type = AABB2D_TILE_FULL, .is_trigger = true},
    [GLASS] = {.type = AABB2D_TILE_FULL, .layer = 4},
    [BULGE] = {.type = AABB2D_TILE_POLYGON, .count = 3, .points = bulge_points}};

static uint32_t values[ROWS][COLUMNS];
static aabb2d_item items[CELLS];
static aabb2d_hit hits[CELLS];

/* An empty map of 16-unit cells at the origin, over `values`. */
static aabb2d_tilemap_desc empty_map(const aabb2d_tile *tiles) {
    memset(values, 0, sizeof values);
    return (aabb2d_tilemap_desc){.cells = values,
                                 .cell_bits = 32,
                                 .columns = COLUMNS,
                                 .rows = ROWS,
                                 .tile_size = {16, 16},
                                 .tiles = tiles,
                                 .tile_count = tiles != NULL ? TILE_COUNT : 0};
}

static aabb2d_world *world_with(aabb2d_tilemap_desc desc, aabb2d_id *id) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id added = aabb2d_add_tilemap(world, &desc);
    if (id != NULL) *id = added;
    return world;
}

static int count_at(const aabb2d_world *world, float x, float y, const aabb2d_filter *filter) {
    return aabb2d_query_point(world, vec(x, y), filter, items, CELLS, NULL);
}

static void store_cell(uint8_t *row, int column, int bits, int stride, uint32_t value) {
    const uint16_t half = (uint16_t)value;
    if (bits == 1) row[column / 8] = (uint8_t)((row[column / 8] & ~(0x80 >> column % 8)) | value << (7 - column % 8));
    if (bits == 8) row[column * stride] = (uint8_t)value;
    if (bits == 16) memcpy(row + column * stride, &half, sizeof half);
    if (bits == 32) memcpy(row + column * stride, &value, sizeof value);
}

/* Padding is all ones, so reading any of it shows up as a solid cell. */
TEST cells_read_back(uint64_t seed) {
    static const int widths[] = {1, 8, 16, 32};
    static uint32_t storage[ROWS * (COLUMNS * 3 + 1)];
    rng random = {seed};
    const int bits = widths[seed % 4], cell_stride = bits / 8 * (seed & 4 ? 3 : 1);
    const int row_bytes = (bits == 1 ? (COLUMNS + 7) / 8 : COLUMNS * cell_stride) + (seed & 8 ? 4 : 0);
    const int row_stride = seed & 16 ? -row_bytes : row_bytes;
    uint8_t *first_row = (uint8_t *)storage + (seed & 16 ? (ROWS - 1) * row_bytes : 0);
    aabb2d_tilemap_desc desc = empty_map(NULL);
    memset(storage, 0xFF, sizeof storage);
    int solids = 0;
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            values[y][x] = rng_one_in(&random, 3) ? 0 : rng_next(&random) >> (32 - bits);
            store_cell(first_row + y * row_stride, x, bits, cell_stride, values[y][x]);
            solids += values[y][x] != 0;
        }
    }
    desc.cells = first_row;
    desc.cell_bits = seed == 1 ? 0 : bits;
    desc.cell_stride = seed & 4 ? cell_stride : 0;
    desc.row_stride = seed & 24 ? row_stride : 0;
    const aabb2d_world *world = world_with(desc, NULL);
    ASSERT_EQ(solids, aabb2d_query_box(world, aabb2d_box_from_center(0, 0, 1e4f, 1e4f), NULL, items, CELLS, NULL));
    for (int i = 0; i < solids; i++) {
        ASSERT(items[i].cell_value != 0 && items[i].cell_value == values[items[i].cell_y][items[i].cell_x]);
    }
    PASS();
}

TEST every_cell_width_and_stride_reads_the_same(void) { return for_each_seed(cells_read_back, 32); }

TEST queries_and_rays_name_the_cell_underfoot(void) {
    aabb2d_id map;
    aabb2d_world *world = world_with(empty_map(NULL), &map);
    for (int x = 0; x < COLUMNS; x++) values[6][x] = x == 3 ? 7 : 1;
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 42, 70, 12, 16);
    ASSERT_VEC_EQ(42, 80, aabb2d_move(world, actor, vec(0, 20), NULL).position);
    ASSERT_EQ(2, aabb2d_query_box(world, aabb2d_box_from_corner(42, 96, 12, 1), NULL, items, CELLS, NULL));
    ASSERT_MEM_EQ(((const aabb2d_item[]){{map, 2, 6, 1}, {map, 3, 6, 7}}), items, 2 * sizeof *items);
    ASSERT(aabb2d_cast_ray(world, vec(56, 0), vec(0, 192), NULL, hits));
    ASSERT(hits->id == map && hits->cell_x == 3 && hits->cell_y == 6 && hits->cell_value == 7 && hits->time == 0.5f);
    PASS();
}

TEST a_table_gives_layers_triggers_and_materials(void) {
    aabb2d_tilemap_desc desc = empty_map(table);
    desc.layer = 2;
    const aabb2d_world *world = world_with(desc, NULL);
    memcpy(values[0], (const uint32_t[]){BLOCK, WATER, GLASS, TILE_COUNT, 0x10000000u | BLOCK}, 5 * sizeof **values);
    ASSERT(count_at(world, 8, 8, NULL) == 1 && count_at(world, 8, 8, &(aabb2d_filter){.ignore = 2}) == 0);
    ASSERT(count_at(world, 24, 8, NULL) == 0 &&
           count_at(world, 24, 8, &(aabb2d_filter){.includes_triggers = true}) == 1);
    ASSERT_EQ(1, count_at(world, 40, 8, &(aabb2d_filter){.ignore = 2}));
    ASSERT_EQ(0, count_at(world, 40, 8, &(aabb2d_filter){.ignore = 4}));
    ASSERT_EQ(0, count_at(world, 56, 8, NULL));
    ASSERT(count_at(world, 72, 8, NULL) == 1 && items->cell_value == values[0][4]);
    ASSERT(aabb2d_cast_ray(world, vec(8, -8), vec(0, 16), NULL, hits) && hits->material.friction == 0.25f);
    PASS();
}

/* Where a point of a 16-unit tile ends up. */
static aabb2d_vec flipped(aabb2d_vec point, uint32_t value) {
    if (value & AABB2D_FLIP_DIAGONAL) point = vec(point.y, point.x);
    return vec(value & AABB2D_FLIP_X ? 16 - point.x : point.x, value & AABB2D_FLIP_Y ? 16 - point.y : point.y);
}

static bool ray_between(const aabb2d_world *world, aabb2d_vec from, aabb2d_vec to) {
    return aabb2d_cast_ray(world, from, vec(to.x - from.x, to.y - from.y), NULL, hits);
}

TEST flips_turn_shapes_and_one_way_directions(void) {
    const aabb2d_world *world = world_with(empty_map(table), NULL);
    for (uint32_t turn = 0; turn < 8; turn++) {
        const uint32_t flips = turn << 29;
        const aabb2d_vec above = flipped(vec(12, -20), flips), below = flipped(vec(12, 36), flips);
        const aabb2d_vec surface = flipped(vec(12, 10), flips);
        values[0][0] = flips | SLOPE;
        ASSERT(ray_between(world, above, below) && hits->cell_value == values[0][0]);
        ASSERT_VEC_NEAR(surface.x, surface.y, hits->point, 1e-5);
        values[0][0] = flips | LEDGE;
        ASSERT(ray_between(world, above, below));
        ASSERT_FALSE(ray_between(world, below, above));
        ASSERT_FALSE(ray_between(world, flipped(vec(-20, 8), flips), flipped(vec(36, 8), flips)));
    }
    PASS();
}

static bool cell_shape(const aabb2d_tilemap_desc *map, int x, int y, aabb2d_shape *shape) {
    const uint32_t value = values[y][x];
    if (value == AIR) return false;
    const aabb2d_vec min = {map->position.x + (float)x * map->tile_size.x,
                            map->position.y + (float)y * map->tile_size.y};
    const aabb2d_vec max = {map->position.x + (float)(x + 1) * map->tile_size.x,
                            map->position.y + (float)(y + 1) * map->tile_size.y};
    *shape = shape_of_box((aabb2d_box){min, max});
    if (value == BLOCK) return true;
    aabb2d_vec points[3];
    for (int i = 0; i < 3; i++) {
        const aabb2d_vec point = flipped(table[value & 0xFF].points[i], value);
        points[i] = vec(min.x + point.x, min.y + point.y);
    }
    *shape = aabb2d_shape_polygon(points, 3);
    return true;
}

typedef struct probe {
    const aabb2d_shape *shape; /* NULL for a point or a ray */
    aabb2d_vec origin, delta;
} probe;

TEST check_query(const aabb2d_world *world, const aabb2d_tilemap_desc *map, const probe *p) {
    const aabb2d_vec zero = {0, 0};
    const int count = p->shape == NULL ? count_at(world, p->origin.x, p->origin.y, NULL)
                                       : aabb2d_query_shape(world, p->shape, p->origin, NULL, items, CELLS, NULL);
    const aabb2d_shape speck = aabb2d_shape_circle(0, 0, 0);
    int listings[CELLS] = {0};
    float least = AABB2D_MAX_DELTA;
    for (int i = 0; i < count; i++) listings[items[i].cell_y * COLUMNS + items[i].cell_x]++;
    for (int i = 0; i < CELLS; i++) {
        aabb2d_shape cell;
        aabb2d_gap gap;
        const bool is_solid = cell_shape(map, i % COLUMNS, i / COLUMNS, &cell);
        const int expected = is_solid && (p->shape == NULL ? aabb2d_shape_contains_point(&cell, zero, p->origin)
                                                           : aabb2d_collide(p->shape, p->origin, &cell, zero, NULL));
        ASSERT_EQ_FMT(expected, listings[i], "%d");
        if (is_solid && aabb2d_distance(&speck, p->origin, &cell, zero, &gap))
            least = fminf(least, fmaxf(0, gap.distance));
    }
    aabb2d_nearest nearest;
    ASSERT(aabb2d_query_nearest(world, p->origin, AABB2D_MAX_DELTA, NULL, &nearest));
    ASSERT_NEAR(least, nearest.distance, 1e-5 * map->tile_size.x);
    PASS();
}

TEST check_cast(const aabb2d_world *world, const aabb2d_tilemap_desc *map, const probe *p) {
    const aabb2d_vec zero = {0, 0};
    const int count = p->shape == NULL
                          ? aabb2d_cast_ray_all(world, p->origin, p->delta, NULL, hits, CELLS, NULL)
                          : aabb2d_cast_shape_all(world, p->shape, p->origin, p->delta, NULL, hits, CELLS, NULL);
    const aabb2d_hit *listed[CELLS] = {NULL};
    for (int i = 0, previous = -1; i < count; i++) {
        const int cell = hits[i].cell_y * COLUMNS + hits[i].cell_x;
        ASSERT(listed[cell] == NULL);
        ASSERT(i == 0 || hits[i - 1].time < hits[i].time || (hits[i - 1].time == hits[i].time && previous < cell));
        listed[previous = cell] = &hits[i];
    }
    aabb2d_hit hit = {0};
    for (int i = 0; i < CELLS; i++) {
        aabb2d_shape cell;
        const bool meets = cell_shape(map, i % COLUMNS, i / COLUMNS, &cell) &&
                           (p->shape == NULL ? aabb2d_ray(p->origin, p->delta, &cell, zero, &hit)
                                             : aabb2d_sweep(p->shape, p->origin, p->delta, &cell, zero, &hit));
        ASSERT_EQ(meets && !hit.starts_inside, listed[i] != NULL);
        if (listed[i] != NULL) ASSERT_NEAR(hit.time, listed[i]->time, 1e-5 * hit.time + 1e-9);
    }
    ASSERT_EQ(count > 0, p->shape == NULL ? aabb2d_cast_ray(world, p->origin, p->delta, NULL, &hit)
                                          : aabb2d_cast_shape(world, p->shape, p->origin, p->delta, NULL, &hit));
    ASSERT(count == 0 || (hit.cell_x == hits->cell_x && hit.cell_y == hits->cell_y && hit.time == hits->time));
    PASS();
}

TEST a_map_acts_as_its_loose_cells(uint64_t seed) {
    static const float units[] = {16, 16, 1, 0.1f};
    const bool has_table = seed % 4 == 0;
    sampler from = {{seed}, units[seed % 4], true};
    aabb2d_tilemap_desc map = empty_map(has_table ? table : NULL);
    map.tile_size = vec(from.unit, !has_table && seed % 3 == 0 ? from.unit * 0.75f : from.unit);
    map.position = sample_vec(&from, seed % 5 == 0 ? 500 : 10);
    for (int i = 0; i < 30; i++) {
        const uint32_t flips = rng_next(&from.random) & 0xE0000000u;
        const int cell = rng_int(&from.random, 0, CELLS - 1);
        values[cell / COLUMNS][cell % COLUMNS] =
            !has_table || i % 3 == 0 ? BLOCK : flips | (i % 3 == 1 ? SLOPE : BULGE);
    }
    const aabb2d_world *world = world_with(map, NULL);
    const aabb2d_vec center = {map.position.x + 6 * from.unit, map.position.y + 4 * from.unit};
    for (int i = 0; i < 24; i++) {
        from.is_aligned = i % 4 < 2;
        const aabb2d_shape shape = sample_any_shape(&from, 2);
        probe p = {.shape = i % 2 == 0 ? &shape : NULL, .origin = sample_near(&from, center, 8)};
        p.delta = sample_vec(&from, i % 5 == 0 ? 1e9f : 12);
        if (rng_one_in(&from.random, 5)) p.delta.x = 0;
        if (rng_one_in(&from.random, 5)) p.delta.y = 0;
        CHECK_CALL(check_query(world, &map, &p));
        /* A ray in a seam hits cells that it would miss one by one. */
        if (!skips(p.shape == NULL && from.is_aligned, 25, "the ray may lie in a seam"))
            CHECK_CALL(check_cast(world, &map, &p));
    }
    PASS();
}

TEST queries_and_casts_match_brute_force(void) { return for_each_seed(a_map_acts_as_its_loose_cells, 80); }

TEST no_ray_leaks_between_cells(void) {
    aabb2d_tilemap_desc desc = empty_map(NULL);
    desc.tile_size = vec(0.1f, 0.1f);
    desc.position.x = -0.3f;
    const aabb2d_world *world = world_with(desc, NULL);
    for (int x = 0; x < COLUMNS; x++) values[4][x] = 1;
    for (int x = 0; x <= COLUMNS; x++) {
        const float seam = desc.position.x + (float)x * 0.1f;
        ASSERT_EQ(x > 0 && x < COLUMNS, ray_between(world, vec(seam, -1), vec(seam, 2)));
    }
    world = world_with(empty_map(NULL), NULL);
    values[0][1] = values[1][0] = 1;
    ASSERT(ray_between(world, vec(0, 0), vec(32, 32)));
    ASSERT_VEC_EQ(16, 16, hits->point);
    PASS();
}

TEST a_map_can_be_moved_disabled_and_rebound(void) {
    static const uint32_t other_cells[CELLS] = {AIR, WATER};
    static const aabb2d_tile frozen[TILE_COUNT] = {[WATER] = {.type = AABB2D_TILE_FULL}};
    aabb2d_id map;
    aabb2d_world *world = world_with(empty_map(table), &map);
    values[0][0] = BLOCK;
    ASSERT(aabb2d_set_position(world, map, vec(1000, 0)));
    ASSERT_VEC_EQ(1000 + 16 * COLUMNS + 8, 16 * ROWS + 8, aabb2d_bounds(world, map).max); /* with room for a bulge */
    ASSERT(count_at(world, 8, 8, NULL) == 0 && count_at(world, 1008, 8, NULL) == 1);
    ASSERT(aabb2d_set_enabled(world, map, false) && count_at(world, 1008, 8, NULL) == 0);
    ASSERT(aabb2d_set_enabled(world, map, true) && aabb2d_rebind_tilemap(world, map, other_cells, NULL));
    ASSERT(count_at(world, 1008, 8, NULL) == 0 && count_at(world, 1024, 8, NULL) == 0);
    ASSERT(aabb2d_rebind_tilemap(world, map, other_cells, frozen) && count_at(world, 1024, 8, NULL) == 1);
    ASSERT(aabb2d_remove(world, map) && count_at(world, 1024, 8, NULL) == 0 && aabb2d_validate(world));
    PASS();
}

TEST a_map_is_in_no_pair_but_gives_its_deepest_contact(void) {
    aabb2d_id map;
    aabb2d_world *world = world_with(empty_map(table), &map);
    values[0][0] = SLOPE;
    values[0][1] = BLOCK;
    values[0][2] = WATER;
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 14, -20, 30, 29);
    aabb2d_contact contact;
    ASSERT(aabb2d_contact_between(world, actor, map, &contact) && contact.depth == 9);
    ASSERT_VEC_EQ(0, -1, contact.normal);
    ASSERT(aabb2d_contact_between(world, map, actor, &contact) && contact.depth == 9);
    ASSERT_VEC_EQ(0, 1, contact.normal);
    ASSERT_EQ(0, aabb2d_pairs(world, &(aabb2d_pair){0}, 1, NULL));
    values[0][0] = values[0][1] = AIR;
    ASSERT_FALSE(aabb2d_contact_between(world, actor, map, NULL));
    PASS();
}

TEST the_far_end_of_the_widest_map_is_reached(void) {
    static uint8_t bits[AABB2D_MAX_TILEMAP_SIDE / 8];
    bits[sizeof bits - 1] = 1;
    const aabb2d_world *world = world_with(
        (aabb2d_tilemap_desc){
            .cells = bits, .cell_bits = 1, .rows = 1, .columns = AABB2D_MAX_TILEMAP_SIDE, .tile_size = {1, 1}},
        NULL);
    ASSERT(aabb2d_cast_ray(world, vec(-1e9f, 0.5f), vec(2e9f, 0), NULL, hits));
    ASSERT_EQ_FMT(AABB2D_MAX_TILEMAP_SIDE - 1, hits->cell_x, "%d");
    PASS();
}

#define ASSERT_MAP_REFUSED(change, cause)                                               \
    do {                                                                                \
        aabb2d_tilemap_desc desc = empty_map(table);                                    \
        (change);                                                                       \
        ASSERT_REFUSED(!aabb2d_add_tilemap(world, &desc), "aabb2d_add_tilemap", cause); \
    } while (0)

TEST bad_layouts_are_refused(void) {
    aabb2d_world *world = fresh_world(1);
    ASSERT_MAP_REFUSED(desc.cells = NULL, "NULL");
    ASSERT_MAP_REFUSED(desc.cells = (const char *)values + 2, "aligned");
    ASSERT_MAP_REFUSED(desc.cell_bits = 4, "cell_bits");
    ASSERT_MAP_REFUSED(desc.columns = 0, "columns");
    ASSERT_MAP_REFUSED(desc.rows = AABB2D_MAX_TILEMAP_SIDE + 1, "rows");
    ASSERT_MAP_REFUSED(desc.rows = desc.columns = 65536, "limit");
    ASSERT_MAP_REFUSED(desc.tile_size.x = 0, "tile_size");
    ASSERT_MAP_REFUSED(desc.tile_size.y = NAN, "tile_size");
    ASSERT_MAP_REFUSED(desc.tile_size.x = 1e9f, "limit");
    ASSERT_MAP_REFUSED(desc.position.y = INFINITY, "position");
    ASSERT_MAP_REFUSED(desc.cell_stride = 2, "stride");
    ASSERT_MAP_REFUSED(desc.row_stride = COLUMNS * 4 + 1, "stride");
    ASSERT_MAP_REFUSED(desc.tile_count = -1, "tile_count");
    ASSERT_MAP_REFUSED(desc.kind = AABB2D_KIND_ACTOR, "kind");
    ASSERT_EQ(0, aabb2d_world_stats(world).shapes.used);
    PASS();
}

TEST bad_tables_are_refused(void) {
    static const aabb2d_vec dart[] = {{0, 0}, {16, 8}, {0, 16}, {8, 8}}, tall[] = {{0, 16}, {8, -600}, {16, 16}};
    const struct {
        aabb2d_tile tile;
        const char *cause;
    } cases[] = {{{.type = 99}, "type"},
                 {{.type = AABB2D_TILE_POLYGON, .count = 3}, "NULL"},
                 {{.type = AABB2D_TILE_POLYGON, .count = 4, .points = dart}, "concave"},
                 {{.type = AABB2D_TILE_POLYGON, .count = 3, .points = tall}, "cell"},
                 {{.type = AABB2D_TILE_FULL, .one_way = {NAN, 0}}, "one_way"},
                 {{.type = AABB2D_TILE_FULL, .material = {.bounce = 2}}, "bounce"}};
    aabb2d_id map;
    aabb2d_world *world = world_with(empty_map(table), &map);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const aabb2d_tile spoiled[TILE_COUNT] = {[BULGE] = cases[i].tile};
        ASSERT_MAP_REFUSED(desc.tiles = spoiled, cases[i].cause);
        ASSERT_REFUSED(!aabb2d_rebind_tilemap(world, map, values, spoiled), "aabb2d_rebind_tilemap", cases[i].cause);
    }
    values[0][0] = BLOCK;
    ASSERT_EQ(1, count_at(world, 8, 8, NULL));
    PASS();
}

/* A map of 8 by 8 cells of 16, with a floor along its last row. */
static aabb2d_id add_floor(aabb2d_world *world, uint8_t *cells) {
    memset(cells, 0, 56);
    memset(cells + 56, 1, 8);
    return aabb2d_add_tilemap(world,
                              &(aabb2d_tilemap_desc){.cells = cells, .columns = 8, .rows = 8, .tile_size = {16, 16}});
}

TEST a_dry_run_among_tiles_changes_nothing(void) {
    uint8_t cells[64];
    aabb2d_world *world = fresh_world(4);
    add_floor(world, cells);
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 40, 100, 8, 8);
    const aabb2d_vec start = aabb2d_position(world, actor);
    const uint64_t hash = aabb2d_world_hash(world);
    const aabb2d_move_result result = aabb2d_move(world, actor, vec(3, 10), &(aabb2d_move_desc){.is_dry_run = true});
    ASSERT_VEC_EQ(start.x + 3, start.y + 4, result.position);
    ASSERT_EQ(hash, aabb2d_world_hash(world));
    PASS();
}

TEST a_tilemap_stops_a_mover_only_while_it_is_enabled(void) {
    uint8_t cells[64];
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id map = add_floor(world, cells), actor = add_box(world, AABB2D_KIND_ACTOR, 40, 100, 8, 8);
    const aabb2d_vec start = aabb2d_position(world, actor);
    ASSERT_VEC_EQ(start.x, start.y + 4, aabb2d_move(world, actor, vec(0, 10), NULL).position);
    ASSERT(aabb2d_set_enabled(world, map, false));
    ASSERT_VEC_EQ(start.x, start.y + 14, aabb2d_move(world, actor, vec(0, 10), NULL).position);
    PASS();
}

static aabb2d_id add_one_cell(aabb2d_world *world, const uint32_t *cell, const aabb2d_tile *tile) {
    return aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cell,
                                                            .cell_bits = 32,
                                                            .columns = 1,
                                                            .rows = 1,
                                                            .tile_size = {32, 16},
                                                            .tiles = tile,
                                                            .tile_count = tile != NULL});
}

TEST a_diagonal_flip_keeps_a_tile_in_a_cell_that_is_not_square(void) {
    static const aabb2d_vec left_quarter[] = {{0, 0}, {8, 0}, {8, 16}, {0, 16}};
    static const aabb2d_tile tile = {.type = AABB2D_TILE_POLYGON, .count = 4, .points = left_quarter};
    static const uint32_t cell = AABB2D_FLIP_DIAGONAL;
    aabb2d_world *world = fresh_world(1);
    add_one_cell(world, &cell, &tile);
    aabb2d_nearest nearest;
    ASSERT(aabb2d_query_nearest(world, vec(100, 100), 1000, NULL, &nearest));
    ASSERT_VEC_EQ(32, 4, nearest.point);
    PASS();
}

TEST a_tile_spoiled_after_it_was_checked_fills_its_cell(void) {
    static const aabb2d_vec corners[] = {{0, 0}, {8, 0}, {0, 8}};
    static const uint32_t cell = 0;
    static aabb2d_tile tile;
    tile = (aabb2d_tile){.type = AABB2D_TILE_POLYGON, .count = 3, .points = corners};
    aabb2d_world *world = fresh_world(1);
    const aabb2d_id map = add_one_cell(world, &cell, &tile);
    aabb2d_item item;
    ASSERT_EQ(0, aabb2d_query_point(world, vec(31, 15), NULL, &item, 1, NULL));
    tile.points = NULL;
    ASSERT_EQ(1, aabb2d_query_point(world, vec(31, 15), NULL, &item, 1, NULL));
    ASSERT_REFUSED(!aabb2d_rebind_tilemap(world, map, &cell, NULL), "aabb2d_rebind_tilemap", "NULL");
    PASS();
}

TEST a_map_with_no_table_takes_a_new_material(void) {
    static const uint32_t cell = 1;
    aabb2d_world *world = fresh_world(1);
    ASSERT(aabb2d_set_material(world, add_one_cell(world, &cell, NULL), &(aabb2d_material){.friction = 0.75f}));
    aabb2d_hit hit;
    ASSERT(aabb2d_cast_ray(world, vec(8, -8), vec(0, 16), NULL, &hit));
    ASSERT_EQ(0.75f, hit.material.friction);
    PASS();
}

SUITE(tiles) {
    RUN_TEST(a_dry_run_among_tiles_changes_nothing);
    RUN_TEST(a_tilemap_stops_a_mover_only_while_it_is_enabled);
    RUN_TEST(a_diagonal_flip_keeps_a_tile_in_a_cell_that_is_not_square);
    RUN_TEST(a_tile_spoiled_after_it_was_checked_fills_its_cell);
    RUN_TEST(a_map_with_no_table_takes_a_new_material);
    RUN_TEST(every_cell_width_and_stride_reads_the_same);
    RUN_TEST(queries_and_rays_name_the_cell_underfoot);
    RUN_TEST(a_table_gives_layers_triggers_and_materials);
    RUN_TEST(flips_turn_shapes_and_one_way_directions);
    RUN_TEST(queries_and_casts_match_brute_force);
    RUN_TEST(no_ray_leaks_between_cells);
    RUN_TEST(a_map_can_be_moved_disabled_and_rebound);
    RUN_TEST(a_map_is_in_no_pair_but_gives_its_deepest_contact);
    RUN_TEST(the_far_end_of_the_widest_map_is_reached);
    RUN_TEST(bad_layouts_are_refused);
    RUN_TEST(bad_tables_are_refused);
}
