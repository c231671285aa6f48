#include "space.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define HALF_TURN 3.14159265358979323846
#define MAX_BUCKETS_ACROSS 2048

void *must_resize(void *memory, size_t count, size_t size) {
    void *const resized = realloc(memory, (count > 0 ? count : 1) * size);
    if (resized) return resized;
    (void)fputs("out of memory\n", stderr);
    exit(2);
}

/* Makes room for one more item, by doubling whenever the count is a power of two. */
static void *with_room(void *items, int count, size_t size) {
    return (count & (count - 1)) != 0 ? items : must_resize(items, 2 * (size_t)count, size);
}

/* ---- Points and areas ---- */

static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }
static point minus(point a, point b) { return (point){a.x - b.x, a.y - b.y}; }
static double dot(point a, point b) { return a.x * b.x + a.y * b.y; }
static double turn(point a, point b, point c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }
static point point_of(aabb2d_vec v) { return (point){v.x, v.y}; }

double point_distance(point a, point b) { return sqrt(dot(minus(a, b), minus(a, b))); }

area area_around(point a, point b, double margin) {
    return (area){{lesser(a.x, b.x) - margin, lesser(a.y, b.y) - margin},
                  {greater(a.x, b.x) + margin, greater(a.y, b.y) + margin}};
}

area area_union(area a, area b) { return (area){area_around(a.min, b.min, 0).min, area_around(a.max, b.max, 0).max}; }

