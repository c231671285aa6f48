/* Reads the text levels that README.md in this folder describes.

   level_parse and level_load turn text into plain data, and call nothing in aabb2d.h. level_add then puts that
   data in a world. Compile level.c with your program, which supplies AABB2D_IMPLEMENTATION. */
#ifndef LEVEL_H
#define LEVEL_H

#ifndef AABB2D_H
#include "aabb2d.h"
#endif

#define LEVEL_MAX_BYTES (64L * 1024 * 1024) /* the largest text that is read */
#define LEVEL_LETTERS 128                   /* a grid's cells are ASCII letters */

typedef struct level_rect {
    float x, y, width, height;
} level_rect;

typedef enum level_kind { LEVEL_BOX, LEVEL_CIRCLE, LEVEL_POLY, LEVEL_CHAIN } level_kind;

/* A `box`, `circle`, `poly` or `chain` line, as written. Fields of the other kinds are zero. */
typedef struct level_shape {
    level_kind kind;
    int line;
    bool is_one_way;
    level_rect box;
    aabb2d_circle circle;
    aabb2d_vec *points; /* of a poly or a chain */
    int count;
    float radius; /* of a chain: only an editor's capsule has one */
} level_shape;

/* A `tiles` line and its rows. */
typedef struct level_grid {
    int line;
    int columns, rows;
    aabb2d_vec tile_size, position;
    uint8_t *cells; /* the letters, row by row; each indexes the level's `tiles` */
} level_grid;

/* All zero is an empty level. It owns its arrays and never points into itself, so it may be moved. */
typedef struct level_data {
    level_rect *spawns;
    level_shape *shapes;
    level_grid *grids;
    int spawn_count, shape_count, grid_count;
    aabb2d_tile *tiles;            /* LEVEL_LETTERS of them, by letter; `#` and `-` are filled in */
    int tile_lines[LEVEL_LETTERS]; /* where each letter was defined, or 0 */
    bool has_turned_one_ways;      /* an editor's map has some that do not face up, which `shapes` cannot say */
} level_data;

typedef struct level_error {
    int line;          /* from 1, or 0 when no one line is at fault */
    char message[256]; /* the cause, without the line */
} level_error;

/* Each fills `level`, to be released with level_free. On failure it is left empty, and `error` says why.
   The text needs no terminator and is not kept. Memory use is in proportion to its size. */
bool level_parse(level_data *level, const char *text, size_t size, level_error *error);
bool level_load(level_data *level, const char *path, level_error *error);
void level_free(level_data *level);

/* The box around every shape, grid and spawn; all zero when there are none. */
aabb2d_box level_bounds(const level_data *level);

/* A desc with room for the level and for `spare_colliders` more. */
aabb2d_world_desc level_world_desc(const level_data *level, int spare_colliders);

/* Adds the shapes and grids as statics, each with its line as its tag. The world borrows the level's cells and
   tiles, so free the level last. When the library refuses one, `error` says why, and the earlier ones stay. */
bool level_add(const level_data *level, aabb2d_world *world, level_error *error);

/* Allocates a world and adds the level to it. Release it with free(). NULL on failure. */
aabb2d_world *level_new_world(const level_data *level, int spare_colliders, level_error *error);

/* True when a collider or a cell of the level blocks from one side only. */
bool level_is_one_way(const level_data *level, const aabb2d_world *world, const aabb2d_item *item);

/* Writes "PATH:LINE: MESSAGE" to standard error. */
void level_print_error(const char *path, const level_error *error);

#endif
