#include "trial.h"

#include "samples.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static trial current;
static seeded_property *current_property;

static enum greatest_test_res holds_with_no_refusal(uint64_t seed) {
    CHECK_CALL(current_property(seed));
    ASSERT_STR_EQ("", last_refusal());
    PASS();
}

static void describe_trial(void) {
    printf("  figure %d of size %g, near (%g, %g)\n", current.figure, current.size, current.origin.x, current.origin.y);
}

enum greatest_test_res trial_run_named(const char *name, seeded_property *property, int count) {
    current_property = property;
    return run_property(name, holds_with_no_refusal, count, describe_trial);
}

float trial_between(trial *t, float low, float high) { return rng_float(&t->random, low, high); }

float trial_magnitude(trial *t, float low, float high) {
    return (float)(low * pow((double)high / low, trial_between(t, 0, 1)));
}

trial *trial_begin(uint64_t seed, float farthest) {
    static const float sizes[] = {16, 1, 0.1f}, distances[] = {0, 1e2f, 1e4f, 1e5f};
    trial *t = &current;
    t->random = (rng){seed};
    t->world = fresh_world(64);
    t->count = 0;
    t->mover = (aabb2d_character){0};
    t->figure = (int)(seed % 3);
    t->size = rng_one_in(&t->random, 2) ? sizes[rng_int(&t->random, 0, 2)] : trial_magnitude(t, 0.01f, 1000);
    const float distance = fminf(distances[rng_int(&t->random, 0, farthest < 1e5f ? 2 : 3)], farthest) * t->size;
    const float along = rng_one_in(&t->random, 2) ? distance : -distance, across = trial_between(t, -1, 1) * distance;
    t->origin = rng_one_in(&t->random, 2) ? vec(along, across) : vec(across, along);
    const float half = t->size / 2, height = t->size * trial_between(t, 1, 2);
    t->shape = t->figure == TRIAL_BOX      ? aabb2d_shape_rect(-half, -height, t->size, height)
               : t->figure == TRIAL_CIRCLE ? aabb2d_shape_circle(0, -half, half)
                                           : aabb2d_shape_capsule(0, half - height, 0, -half, half);
    return t;
}

aabb2d_vec trial_heading(trial *t, float length) {
    const float x = (float)rng_int(&t->random, -1, 1), y = (float)rng_int(&t->random, -1, 1);
    const double angle = trial_between(t, 0, 6.2832f);
    const aabb2d_vec unit = rng_one_in(&t->random, 4) ? vec(x, y) : vec((float)cos(angle), (float)sin(angle));
    return vec(unit.x * length * t->size, unit.y * length * t->size);
}

aabb2d_vec trial_at(const trial *t, float x, float y) {
    return vec((float)(t->origin.x + (double)x * t->size), (float)(t->origin.y + (double)y * t->size));
}

aabb2d_vec trial_anywhere(trial *t, float reach) {
    const float x = trial_between(t, -reach, reach);
    return trial_at(t, x, trial_between(t, -reach, reach));
}

aabb2d_shape trial_any_shape(trial *t, bool is_box) {
    const float width = trial_magnitude(t, 0.05f, 3) * t->size, height = trial_magnitude(t, 0.05f, 3) * t->size;
    const aabb2d_shape box = aabb2d_shape_rect(-width / 2, -height / 2, width, height);
    const aabb2d_vec corners[] = {{0, 0}, {width, 0}, {width / 3, -height}};
    const aabb2d_shape shapes[] = {box,
                                   aabb2d_shape_circle(0, 0, width / 2),
                                   aabb2d_shape_capsule(0, 0, width, 0, height / 3),
                                   aabb2d_shape_segment(-width, 0, width, 0),
                                   aabb2d_shape_polygon(corners, 3),
                                   aabb2d_shape_rounded(&box, t->size / 8)};
    const aabb2d_shape *shape = &shapes[is_box ? 0 : rng_int(&t->random, 0, 5)];
    return is_box || rng_one_in(&t->random, 3) ? *shape : aabb2d_shape_rotated(shape, trial_between(t, 0, 6.3f));
}

void trial_note(trial *t, aabb2d_shape shape, aabb2d_vec position) {
    if (t->count == TRIAL_OBSTACLES) abort();
    t->obstacles[t->count++] = (trial_obstacle){shape, position, oracle_bounds(&shape, position)};
}

