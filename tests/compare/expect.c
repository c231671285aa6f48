#include "expect.h"

#include "../support/refusals.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The two terms of the manual's tolerance. */
#define OF_REACH 0x1p-22
#define OF_SIZE 0x1p-12

void insist(bool condition, const char *complaint) {
    if (condition) return;
    (void)fprintf(stderr, "compare: %s\n", complaint);
    abort();
}

static double reach_of(aabb2d_vec vec) { return fmaxf(fabsf(vec.x), fabsf(vec.y)); }

static int point_count(const aabb2d_shape *shape) {
    const bool is_sound = shape && shape->type != AABB2D_SHAPE_INVALID && shape->count <= AABB2D_MAX_POLYGON_POINTS;
    return is_sound ? shape->count : 0;
}

margins margins_for(const aabb2d_shape *shape, aabb2d_vec position, aabb2d_vec delta) {
    double size = 0, reach = reach_of(position);
    if (point_count(shape) > 0) {
        aabb2d_box core = {shape->points[0], shape->points[0]};
        for (int i = 1; i < shape->count; i++)
            core = aabb2d_box_union(core, (aabb2d_box){shape->points[i], shape->points[i]});
        size = fminf(core.max.x - core.min.x, core.max.y - core.min.y) + 2 * shape->radius;
        reach += fmax(reach_of(core.min), reach_of(core.max)) + shape->radius;
    }
    const double length = TOLERANCES * fmax((reach + reach_of(delta)) * OF_REACH, size * OF_SIZE);
    return (margins){length, size > 0 ? length / size : TOLERANCES * OF_SIZE, hypot((double)delta.x, (double)delta.y)};
}

/* ---- Inputs ---- */

void given_vec(const char *name, aabb2d_vec vec) { given_pair(name, vec.x, vec.y); }

void given_shape(const aabb2d_shape *shape) {
    if (!shape) return;
    given("shape of type", shape->type);
    if (shape->radius != 0) given("radius", shape->radius);
    for (int i = 0; i < point_count(shape); i++) given_vec(i == 0 ? "points" : "to", shape->points[i]);
}

void given_filter(const aabb2d_filter *filter) {
    if (!filter) return;
    given("filter: ignore", filter->ignore);
    given("group", filter->group);
    given("exclude", filter->exclude);
    given("includes_triggers", filter->includes_triggers);
    given("includes_start", filter->includes_start);
    given("accept", filter->accept != NULL);
}

margins begin_sweep(const char *name, const aabb2d_shape *shape, aabb2d_vec position, aabb2d_vec delta) {
    begin_call(name);
    forget_refusals();
    given_shape(shape);
    given_vec("at", position);
    if (delta.x != 0 || delta.y != 0) given_vec("by", delta);
    return margins_for(shape, position, delta);
}

/* ---- Numbers ---- */

static verdict judge(float now, float was, double margin) {
    if (now == was) return IDENTICAL;
    return fabs((double)now - was) <= margin + TOLERANCES * OF_REACH * fabsf(was) ? ROUNDED : DIFFERENT;
}

bool expect_int(kind of, const char *field, int64_t now, int64_t was) {
    give_verdict(of, now == was ? IDENTICAL : DIFFERENT);
    if (now != was) explain("    %s: %s is %lld, was %lld\n", kind_names[of], field, (long long)now, (long long)was);
    return now == was;
}

bool expect_float(kind of, const char *field, float now, float was, double margin) {
    const verdict result = judge(now, was, margin);
    give_verdict(of, result);
    if (result == DIFFERENT)
        explain("    %s: %s is %.9g, was %.9g, margin %.3g\n", kind_names[of], field, now, was, margin);
    return result != DIFFERENT;
}

bool expect_vec(kind of, const char *field, aabb2d_vec now, prior_vec was, double margin) {
    const verdict x = judge(now.x, was.x, margin), y = judge(now.y, was.y, margin), result = x > y ? x : y;
    give_verdict(of, result);
    if (result == DIFFERENT)
        explain("    %s: %s is (%.9g, %.9g), was (%.9g, %.9g), margin %.3g\n", kind_names[of], field, now.x, now.y,
                was.x, was.y, margin);
    return result != DIFFERENT;
}

