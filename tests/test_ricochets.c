/* Leaving a hit is free. A cast that goes on from its own hit, reflected, never meets what it leaves, although its
   origin was rounded to floats. One that presses on from there is still stopped. */
#include "fixture.h"
#include "oracle.h"
#include "samples.h"

#include <math.h>

/* A ring is an open outline that ends where it began, and is cast at from within. */
enum { BOX, CIRCLE, CAPSULE, POLYGON, ROUNDED, SEGMENT, OPEN_OUTLINE, CLOSED_OUTLINE, RING, SLOPE_TILES, FORMS };
enum { MAX_PARTS = 12, CASTS = 10, SEEDS = 40 * FORMS };

static const float turn = 6.2831853f;

typedef struct target {
    sampler from;
    aabb2d_world *world;
    int form;
    aabb2d_vec center;
    double margin; /* well beyond rounding and any tolerance */
    int count;
    aabb2d_shape parts[MAX_PARTS]; /* convex, for the oracle */
    aabb2d_vec positions[MAX_PARTS];
} target;

/* A cast that has hit one part only, and not at a glancing angle. */
typedef struct impact {
    const aabb2d_shape *shape; /* NULL for a ray */
    aabb2d_vec at, onward, reflected;
    int part;
} impact;

/* ---- Targets, about 8 units across ---- */

static aabb2d_vec polar(aabb2d_vec center, float radius, float angle) {
    return vec(center.x + radius * cosf(angle), center.y + radius * sinf(angle));
}

static void note_part(target *t, aabb2d_shape shape, aabb2d_vec position) {
    t->parts[t->count] = shape;
    t->positions[t->count++] = position;
}

static void add_outline(target *t) {
    aabb2d_vec points[MAX_PARTS + 1];
    const int corners = rng_int(&t->from.random, 5, MAX_PARTS);
    const float phase = rng_float(&t->from.random, 0, turn);
    for (int i = 0; i < corners; i++) {
        const float radius = sample_length(&t->from, t->form == RING ? 4 : 2, 4);
        points[i] = polar(vec(0, 0), radius, phase + turn * (float)i / (float)corners);
    }
    points[corners] = points[0];
    const int edges = t->form == OPEN_OUTLINE ? corners - 2 : corners;
    for (int i = 0; i < edges; i++) note_part(t, aabb2d_shape_polygon(&points[i], 2), t->center);
    aabb2d_add_outline(t->world, &(aabb2d_collider_desc){.position = t->center}, points, edges + 1,
                       t->form == CLOSED_OUTLINE);
}

/* Four slopes, which make a diamond. */
static void add_slope_tiles(target *t) {
    static const uint8_t cells[] = {1, 2, 3, 4};
    static aabb2d_vec points[4][3];
    static aabb2d_tile tiles[5];
    const float width = sample_length(&t->from, 2, 4), height = sample_length(&t->from, 2, 4);
    const aabb2d_vec corner = {t->center.x - width, t->center.y - height};
    for (int i = 0; i < 4; i++) {
        const float x = i % 2 == 0 ? width : 0, y = i < 2 ? height : 0;
        points[i][0] = vec(x, y);
        points[i][1] = vec(width - x, y);
        points[i][2] = vec(x, height - y);
        tiles[i + 1] = (aabb2d_tile){.type = AABB2D_TILE_POLYGON, .count = 3, .points = points[i]};
        note_part(t, aabb2d_shape_polygon(points[i], 3), vec(corner.x + (width - x), corner.y + (height - y)));
    }
    aabb2d_add_tilemap(t->world, &(aabb2d_tilemap_desc){.cells = cells,
                                                        .columns = 2,
                                                        .rows = 2,
                                                        .tile_size = {width, height},
                                                        .position = corner,
                                                        .tiles = tiles,
                                                        .tile_count = 5});
}