/* Some statics are given turned back, and with an angle that undoes that. */
static int quarters_of_latest(const trial *t) { return t->count % 3 ? 0 : t->count / 3 % 3 - 1; }

aabb2d_id trial_add(trial *t, int32_t kind, aabb2d_shape shape, aabb2d_vec position) {
    trial_note(t, shape, position);
    const int quarters = kind == AABB2D_KIND_STATIC ? quarters_of_latest(t) : 0;
    return aabb2d_add(t->world, &(aabb2d_collider_desc){.kind = kind,
                                                        .shape = shape_by_quarters(shape, -quarters),
                                                        .position = position,
                                                        .angle = (float)quarters * QUARTER_TURN});
}

/* A cell's edge is a float product and then a float sum, which the compiler may not fuse. */
static float cell_edge(float start, int index, float size) {
    const volatile float offset = (float)index * size;
    return start + offset;
}

void trial_add_tiles(trial *t, const uint8_t *cells, int columns, int rows, aabb2d_vec position) {
    static aabb2d_vec points[CELL_VALUES][3];
    static aabb2d_tile table[CELL_VALUES] = {[CELL_FULL] = {.type = AABB2D_TILE_FULL}};
    const float size = t->size;
    for (int value = CELL_LOW_RIGHT; value < CELL_VALUES; value++) {
        const float x = value == CELL_LOW_RIGHT || value == CELL_HIGH_RIGHT ? size : 0;
        const float y = value <= CELL_LOW_LEFT ? size : 0;
        points[value][0] = vec(x, y);
        points[value][1] = vec(size - x, y);
        points[value][2] = vec(x, size - y);
        table[value] = (aabb2d_tile){.type = AABB2D_TILE_POLYGON, .count = 3, .points = points[value]};
    }
    bool has_slopes = false;
    for (int i = 0; i < columns * rows; i++) {
        const aabb2d_vec low = {cell_edge(position.x, i % columns, size), cell_edge(position.y, i / columns, size)};
        const aabb2d_vec high = {cell_edge(position.x, i % columns + 1, size),
                                 cell_edge(position.y, i / columns + 1, size)};
        const aabb2d_shape full = {AABB2D_SHAPE_BOX, 4, 0, {low, {high.x, low.y}, high, {low.x, high.y}}};
        if (cells[i] == CELL_FULL) trial_note(t, full, vec(0, 0));
        if (cells[i] > CELL_FULL) trial_note(t, aabb2d_shape_polygon(points[cells[i]], 3), low);
        has_slopes = has_slopes || cells[i] > CELL_FULL;
    }
    aabb2d_add_tilemap(t->world, &(aabb2d_tilemap_desc){.cells = cells,
                                                        .columns = columns,
                                                        .rows = rows,
                                                        .tile_size = {size, size},
                                                        .position = position,
                                                        .tiles = has_slopes ? table : NULL,
                                                        .tile_count = has_slopes ? CELL_VALUES : 0});
}

void trial_place(trial *t, aabb2d_vec position) {
    if (t->mover.id == 0) t->mover.id = add_shape(t->world, AABB2D_KIND_ACTOR, t->shape, position.x, position.y);
    aabb2d_set_position(t->world, t->mover.id, position);
}

void trial_add_terrain(trial *t, const aabb2d_vec *points, int count) {
    enum { SEGMENTS, POLYGONS, OPEN_OUTLINE, CLOSED_OUTLINE, MAX_POINTS = 32 };
    const int form = rng_int(&t->random, SEGMENTS, CLOSED_OUTLINE);
    const aabb2d_vec one_way = {0, rng_one_in(&t->random, 4) ? -1.0f : 0.0f};
    aabb2d_vec local[MAX_POINTS + 2];
    float bottom = -HUGE_VALF;
    if (count < 2 || count > MAX_POINTS) abort();
    for (int i = 0; i < count; i++) {
        local[i] = vec(points[i].x * t->size, points[i].y * t->size);
        bottom = fmaxf(bottom, local[i].y + t->size);
    }
    for (int i = 0; i + 1 < count; i++) {
        /* A loose piece has a position of its own, whose rounding makes the seams mismatch. */
        const aabb2d_vec end = {local[i + 1].x - local[i].x, local[i + 1].y - local[i].y};
        const aabb2d_vec piece[] = {{0, 0}, end, {end.x, bottom - local[i].y}, {0, bottom - local[i].y}};
        const aabb2d_vec position = trial_at(t, points[i].x, points[i].y);
        if (form <= POLYGONS) {
            const aabb2d_id id =
                trial_add(t, AABB2D_KIND_STATIC, aabb2d_shape_polygon(piece, form == SEGMENTS ? 2 : 4), position);
            aabb2d_set_one_way(t->world, id, vec_by_quarters(one_way, -quarters_of_latest(t)));
        } else {
            trial_note(t, aabb2d_shape_polygon(&local[i], 2), t->origin);
        }
    }
    if (form <= POLYGONS) return;
    local[count] = vec(local[count - 1].x, bottom);
    local[count + 1] = vec(local[0].x, bottom);
    const bool is_closed = form == CLOSED_OUTLINE;
    aabb2d_add_outline(t->world, &(aabb2d_collider_desc){.position = t->origin, .one_way = one_way}, local,
                       count + 2 * is_closed, is_closed);
}