/* ---- Refusals ---- */

static int now_refusals, was_refusals;

void forget_refusals(void) {
    now_refusals = refusal_count();
    was_refusals = prior_refusal_count();
}

bool expect_same_refusals(void) {
    const bool now = refusal_count() > now_refusals, was = prior_refusal_count() > was_refusals;
    forget_refusals();
    if (now && !was) explain("    %s\n", last_refusal());
    return expect_int(REFUSALS, "refused", now, was);
}

/* ---- Structs ---- */

bool expect_item(kind of, aabb2d_item now, prior_item was) {
    return expect_int(of, "id", now.id, was.id) && expect_int(of, "cell_x", now.cell_x, was.cell_x) &&
           expect_int(of, "cell_y", now.cell_y, was.cell_y) &&
           expect_int(of, "cell_value", now.cell_value, was.cell_value);
}

void expect_box(kind of, aabb2d_box now, prior_box was, double margin) {
    expect_vec(of, "min", now.min, was.min, margin);
    expect_vec(of, "max", now.max, was.max, margin);
}

void expect_material(kind of, aabb2d_material now, prior_material was) {
    expect_float(of, "friction", now.friction, was.friction, 0);
    expect_float(of, "bounce", now.bounce, was.bounce, 0);
    expect_vec(of, "surface_velocity", now.surface_velocity, was.surface_velocity, 0);
}

void expect_shape(kind of, const aabb2d_shape *now, const prior_shape *was) {
    const aabb2d_vec zero = {0, 0};
    if (!expect_int(of, "type", now->type, was->type) || now->type == AABB2D_SHAPE_INVALID) return;
    if (!expect_int(of, "count", now->count, was->count)) return;
    expect_float(of, "radius", now->radius, was->radius, 0);
    const double margin = margins_for(now, zero, zero).length;
    for (int i = 0; i < point_count(now); i++) expect_vec(of, "a point", now->points[i], was->points[i], margin);
}

void expect_contact(const aabb2d_contact *now, const prior_contact *was, margins within) {
    expect_vec(OVERLAPS, "normal", now->normal, was->normal, within.angle);
    expect_float(OVERLAPS, "depth", now->depth, was->depth, within.length);
    expect_vec(OVERLAPS, "point", now->point, was->point, within.length);
    if (!expect_int(OVERLAPS, "point_count", now->point_count, was->point_count)) return;
    for (int i = 0; i < now->point_count; i++)
        expect_vec(OVERLAPS, "one of points", now->points[i], was->points[i], within.length);
}

void expect_hit(kind of, const char *name, const aabb2d_hit *now, const prior_hit *was, margins within) {
    const aabb2d_item item = {
        .id = now->id, .cell_x = now->cell_x, .cell_y = now->cell_y, .cell_value = now->cell_value};
    const prior_item before = {
        .id = was->id, .cell_x = was->cell_x, .cell_y = was->cell_y, .cell_value = was->cell_value};
    bool is_same = expect_item(of, item, before);
    is_same &= expect_float(of, "time", now->time, was->time, within.travel > 0 ? within.length / within.travel : 0);
    is_same &= expect_vec(of, "normal", now->normal, was->normal, within.angle);
    is_same &= expect_vec(of, "point", now->point, was->point, within.length);
    is_same &= expect_int(of, "response", now->response, was->response);
    is_same &= expect_int(of, "starts_inside", now->starts_inside, was->starts_inside);
    is_same &= expect_int(of, "is_crushed", now->is_crushed, was->is_crushed);
    expect_material(of, now->material, was->material);
    if (!is_same)
        explain("      in %s, on id %u, cell (%d, %d), value %#x\n", name, now->id, now->cell_x, now->cell_y,
                now->cell_value);
}
