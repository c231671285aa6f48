/* Shapes, arithmetic and tests on two shapes. Both libraries are always handed the tree's shapes. */
#include "expect.h"

static const aabb2d_vec zero = {0, 0};

/* ---- Making shapes ---- */

static void begin_maker(const char *name, const float *numbers, int count) {
    begin_call(name);
    forget_refusals();
    for (int i = 0; i < count; i++) given(i == 0 ? "of" : "and", numbers[i]);
}

static aabb2d_shape end_maker(aabb2d_shape now, prior_shape was) {
    expect_same_refusals();
    expect_shape(SHAPES, &now, &was);
    end_call();
    return now;
}

aabb2d_shape both_shape_rect(float x, float y, float width, float height) {
    begin_maker("shape_rect", (float[]){x, y, width, height}, 4);
    return end_maker(aabb2d_shape_rect(x, y, width, height), prior_shape_rect(x, y, width, height));
}

aabb2d_shape both_shape_circle(float x, float y, float radius) {
    begin_maker("shape_circle", (float[]){x, y, radius}, 3);
    return end_maker(aabb2d_shape_circle(x, y, radius), prior_shape_circle(x, y, radius));
}

aabb2d_shape both_shape_capsule(float ax, float ay, float bx, float by, float radius) {
    begin_maker("shape_capsule", (float[]){ax, ay, bx, by, radius}, 5);
    return end_maker(aabb2d_shape_capsule(ax, ay, bx, by, radius), prior_shape_capsule(ax, ay, bx, by, radius));
}

aabb2d_shape both_shape_segment(float ax, float ay, float bx, float by) {
    begin_maker("shape_segment", (float[]){ax, ay, bx, by}, 4);
    return end_maker(aabb2d_shape_segment(ax, ay, bx, by), prior_shape_segment(ax, ay, bx, by));
}

aabb2d_shape both_shape_polygon(const aabb2d_vec *points, int count) {
    begin_maker("shape_polygon", NULL, 0);
    for (int i = 0; i < count; i++) given_vec("point", points[i]);
    return end_maker(aabb2d_shape_polygon(points, count), prior_shape_polygon((const prior_vec *)points, count));
}

aabb2d_shape both_shape_rounded(const aabb2d_shape *shape, float radius) {
    prior_shape copy;
    begin_maker("shape_rounded", &radius, 1);
    given_shape(shape);
    return end_maker(aabb2d_shape_rounded(shape, radius), prior_shape_rounded(to_shape(shape, &copy), radius));
}

aabb2d_shape both_shape_rotated(const aabb2d_shape *shape, float radians) {
    prior_shape copy;
    begin_maker("shape_rotated", &radians, 1);
    given_shape(shape);
    return end_maker(aabb2d_shape_rotated(shape, radians), prior_shape_rotated(to_shape(shape, &copy), radians));
}

aabb2d_box both_shape_bounds(const aabb2d_shape *shape, aabb2d_vec position) {
    prior_shape copy;
    const margins within = begin_sweep("shape_bounds", shape, position, zero);
    const aabb2d_box now = aabb2d_shape_bounds(shape, position);
    expect_box(SHAPES, now, prior_shape_bounds(to_shape(shape, &copy), to_vec(position)), within.length);
    expect_same_refusals();
    end_call();
    return now;
}

float both_sqrt(float value) {
    begin_maker("sqrt", &value, 1);
    const float now = aabb2d_sqrt(value);
    expect_float(SHAPES, "the root", now, prior_sqrt(value), 0);
    expect_same_refusals();
    end_call();
    return now;
}

aabb2d_vec both_direction(float radians) {
    begin_maker("direction", &radians, 1);
    const aabb2d_vec now = aabb2d_direction(radians);
    expect_vec(SHAPES, "the direction", now, prior_direction(radians), 4e-7); /* each is within 2e-7 */
    expect_same_refusals();
    end_call();
    return now;
}

/* ---- Tests ---- */

static bool end_overlap(bool is_met, const aabb2d_contact *now, bool was_met, const prior_contact *was,
                        margins within) {
    expect_same_refusals();
    if (expect_int(OVERLAPS, "the result", is_met, was_met) && is_met && now) expect_contact(now, was, within);
    end_call();
    return is_met;
}

static bool end_sweep(bool is_hit, const aabb2d_hit *now, bool was_hit, const prior_hit *was, margins within) {
    expect_same_refusals();
    if (expect_int(SWEEPS, "the result", is_hit, was_hit) && is_hit && now)
        expect_hit(SWEEPS, "the hit", now, was, within);
    end_call();
    return is_hit;
}

/* The calls on boxes have no tolerance, so their margins are a point's. */
static margins begin_boxes(const char *name, aabb2d_box a, aabb2d_vec delta, aabb2d_box b) {
    const margins within = begin_sweep(name, NULL, a.min, delta);
    given_vec("a.max", a.max);
    given_vec("b.min", b.min);
    given_vec("b.max", b.max);
    return within;
}

static margins begin_shapes(const char *name, const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec delta,
                            const aabb2d_shape *b, aabb2d_vec b_position) {
    const margins within = begin_sweep(name, a, a_position, delta);
    given_shape(b);
    given_vec("at", b_position);
    return within;
}