void trial_add_cage(trial *t, float reach, bool is_boxes) {
    const float side = reach * t->size, thickness = rng_one_in(&t->random, 2) ? 0 : t->size / 1000;
    const aabb2d_vec corners[] = {{-side, -side}, {side, -side}, {side, side}, {-side, side}, {-side, -side}};
    const bool is_outline = !is_boxes && rng_one_in(&t->random, 2);
    for (int i = 0; i < 4; i++) {
        const aabb2d_vec a = corners[i], b = corners[i + 1];
        const aabb2d_shape wall = aabb2d_shape_rect(fminf(a.x, b.x), fminf(a.y, b.y), fabsf(b.x - a.x) + thickness,
                                                    fabsf(b.y - a.y) + thickness);
        if (is_outline) trial_note(t, aabb2d_shape_polygon(&corners[i], 2), t->origin);
        if (!is_outline) trial_add(t, AABB2D_KIND_STATIC, wall, t->origin);
    }
    if (is_outline) aabb2d_add_outline(t->world, &(aabb2d_collider_desc){.position = t->origin}, corners, 5, false);
}

bool trial_is_caged(const trial *t, aabb2d_vec position, float reach) {
    return fabs((double)position.x - t->origin.x) < (double)reach * t->size &&
           fabs((double)position.y - t->size / 2 - t->origin.y) < (double)reach * t->size;
}

aabb2d_vec trial_position(const trial *t) { return aabb2d_position(t->world, t->mover.id); }

double trial_tolerance(const trial *t) { return (double)oracle_tolerance(&t->shape, trial_position(t)); }

double trial_ulp(const trial *t) {
    const aabb2d_vec at = trial_position(t);
    const float largest = fmaxf(fabsf(at.x), fabsf(at.y)) + 2 * t->size;
    return nextafterf(largest, HUGE_VALF) - largest;
}

static double distance_to(const trial *t, const trial_obstacle *obstacle, const aabb2d_shape *shape,
                          aabb2d_vec position, const oracle_box *bounds) {
    const oracle_box *other = &obstacle->bounds;
    const bool is_far = other->min.x - bounds->max.x > t->size || bounds->min.x - other->max.x > t->size ||
                        other->min.y - bounds->max.y > t->size || bounds->min.y - other->max.y > t->size;
    return is_far ? t->size : (double)oracle_distance(shape, position, &obstacle->shape, obstacle->position);
}

double trial_distance(const trial *t, const aabb2d_shape *shape, aabb2d_vec position) {
    const oracle_box bounds = oracle_bounds(shape, position);
    double least = t->size;
    for (int i = 0; i < t->count; i++) least = fmin(least, distance_to(t, &t->obstacles[i], shape, position, &bounds));
    return least;
}

double trial_clearance(const trial *t) { return trial_distance(t, &t->shape, trial_position(t)); }

int trial_count_within(const trial *t, double distance) {
    const aabb2d_vec position = trial_position(t);
    const oracle_box bounds = oracle_bounds(&t->shape, position);
    int count = 0;
    for (int i = 0; i < t->count; i++)
        count += distance_to(t, &t->obstacles[i], &t->shape, position, &bounds) <= distance;
    return count;
}

enum greatest_test_res trial_is_clear(const trial *t) {
    const double rounding = trial_ulp(t) / 2; /* a world knows a box by its rounded sides */
    const double depth_in_tolerances = fmax(0, -trial_clearance(t) - rounding) / trial_tolerance(t);
    ASSERT_NEAR(0, depth_in_tolerances, 1.0001);
    PASS();
}
