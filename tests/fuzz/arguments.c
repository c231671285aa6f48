/* Arguments that refer to the session or own memory: ids, filters, worlds and tilemaps. */
#include "session.h"

#include <string.h>

thing *take_thing(session *s) {
    static thing nothing;
    const int choice = take_below(&s->in, 256);
    if (choice < 250 && s->count > 0) return &s->things[choice % s->count];
    const aabb2d_id id = choice % 2 ? s->stale : ~take_bits(&s->in);
    nothing = (thing){.id = find_thing(s, id) ? 0 : id};
    nothing.character.id = nothing.id;
    return &nothing;
}

thing *take_thing_among(session *s, int32_t least_kind, int32_t most_kind) {
    thing *first = take_thing(s);
    if (!find_thing(s, first->id) || take_one_in(&s->in, 16)) return first;
    for (int i = 0; i < s->count; i++) {
        thing *t = &s->things[(first - s->things + i) % s->count];
        if (t->desc.kind >= least_kind && t->desc.kind <= most_kind) return t;
    }
    return first;
}

static int32_t take_pool(input *in, int32_t usual) {
    const int choice = take_below(in, 16);
    return choice < 10 ? usual : choice == 15 ? AABB2D_NONE : choice - 9;
}

aabb2d_world_desc take_world_desc(input *in) {
    return (aabb2d_world_desc){.max_colliders = 20 - take_below(in, 22),
                               .up = take_direction(in),
                               .gravity = take_one_in(in, 4) ? take_vec(in) : (aabb2d_vec){0, 900},
                               .max_shapes = take_pool(in, 16),
                               .max_extras = take_pool(in, 0),
                               .max_bodies = take_pool(in, 0),
                               .max_contacts = take_pool(in, 32),
                               .max_pairs = take_pool(in, 0),
                               .has_simultaneous_moves = take_newer(in, 4)};
}

static bool accept_some(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    CHECK(find_thing(context, item->id) != NULL);
    return (aabb2d_tag(world, item->id) / 16 + (uint32_t)item->cell_x) % 3 != 1;
}

const aabb2d_filter *take_filter(session *s, aabb2d_filter *storage) {
    if (!take_one_in(&s->in, 3)) return NULL;
    const int flags = take_below(&s->in, 8);
    *storage = (aabb2d_filter){.ignore = take_bits(&s->in),
                               .group = take_bits(&s->in),
                               .exclude = take_thing(s)->id,
                               .includes_triggers = flags & 1,
                               .includes_start = flags & 2,
                               .accept = flags & 4 ? accept_some : NULL,
                               .context = s};
    return storage;
}

void *dirty_block(const session *s, size_t size) {
    void *block = malloc(size > 0 ? size : 1);
    CHECK(block != NULL);
    return memset(block, s->dirt, size);
}

/* ---- Tilemaps ---- */

static int cell_bytes(const aabb2d_tilemap_desc *desc) {
    return desc->cell_stride ? desc->cell_stride : desc->cell_bits / 8;
}

static int packed_row_bytes(const aabb2d_tilemap_desc *desc) {
    return desc->cell_bits == 1 ? (desc->columns + 7) / 8 : desc->columns * cell_bytes(desc);
}

static void set_cell(map_data *map, int x, int y, int choice) {
    const aabb2d_tilemap_desc *desc = &map->desc;
    uint8_t *row = (uint8_t *)desc->cells + y * (desc->row_stride ? desc->row_stride : packed_row_bytes(desc));
    uint8_t *cell = row + x * cell_bytes(desc);
    uint32_t value = (uint32_t)choice % (desc->cell_bits == 1 ? 2 : MAX_TILES + 1);
    if (desc->cell_bits == 1) row[x / 8] = (uint8_t)((row[x / 8] & ~(0x80u >> x % 8)) | value << (7 - x % 8));
    if (desc->cell_bits == 8) *cell = (uint8_t)value;
    if (desc->cell_bits == 16) *(uint16_t *)cell = (uint16_t)value;
    if (desc->cell_bits == 32) *(uint32_t *)cell = value |= (uint32_t)choice / 16 << 28;
    map->values[y][x] = value;
}

void edit_map(map_data *map, input *in) {
    set_cell(map, take_below(in, map->desc.columns), take_below(in, map->desc.rows), take_below(in, 256));
}

