/* A level as one mover sees it. Each obstacle is grown by the mover's shape, which leaves the mover a point: its
   centre. This is built from the parsed level, in doubles, and calls nothing in the library. y grows downward. */
#ifndef SPACE_H
#define SPACE_H

#include "../../examples/level/level.h"

typedef struct point {
    double x, y;
} point;

typedef struct area {
    point min, max;
} area;

/* A box with these half sides, rounded by a radius: so also a circle, or an upright capsule. */
typedef struct figure {
    point half;
    double radius;
} figure;

/* A polygon's corner, with the outward normal and the length of the edge that leaves it. */
typedef struct corner {
    point at, normal;
    double length;
} corner;

typedef enum piece_role {
    PIECE_SOLID,
    PIECE_LEDGE, /* one-way: only its top blocks */
    PIECE_VEIL   /* the rest of a one-way outline, which never blocks */
} piece_role;

/* A convex polygon and a radius. A concave outline is a piece for each edge and a fill for its inside. */
typedef struct piece {
    area bounds;
    point origin; /* the corners are relative to it, so equal tiles share them */
    double radius;
    int first_corner, corner_count;
    int line; /* of the level file: the same for all pieces of one shape or grid */
    piece_role role;
    bool is_fill;
} piece;

typedef struct space {
    piece *pieces;
    corner *corners;
    int piece_count, corner_count;
    /* The index: square buckets, each listing the pieces whose bounds touch it. */
    area bounds;
    double bucket_size;
    int columns, rows;
    int *bucket_starts, *members;
} space;

typedef struct space_search {
    const space *in;
    area within;
    int first_column, last_column, first_row, last_row, column, row, member;
} space_search;

/* realloc that ends the program on failure. */
void *must_resize(void *memory, size_t count, size_t size);

space space_build(const level_data *level, figure mover);
void space_free(space *s);

/* space_next gives each piece whose bounds touch the area once, and then NULL. */
space_search space_find(const space *s, area within);
const piece *space_next(space_search *search);

area area_around(point a, point b, double margin);
area area_union(area a, area b);
bool area_holds(area box, point p);
double point_distance(point a, point b);

/* A corner in the level's coordinates. */
corner piece_corner(const space *s, const piece *p, int index);

/* How far a point is inside; negative outside. A fill gives plus or minus infinity. */
double piece_depth(const space *s, const piece *p, point at);

/* The piece's highest point at this x, and the normal there. False when it has none. */
bool piece_top(const space *s, const piece *p, double x, double *y, point *normal);

/* A solid that the point, or some point of the segment, is more than `depth` inside; or NULL. */
const piece *space_solid_at(const space *s, point at, double depth);
const piece *space_solid_between(const space *s, point from, point to, double depth);

/* True when some path of at most this length joins the points, never more than `depth` inside a solid. */
bool space_has_path(const space *s, point from, point to, double length, double depth);

#endif
