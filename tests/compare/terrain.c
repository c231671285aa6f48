/* Four kinds of ground for a room. */
#include "scene.h"

#include <math.h>

enum { COLUMNS = ROOM_WIDTH / TILE, ROWS = ROOM_HEIGHT / TILE };
enum { EMPTY, SOLID, SLOPE, LOW_SLOPE, STEEP, KERB, LEDGE, LEDGE_SLOPE, BELT, GLASS, WATER, TILE_KINDS };

static const aabb2d_vec slope[] = {{0, TILE}, {TILE, 0}, {TILE, TILE}},
                        low_slope[] = {{0, TILE}, {TILE, 9}, {TILE, TILE}};
static const aabb2d_vec steep[] = {{9, TILE}, {TILE, 0}, {TILE, TILE}},
                        kerb[] = {{0, 13}, {TILE, 13}, {TILE, TILE}, {0, TILE}};
static const aabb2d_tile tiles[TILE_KINDS] = {
    [SOLID] = {.type = AABB2D_TILE_FULL},
    [SLOPE] = {.type = AABB2D_TILE_POLYGON, .count = 3, .points = slope},
    [LOW_SLOPE] = {.type = AABB2D_TILE_POLYGON, .count = 3, .points = low_slope},
    [STEEP] = {.type = AABB2D_TILE_POLYGON, .count = 3, .points = steep},
    [KERB] = {.type = AABB2D_TILE_POLYGON, .count = 4, .points = kerb},
    [LEDGE] = {.type = AABB2D_TILE_FULL, .one_way = {0, -1}},
    [LEDGE_SLOPE] = {.type = AABB2D_TILE_POLYGON, .count = 3, .points = slope, .one_way = {0, -1}},
    [BELT] = {.type = AABB2D_TILE_FULL, .material = {.friction = 1, .surface_velocity = {45, 0}}},
    [GLASS] = {.type = AABB2D_TILE_FULL, .layer = GLASS_LAYER},
    [WATER] = {.type = AABB2D_TILE_FULL, .layer = COIN_LAYER, .is_trigger = true},
};

static uint32_t any_cell(rng *random, int row) {
    if (!rng_one_in(random, row == ROWS - 2 ? 2 : row % 4 == 2 ? 3 : 30)) return EMPTY;
    const uint32_t value = (uint32_t)rng_int(random, SOLID, WATER);
    if (rng_one_in(random, 4)) return value | (uint32_t)rng_int(random, 0, 7) * AABB2D_FLIP_DIAGONAL;
    return rng_one_in(random, 2) ? value | AABB2D_FLIP_X : value;
}

void lay_tiles(room *r) {
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const bool is_wall = row == 0 || row == ROWS - 1 || column == 0 || column == COLUMNS - 1;
            r->cells[row][column] = is_wall ? SOLID : any_cell(&r->random, row);
        }
    }
    r->terrain = aabb2d_add_tilemap(r->world, &(aabb2d_tilemap_desc){.cells = r->cells,
                                                                     .cell_bits = 32,
                                                                     .columns = COLUMNS,
                                                                     .rows = ROWS,
                                                                     .tile_size = {TILE, TILE},
                                                                     .position = r->origin,
                                                                     .tiles = tiles,
                                                                     .tile_count = TILE_KINDS});
}

void lay_pixels(room *r) {
    int ground = ROOM_HEIGHT - 24, rise = 0;
    for (int x = 0; x < ROOM_WIDTH; x++) {
        if (rng_one_in(&r->random, 12))
            rise = ground < ROOM_HEIGHT - 48 ? -1 : ground > ROOM_HEIGHT - 16 ? 1 : rng_int(&r->random, -1, 1);
        if (rng_one_in(&r->random, 2) && ground - rise < ROOM_HEIGHT - 2) ground -= rise;
        for (int y = 0; y < ROOM_HEIGHT; y++) {
            const bool is_shelf = x / 48 % 3 == 1 && y / 4 == 22;
            if (y >= ground || y < 2 || x < 2 || x >= ROOM_WIDTH - 2 || is_shelf)
                r->pixels[y][x / 8] |= (uint8_t)(0x80 >> x % 8);
        }
    }
    r->terrain = aabb2d_add_tilemap(r->world, &(aabb2d_tilemap_desc){.cells = r->pixels,
                                                                     .cell_bits = 1,
                                                                     .columns = ROOM_WIDTH,
                                                                     .rows = ROOM_HEIGHT,
                                                                     .tile_size = {1, 1},
                                                                     .position = r->origin});
}

void dig(room *r) {
    const int x = rng_int(&r->random, TILE, ROOM_WIDTH - TILE - 1),
              y = rng_int(&r->random, TILE, ROOM_HEIGHT - TILE - 1);
    r->cells[y / TILE][x / TILE] = any_cell(&r->random, y / TILE);
    r->pixels[y][x / 8] ^= 0x3C;
}

static aabb2d_id add_box(room *r, float x, float y, float width, float height) {
    return aabb2d_add(r->world,
                      &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(x, y, width, height), .position = r->origin});
}

static void add_walls(room *r) {
    add_box(r, 0, 0, TILE, ROOM_HEIGHT);
    r->terrain = add_box(r, 0, ROOM_HEIGHT - TILE, ROOM_WIDTH, TILE);
    add_box(r, ROOM_WIDTH - TILE, 0, TILE, ROOM_HEIGHT);
    add_box(r, 0, 0, ROOM_WIDTH, TILE);
}

static aabb2d_id add_hills(room *r, aabb2d_collider_desc desc, int edges, bool is_closed) {
    aabb2d_vec points[COLUMNS + 3];
    for (int i = 0; i <= edges; i++) {
        const bool is_flat = i > 0 && rng_one_in(&r->random, 4);
        points[i] = (aabb2d_vec){(float)(i * TILE), is_flat ? points[i - 1].y : any_number(&r->random, -22, 0)};
    }
    points[edges + 1] = (aabb2d_vec){(float)(edges * TILE), 8};
    points[edges + 2] = (aabb2d_vec){0, 8};
    return aabb2d_add_outline(r->world, &desc, points, edges + (is_closed ? 3 : 1), is_closed);
}

void lay_outlines(room *r) {
    add_walls(r);
    const aabb2d_collider_desc ground = {.position = {r->origin.x, r->origin.y + ROOM_HEIGHT - TILE}};
    r->terrain = add_hills(r, ground, COLUMNS, rng_one_in(&r->random, 2));
    for (int i = 0; i < 4; i++)
        add_hills(r, (aabb2d_collider_desc){.position = any_place(r), .one_way = {0, i < 2 ? -1.0f : 0}}, 4, i % 2);
    for (int i = 0; i < 5; i++) {
        const aabb2d_shape shape = any_shape(&r->random, 30);
        aabb2d_add(r->world,
                   &(aabb2d_collider_desc){.shape = shape, .position = any_place(r), .layer = i ? 0 : GLASS_LAYER});
    }
}

void lay_boxes(room *r) {
    add_walls(r);
    for (int i = 0; i < 8; i++) {
        const float x = floorf(rng_float(&r->random, TILE, ROOM_WIDTH - 4 * TILE)),
                    height = any_number(&r->random, 1, 12);
        const float y = i % 2 ? ROOM_HEIGHT - TILE - height : any_number(&r->random, 4 * TILE, ROOM_HEIGHT - 3 * TILE);
        const aabb2d_id id = add_box(r, x, y, 3 * TILE, height);
        if (i % 4 == 0) aabb2d_set_one_way(r->world, id, (aabb2d_vec){0, -1});
    }
}