static void make_target(target *t, uint64_t seed, int form) {
    static const float units[] = {0.01f, 0.1f, 1, 16, 50, 1000}, ranges[] = {0, 6, 100, 10000};
    static const sample_kind kinds[] = {SAMPLE_BOX,     SAMPLE_CIRCLE,  SAMPLE_CAPSULE,
                                        SAMPLE_POLYGON, SAMPLE_ROUNDED, SAMPLE_SEGMENT};
    *t = (target){.from = {{seed}, 1, false}, .world = fresh_world(1), .form = form};
    t->from.unit = units[rng_int(&t->from.random, 0, 5)];
    const float range = ranges[rng_int(&t->from.random, 0, 3)];
    t->center = sample_vec(&t->from, range);
    t->margin = t->from.unit * (0.005 + range / 400000.0);
    if (form == SLOPE_TILES) {
        add_slope_tiles(t);
    } else if (form >= OPEN_OUTLINE) {
        add_outline(t);
    } else {
        note_part(t, sample_shape(&t->from, kinds[form], 4), t->center);
        add_shape(t->world, AABB2D_KIND_STATIC, t->parts[0], t->center.x, t->center.y);
    }
}

static bool is_thin(int form) { return form == SEGMENT || form == OPEN_OUTLINE || form == RING; }

/* ---- Casts ---- */

static bool cast(const target *t, const aabb2d_shape *shape, aabb2d_vec origin, aabb2d_vec delta, bool includes_start,
                 aabb2d_hit *hit) {
    const aabb2d_filter filter = {.includes_start = includes_start};
    return shape == NULL ? aabb2d_cast_ray(t->world, origin, delta, includes_start ? &filter : NULL, hit)
                         : aabb2d_cast_shape(t->world, shape, origin, delta, includes_start ? &filter : NULL, hit);
}

static double distance_to_part(const target *t, int part, const aabb2d_shape *shape, aabb2d_vec at) {
    return (double)(shape == NULL ? oracle_point_distance(&t->parts[part], t->positions[part], at)
                                  : oracle_distance(shape, at, &t->parts[part], t->positions[part]));
}

/* Aims near the middle of a part. A ray goes on from the hit's point, and a shape from where it stopped. */
static bool strike(target *t, const aabb2d_shape *shape, impact *out) {
    const int part = rng_int(&t->from.random, 0, t->count - 1);
    const oracle_box bounds = oracle_bounds(&t->parts[part], t->positions[part]);
    const aabb2d_vec middle = {(float)(bounds.min.x + bounds.max.x) / 2, (float)(bounds.min.y + bounds.max.y) / 2};
    const aabb2d_vec aim = sample_near(&t->from, middle, 0.4f);
    const aabb2d_vec origin =
        polar(t->center, (t->form == RING ? 1.5f : 12) * t->from.unit, rng_float(&t->from.random, 0, turn));
    const aabb2d_vec delta = {8 * (aim.x - origin.x), 8 * (aim.y - origin.y)};
    aabb2d_hit hit;
    if (!cast(t, shape, origin, delta, false, &hit)) return false;
    const float along = delta.x * hit.normal.x + delta.y * hit.normal.y;
    *out = (impact){.shape = shape, .onward = delta};
    out->at = shape == NULL ? hit.point : vec(origin.x + delta.x * hit.time, origin.y + delta.y * hit.time);
    out->reflected = vec(delta.x - 2 * along * hit.normal.x, delta.y - 2 * along * hit.normal.y);
    int touched = 0;
    for (int i = 0; i < t->count; i++) {
        if (distance_to_part(t, i, shape, out->at) > t->margin) continue;
        out->part = i;
        touched++;
    }
    return touched == 1 && along < -0.1f * hypotf(delta.x, delta.y);
}

/* True when the cast, pressing on, would have to step well aside to miss the part. */
static bool heads_squarely_in(const target *t, const impact *i) {
    const aabb2d_shape speck = aabb2d_shape_circle(0, 0, 0), *shape = i->shape != NULL ? i->shape : &speck;
    for (int side = -1; side <= 1; side += 2) {
        const aabb2d_vec aside = {(float)side * i->onward.y, (float)-side * i->onward.x};
        if (oracle_separation(shape, i->at, &t->parts[i->part], t->positions[i->part], aside) > -t->margin)
            return false;
    }
    return true;
}

