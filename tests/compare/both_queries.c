/* Queries and casts. A short array may hold any part of an unordered list, so then both are asked again for all. */
#include "twin.h"

static const aabb2d_vec still = {0, 0};

/* ---- Unordered lists ---- */

int both_pairs(aabb2d_world *world, aabb2d_pair *out, int capacity, int *total) {
    static aabb2d_pair now[MAX_ENTRIES];
    static prior_pair was[MAX_ENTRIES];
    int now_total = 0, was_total = 0;
    begin_call("pairs");
    forget_refusals();
    const int count = aabb2d_pairs(world, out, capacity, &now_total);
    const int was_count = prior_pairs(twin.world, was, capacity, &was_total);
    expect_same_refusals();
    expect_int(PAIRS, "the count written", count, was_count);
    expect_int(PAIRS, "total", now_total, was_total);
    if (count == now_total && was_count == was_total) {
        expect_pair_set(out, count, was, was_count);
    } else {
        expect_pair_set(now, aabb2d_pairs(world, now, MAX_ENTRIES, NULL), was,
                        prior_pairs(twin.world, was, MAX_ENTRIES, NULL));
    }
    end_call();
    if (total) *total = now_total;
    return count;
}

typedef struct query {
    enum { BY_POINT_TEST, BY_BOX_TEST, BY_SHAPE_TEST } test;
    aabb2d_vec position;
    aabb2d_box box;
    const aabb2d_shape *shape;
    const aabb2d_filter *filter;
} query;

static int ask_tree(const aabb2d_world *world, const query *q, aabb2d_item *out, int capacity, int *total) {
    if (q->test == BY_POINT_TEST) return aabb2d_query_point(world, q->position, q->filter, out, capacity, total);
    if (q->test == BY_BOX_TEST) return aabb2d_query_box(world, q->box, q->filter, out, capacity, total);
    return aabb2d_query_shape(world, q->shape, q->position, q->filter, out, capacity, total);
}

static int ask_prior(const aabb2d_world *world, const query *q, prior_item *out, int capacity, int *total) {
    filter_storage storage;
    prior_shape shape;
    const prior_filter *filter = to_filter(world, q->filter, &storage);
    if (q->test == BY_POINT_TEST)
        return prior_query_point(twin.world, to_vec(q->position), filter, out, capacity, total);
    if (q->test == BY_BOX_TEST) return prior_query_box(twin.world, to_box(q->box), filter, out, capacity, total);
    return prior_query_shape(twin.world, to_shape(q->shape, &shape), to_vec(q->position), filter, out, capacity, total);
}

static int ask_both(const aabb2d_world *world, const query *q, aabb2d_item *out, int capacity, int *total) {
    static aabb2d_item now[MAX_ENTRIES];
    static prior_item was[MAX_ENTRIES];
    int now_total = 0, was_total = 0;
    given_filter(q->filter);
    const int count = ask_tree(world, q, out, capacity, &now_total);
    const int was_count = ask_prior(world, q, was, capacity, &was_total);
    expect_same_refusals();
    expect_int(QUERIES, "the count written", count, was_count);
    expect_int(QUERIES, "total", now_total, was_total);
    if (count == now_total && was_count == was_total) {
        expect_item_set(out, count, was, was_count);
    } else {
        expect_item_set(now, ask_tree(world, q, now, MAX_ENTRIES, NULL), was,
                        ask_prior(world, q, was, MAX_ENTRIES, NULL));
    }
    end_call();
    if (total) *total = now_total;
    return count;
}

int both_query_point(const aabb2d_world *world, aabb2d_vec point, const aabb2d_filter *filter, aabb2d_item *out,
                     int capacity, int *total) {
    begin_in_world("query_point", world, NULL, point, still);
    return ask_both(world, &(query){.test = BY_POINT_TEST, .position = point, .filter = filter}, out, capacity, total);
}

int both_query_box(const aabb2d_world *world, aabb2d_box box, const aabb2d_filter *filter, aabb2d_item *out,
                   int capacity, int *total) {
    begin_in_world("query_box", world, NULL, box.min, (aabb2d_vec){box.max.x - box.min.x, box.max.y - box.min.y});
    given_vec("to", box.max);
    return ask_both(world, &(query){.test = BY_BOX_TEST, .box = box, .filter = filter}, out, capacity, total);
}

int both_query_shape(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec position,
                     const aabb2d_filter *filter, aabb2d_item *out, int capacity, int *total) {
    begin_in_world("query_shape", world, shape, position, still);
    return ask_both(world, &(query){.test = BY_SHAPE_TEST, .position = position, .shape = shape, .filter = filter}, out,
                    capacity, total);
}

/* ---- Casts. A NULL shape is a ray. ---- */

static bool cast_first(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec origin, aabb2d_vec delta,
                       const aabb2d_filter *filter, aabb2d_hit *out) {
    filter_storage storage;
    prior_shape copy;
    prior_hit was;
    const prior_filter *narrowed = to_filter(world, filter, &storage);
    const margins within = begin_in_world(shape ? "cast_shape" : "cast_ray", world, shape, origin, delta);
    given_filter(filter);
    const bool is_hit = shape ? aabb2d_cast_shape(world, shape, origin, delta, filter, out)
                              : aabb2d_cast_ray(world, origin, delta, filter, out);
    const bool was_hit =
        shape ? prior_cast_shape(twin.world, to_shape(shape, &copy), to_vec(origin), to_vec(delta), narrowed, &was)
              : prior_cast_ray(twin.world, to_vec(origin), to_vec(delta), narrowed, &was);
    expect_same_refusals();
    expect_hits(CASTS, CAST_ORDER, out, is_hit, &was, was_hit, within);
    end_call();
    return is_hit;
}

