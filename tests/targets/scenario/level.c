/* A walled level with every kind of tile and collider in it. */
#include "scenario.h"

enum { EMPTY, SOLID, SLOPE, LEDGE, BELT, WATER, TILE_KINDS };

static const aabb2d_vec slope[] = {{0, TILE_SIZE}, {TILE_SIZE, 5}, {TILE_SIZE, TILE_SIZE}};
static const aabb2d_tile tiles[TILE_KINDS] = {
    [SOLID] = {.type = AABB2D_TILE_FULL, .material = {.friction = 0.7f}},
    [SLOPE] = {.type = AABB2D_TILE_POLYGON, .count = 3, .points = slope},
    [LEDGE] = {.type = AABB2D_TILE_FULL, .one_way = {0, -1}},
    [BELT] = {.type = AABB2D_TILE_FULL, .material = {.friction = 0.9f, .bounce = 0.1f, .surface_velocity = {33.3f, 0}}},
    [WATER] = {.type = AABB2D_TILE_FULL, .layer = 2, .is_trigger = true},
};

static uint32_t random_cell(int column, int row) {
    if (column == 0 || column == MAP_SIDE - 1 || row == 0 || row == MAP_SIDE - 1) return SOLID;
    if (!one_in(row % 8 == 7 ? 2 : row == MAP_SIDE - 2 ? 3 : 40)) return EMPTY;
    const uint32_t value = (uint32_t)random_int(SOLID, WATER);
    return one_in(3) ? value | (uint32_t)random_int(0, 7) * AABB2D_FLIP_DIAGONAL : value;
}

/* Small maps of the other cell widths, on tiles that floats cannot hold exactly. The last is a platform. */
static aabb2d_id add_small_maps(aabb2d_world *world) {
    static const uint8_t bits[] = {0xA0, 0xF0}, bytes[] = {0, 0, 9, 0, 9, 9, 9, 0};
    static const uint16_t halves[] = {SLOPE, SOLID, LEDGE, BELT, 0, 0, WATER, 300};
    aabb2d_tilemap_desc descs[] = {{.cells = bits, .cell_bits = 1},
                                   {.cells = bytes + 4, .cell_bits = 8, .row_stride = -4},
                                   {.cells = halves, .cell_bits = 16, .tiles = tiles, .tile_count = TILE_KINDS}};
    descs[2].kind = AABB2D_KIND_PLATFORM;
    aabb2d_id id = 0;
    for (int i = 0; i < LENGTH(descs); i++) {
        descs[i].columns = 4;
        descs[i].rows = 2;
        descs[i].tile_size = (aabb2d_vec){15.7f, 16.3f};
        descs[i].position = random_vec(100, LEVEL_SIDE - 100);
        id = aabb2d_add_tilemap(world, &descs[i]);
        require(id != 0, "its small tilemaps");
    }
    return id;
}

static aabb2d_id add_hills(aabb2d_world *world, int32_t kind, bool is_closed) {
    aabb2d_vec points[12] = {{135, 20}, {0, 20}};
    for (int i = 0; i < 10; i++) points[2 + i] = (aabb2d_vec){(float)(15 * i), random_float(0, 12)};
    const aabb2d_collider_desc desc = {.kind = kind, .position = random_vec(50, LEVEL_SIDE - 170)};
    const aabb2d_id id = aabb2d_add_outline(world, &desc, points, LENGTH(points), is_closed);
    require(id != 0, "its outlines");
    return id;
}

aabb2d_id add_random_collider(aabb2d_world *world, int32_t kind) {
    aabb2d_collider_desc desc = {.kind = kind, .shape = random_shape(kind <= AABB2D_KIND_PLATFORM ? 40 : 16)};
    desc.position = random_vec(40, LEVEL_SIDE - 40);
    desc.tag = (uint32_t)random_int(0, 1000);
    desc.user = (uint64_t)desc.tag << 40 | 7;
    desc.is_trigger = one_in(kind == AABB2D_KIND_STATIC ? 2 : 12);
    desc.reports_touches = !desc.is_trigger && one_in(3);
    desc.is_disabled = one_in(30);
    if (one_in(4)) desc.layer = (uint32_t)random_int(1, 7);
    if (one_in(8)) desc.group = 1;
    if (one_in(2)) desc.material = random_material();
    if (kind <= AABB2D_KIND_PLATFORM && one_in(4)) desc.one_way = (aabb2d_vec){random_float(-1, 1), -2};
    if (kind == AABB2D_KIND_BODY) {
        desc.body.velocity = random_vec(-300, 300);
        desc.body.mass = random_float(1, 9);
        desc.body.damping = random_float(0, 2);
    }
    return aabb2d_add(world, &desc);
}

