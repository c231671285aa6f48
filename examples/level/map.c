/* Takes the place of level.c, so that the demo and the soak play a map that the importer wrote. The world is made by
   the map's own header. `shapes` lists the same solids once more, tile by tile, for the soak's oracle. */
#include "../importer/imported.h"
#include "level.h"

#include <stdio.h>
#include <stdlib.h>

/* level.mk defines these from the header. */
extern const imported_level *const linked_levels;
extern const int linked_level_count, linked_colliders, linked_shapes;

#define MAX_FLOORS 64    /* looked at in one column */
#define MAX_COLUMNS 4096 /* searched for a floor */
#define LIFT_STEPS 64    /* by which a buried spawn may rise, each an eighth of its height */

static bool fail(level_error *error, const char *cause) {
    error->line = 0;
    (void)snprintf(error->message, sizeof error->message, "%s", cause);
    return false;
}

/* A tile that is no group is its own one shape. */
static const aabb2d_tile *shapes_of(const aabb2d_tile *tile, int *count) {
    *count = tile->type == AABB2D_TILE_GROUP ? tile->count : tile->type != AABB2D_TILE_EMPTY;
    return tile->type == AABB2D_TILE_GROUP ? tile->shapes : tile;
}

/* ---- Listing the solids ---- */

static bool list_shape(level_data *level, const aabb2d_tile *tile, level_rect cell, uint32_t tag) {
    if (tile->is_trigger) return true;
    if ((level->shape_count & (level->shape_count - 1)) == 0) { /* the room doubles at each power of two */
        level_shape *const grown = realloc(level->shapes, (2 * (size_t)level->shape_count + 1) * sizeof *grown);
        if (!grown) return false;
        level->shapes = grown;
    }
    level_shape *const shape = &level->shapes[level->shape_count++];
    *shape = (level_shape){.line = (int)tag, .is_one_way = tile->one_way.y < 0};
    level->has_turned_one_ways |= tile->one_way.x != 0 || tile->one_way.y > 0;
    if (tile->type == AABB2D_TILE_FULL) {
        shape->kind = LEVEL_BOX;
        shape->box = cell;
    } else if (tile->count == 1) {
        shape->kind = LEVEL_CIRCLE;
        shape->circle = (aabb2d_circle){{cell.x + tile->points->x, cell.y + tile->points->y}, tile->radius};
    } else {
        shape->kind = tile->type == AABB2D_TILE_LINE || tile->count == 2 ? LEVEL_CHAIN : LEVEL_POLY;
        shape->radius = tile->radius;
        shape->points = calloc((size_t)tile->count, sizeof *shape->points);
        if (!shape->points) return false;
        shape->count = tile->count;
        for (int i = 0; i < tile->count; i++) {
            shape->points[i] = (aabb2d_vec){cell.x + tile->points[i].x, cell.y + tile->points[i].y};
        }
    }
    return true;
}

static uint32_t cell_value(const imported_tilemap *map, int index) {
    if (map->cell_bits == 8) return ((const uint8_t *)map->cells)[index];
    return map->cell_bits == 16 ? ((const uint16_t *)map->cells)[index] : ((const uint32_t *)map->cells)[index];
}

static bool list_tilemap(level_data *level, const imported_tilemap *map, uint32_t tag) {
    for (int i = 0; i < map->columns * map->rows; i++) {
        const int column = i % map->columns, row = i / map->columns;
        const level_rect cell = {map->position.x + (float)column * map->tile_size.x,
                                 map->position.y + (float)row * map->tile_size.y, map->tile_size.x, map->tile_size.y};
        int count = 0;
        const aabb2d_tile *const shapes = shapes_of(&map->tiles[cell_value(map, i)], &count);
        for (int k = 0; k < count; k++) {
            if (!list_shape(level, &shapes[k], cell, tag)) return false;
        }
    }
    return true;
}

static bool list_level(level_data *level, const imported_level *from) {
    uint32_t tag = from->first_tag;
    for (int i = 0; i < from->entity_count; i++, tag++) {
        for (int k = 0; k < from->entities[i].shape_count; k++) {
            if (!list_shape(level, &from->entities[i].shapes[k], (level_rect){0}, tag)) return false;
        }
    }
    for (int i = 0; i < from->tilemap_count; i++, tag++) {
        if (!list_tilemap(level, &from->tilemaps[i], tag)) return false;
    }
    return true;
}

/* ---- Finding a spawn ---- */

static bool is_clear(const aabb2d_world *world, level_rect rect) {
    int total = 0;
    aabb2d_query_box(world, aabb2d_box_from_corner(rect.x, rect.y, rect.width, rect.height), NULL, NULL, 0, &total);
    return total == 0;
}

/* A mark with no size is where the feet go. One that is in the ground rises out of it. */
static bool fit_at_mark(const aabb2d_world *world, const imported_entity *mark, level_rect *spawn) {
    const aabb2d_box box = mark->bounds;
    const bool has_size = box.max.x > box.min.x && box.max.y > box.min.y;
    const float width = has_size ? box.max.x - box.min.x : spawn->width;
    const float height = has_size ? box.max.y - box.min.y : spawn->height;
    for (int step = 0; step < LIFT_STEPS; step++) {
        const level_rect at = {(box.min.x + box.max.x - width) / 2, box.max.y - height * (1 + (float)step / 8), width,
                               height};
        if (!is_clear(world, at)) continue;
        *spawn = at;
        return true;
    }
    return false;
}