bool both_box_collide(aabb2d_box a, aabb2d_box b, aabb2d_contact *out) {
    prior_contact was;
    const margins within = begin_boxes("box_collide", a, zero, b);
    return end_overlap(aabb2d_box_collide(a, b, out), out, prior_box_collide(to_box(a), to_box(b), &was), &was, within);
}

bool both_box_sweep(aabb2d_box a, aabb2d_vec delta, aabb2d_box b, aabb2d_hit *out) {
    prior_hit was;
    const margins within = begin_boxes("box_sweep", a, delta, b);
    return end_sweep(aabb2d_box_sweep(a, delta, b, out), out,
                     prior_box_sweep(to_box(a), to_vec(delta), to_box(b), &was), &was, within);
}

bool both_box_ray(aabb2d_vec origin, aabb2d_vec delta, aabb2d_box box, aabb2d_hit *out) {
    prior_hit was;
    const margins within = begin_boxes("box_ray", (aabb2d_box){origin, origin}, delta, box);
    return end_sweep(aabb2d_box_ray(origin, delta, box, out), out,
                     prior_box_ray(to_vec(origin), to_vec(delta), to_box(box), &was), &was, within);
}

bool both_collide(const aabb2d_shape *a, aabb2d_vec a_position, const aabb2d_shape *b, aabb2d_vec b_position,
                  aabb2d_contact *out) {
    prior_shape a_copy, b_copy;
    prior_contact was;
    const margins within = begin_shapes("collide", a, a_position, zero, b, b_position);
    const bool was_met = prior_collide(to_shape(a, &a_copy), to_vec(a_position), to_shape(b, &b_copy),
                                       to_vec(b_position), out ? &was : NULL);
    return end_overlap(aabb2d_collide(a, a_position, b, b_position, out), out, was_met, &was, within);
}

bool both_shape_contains_point(const aabb2d_shape *shape, aabb2d_vec position, aabb2d_vec point) {
    prior_shape copy;
    const margins within = begin_shapes("shape_contains_point", NULL, point, zero, shape, position);
    const bool was = prior_shape_contains_point(to_shape(shape, &copy), to_vec(position), to_vec(point));
    return end_overlap(aabb2d_shape_contains_point(shape, position, point), NULL, was, NULL, within);
}

bool both_distance(const aabb2d_shape *a, aabb2d_vec a_position, const aabb2d_shape *b, aabb2d_vec b_position,
                   aabb2d_gap *out) {
    prior_shape a_copy, b_copy;
    prior_gap was;
    const margins within = begin_shapes("distance", a, a_position, zero, b, b_position);
    const bool was_done =
        prior_distance(to_shape(a, &a_copy), to_vec(a_position), to_shape(b, &b_copy), to_vec(b_position), &was);
    const bool is_done = aabb2d_distance(a, a_position, b, b_position, out);
    if (is_done && was_done) {
        expect_float(OVERLAPS, "distance", out->distance, was.distance, within.length);
        expect_vec(OVERLAPS, "normal", out->normal, was.normal, within.angle);
        expect_vec(OVERLAPS, "a_point", out->a_point, was.a_point, within.length);
        expect_vec(OVERLAPS, "b_point", out->b_point, was.b_point, within.length);
    }
    return end_overlap(is_done, NULL, was_done, NULL, within);
}

bool both_sweep(const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec delta, const aabb2d_shape *b,
                aabb2d_vec b_position, aabb2d_hit *out) {
    prior_shape a_copy, b_copy;
    prior_hit was;
    const margins within = begin_shapes("sweep", a, a_position, delta, b, b_position);
    const bool was_hit = prior_sweep(to_shape(a, &a_copy), to_vec(a_position), to_vec(delta), to_shape(b, &b_copy),
                                     to_vec(b_position), &was);
    return end_sweep(aabb2d_sweep(a, a_position, delta, b, b_position, out), out, was_hit, &was, within);
}

bool both_sweep_both(const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec a_delta, const aabb2d_shape *b,
                     aabb2d_vec b_position, aabb2d_vec b_delta, aabb2d_hit *out) {
    prior_shape a_copy, b_copy;
    prior_hit was;
    begin_shapes("sweep_both", a, a_position, a_delta, b, b_position);
    given_vec("by", b_delta);
    const margins within = margins_for(a, a_position, (aabb2d_vec){a_delta.x - b_delta.x, a_delta.y - b_delta.y});
    const bool was_hit = prior_sweep_both(to_shape(a, &a_copy), to_vec(a_position), to_vec(a_delta),
                                          to_shape(b, &b_copy), to_vec(b_position), to_vec(b_delta), &was);
    return end_sweep(aabb2d_sweep_both(a, a_position, a_delta, b, b_position, b_delta, out), out, was_hit, &was,
                     within);
}

bool both_ray(aabb2d_vec origin, aabb2d_vec delta, const aabb2d_shape *shape, aabb2d_vec position, aabb2d_hit *out) {
    prior_shape copy;
    prior_hit was;
    const margins within = begin_shapes("ray", NULL, origin, delta, shape, position);
    const bool was_hit = prior_ray(to_vec(origin), to_vec(delta), to_shape(shape, &copy), to_vec(position), &was);
    return end_sweep(aabb2d_ray(origin, delta, shape, position, out), out, was_hit, &was, within);
}