static aabb2d_character add_hero(aabb2d_world *world, int index) {
    aabb2d_shape shape = aabb2d_shape_rect(-5, -14, 10, 14);
    if (index % 3 == 1) shape = aabb2d_shape_capsule(0, -4, 0, 4, 4.7f);
    if (index % 3 == 2) shape = aabb2d_shape_circle(0, 0, 6.1f);
    const aabb2d_collider_desc desc = {.kind = AABB2D_KIND_ACTOR,
                                       .shape = shape,
                                       .position = {(float)(50 + 55 * index), (float)(90 + index % 4 * 128)},
                                       .reports_touches = index % 2 == 0};
    return (aabb2d_character){.id = aabb2d_add(world, &desc),
                              .up = {index == 7 ? 0.3f : 0, -1},
                              .max_slope_degrees = index == 4 ? 31.5f : 0,
                              .step_height = index % 2 == 0 ? 5.5f : 0,
                              .corner_slip = index < 4 ? 3 : 0,
                              .push_layers = index % 3 == 0 ? 1 : 0,
                              .carries_riders = index == 6,
                              .keeps_surface_speed = index == 1,
                              .inherits_floor_velocity = index >= 4,
                              .is_whole_pixel = index == 3};
}

/* A shelf outside the walls, where a pile is left alone to fall asleep. */
static void add_pile(aabb2d_world *world) {
    aabb2d_collider_desc desc = {.shape = aabb2d_shape_rect(-200, 100, 150, 10), .material = {.friction = 1}};
    aabb2d_add(world, &desc);
    desc.kind = AABB2D_KIND_BODY;
    desc.shape = aabb2d_shape_rect(0, 0, 12.3f, 11.1f);
    for (int i = 0; i < PILE_COUNT; i++) {
        const int column = i / 3, row = i % 3;
        desc.position = (aabb2d_vec){(float)(-150 + 40 * column + row), (float)(85 - 13 * row)};
        aabb2d_add(world, &desc);
    }
}

void build_level(aabb2d_world *world, level *out) {
    for (int row = 0; row < MAP_SIDE; row++) {
        for (int column = 0; column < MAP_SIDE; column++) out->cells[row][column] = random_cell(column, row);
    }
    out->map = aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = out->cells,
                                                                .cell_bits = 32,
                                                                .columns = MAP_SIDE,
                                                                .rows = MAP_SIDE,
                                                                .tile_size = {TILE_SIZE, TILE_SIZE},
                                                                .tiles = tiles,
                                                                .tile_count = TILE_KINDS});
    add_hills(world, AABB2D_KIND_STATIC, true);
    add_hills(world, AABB2D_KIND_STATIC, false);
    out->platforms[0] = add_small_maps(world);
    out->platforms[1] = add_hills(world, AABB2D_KIND_PLATFORM, true);
    for (int i = 2; i < PLATFORM_COUNT; i++) out->platforms[i] = add_random_collider(world, AABB2D_KIND_PLATFORM);
    for (int i = 0; i < 24; i++) add_random_collider(world, AABB2D_KIND_STATIC);
    for (int i = 0; i < ACTOR_COUNT; i++) out->actors[i] = add_random_collider(world, AABB2D_KIND_ACTOR);
    for (int i = 0; i < BODY_COUNT; i++) out->bodies[i] = add_random_collider(world, AABB2D_KIND_BODY);
    for (int i = 0; i < HERO_COUNT; i++) out->heroes[i] = add_hero(world, i);
    add_pile(world);
    require(aabb2d_last_error(world) == NULL, "a level that is not refused");
}
