/* Slow, plain geometry in long double, to judge the library by. It reads shapes, and calls nothing in the
   library. Two shapes become one point against the hull of their Minkowski difference, and paths are searched
   numerically, so it shares no method with the library either. Link with -lm. */
#ifndef ORACLE_H
#define ORACLE_H

#include "aabb2d.h"

typedef struct oracle_vec {
    long double x, y;
} oracle_vec;

typedef struct oracle_box {
    oracle_vec min, max;
} oracle_box;

oracle_box oracle_bounds(const aabb2d_shape *shape, aabb2d_vec position);

/* The manual's tol for this shape at this position. */
long double oracle_tolerance(const aabb2d_shape *shape, aabb2d_vec position);

/* Distances are signed: when negative, they are minus the shortest way out. */
long double oracle_distance(const aabb2d_shape *a, aabb2d_vec a_position, const aabb2d_shape *b, aabb2d_vec b_position);
long double oracle_point_distance(const aabb2d_shape *shape, aabb2d_vec position, aabb2d_vec point);

/* From a point to an outline, which may be concave. Negative inside a closed one. */
long double oracle_outline_distance(const aabb2d_vec *points, int count, bool is_closed, aabb2d_vec position,
                                    aabb2d_vec point);

/* The gap between the shapes along a normal that points from b to a. The best normal gives the distance. */
long double oracle_separation(const aabb2d_shape *a, aabb2d_vec a_position, const aabb2d_shape *b,
                              aabb2d_vec b_position, aabb2d_vec normal);

/* The distance once a has moved by time * delta. */
long double oracle_distance_at(const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec delta, long double time,
                               const aabb2d_shape *b, aabb2d_vec b_position);

/* The least distance while a moves by delta: minus the depth of the path's deepest point. */
long double oracle_path_distance(const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec delta, const aabb2d_shape *b,
                                 aabb2d_vec b_position);

/* The first time in 0..1 at which the distance is at most `distance`, or -1 if there is none. */
long double oracle_time_of_impact(const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec delta, const aabb2d_shape *b,
                                  aabb2d_vec b_position, long double distance);

#endif