/* Gives the cells a new block and frees the old. */
void move_map(map_data *map) {
    uint8_t *block = calloc(map->block_size, 1);
    CHECK(block != NULL);
    if (map->block) memcpy(block, map->block, map->block_size);
    free(map->block);
    map->block = block;
    map->desc.cells = map->desc.row_stride < 0 ? block + map->block_size + map->desc.row_stride : block;
}

/* A tile that is not a group. */
static aabb2d_tile take_tile(input *in, aabb2d_vec size, aabb2d_vec points[MAX_POINTS]) {
    aabb2d_tile tile = {.type = take_one_in(in, 32) ? AABB2D_TILE_GROUP + 1 : 1 + take_below(in, 2),
                        .one_way = take_direction(in),
                        .material = take_material(in),
                        .layer = take_bits(in),
                        .is_trigger = take_one_in(in, 3)};
    if (take_newer(in, 3)) tile.type = AABB2D_TILE_POLYGON + take_below(in, 3);
    if (tile.type < AABB2D_TILE_POLYGON || tile.type > AABB2D_TILE_LINE) return tile;
    const aabb2d_vec slope[] = {{0, size.y}, {size.x, size.y * (float)(take_below(in, 4) - 1) / 2}, size};
    memcpy(points, slope, sizeof slope);
    tile.points = points;
    tile.count = take_one_in(in, 4) ? take_points(in, points) : 3;
    if (take_newer(in, tile.type == AABB2D_TILE_POLYGON ? 3 : 64)) tile.radius = take_size(in) / 4;
    if (tile.count == 3 && take_newer(in, 4)) tile.count = 1 + take_below(in, 2);
    return tile;
}

static void take_table(map_data *map, input *in) {
    map->desc.tiles = map->tiles;
    map->desc.tile_count = MAX_TILES - take_below(in, MAX_TILES + 1);
    for (int i = 1; i < map->desc.tile_count; i++) {
        if (!take_newer(in, 4)) {
            map->tiles[i] = take_tile(in, map->desc.tile_size, map->points[i]);
            continue;
        }
        const int count = take_below(in, MAX_GROUP + 1);
        map->tiles[i] = (aabb2d_tile){.type = AABB2D_TILE_GROUP, .count = count, .shapes = map->groups[i]};
        for (int k = 0; k < count; k++) map->groups[i][k] = take_tile(in, map->desc.tile_size, map->group_points[i][k]);
    }
}

map_data *take_map(input *in) {
    static const int32_t widths[] = {8, 1, 16, 32};
    map_data *map = calloc(1, sizeof *map);
    CHECK(map != NULL);
    aabb2d_tilemap_desc *desc = &map->desc;
    *desc = (aabb2d_tilemap_desc){.cell_bits = widths[take_below(in, 4)],
                                  .columns = 1 + take_below(in, MAX_SIDE),
                                  .rows = 1 + take_below(in, MAX_SIDE),
                                  .tile_size = {take_size(in), take_size(in)},
                                  .position = take_vec(in),
                                  .kind = take_one_in(in, 32) ? AABB2D_KIND_ACTOR : take_below(in, 2),
                                  .material = take_material(in),
                                  .merges_contacts = take_newer(in, 3),
                                  .smoothing = take_newer(in, 4) ? take_below(in, 19) - 1 : 0};
    if (desc->cell_bits > 1 && take_one_in(in, 4)) desc->cell_stride = 8;
    desc->row_stride = (take_below(in, 3) - 1) * ((packed_row_bytes(desc) + 7) / 4 * 4);
    map->block_size = (size_t)desc->rows * (size_t)(desc->row_stride ? abs(desc->row_stride) : packed_row_bytes(desc));
    move_map(map);
    if (take_one_in(in, 2)) take_table(map, in);
    const int seed = take_below(in, 256);
    for (int i = 0; i < desc->columns * desc->rows; i++) {
        const int scrambled = (i * i * seed + 7 * i + seed) % 251;
        set_cell(map, i % desc->columns, i / desc->columns, scrambled % 3 ? 0 : scrambled);
    }
    return map;
}

void free_map(map_data *map) {
    if (map) free(map->block);
    free(map);
}