/* The lowest floor in the leftmost column that has one with room to each side, inside the bounds. */
static bool fit_on_floor(const aabb2d_world *world, aabb2d_box bounds, level_rect *spawn) {
    const float width = spawn->width, height = spawn->height, span = bounds.max.x - bounds.min.x;
    const float step = span / MAX_COLUMNS > width ? span / MAX_COLUMNS : width;
    for (int column = 2; (float)column * step < span; column++) {
        const aabb2d_vec top = {bounds.min.x + (float)column * step, bounds.min.y - 1};
        aabb2d_hit hits[MAX_FLOORS];
        int count =
            aabb2d_cast_ray_all(world, top, (aabb2d_vec){0, bounds.max.y - top.y}, NULL, hits, MAX_FLOORS, NULL);
        while (count-- > 0) {
            const level_rect room = {top.x - 1.5f * width, hits[count].point.y - 1.25f * height, 3 * width, height};
            if (hits[count].normal.y > -0.9f || room.y < bounds.min.y || !is_clear(world, room)) continue;
            *spawn = (level_rect){room.x + width, room.y, width, height};
            return true;
        }
    }
    return false;
}

/* With no mark and no floor, it falls in from above. */
static level_rect find_spawn(const aabb2d_world *world, aabb2d_box bounds) {
    const float unit = linked_levels[0].tile_size.y;
    level_rect spawn = {(bounds.min.x + bounds.max.x) / 2, bounds.min.y - unit, 0.625f * unit, 0.875f * unit};
    for (int i = 0; i < linked_level_count; i++) {
        if (linked_levels[i].spawn && fit_at_mark(world, linked_levels[i].spawn, &spawn)) return spawn;
    }
    fit_on_floor(world, bounds, &spawn);
    return spawn;
}

/* ---- The calls of level.h that the demo and the soak use ---- */

bool level_load(level_data *level, const char *path, level_error *error) {
    (void)path;
    *level = (level_data){0};
    aabb2d_world *const world = level_new_world(level, 1, error);
    if (!world) return false;
    level->spawns = malloc(sizeof *level->spawns);
    bool has_room = level->spawns != NULL;
    if (has_room) level->spawns[level->spawn_count++] = find_spawn(world, level_bounds(level));
    free(world);
    for (int i = 0; has_room && i < linked_level_count; i++) has_room = list_level(level, &linked_levels[i]);
    if (!has_room) level_free(level);
    return has_room || fail(error, "out of memory");
}

void level_free(level_data *level) {
    while (level->shape_count > 0) free(level->shapes[--level->shape_count].points);
    free(level->shapes);
    free(level->spawns);
    *level = (level_data){0};
}

aabb2d_box level_bounds(const level_data *level) {
    aabb2d_box bounds = linked_levels[0].bounds;
    for (int i = 1; i < linked_level_count; i++) bounds = aabb2d_box_union(bounds, linked_levels[i].bounds);
    if (level->spawn_count == 0) return bounds;
    const level_rect spawn = level->spawns[0];
    return aabb2d_box_union(bounds, aabb2d_box_from_corner(spawn.x, spawn.y, spawn.width, spawn.height));
}

aabb2d_world *level_new_world(const level_data *level, int spare_colliders, level_error *error) {
    (void)level;
    const aabb2d_world_desc desc = {.max_colliders = linked_colliders + spare_colliders,
                                    .max_shapes = linked_shapes + spare_colliders};
    const size_t size = aabb2d_world_size(&desc);
    void *const memory = size > 0 ? malloc(size) : NULL;
    aabb2d_world *const world = memory ? aabb2d_world_init(memory, size, &desc) : NULL;
    bool is_added = world != NULL;
    for (int i = 0; is_added && i < linked_level_count; i++) is_added = imported_add_level(world, &linked_levels[i]);
    if (is_added) return world;
    fail(error, world ? aabb2d_last_error(world) : "no room for its world");
    free(memory);
    return NULL;
}

bool level_is_one_way(const level_data *level, const aabb2d_world *world, const aabb2d_item *item) {
    (void)level;
    aabb2d_collider_desc desc;
    if (!aabb2d_get(world, item->id, &desc)) return false;
    for (int i = 0; i < linked_level_count; i++) {
        const imported_tilemap *const map = imported_tilemap_of(&linked_levels[i], desc.tag);
        int count = 0;
        const aabb2d_tile *const shapes = map ? shapes_of(&map->tiles[item->cell_value], &count) : NULL;
        for (int k = 0; k < count; k++) {
            if (shapes[k].one_way.y != 0) return true;
        }
    }
    return desc.one_way.y != 0;
}

void level_print_error(const char *path, const level_error *error) {
    (void)fprintf(stderr, "%s: %s\n", path, error->message);
}
