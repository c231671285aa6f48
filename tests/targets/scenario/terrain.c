/* Tiles of several shapes, smoothed pixels, merged contacts and masks. */
#include "scenario.h"

enum { SIDE = 12, PIXELS = 64, ROW_BYTES = PIXELS / 8, TERRAIN_CAPACITY = 16, STONES = 8, TERRAIN_FRAMES = 90 };

static const aabb2d_vec notch[] = {{0, 0}, {8.3f, 9.1f}, {16, 0}, {16, 16}, {0, 16}};
static const aabb2d_vec trunk[] = {{8, -19.7f}, {7.1f, 12}};
static const aabb2d_tile tree[] = {
    {.type = AABB2D_TILE_POLYGON, .count = 2, .points = trunk, .radius = 2.3f},
    {.type = AABB2D_TILE_POLYGON, .count = 1, .points = trunk, .radius = 11.9f, .is_trigger = true},
    {.type = AABB2D_TILE_LINE, .count = 3, .points = notch, .one_way = {0, -1}}};
static const aabb2d_tile scenery[] = {{.type = AABB2D_TILE_EMPTY},
                                      {.type = AABB2D_TILE_OUTLINE, .count = LENGTH(notch), .points = notch},
                                      {.type = AABB2D_TILE_GROUP, .count = LENGTH(tree), .shapes = tree},
                                      {.type = AABB2D_TILE_FULL, .is_trigger = true}};

static uint32_t cells[SIDE][SIDE];
static uint8_t pixels[PIXELS][ROW_BYTES];

static aabb2d_id add_tiles(aabb2d_world *world) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        const uint32_t value = one_in(4) ? (uint32_t)random_int(1, 3) : 0;
        cells[i / SIDE][i % SIDE] = value | (uint32_t)random_int(0, 7) * AABB2D_FLIP_DIAGONAL;
    }
    return aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cells,
                                                            .cell_bits = 32,
                                                            .columns = SIDE,
                                                            .rows = SIDE,
                                                            .tile_size = {16, 16},
                                                            .position = {100.3f, 100},
                                                            .tiles = scenery,
                                                            .tile_count = LENGTH(scenery),
                                                            .merges_contacts = true});
}

/* A bowl under the tiles. */
static void add_pixels(aabb2d_world *world) {
    for (int y = 0; y < PIXELS; y++) {
        for (int x = 0; x < PIXELS; x++) {
            if ((x - 32) * (x - 32) + y * y > 900) pixels[y][x / 8] |= (uint8_t)(0x80 >> x % 8);
        }
    }
    aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = pixels,
                                                     .cell_bits = 1,
                                                     .columns = PIXELS,
                                                     .rows = PIXELS,
                                                     .tile_size = {3, 3},
                                                     .position = {100, 300},
                                                     .smoothing = 4});
}

/* Returns whether the masks overlap. */
static bool ask_cells(const aabb2d_world *world, aabb2d_id map) {
    aabb2d_item item;
    aabb2d_box box;
    if (folded(aabb2d_cell_at(world, map, random_vec(90, 300), &item))) {
        fold(aabb2d_cell_box(world, map, item.cell_x, item.cell_y, &box));
        fold_words(&item, sizeof item);
        fold_words(&box, sizeof box);
    }
    const aabb2d_mask bowl = {.bits = pixels, .columns = PIXELS, .rows = PIXELS};
    const aabb2d_mask rim = {.bits = pixels[20], .columns = 37, .rows = 11, .row_stride = -ROW_BYTES};
    const int32_t x = random_int(-40, PIXELS), y = random_int(-12, PIXELS);
    aabb2d_mask_overlap overlap;
    if (!folded(aabb2d_masks_overlap(&bowl, &rim, x, y, &overlap))) return false;
    fold_words(&overlap, sizeof overlap);
    return true;
}

void run_terrain(void) {
    static AABB2D_WORLD_MEMORY(memory, TERRAIN_CAPACITY);
    aabb2d_world *world = aabb2d_world_init(
        &memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = TERRAIN_CAPACITY, .gravity = {0, 700}});
    const aabb2d_id map = add_tiles(world);
    add_pixels(world);
    for (int i = 0; i < STONES; i++) {
        aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                                  .shape = aabb2d_shape_circle(0, 0, 4.1f),
                                                  .position = {(float)(130 + 18 * i), i % 2 ? 70.0f : 325.0f},
                                                  .material.bounce = 0.6f});
    }
    int overlaps = 0, event_total = 0;
    for (int frame = 0; frame < TERRAIN_FRAMES; frame++) {
        int count = 0;
        aabb2d_update(world, 1.0f / 60);
        const aabb2d_event *events = aabb2d_events(world, &count);
        fold_events(events, count);
        fold_wide(aabb2d_world_hash(world));
        if (frame % 3 == 0) ask_world(world, map);
        overlaps += ask_cells(world, map);
        event_total += count;
    }
    aabb2d_tilemap_desc desc;
    if (folded(aabb2d_get_tilemap(world, map, &desc))) fold_vec(desc.position);
    draw_world(world);
    require(aabb2d_validate(world) && aabb2d_last_error(world) == NULL, "terrain that is not refused");
    require(overlaps >= 20 && event_total >= 4, "masks that overlap, and events in the tiles");
    end_stage("terrain");
}
