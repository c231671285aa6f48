#include "oracle.h"

#include <math.h>

enum { MAX_DIFFERENCES = AABB2D_MAX_POLYGON_POINTS * AABB2D_MAX_POLYGON_POINTS, SEARCH_STEPS = 64 };

/* Shapes a and b overlap exactly when `start` is within `radius` of the hull. */
typedef struct difference {
    oracle_vec hull[MAX_DIFFERENCES + 1];
    int count;
    long double radius;
    oracle_vec start;
} difference;

/* What a point has learnt of a boundary, edge by edge. */
typedef struct survey {
    long double least_squared;
    bool is_inside;
} survey;

static long double lesser(long double a, long double b) { return a < b ? a : b; }
static long double greater(long double a, long double b) { return a > b ? a : b; }
static long double clamp_unit(long double value) { return lesser(1, greater(0, value)); }
static oracle_vec widen(aabb2d_vec v) { return (oracle_vec){v.x, v.y}; }
static oracle_vec minus(oracle_vec a, oracle_vec b) { return (oracle_vec){a.x - b.x, a.y - b.y}; }
static long double dot(oracle_vec a, oracle_vec b) { return a.x * b.x + a.y * b.y; }
static long double cross(oracle_vec a, oracle_vec b) { return a.x * b.y - a.y * b.x; }

static void survey_edge(survey *seen, oracle_vec point, oracle_vec from, oracle_vec to) {
    const oracle_vec edge = minus(to, from), offset = minus(point, from);
    const long double along = dot(offset, edge), length_squared = dot(edge, edge), side = cross(edge, offset);
    const oracle_vec to_end = along <= 0 ? offset : minus(point, to);
    const bool is_beside = along > 0 && along < length_squared;
    seen->least_squared = lesser(seen->least_squared, is_beside ? side * side / length_squared : dot(to_end, to_end));
    if ((from.y > point.y) != (to.y > point.y) && (side > 0) == (edge.y > 0)) seen->is_inside = !seen->is_inside;
}

/* Appends to a chain of left turns, never dropping its first `fixed` points. */
static void extend_hull(difference *pair, int fixed, oracle_vec point) {
    while (pair->count > fixed) {
        const oracle_vec last = pair->hull[pair->count - 1], before = pair->hull[pair->count - 2];
        if (cross(minus(last, before), minus(point, last)) > 0) break;
        pair->count--;
    }
    pair->hull[pair->count++] = point;
}

static void subtract_shapes(difference *pair, const aabb2d_shape *a, aabb2d_vec a_position, const aabb2d_shape *b,
                            aabb2d_vec b_position) {
    oracle_vec sorted[MAX_DIFFERENCES];
    int count = 0;
    for (int i = 0; i < a->count; i++) {
        for (int j = 0; j < b->count; j++) {
            const oracle_vec point = minus(widen(b->points[j]), widen(a->points[i]));
            int at = count++;
            for (; at > 0; at--) {
                const oracle_vec other = sorted[at - 1];
                if (other.x < point.x || (other.x == point.x && other.y <= point.y)) break;
                sorted[at] = other;
            }
            sorted[at] = point;
        }
    }
    /* Andrew's monotone chain. The hull ends on its first point again, unless it has only one. */
    pair->count = 0;
    for (int i = 0; i < count; i++) extend_hull(pair, 1, sorted[i]);
    const int lower_count = pair->count;
    for (int i = count - 2; i >= 0; i--) extend_hull(pair, lower_count, sorted[i]);
    pair->radius = (long double)a->radius + b->radius;
    pair->start = minus(widen(a_position), widen(b_position));
}

static long double distance_at(const difference *pair, aabb2d_vec delta, long double time) {
    const oracle_vec point = {pair->start.x + delta.x * time, pair->start.y + delta.y * time};
    survey seen = {HUGE_VALL, false};
    for (int i = 0; i < pair->count; i++) survey_edge(&seen, point, pair->hull[i > 0 ? i - 1 : 0], pair->hull[i]);
    return (seen.is_inside ? -1 : 1) * sqrtl(seen.least_squared) - pair->radius;
}

/* The times in 0..1 between which the moving point is abreast of the hull, widened by a margin. */
static void times_abreast(const difference *pair, aabb2d_vec delta, long double margin, long double *first,
                          long double *last) {
    const long double length_squared = dot(widen(delta), widen(delta));
    *first = *last = 0;
    if (length_squared == 0) return;
    long double low = HUGE_VALL, high = -HUGE_VALL;
    for (int i = 0; i < pair->count; i++) {
        const long double time = dot(minus(pair->hull[i], pair->start), widen(delta)) / length_squared;
        low = lesser(low, time);
        high = greater(high, time);
    }
    *first = clamp_unit(low - margin / sqrtl(length_squared));
    *last = clamp_unit(high + margin / sqrtl(length_squared));
}

