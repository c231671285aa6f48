/* Builds the fair. fair_play.c plays it. */
#include "fair.h"

enum { LAYER_CRATE = 2, LAYER_GLASS = 4, MASK_ROWS = 4 };

static const aabb2d_vec rise[] = {{0, 16}, {16, 0}, {16, 16}}, knob[] = {{8, 8}},
                        untidy_fall[] = {{0, 0}, {8, 8}, {16, 16}, {0, 16}},
                        notch[] = {{0, 0}, {8, 6}, {16, 0}, {16, 16}, {0, 16}};

static const aabb2d_tile knob_in_water[] = {{.type = AABB2D_TILE_POLYGON, .count = 1, .points = knob, .radius = 10},
                                            {.type = AABB2D_TILE_FULL, .is_trigger = true}};

const aabb2d_tile fair_tiles[FAIR_TILE_COUNT] = {
    {.type = AABB2D_TILE_EMPTY},
    {.type = AABB2D_TILE_FULL, .material.friction = 1},
    {.type = AABB2D_TILE_POLYGON, .count = 3, .points = rise},
    {.type = AABB2D_TILE_POLYGON, .count = 4, .points = untidy_fall},
    {.type = AABB2D_TILE_FULL, .one_way = {0, -1}},
    {.type = AABB2D_TILE_FULL, .is_trigger = true},
    {.type = AABB2D_TILE_FULL, .material = {.friction = 1, .surface_velocity = {-20, 0}}, .layer = LAYER_GLASS},
    {.type = AABB2D_TILE_OUTLINE, .count = 5, .points = notch},
    {.type = AABB2D_TILE_GROUP, .count = 2, .shapes = knob_in_water}};

const uint32_t fair_cells[FAIR_ROWS][FAIR_COLUMNS] = {{0, 0, 0, 0, 0, 4, 4, 0, 0, 0, 0, 0},
                                                      {0, 0, 5, 5, 5, 5, 0, 0, 8, 0, 0, 0},
                                                      {2, 1, 1, 3, 2, 6, 7, 1, 1, 1, 1, 2 | AABB2D_FLIP_X}};

static const uint8_t mask_bits[MASK_ROWS][2] = {{0xFF, 0xFF}, {0x7F, 0xFE}, {0x1F, 0xF8}, {0x03, 0xC0}}; /* bottom up */

static const struct { uint16_t value, picture; } shelf_cells[] = {{1, 0}, {300, 0}, {0, 7}, {1, 0}};

aabb2d_world_desc fair_desc(uint32_t seed) {
    return (aabb2d_world_desc){.max_colliders = FAIR_COLLIDERS,
                               .gravity = {0, 600},
                               .max_shapes = FAIR_COLLIDERS,
                               .max_bodies = 40,
                               .has_simultaneous_moves = seed % 2};
}

static aabb2d_id add(aabb2d_world *world, int32_t kind, aabb2d_shape shape, float x, float y,
                     aabb2d_collider_desc desc) {
    desc.kind = kind;
    desc.shape = shape;
    desc.position = (aabb2d_vec){x, y};
    return aabb2d_add(world, &desc);
}

#define ADD(kind, shape, x, y, ...) add(world, AABB2D_KIND_##kind, shape, x, y, (aabb2d_collider_desc){__VA_ARGS__})

static aabb2d_shape box(float width, float height) { return aabb2d_shape_rect(-width / 2, -height, width, height); }