/* ---- Properties ---- */

/* The part is convex and the others are farther off than the margin, so any hit must be that far too. */
TEST leaves(const target *t, const impact *i, bool includes_start) {
    aabb2d_hit hit;
    const bool hits = cast(t, i->shape, i->at, i->reflected, includes_start, &hit);
    if (t->count == 1) ASSERTm("nothing else is there", !hits);
    if (t->form == RING) ASSERTm("the far side is still hit", hits);
    if (hits) ASSERTm("it met what it leaves", hit.time * hypotf(i->reflected.x, i->reflected.y) > t->margin / 2);
    int total = -1;
    const aabb2d_filter filter = {.includes_start = includes_start};
    aabb2d_hit first = {0};
    if (i->shape == NULL) aabb2d_cast_ray_all(t->world, i->at, i->reflected, &filter, &first, 1, &total);
    if (i->shape != NULL) aabb2d_cast_shape_all(t->world, i->shape, i->at, i->reflected, &filter, &first, 1, &total);
    ASSERT_EQ(hits, total > 0);
    if (hits) ASSERT_NEAR(hit.time, first.time, 0);
    PASS();
}

TEST leaves_freely(const target *t, const impact *i) { return leaves(t, i, false); }
TEST does_not_start_inside(const target *t, const impact *i) { return leaves(t, i, true); }

TEST is_stopped(const target *t, const impact *i) {
    aabb2d_hit hit;
    if (skips(!heads_squarely_in(t, i), 10, "it only clips a corner")) PASS();
    ASSERTm("it went through", cast(t, i->shape, i->at, i->onward, false, &hit));
    ASSERT_NEAR(0, hit.time * hypotf(i->onward.x, i->onward.y), 4 * t->margin);
    ASSERT(hit.normal.x * i->onward.x + hit.normal.y * i->onward.y < 0);
    PASS();
}

/* From two margins deeper, the reflected cast leaves something that it is plainly inside. */
TEST starts_inside_when_deeper(const target *t, const impact *i) {
    const aabb2d_vec inward = {i->onward.x - i->reflected.x, i->onward.y - i->reflected.y};
    const float scale = 2 * (float)t->margin / hypotf(inward.x, inward.y);
    const aabb2d_vec origin = {i->at.x + inward.x * scale, i->at.y + inward.y * scale};
    double depth = -distance_to_part(t, i->part, i->shape, origin);
    if (t->form == CLOSED_OUTLINE && i->shape == NULL) {
        aabb2d_vec corners[MAX_PARTS];
        for (int k = 0; k < t->count; k++) corners[k] = t->parts[k].points[0];
        depth = -(double)oracle_outline_distance(corners, t->count, true, t->center, origin);
    }
    if (skips(depth < t->margin, 10, "the part is too thin there")) PASS();
    aabb2d_hit hit;
    ASSERT(cast(t, i->shape, origin, i->reflected, true, &hit));
    ASSERT(hit.starts_inside && hit.time == 0);
    PASS();
}

typedef enum greatest_test_res judgement(const target *t, const impact *i);

TEST judge_impacts(uint64_t seed, int form, bool is_ray, judgement *judge) {
    target t;
    make_target(&t, seed, form);
    for (int k = 0; k < CASTS; k++) {
        const aabb2d_shape shape = sample_shape(&t.from, (sample_kind)(k % SAMPLE_SEGMENT), 0.7f);
        impact i = {0};
        if (skips(!strike(&t, is_ray ? NULL : &shape, &i), 25, "no square hit on a single part")) continue;
        CHECK_CALL(judge(&t, &i));
    }
    ASSERT_STR_EQ("", last_refusal());
    PASS();
}

static int any_form(uint64_t seed) { return (int)(seed % FORMS); }

static int form_that_is(bool thin, uint64_t seed) {
    while (is_thin(any_form(seed)) != thin) seed += 3;
    return any_form(seed);
}