static bool areas_touch(area a, area b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

bool area_holds(area box, point p) { return areas_touch(box, (area){p, p}); }

static double distance_to_segment(point p, point a, point b) {
    const point along = minus(b, a);
    const double squared = dot(along, along);
    const double t = squared > 0 ? greater(0, lesser(1, dot(minus(p, a), along) / squared)) : 0;
    return point_distance(p, (point){a.x + t * along.x, a.y + t * along.y});
}

static double distance_between_segments(point a, point b, point c, point d) {
    if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return 0;
    return lesser(lesser(distance_to_segment(a, c, d), distance_to_segment(b, c, d)),
                  lesser(distance_to_segment(c, a, b), distance_to_segment(d, a, b)));
}

/* ---- Building ---- */

static int compare_points(const void *left, const void *right) {
    const point *const a = left, *const b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

/* Sorts the points, and writes their hull, which needs room for twice as many. */
static int convex_hull(point *points, int count, point *hull) {
    qsort(points, (size_t)count, sizeof *points, compare_points);
    int size = 0;
    for (int side = 0; side < 2; side++) {
        const int base = size;
        for (int i = 0; i < count; i++) {
            const point next = points[side == 0 ? i : count - 1 - i];
            while (size >= base + 2 && turn(hull[size - 2], hull[size - 1], next) <= 0) size--;
            hull[size++] = next;
        }
        size--;
    }
    return compare_points(&points[0], &points[count - 1]) == 0 ? 1 : size;
}

/* Stores the corners, and returns a piece at the origin that uses them. */
static piece store_corners(space *s, const point *points, int count, double radius) {
    piece result = {.radius = radius, .first_corner = s->corner_count, .corner_count = count};
    for (int i = 0; i < count; i++) {
        const point at = points[i], next = points[(i + 1) % count];
        const double length = point_distance(at, next);
        const point normal = length > 0 ? (point){(next.y - at.y) / length, (at.x - next.x) / length} : (point){0, 0};
        s->corners = with_room(s->corners, s->corner_count, sizeof *s->corners);
        s->corners[s->corner_count++] = (corner){at, normal, length};
        result.bounds = i == 0 ? area_around(at, at, radius) : area_union(result.bounds, area_around(at, at, radius));
    }
    return result;
}

/* The hull of some points with a radius, grown by the mover. */
static piece grow(space *s, const aabb2d_vec *points, int count, double radius, figure mover) {
    point *const sums = must_resize(NULL, 12 * (size_t)count, sizeof *sums), *const hull = sums + 4 * count;
    for (int i = 0; i < 4 * count; i++) {
        sums[i] = (point){points[i / 4].x + (i & 1 ? mover.half.x : -mover.half.x),
                          points[i / 4].y + (i & 2 ? mover.half.y : -mover.half.y)};
    }
    const piece result = store_corners(s, hull, convex_hull(sums, 4 * count, hull), radius + mover.radius);
    free(sums);
    return result;
}

static piece grow_rect(space *s, level_rect rect, figure mover) {
    const float right = rect.x + rect.width, bottom = rect.y + rect.height;
    const aabb2d_vec points[] = {{rect.x, rect.y}, {right, rect.y}, {right, bottom}, {rect.x, bottom}};
    return grow(s, points, 4, 0, mover);
}

static void place(space *s, piece p, point origin, int line, piece_role role) {
    p.bounds = (area){{p.bounds.min.x + origin.x, p.bounds.min.y + origin.y},
                      {p.bounds.max.x + origin.x, p.bounds.max.y + origin.y}};
    p.origin = origin;
    p.line = line;
    p.role = role;
    s->bounds = s->piece_count == 0 ? p.bounds : area_union(s->bounds, p.bounds);
    s->pieces = with_room(s->pieces, s->piece_count, sizeof *s->pieces);
    s->pieces[s->piece_count++] = p;
}

/* Places the inside of a closed outline, and returns twice its signed area. */
static double place_fill(space *s, const level_shape *shape) {
    point *const points = must_resize(NULL, (size_t)shape->count, sizeof *points);
    double winding = 0;
    for (int i = 0; i < shape->count; i++) {
        points[i] = point_of(shape->points[i]);
        if (i >= 2) winding += turn(points[0], points[i - 1], points[i]);
    }
    piece fill = store_corners(s, points, shape->count, 0);
    fill.is_fill = true;
    place(s, fill, (point){0, 0}, shape->line, shape->is_one_way ? PIECE_VEIL : PIECE_SOLID);
    free(points);
    return winding;
}

static void place_edges(space *s, const level_shape *shape, figure mover) {
    const bool is_closed = shape->kind == LEVEL_POLY;
    const double winding = is_closed ? place_fill(s, shape) : 0;
    for (int i = 0; i < shape->count - !is_closed; i++) {
        const aabb2d_vec ends[] = {shape->points[i], shape->points[(i + 1) % shape->count]};
        const bool faces_up = winding == 0 || winding * (ends[1].x - ends[0].x) > 0;
        const piece_role role = !shape->is_one_way ? PIECE_SOLID : faces_up ? PIECE_LEDGE : PIECE_VEIL;
        place(s, grow(s, ends, 2, shape->radius, mover), (point){0, 0}, shape->line, role);
    }
}

static void place_shape(space *s, const level_shape *shape, figure mover) {
    const piece_role role = shape->is_one_way ? PIECE_LEDGE : PIECE_SOLID;
    const point zero = {0, 0};
    if (shape->kind == LEVEL_BOX) {
        place(s, grow_rect(s, shape->box, mover), zero, shape->line, role);
    } else if (shape->kind == LEVEL_CIRCLE) {
        place(s, grow(s, &shape->circle.center, 1, shape->circle.radius, mover), zero, shape->line, role);
    } else if (shape->kind == LEVEL_POLY && shape->count == 3) {
        place(s, grow(s, shape->points, 3, 0, mover), zero, shape->line, role);
    } else {
        place_edges(s, shape, mover);
    }
}

static void place_grid(space *s, const level_grid *grid, const aabb2d_tile *tiles, figure mover) {
    const level_rect full = {0, 0, grid->tile_size.x, grid->tile_size.y};
    piece grown[LEVEL_LETTERS] = {0};
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            const uint8_t letter = grid->cells[row * grid->columns + column];
            const aabb2d_tile *const tile = &tiles[letter];
            if (tile->type == AABB2D_TILE_EMPTY) continue;
            if (grown[letter].corner_count == 0) {
                grown[letter] = tile->type == AABB2D_TILE_FULL ? grow_rect(s, full, mover)
                                                               : grow(s, tile->points, tile->count, 0, mover);
            }
            const aabb2d_vec origin = {grid->position.x + (float)column * full.width,
                                       grid->position.y + (float)row * full.height};
            place(s, grown[letter], point_of(origin), grid->line, tile->one_way.y != 0 ? PIECE_LEDGE : PIECE_SOLID);
        }
    }
}

/* ---- The index ---- */

static int column_at(const space *s, double x) {
    return (int)greater(0, lesser(s->columns - 1, (x - s->bounds.min.x) / s->bucket_size));
}

static int row_at(const space *s, double y) {
    return (int)greater(0, lesser(s->rows - 1, (y - s->bounds.min.y) / s->bucket_size));
}

/* Counts each piece in its buckets or, once there is room and the counts are running totals, files it there. */
static void file_pieces(space *s) {
    for (int i = 0; i < s->piece_count; i++) {
        const area box = s->pieces[i].bounds;
        for (int row = row_at(s, box.min.y); row <= row_at(s, box.max.y); row++) {
            for (int column = column_at(s, box.min.x); column <= column_at(s, box.max.x); column++) {
                int *const start = &s->bucket_starts[row * s->columns + column];
                *start += s->members ? -1 : 1;
                if (s->members) s->members[*start] = i;
            }
        }
    }
}