static void add_tiles(aabb2d_world *world) {
    aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = fair_cells,
                                                     .cell_bits = 32,
                                                     .columns = FAIR_COLUMNS,
                                                     .rows = FAIR_ROWS,
                                                     .tile_size = {16, 16},
                                                     .position = {16, -48},
                                                     .tiles = fair_tiles,
                                                     .tile_count = FAIR_TILE_COUNT,
                                                     .tag = FAIR_TERRAIN,
                                                     .user = 0xFEDCBA9876543210u,
                                                     .merges_contacts = true});
    aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = mask_bits[MASK_ROWS - 1],
                                                     .cell_bits = 1,
                                                     .columns = 16,
                                                     .rows = MASK_ROWS,
                                                     .row_stride = -2,
                                                     .tile_size = {2, 2},
                                                     .position = {100, -120},
                                                     .kind = AABB2D_KIND_PLATFORM,
                                                     .material = {0.5f, 0.25f, {3, 1}, 10},
                                                     .tag = FAIR_MASK,
                                                     .smoothing = 4});
    aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = shelf_cells,
                                                     .cell_bits = 16,
                                                     .columns = 4,
                                                     .rows = 1,
                                                     .cell_stride = sizeof *shelf_cells,
                                                     .tile_size = {12, 6},
                                                     .position = {430, -190},
                                                     .tag = FAIR_SHELF});
    ADD(BODY, box(8, 8), 440, -190, .material.friction = 1, .reports_touches = true); /* it sleeps on the shelf */
}

static void add_shapes(aabb2d_world *world) {
    static const aabb2d_vec octagon[] = {{5, 2}, {2, 5}, {-2, 5}, {-5, 2}, {-5, -2}, {-2, -5}, {2, -5}, {5, -2}},
                            hill[] = {{0, 0},   {8, -4},  {14, -3}, {20, -8}, {26, -9},
                                      {32, -7}, {36, -3}, {44, -4}, {52, 0}},
                            wedge[] = {{0, 0}, {24, 0}, {12, -4}, {0, -16}};
    const aabb2d_shape stone = aabb2d_shape_polygon(octagon, 8);
    ADD(STATIC, aabb2d_shape_circle(1, 2, 9), 330, -70, .material = {.bounce = 0.5f, .kick = 80});
    ADD(STATIC, aabb2d_shape_capsule(-9, -2, 9, 3, 3), 190, -90, .layer = LAYER_GLASS, .ignore = LAYER_CRATE,
        .group = 7);
    ADD(STATIC, aabb2d_shape_segment(-15, 0, 15, -6), 50, -80, .one_way = {-1, -5});
    ADD(STATIC, aabb2d_shape_rounded(&stone, 2), 240, -130, .user = 0x0123456789ABCDEFu);
    ADD(STATIC, box(30, 4), 150, -140, .angle = 0.25f, .one_way = {0, -1}, .material = {1, 0, {30, 2}, 0});
    ADD(ACTOR, box(10, 10), 256, -5, .is_disabled = true);
    aabb2d_add_outline(world, &(aabb2d_collider_desc){.position = {210, 0}}, hill, 9, true);
    aabb2d_add_outline(world, &(aabb2d_collider_desc){.position = {2, -100}}, wedge, 4, true);
    aabb2d_add_outline(world, &(aabb2d_collider_desc){.position = {360, -150}, .is_hollow = true}, wedge, 4, true);
    aabb2d_add_outline(world, &(aabb2d_collider_desc){.position = {40, -170}, .angle = -0.125f}, hill, 9, false);
}

static void add_machines(aabb2d_world *world) {
    ADD(PLATFORM, box(40, 6), 370, -24, .tag = FAIR_LIFT, .material.friction = 1);
    ADD(BODY, box(8, 8), 382, -30, .material.friction = 1);
    const aabb2d_id wheel = ADD(PLATFORM, aabb2d_shape_rect(-20, -2, 40, 4), 290, -50, .tag = FAIR_WHEEL);
    const aabb2d_id paddle = ADD(PLATFORM, aabb2d_shape_capsule(0, -6, 0, 6, 2), 310, -50, .angle = 0.5f);
    aabb2d_attach(world, paddle, wheel);
    aabb2d_attach(world, ADD(PLATFORM, box(10, 3), 270, -52, .material.bounce = 1), wheel);
    aabb2d_attach(world, ADD(STATIC, aabb2d_shape_circle(0, 0, 12), 320, -45, .is_trigger = true), paddle);
}