/* The signed distance to a convex set is convex along a line, so a golden-section search finds its least. */
static long double deepest_time(const difference *pair, aabb2d_vec delta) {
    const long double golden = 0.61803398874989484820L;
    long double low, high;
    times_abreast(pair, delta, 0, &low, &high);
    long double left = high - golden * (high - low), right = low + golden * (high - low);
    long double at_left = distance_at(pair, delta, left), at_right = distance_at(pair, delta, right);
    for (int step = 0; step < SEARCH_STEPS && low < high; step++) {
        if (at_left <= at_right) {
            high = right;
            right = left;
            at_right = at_left;
            left = high - golden * (high - low);
            at_left = distance_at(pair, delta, left);
        } else {
            low = left;
            left = right;
            at_left = at_right;
            right = low + golden * (high - low);
            at_right = distance_at(pair, delta, right);
        }
    }
    return distance_at(pair, delta, low) <= distance_at(pair, delta, high) ? low : high;
}

/* How far a placed shape reaches along a unit direction. */
static long double reach(const aabb2d_shape *shape, aabb2d_vec position, oracle_vec direction) {
    long double farthest = -HUGE_VALL;
    for (int i = 0; i < shape->count; i++) farthest = greater(farthest, dot(widen(shape->points[i]), direction));
    return farthest + shape->radius + dot(widen(position), direction);
}

oracle_box oracle_bounds(const aabb2d_shape *shape, aabb2d_vec position) {
    return (oracle_box){{-reach(shape, position, (oracle_vec){-1, 0}), -reach(shape, position, (oracle_vec){0, -1})},
                        {reach(shape, position, (oracle_vec){1, 0}), reach(shape, position, (oracle_vec){0, 1})}};
}

long double oracle_tolerance(const aabb2d_shape *shape, aabb2d_vec position) {
    const oracle_box box = oracle_bounds(shape, position);
    const long double size = lesser(box.max.x - box.min.x, box.max.y - box.min.y);
    const long double of_bounds = greater(greater(-box.min.x, box.max.x), greater(-box.min.y, box.max.y));
    const long double magnitude = greater(of_bounds, greater(fabsl(position.x), fabsl(position.y)));
    const long double tolerance = greater(magnitude / 4194304, size / 4096);
    return size > 0 ? lesser(tolerance, size / 4) : tolerance;
}

long double oracle_distance(const aabb2d_shape *a, aabb2d_vec a_position, const aabb2d_shape *b,
                            aabb2d_vec b_position) {
    return oracle_distance_at(a, a_position, (aabb2d_vec){0, 0}, 0, b, b_position);
}

long double oracle_point_distance(const aabb2d_shape *shape, aabb2d_vec position, aabb2d_vec point) {
    const aabb2d_shape speck = {.type = AABB2D_SHAPE_CIRCLE, .count = 1};
    return oracle_distance(&speck, point, shape, position);
}

long double oracle_outline_distance(const aabb2d_vec *points, int count, bool is_closed, aabb2d_vec position,
                                    aabb2d_vec point) {
    const oracle_vec local = minus(widen(point), widen(position));
    survey seen = {HUGE_VALL, false};
    for (int i = 0; i < count - (is_closed ? 0 : 1); i++) {
        survey_edge(&seen, local, widen(points[i]), widen(points[(i + 1) % count]));
    }
    return (is_closed && seen.is_inside ? -1 : 1) * sqrtl(seen.least_squared);
}

long double oracle_separation(const aabb2d_shape *a, aabb2d_vec a_position, const aabb2d_shape *b,
                              aabb2d_vec b_position, aabb2d_vec normal) {
    const long double length = sqrtl(dot(widen(normal), widen(normal)));
    const oracle_vec out = {normal.x / length, normal.y / length}, back = {-out.x, -out.y};
    return -reach(a, a_position, back) - reach(b, b_position, out);
}

long double oracle_distance_at(const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec delta, long double time,
                               const aabb2d_shape *b, aabb2d_vec b_position) {
    difference pair;
    subtract_shapes(&pair, a, a_position, b, b_position);
    return distance_at(&pair, delta, time);
}

long double oracle_path_distance(const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec delta, const aabb2d_shape *b,
                                 aabb2d_vec b_position) {
    difference pair;
    subtract_shapes(&pair, a, a_position, b, b_position);
    return distance_at(&pair, delta, deepest_time(&pair, delta));
}

long double oracle_time_of_impact(const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec delta, const aabb2d_shape *b,
                                  aabb2d_vec b_position, long double distance) {
    difference pair;
    subtract_shapes(&pair, a, a_position, b, b_position);
    if (distance_at(&pair, delta, 0) <= distance) return 0;
    long double before, unused, after = deepest_time(&pair, delta);
    if (distance_at(&pair, delta, after) > distance) return -1;
    times_abreast(&pair, delta, pair.radius + fabsl(distance), &before, &unused);
    for (int step = 0; step < SEARCH_STEPS; step++) {
        const long double middle = (before + after) / 2;
        *(distance_at(&pair, delta, middle) <= distance ? &after : &before) = middle;
    }
    return after;
}
