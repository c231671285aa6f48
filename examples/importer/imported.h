/* What every imported map shares: its types, and the code that adds it to a world. The importer copies this into
   each header that it writes. Lengths are the editor's pixels, y grows downward, and text is UTF-8. */
#ifndef IMPORTED_H
#define IMPORTED_H

#include "aabb2d.h"

typedef struct imported_property {
    const char *name; /* what a class or a list holds is named "outer.inner" or "outer.0" */
    const char *text;
    double number; /* 1 for true, and 0 for text that is no number */
} imported_property;

typedef struct imported_properties {
    const imported_property *items;
    int32_t count;
} imported_properties;

/* An object of Tiled or an entity of LDtk, whether or not it collides. */
typedef struct imported_entity {
    const char *name, *type, *layer;
    const char *id; /* as a property that refers to it has it */
    aabb2d_vec position;
    float angle;            /* radians from +x toward +y, about the position */
    aabb2d_box bounds;      /* as it is turned */
    uint32_t gid;           /* of a tile object, with its flip bits */
    const aabb2d_vec *path; /* the points of a polygon or a polyline, in the world */
    int32_t path_count;
    const aabb2d_tile *shapes; /* its colliders, in the world: each a polygon, an outline or a line */
    int32_t shape_count;
    imported_properties properties;
} imported_entity;

/* What the editor knows a cell's value as. */
typedef struct imported_tile {
    uint32_t id; /* Tiled's gid without flip bits, an IntGrid's value, or the id of an LDtk tile */
    const char *type;
    imported_properties properties;
} imported_tile;

typedef struct imported_tilemap {
    const char *layer;
    const void *cells;
    int32_t cell_bits, columns, rows;
    aabb2d_vec tile_size, position;
    const aabb2d_tile *tiles;     /* indexed by a cell's value */
    const imported_tile *sources; /* and so are these */
    int32_t tile_count;
    bool merges_contacts;
} imported_tilemap;

/* A Tiled map is one level. A collider's tag is first_tag plus the index of its entity or, after those, its tilemap. */
typedef struct imported_level {
    const char *name, *world;
    int32_t depth;
    aabb2d_box bounds; /* of the level, its colliders, and its entities but for pictures */
    aabb2d_vec tile_size;
    const imported_entity *entities;
    int32_t entity_count;
    const imported_tilemap *tilemaps;
    int32_t tilemap_count;
    const imported_entity *spawn; /* where the player starts, or NULL if nothing is named so */
    uint32_t first_tag;
    imported_properties properties;
} imported_level;

/* Each of these three is NULL if there is none. */
static inline const imported_property *imported_find(const imported_properties *properties, const char *name) {
    for (int32_t i = 0; i < properties->count; i++) {
        const char *own = properties->items[i].name, *wanted = name;
        for (; *own && *own == *wanted; own++) wanted++;
        if (*own == *wanted) return &properties->items[i];
    }
    return NULL;
}

static inline const imported_entity *imported_entity_of(const imported_level *level, uint32_t tag) {
    const uint32_t index = tag - level->first_tag;
    return index < (uint32_t)level->entity_count ? &level->entities[index] : NULL;
}

static inline const imported_tilemap *imported_tilemap_of(const imported_level *level, uint32_t tag) {
    const uint32_t index = tag - level->first_tag - (uint32_t)level->entity_count;
    return index < (uint32_t)level->tilemap_count ? &level->tilemaps[index] : NULL;
}

#ifdef __cplusplus
#define IMPORTED_ZERO \
    {}
#else
#define IMPORTED_ZERO \
    { 0 }
#endif

static inline aabb2d_id imported_add_shape(aabb2d_world *world, const aabb2d_tile *shape, uint32_t tag) {
    aabb2d_collider_desc desc = IMPORTED_ZERO;
    desc.layer = shape->layer;
    desc.is_trigger = shape->is_trigger;
    desc.one_way = shape->one_way;
    desc.material = shape->material;
    desc.tag = tag;
    if (shape->type != AABB2D_TILE_POLYGON) {
        return aabb2d_add_outline(world, &desc, shape->points, shape->count, shape->type == AABB2D_TILE_OUTLINE);
    }
    desc.shape = aabb2d_shape_polygon(shape->points, shape->count);
    if (shape->radius > 0) desc.shape = aabb2d_shape_rounded(&desc.shape, shape->radius);
    return aabb2d_add(world, &desc);
}

static inline aabb2d_id imported_add_tilemap(aabb2d_world *world, const imported_tilemap *map, uint32_t tag) {
    aabb2d_tilemap_desc desc = IMPORTED_ZERO;
    desc.cells = map->cells;
    desc.cell_bits = map->cell_bits;
    desc.columns = map->columns;
    desc.rows = map->rows;
    desc.tile_size = map->tile_size;
    desc.position = map->position;
    desc.tiles = map->tiles;
    desc.tile_count = map->tile_count;
    desc.merges_contacts = map->merges_contacts;
    desc.tag = tag;
    return aabb2d_add_tilemap(world, &desc);
}

/* Adds a level's colliders as statics. If the world refuses one this is false, aabb2d_last_error says why, and the
   earlier ones stay. */
static inline bool imported_add_level(aabb2d_world *world, const imported_level *level) {
    uint32_t tag = level->first_tag;
    for (int32_t i = 0; i < level->entity_count; i++, tag++) {
        for (int32_t k = 0; k < level->entities[i].shape_count; k++) {
            if (!imported_add_shape(world, &level->entities[i].shapes[k], tag)) return false;
        }
    }
    for (int32_t i = 0; i < level->tilemap_count; i++, tag++) {
        if (!imported_add_tilemap(world, &level->tilemaps[i], tag)) return false;
    }
    return true;
}

/* Gives a level's tilemaps their arrays again, after aabb2d_load. `ids` are the world's, from aabb2d_colliders. False
   if the save's layout is not this level's, as a stranger's may not be. */
static inline bool imported_rebind_level(aabb2d_world *world, const imported_level *level, const aabb2d_id *ids,
                                         int count) {
    for (int i = 0; i < count; i++) {
        const imported_tilemap *const map = imported_tilemap_of(level, aabb2d_tag(world, ids[i]));
        aabb2d_tilemap_desc saved;
        if (!map) continue;
        const int32_t bytes = map->cell_bits / 8;
        const bool is_same = aabb2d_get_tilemap(world, ids[i], &saved) && saved.cell_bits == map->cell_bits &&
                             saved.columns == map->columns && saved.rows == map->rows && saved.cell_stride == bytes &&
                             saved.row_stride == bytes * map->columns && saved.tile_count == map->tile_count;
        if (!is_same || !aabb2d_rebind_tilemap(world, ids[i], map->cells, map->tiles)) return false;
    }
    return true;
}

#endif