static void build_index(space *s, double bucket_size) {
    const point extent = minus(s->bounds.max, s->bounds.min);
    s->bucket_size = greater(bucket_size, greater(extent.x, extent.y) / MAX_BUCKETS_ACROSS);
    s->columns = 1 + (int)(extent.x / s->bucket_size);
    s->rows = 1 + (int)(extent.y / s->bucket_size);
    const int buckets = s->columns * s->rows;
    s->bucket_starts = must_resize(NULL, (size_t)buckets + 1, sizeof *s->bucket_starts);
    for (int i = 0; i <= buckets; i++) s->bucket_starts[i] = 0;
    file_pieces(s);
    for (int i = 0; i < buckets; i++) s->bucket_starts[i + 1] += s->bucket_starts[i];
    s->members = must_resize(NULL, (size_t)s->bucket_starts[buckets], sizeof *s->members);
    file_pieces(s);
}

space space_build(const level_data *level, figure mover) {
    space s = {0};
    for (int i = 0; i < level->shape_count; i++) place_shape(&s, &level->shapes[i], mover);
    for (int i = 0; i < level->grid_count; i++) place_grid(&s, &level->grids[i], level->tiles, mover);
    build_index(&s, 2 * (mover.half.y + mover.radius));
    return s;
}

void space_free(space *s) {
    free(s->pieces);
    free(s->corners);
    free(s->bucket_starts);
    free(s->members);
}

space_search space_find(const space *s, area within) {
    space_search search = {.in = s, .within = within};
    search.column = search.first_column = column_at(s, within.min.x);
    search.row = search.first_row = row_at(s, within.min.y);
    search.last_column = column_at(s, within.max.x);
    search.last_row = row_at(s, within.max.y);
    return search;
}

const piece *space_next(space_search *search) {
    const space *const s = search->in;
    while (search->row <= search->last_row) {
        const int *const start = &s->bucket_starts[search->row * s->columns + search->column];
        while (start[0] + search->member < start[1]) {
            const piece *const p = &s->pieces[s->members[start[0] + search->member++]];
            /* A piece in several of these buckets is given by the first. */
            if (areas_touch(p->bounds, search->within) &&
                (search->column == search->first_column || search->column == column_at(s, p->bounds.min.x)) &&
                (search->row == search->first_row || search->row == row_at(s, p->bounds.min.y))) {
                return p;
            }
        }
        search->member = 0;
        if (search->column++ == search->last_column) {
            search->column = search->first_column;
            search->row++;
        }
    }
    return NULL;
}

/* ---- Measuring a piece ---- */

corner piece_corner(const space *s, const piece *p, int index) {
    corner c = s->corners[p->first_corner + (index < p->corner_count ? index : 0)];
    c.at = (point){c.at.x + p->origin.x, c.at.y + p->origin.y};
    return c;
}

static bool fill_holds(const space *s, const piece *p, point at) {
    bool is_inside = false;
    for (int i = 0; i < p->corner_count; i++) {
        const point a = piece_corner(s, p, i).at, b = piece_corner(s, p, i + 1).at;
        if ((a.y > at.y) != (b.y > at.y) && (turn(a, b, at) > 0) == (b.y > a.y)) is_inside = !is_inside;
    }
    return is_inside;
}

double piece_depth(const space *s, const piece *p, point at) {
    if (p->is_fill) return fill_holds(s, p, at) ? HUGE_VAL : -HUGE_VAL;
    double inside = HUGE_VAL, outside = HUGE_VAL;
    for (int i = 0; i < p->corner_count; i++) {
        const corner c = piece_corner(s, p, i);
        const double behind = dot(c.normal, minus(c.at, at));
        inside = lesser(inside, behind);
        if (behind <= 0) outside = lesser(outside, distance_to_segment(at, c.at, piece_corner(s, p, i + 1).at));
    }
    return p->radius + (inside > 0 ? inside : -outside);
}

bool piece_top(const space *s, const piece *p, double x, double *y, point *normal) {
    *y = HUGE_VAL;
    for (int i = 0; !p->is_fill && i < p->corner_count; i++) {
        const corner c = piece_corner(s, p, i);
        const double across = x - c.at.x;
        if (fabs(across) < p->radius) {
            const double rise = sqrt(p->radius * p->radius - across * across);
            if (c.at.y - rise < *y) *normal = (point){across / p->radius, -rise / p->radius};
            *y = lesser(*y, c.at.y - rise);
        }
        if (c.normal.y >= 0) continue;
        const double along = (across - c.normal.x * p->radius) / -c.normal.y;
        if (along < 0 || along > c.length) continue;
        const double height = c.at.y + c.normal.y * p->radius + c.normal.x * along;
        if (height < *y) *normal = c.normal;
        *y = lesser(*y, height);
    }
    return *y < HUGE_VAL;
}