static void add_bodies(aabb2d_world *world) {
    ADD(STATIC, box(4, 60), 450, 0, 0); /* it shelters the stack, which falls asleep */
    for (int i = 0; i < 3; i++)
        ADD(BODY, box(12, 12), 480, -12 * (float)i, .material.friction = 1, .reports_touches = !i);
    ADD(BODY, box(10, 10), 340, 0, .layer = LAYER_CRATE, .material.friction = 0.5f, .body.mass = 4);
    for (int i = 0; i < 3; i++)
        ADD(BODY, aabb2d_shape_circle(0, 0, 4), 280 + 24 * (float)i, -100, .tag = FAIR_BALL, .material.bounce = 0.875f,
            .reports_touches = true, .body = {{30, -20}, 2, 0.5f * (float)(i + 1), 0.125f * (float)i});
}

static void add_heroes(fair *game) {
    aabb2d_world *world = game->world;
    aabb2d_character *heroes = game->heroes;
    heroes[0] =
        (aabb2d_character){.step_height = 4, .corner_slip = 2, .push_layers = LAYER_CRATE, .carries_riders = true};
    heroes[1] =
        (aabb2d_character){.up = {1, -16}, .max_slope_degrees = 60, .keeps_surface_speed = true, .clings = true};
    heroes[2] = (aabb2d_character){.is_whole_pixel = true, .inherits_floor_velocity = true, .ground_snap = 3};
    heroes[3] = (aabb2d_character){.is_top_down = true, .max_depenetration = 2, .slip_ways = AABB2D_SLIP_DOWN};
    heroes[0].id = ADD(ACTOR, box(8, 14), 105, -48, .reports_touches = true, .yield_mass = 2, .user = 1ull << 40 | 1);
    heroes[1].id = ADD(ACTOR, aabb2d_shape_capsule(0, -10, 0, -4, 4), 288, -54, .group = 7);
    heroes[2].id = ADD(ACTOR, box(6, 10), 362, -30, 0);
    heroes[3].id = ADD(ACTOR, aabb2d_shape_circle(0, 0, 5), 70, -30, 0);
    aabb2d_attach(world, ADD(ACTOR, aabb2d_shape_segment(0, 0, 14, 0), 105, -56, .is_trigger = true), heroes[0].id);
}

static void add_triggers(aabb2d_world *world) {
    ADD(STATIC, box(90, 30), 330, 0, .is_trigger = true, .user = 3ull << 33 | 5);
    ADD(STATIC, box(30, 30), 480, 0, .is_trigger = true);
    ADD(ACTOR, aabb2d_shape_circle(0, 0, 2), 200, -24, .is_trigger = true, .tag = FAIR_BULLET, .user = 9ull << 32 | 2);
    ADD(ACTOR, box(6, 6), 330, -10, .tag = FAIR_BULLET);
}

fair fair_open(aabb2d_world *world, uint32_t seed, uint32_t parts) {
    fair game = {.world = world, .seed = seed, .parts = parts};
    ADD(STATIC, aabb2d_shape_rect(0, 0, 512, 16), 0, 0, .tag = FAIR_FLOOR);
    ADD(STATIC, box(16, 400), -8, 0, 0);
    ADD(STATIC, box(16, 400), 520, 0, 0);
    if (parts & FAIR_TILES) add_tiles(world);
    if (parts & FAIR_SHAPES) add_shapes(world);
    if (parts & FAIR_MACHINES) add_machines(world);
    if (parts & FAIR_BODIES) add_bodies(world);
    if (parts & FAIR_HEROES) add_heroes(&game);
    if (parts & FAIR_TRIGGERS) add_triggers(world);
    return game;
}

aabb2d_id fair_find(const aabb2d_world *world, uint32_t tag) {
    aabb2d_id ids[FAIR_COLLIDERS];
    const int count = aabb2d_colliders(world, ids, FAIR_COLLIDERS, NULL);
    for (int i = 0; i < count; i++)
        if (aabb2d_tag(world, ids[i]) == tag) return ids[i];
    return 0;
}

bool fair_rebind(aabb2d_world *world) {
    const aabb2d_id terrain = fair_find(world, FAIR_TERRAIN);
    return !terrain || (aabb2d_rebind_tilemap(world, terrain, fair_cells, fair_tiles) &&
                        aabb2d_rebind_tilemap(world, fair_find(world, FAIR_MASK), mask_bits[MASK_ROWS - 1], NULL) &&
                        aabb2d_rebind_tilemap(world, fair_find(world, FAIR_SHELF), shelf_cells, NULL));
}