TEST rays_leave(uint64_t seed) { return judge_impacts(seed, any_form(seed), true, leaves_freely); }
TEST shapes_leave(uint64_t seed) { return judge_impacts(seed, any_form(seed), false, leaves_freely); }
TEST rays_start_outside(uint64_t seed) { return judge_impacts(seed, any_form(seed), true, does_not_start_inside); }
TEST shapes_start_outside(uint64_t seed) { return judge_impacts(seed, any_form(seed), false, does_not_start_inside); }
TEST rays_press_on_solids(uint64_t seed) { return judge_impacts(seed, form_that_is(false, seed), true, is_stopped); }
TEST rays_press_on_lines(uint64_t seed) { return judge_impacts(seed, form_that_is(true, seed), true, is_stopped); }
TEST shapes_press_on(uint64_t seed) { return judge_impacts(seed, any_form(seed), false, is_stopped); }

TEST casts_start_deeper(uint64_t seed) {
    CHECK_CALL(judge_impacts(seed, form_that_is(false, seed), true, starts_inside_when_deeper));
    return judge_impacts(seed, any_form(seed), false, starts_inside_when_deeper);
}

TEST a_reflected_ray_never_meets_what_it_leaves(void) { return for_each_seed(rays_leave, SEEDS); }
TEST a_reflected_shape_never_meets_what_it_leaves(void) { return for_each_seed(shapes_leave, SEEDS); }
TEST a_reflected_ray_does_not_start_inside_what_it_leaves(void) { return for_each_seed(rays_start_outside, SEEDS); }
TEST a_reflected_shape_does_not_start_inside_what_it_leaves(void) { return for_each_seed(shapes_start_outside, SEEDS); }
TEST a_ray_that_presses_on_into_a_solid_is_stopped(void) { return for_each_seed(rays_press_on_solids, SEEDS); }
TEST a_ray_that_presses_on_into_a_line_is_stopped(void) { return for_each_seed(rays_press_on_lines, SEEDS); }
TEST a_shape_that_presses_on_is_stopped(void) { return for_each_seed(shapes_press_on, SEEDS); }
TEST a_cast_from_plainly_inside_is_reported_although_it_leaves(void) {
    return for_each_seed(casts_start_deeper, SEEDS);
}

TEST a_ray_ricochets_round_a_heptagon_and_never_sticks_or_leaks(void) {
    const aabb2d_vec center = {320, 240};
    aabb2d_vec corners[8];
    for (int i = 0; i < 8; i++) corners[i] = polar(center, 200, turn * (float)(i % 7) / 7);
    aabb2d_world *world = fresh_world(1);
    ASSERT(aabb2d_add_outline(world, &(aabb2d_collider_desc){0}, corners, 8, false) != 0);
    for (int i = 0; i < 1000; i++) {
        aabb2d_vec origin = center, delta = polar(vec(0, 0), 1000, turn * ((float)i + 0.37f) / 1000);
        for (int bounce = 0; bounce < 4; bounce++) {
            aabb2d_hit hit;
            ASSERT(aabb2d_cast_ray(world, origin, delta, NULL, &hit));
            ASSERT(hit.time * 1000 > 0.001f);
            const float along = delta.x * hit.normal.x + delta.y * hit.normal.y;
            origin = hit.point;
            delta = vec(delta.x - 2 * along * hit.normal.x, delta.y - 2 * along * hit.normal.y);
        }
    }
    PASS();
}

SUITE(ricochets) {
    RUN_TEST(a_reflected_ray_never_meets_what_it_leaves);
    RUN_TEST(a_reflected_shape_never_meets_what_it_leaves);
    RUN_TEST(a_reflected_ray_does_not_start_inside_what_it_leaves);
    RUN_TEST(a_reflected_shape_does_not_start_inside_what_it_leaves);
    RUN_TEST(a_ray_that_presses_on_into_a_solid_is_stopped);
    RUN_TEST(a_ray_that_presses_on_into_a_line_is_stopped);
    RUN_TEST(a_shape_that_presses_on_is_stopped);
    RUN_TEST(a_cast_from_plainly_inside_is_reported_although_it_leaves);
    RUN_TEST(a_ray_ricochets_round_a_heptagon_and_never_sticks_or_leaks);
}