/* True when some of the segment is more than `inset` behind every edge. */
static bool enters_core(const space *s, const piece *p, point from, point to, double inset) {
    double enter = 0, leave = 1;
    for (int i = 0; i < p->corner_count; i++) {
        const corner c = piece_corner(s, p, i);
        const double start = dot(c.normal, minus(from, c.at)) + inset, end = dot(c.normal, minus(to, c.at)) + inset;
        if (start >= 0 && end >= 0) return false;
        if (start >= 0) enter = greater(enter, start / (start - end));
        if (end >= 0) leave = lesser(leave, start / (start - end));
    }
    return enter < leave;
}

static bool piece_blocks(const space *s, const piece *p, point from, point to, double depth) {
    if (p->corner_count > 2 && enters_core(s, p, from, to, greater(0, depth - p->radius))) return true;
    for (int i = 0; p->radius > depth && i < p->corner_count; i++) {
        const point a = piece_corner(s, p, i).at, b = piece_corner(s, p, i + 1).at;
        if (distance_between_segments(from, to, a, b) < p->radius - depth) return true;
    }
    return false;
}

/* ---- Measuring the level ---- */

const piece *space_solid_at(const space *s, point at, double depth) {
    space_search search = space_find(s, area_around(at, at, greater(0, -depth)));
    for (const piece *p = space_next(&search); p; p = space_next(&search)) {
        if (p->role == PIECE_SOLID && piece_depth(s, p, at) > depth) return p;
    }
    return NULL;
}

const piece *space_solid_between(const space *s, point from, point to, double depth) {
    space_search search = space_find(s, area_around(from, to, 0));
    for (const piece *p = space_next(&search); p; p = space_next(&search)) {
        if (p->role == PIECE_SOLID && !p->is_fill && piece_blocks(s, p, from, to, depth)) return p;
    }
    return NULL;
}

/* A place where a shortest path might bend. */
typedef struct waypoint {
    point at;
    double travelled, remaining;
    bool is_done;
} waypoint;

/* Lists the start, then the clear points within reach on every corner. A rounded corner has enough of them that
   the chords between sink by at most half of `depth`. */
static waypoint *list_waypoints(const space *s, point from, point to, double length, double depth, int *count) {
    waypoint *list = must_resize(NULL, 1, sizeof *list);
    list[0] = (waypoint){from, 0, point_distance(from, to), false};
    *count = 1;
    const point middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    space_search search = space_find(s, area_around(middle, middle, length / 2));
    for (const piece *p = space_next(&search); p; p = space_next(&search)) {
        if (p->role != PIECE_SOLID || p->is_fill) continue;
        const int steps = p->radius > depth ? (int)ceil(HALF_TURN / acos(1 - depth / (2 * p->radius))) : 1;
        for (int step = 0; step < steps; step++) {
            const double angle = 2 * HALF_TURN * step / steps;
            const point offset = {p->radius * cos(angle), p->radius * sin(angle)};
            for (int i = 0; i < p->corner_count; i++) {
                const point core = piece_corner(s, p, i).at, at = {core.x + offset.x, core.y + offset.y};
                const double remaining = point_distance(at, to);
                if (point_distance(from, at) + remaining > length || space_solid_at(s, at, depth / 2)) continue;
                list = with_room(list, *count, sizeof *list);
                list[(*count)++] = (waypoint){at, HUGE_VAL, remaining, false};
            }
        }
    }
    return list;
}

/* A* over the waypoints that can see each other. */
static bool search_waypoints(const space *s, waypoint *list, int count, point to, double length, double depth) {
    for (waypoint *here = list; here;) {
        if (!space_solid_between(s, here->at, to, depth)) return true;
        here->is_done = true;
        waypoint *best = NULL;
        for (waypoint *next = list; next < list + count; next++) {
            if (next->is_done) continue;
            const double travelled = here->travelled + point_distance(here->at, next->at);
            if (travelled < next->travelled && travelled + next->remaining <= length &&
                !space_solid_between(s, here->at, next->at, depth)) {
                next->travelled = travelled;
            }
            const double best_total = best ? best->travelled + best->remaining : HUGE_VAL;
            if (next->travelled + next->remaining < best_total) best = next;
        }
        here = best;
    }
    return false;
}

bool space_has_path(const space *s, point from, point to, double length, double depth) {
    if (point_distance(from, to) > length) return false;
    if (!space_solid_between(s, from, to, depth)) return true;
    int count = 0;
    waypoint *const list = list_waypoints(s, from, to, length, depth, &count);
    const bool is_found = search_waypoints(s, list, count, to, length, depth);
    free(list);
    return is_found;
}