static int cast_all(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec origin, aabb2d_vec delta,
                    const aabb2d_filter *filter, aabb2d_hit *out, int capacity, int *total) {
    filter_storage storage;
    prior_shape copy;
    prior_hit was[MAX_HITS];
    int now_total = 0, was_total = 0;
    const prior_filter *narrowed = to_filter(world, filter, &storage);
    const margins within = begin_in_world(shape ? "cast_shape_all" : "cast_ray_all", world, shape, origin, delta);
    given_filter(filter);
    insist(capacity <= MAX_HITS, "raise MAX_HITS");
    const int count = shape ? aabb2d_cast_shape_all(world, shape, origin, delta, filter, out, capacity, &now_total)
                            : aabb2d_cast_ray_all(world, origin, delta, filter, out, capacity, &now_total);
    const int was_count =
        shape ? prior_cast_shape_all(twin.world, to_shape(shape, &copy), to_vec(origin), to_vec(delta), narrowed, was,
                                     capacity, &was_total)
              : prior_cast_ray_all(twin.world, to_vec(origin), to_vec(delta), narrowed, was, capacity, &was_total);
    expect_same_refusals();
    expect_int(CASTS, "total", now_total, was_total);
    expect_hits(CASTS, CAST_ORDER, out, count, was, was_count, within);
    end_call();
    if (total) *total = now_total;
    return count;
}

bool both_cast_ray(const aabb2d_world *world, aabb2d_vec origin, aabb2d_vec delta, const aabb2d_filter *filter,
                   aabb2d_hit *out) {
    return cast_first(world, NULL, origin, delta, filter, out);
}

bool both_cast_shape(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec origin, aabb2d_vec delta,
                     const aabb2d_filter *filter, aabb2d_hit *out) {
    return cast_first(world, shape, origin, delta, filter, out);
}

int both_cast_ray_all(const aabb2d_world *world, aabb2d_vec origin, aabb2d_vec delta, const aabb2d_filter *filter,
                      aabb2d_hit *out, int capacity, int *total) {
    return cast_all(world, NULL, origin, delta, filter, out, capacity, total);
}

int both_cast_shape_all(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec origin, aabb2d_vec delta,
                        const aabb2d_filter *filter, aabb2d_hit *out, int capacity, int *total) {
    return cast_all(world, shape, origin, delta, filter, out, capacity, total);
}

/* ---- Single answers ---- */

bool both_query_nearest(const aabb2d_world *world, aabb2d_vec point, float max_distance, const aabb2d_filter *filter,
                        aabb2d_nearest *out) {
    filter_storage storage;
    prior_nearest was;
    begin_in_world("query_nearest", world, NULL, point, still);
    given("max_distance", max_distance);
    given_filter(filter);
    const bool is_found = aabb2d_query_nearest(world, point, max_distance, filter, out);
    const bool was_found =
        prior_query_nearest(twin.world, to_vec(point), max_distance, to_filter(world, filter, &storage), &was);
    expect_same_refusals();
    if (expect_int(NEAREST, "found", is_found, was_found) && is_found) {
        const double margin = margins_for(NULL, point, (aabb2d_vec){was.distance, 0}).length;
        expect_item(NEAREST, out->item, was.item);
        expect_float(NEAREST, "distance", out->distance, was.distance, margin);
        expect_vec(NEAREST, "point", out->point, was.point, margin);
    }
    end_call();
    return is_found;
}

bool both_contact_between(const aabb2d_world *world, aabb2d_id a, aabb2d_id b, aabb2d_contact *out) {
    prior_contact was;
    const margins within = begin_for_collider("contact_between", world, a, still);
    given("and id", b);
    const bool is_met = aabb2d_contact_between(world, a, b, out),
               was_met = prior_contact_between(twin.world, a, b, &was);
    expect_same_refusals();
    if (expect_int(OVERLAPS, "the result", is_met, was_met) && is_met) expect_contact(out, &was, within);
    end_call();
    return is_met;
}

bool both_fits(const aabb2d_world *world, aabb2d_id id, const aabb2d_shape *shape, aabb2d_vec position,
               const aabb2d_filter *filter) {
    filter_storage storage;
    prior_shape copy;
    aabb2d_collider_desc own;
    const bool is_own = !shape && aabb2d_exists(world, id) && aabb2d_get(world, id, &own);
    begin_in_world("fits", world, is_own ? &own.shape : shape, position, still);
    given("id", id);
    given_filter(filter);
    const bool now = aabb2d_fits(world, id, shape, position, filter);
    expect_int(
        OVERLAPS, "the result", now,
        prior_fits(twin.world, id, to_shape(shape, &copy), to_vec(position), to_filter(world, filter, &storage)));
    expect_same_refusals();
    end_call();
    return now;
}
