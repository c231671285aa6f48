/* The steps that change nothing: queries, drawing, and the calls that need no world. */
#include "session.h"

#include <string.h>

/* ---- With a world ---- */

static void query(session *s) {
    aabb2d_item items[MAX_LIST];
    aabb2d_filter storage;
    const aabb2d_filter *filter = take_filter(s, &storage);
    const aabb2d_shape shape = take_shape(&s->in);
    const aabb2d_box box = take_box(&s->in);
    const int capacity = take_below(&s->in, MAX_LIST + 2) - 1, kind = take_below(&s->in, 3);
    int total = 0;
    const int count = kind == 0   ? aabb2d_query_box(s->world, box, filter, items, capacity, &total)
                      : kind == 1 ? aabb2d_query_point(s->world, box.min, filter, items, capacity, &total)
                                  : aabb2d_query_shape(s->world, &shape, box.min, filter, items, capacity, &total);
    note_count(s, count, capacity, total);
    for (int i = 0; i < count; i++) note_item(s, items[i]);
    check_box_query(s, box);
}

static void cast(session *s) {
    aabb2d_hit hits[MAX_LIST], first;
    aabb2d_filter storage;
    const aabb2d_filter *filter = take_filter(s, &storage);
    const aabb2d_shape shape = take_shape(&s->in);
    const aabb2d_vec origin = take_vec(&s->in), delta = take_vec(&s->in);
    const int capacity = 1 + take_below(&s->in, MAX_LIST);
    const bool is_ray = take_one_in(&s->in, 2);
    int total = 0;
    const int count = is_ray ? aabb2d_cast_ray_all(s->world, origin, delta, filter, hits, capacity, &total)
                             : aabb2d_cast_shape_all(s->world, &shape, origin, delta, filter, hits, capacity, &total);
    const bool is_hit = is_ray ? aabb2d_cast_ray(s->world, origin, delta, filter, &first)
                               : aabb2d_cast_shape(s->world, &shape, origin, delta, filter, &first);
    note_count(s, count, capacity, total);
    note_hits(s, hits, count);
    note_hits(s, &first, is_hit);
    CHECK(is_hit == (count > 0));
    if (is_hit) CHECK(first.id == hits[0].id && first.time == hits[0].time);
    for (int i = 1; i < count; i++) CHECK(hits[i - 1].time <= hits[i].time);
}

static void find_nearest(session *s) {
    aabb2d_nearest nearest;
    aabb2d_filter filter;
    const float reach = take_size(&s->in);
    if (!aabb2d_query_nearest(s->world, take_vec(&s->in), reach, take_filter(s, &filter), &nearest)) return;
    CHECK(nearest.distance >= 0 && nearest.distance <= reach);
    note_item(s, nearest.item);
    note_vec(s, nearest.point);
}

static bool same_item(aabb2d_item a, aabb2d_item b) {
    return a.id == b.id && a.cell_x == b.cell_x && a.cell_y == b.cell_y;
}

/* A short list is the start of a long one, whose first is the nearest. */
static void find_many_nearest(session *s) {
    aabb2d_nearest few[MAX_LIST], many[2 * MAX_LIST], first;
    aabb2d_filter storage;
    const aabb2d_filter *filter = take_filter(s, &storage);
    const aabb2d_vec point = take_vec(&s->in);
    const float reach = take_size(&s->in) * 4;
    const int capacity = take_below(&s->in, MAX_LIST + 2) - 1;
    const int count = aabb2d_query_nearest_many(s->world, point, reach, filter, few, capacity);
    const int total = aabb2d_query_nearest_many(s->world, point, reach, filter, many, 2 * MAX_LIST);
    note_count(s, count, capacity, total);
    CHECK(aabb2d_query_nearest(s->world, point, reach, filter, &first) == (total > 0));
    for (int i = 0; i < total; i++) {
        CHECK(many[i].distance >= (i > 0 ? many[i - 1].distance : 0) && many[i].distance <= reach);
        CHECK(i > 0 || (same_item(first.item, many[0].item) && first.distance == many[0].distance));
        CHECK(i >= count || (same_item(few[i].item, many[i].item) && few[i].distance == many[i].distance));
        for (int k = 0; k < i; k++) CHECK(!same_item(many[k].item, many[i].item));
        note_item(s, many[i].item);
        note_vec(s, many[i].point);
    }
}

static void read_many(session *s) {
    aabb2d_id ids[MAX_LIST];
    aabb2d_vec got[MAX_LIST];
    const bool is_velocity = take_one_in(&s->in, 2);
    const int count = take_below(&s->in, MAX_LIST + 2) - 1;
    int live = 0;
    bool is_refused = count < 0;
    for (int i = 0; i < count; i++) {
        ids[i] = (is_velocity ? take_thing_among(s, AABB2D_KIND_BODY, AABB2D_KIND_BODY) : take_thing(s))->id;
        const thing *t = find_thing(s, ids[i]);
        live += t != NULL;
        is_refused |= is_velocity && t && t->desc.kind != AABB2D_KIND_BODY;
    }
    CHECK((is_velocity ? aabb2d_velocities : aabb2d_positions)(s->world, ids, got, count) == (is_refused ? 0 : live));
    CHECK((refusal_count() > 0) == is_refused);
    for (int i = 0; i < count && !is_refused; i++)
        CHECK(same_vec(got[i], (is_velocity ? aabb2d_velocity : aabb2d_position)(s->world, ids[i])));
}

static void ask_about_cells(session *s) {
    const thing *t = take_thing(s);
    const aabb2d_vec point = take_vec(&s->in);
    const int32_t x = take_below(&s->in, MAX_SIDE + 2) - 1, y = take_below(&s->in, MAX_SIDE + 2) - 1;
    aabb2d_item item;
    aabb2d_box box;
    CHECK(aabb2d_cell_box(s->world, t->id, x, y, &box) ==
          (t->map && x >= 0 && y >= 0 && x < t->map->desc.columns && y < t->map->desc.rows));
    if (!aabb2d_cell_at(s->world, t->id, point, &item)) return;
    CHECK(t->map && aabb2d_cell_box(s->world, t->id, item.cell_x, item.cell_y, &box));
    CHECK(item.id == t->id && item.cell_value == t->map->values[item.cell_y][item.cell_x]);
    CHECK(box.min.x <= point.x && point.x < box.max.x && box.min.y <= point.y && point.y < box.max.y);
}

static void ask_about_things(session *s) {
    aabb2d_contact contact;
    aabb2d_event contacts[MAX_LIST];
    aabb2d_filter filter;
    const aabb2d_id a = take_thing(s)->id, b = take_thing(s)->id;
    const aabb2d_shape shape = take_shape(&s->in);
    if (aabb2d_contact_between(s->world, a, b, &contact)) note_contact(s, &contact);
    note_int(
        s, aabb2d_fits(s->world, a, take_one_in(&s->in, 2) ? &shape : NULL, take_vec(&s->in), take_filter(s, &filter)));
    note_int(s, aabb2d_is_asleep(s->world, a));
    const int count = aabb2d_contacts(s->world, a, contacts, take_below(&s->in, MAX_LIST + 1), NULL);
    for (int i = 0; i < count; i++) CHECK(a == 0 || contacts[i].a == a || contacts[i].b == a);
}

static void note_line(const aabb2d_vec *from, const aabb2d_vec *to, uint32_t color, void *context) {
    CHECK(color <= 0xFFFFFF);
    note_vec(context, *from);
    note_vec(context, *to);
}

static void note_fill(const aabb2d_vec *points, int32_t count, uint32_t color, void *context) {
    CHECK(count >= 3 && color <= 0xFFFFFF);
    for (int i = 0; i < count; i++) note_vec(context, points[i]);
}

static void draw(session *s) {
    input *in = &s->in;
    aabb2d_draw_desc desc = {.line = note_line,
                             .fill = take_one_in(in, 2) ? note_fill : NULL,
                             .context = s,
                             .hide = (uint32_t)take_below(in, 32)};
    if (take_one_in(in, 2)) desc.view = take_box(in);
    if (take_one_in(in, 2)) desc.mark_size = take_size(in);
    if (take_one_in(in, 2)) {
        const aabb2d_shape shape = take_shape(in);
        const aabb2d_hit hit = {.time = take_size(in) / 32, .normal = take_direction(in), .point = take_vec(in)};
        aabb2d_draw_cast(take_one_in(in, 2) ? &shape : NULL, take_vec(in), take_vec(in),
                         take_one_in(in, 2) ? &hit : NULL, &desc);
    } else {
        aabb2d_draw(s->world, &desc);
    }
}

/* ---- Without one ---- */

static void test_two_shapes(session *s) {
    const aabb2d_shape a = take_shape(&s->in), b = take_shape(&s->in);
    const aabb2d_vec at = take_vec(&s->in), b_at = take_vec(&s->in), delta = take_vec(&s->in);
    aabb2d_contact contact;
    aabb2d_gap gap;
    aabb2d_hit hit;
    if (aabb2d_collide(&a, at, &b, b_at, &contact)) note_contact(s, &contact);
    note_hits(s, &hit, aabb2d_sweep(&a, at, delta, &b, b_at, &hit));
    note_hits(s, &hit, aabb2d_sweep_both(&a, at, delta, &b, b_at, take_vec(&s->in), &hit));
    note_hits(s, &hit, aabb2d_ray(at, delta, &b, b_at, &hit));
    note_int(s, aabb2d_shape_contains_point(&b, b_at, at));
    if (!aabb2d_distance(&a, at, &b, b_at, &gap)) return;
    note_float(s, gap.distance);
    note_normal(s, gap.normal);
    note_vec(s, gap.a_point);
    note_vec(s, gap.b_point);
}

static void test_two_boxes(session *s) {
    const aabb2d_box a = take_box(&s->in), b = take_box(&s->in);
    const aabb2d_vec delta = take_vec(&s->in);
    aabb2d_contact contact;
    aabb2d_hit hit;
    clear_refusals();
    const bool collides = aabb2d_box_collide(a, b, &contact);
    CHECK(refusal_count() > 0 || collides == aabb2d_box_overlaps(a, b));
    if (collides) note_contact(s, &contact);
    note_hits(s, &hit, aabb2d_box_sweep(a, delta, b, &hit));
    note_hits(s, &hit, aabb2d_box_ray(a.min, delta, b, &hit));
    note_float(s, aabb2d_sqrt(delta.x));
    note_vec(s, aabb2d_direction(delta.y));
}

enum { MAX_SET = 12 };

static aabb2d_batch_set take_set(input *in, aabb2d_box boxes[MAX_SET], aabb2d_circle circles[MAX_SET]) {
    const int count = take_below(in, MAX_SET + 2) - 1;
    const bool is_round = take_one_in(in, 3);
    for (int i = 0; i < count; i++) {
        if (is_round) circles[i] = (aabb2d_circle){take_vec(in), take_size(in)};
        if (!is_round) boxes[i] = take_box(in);
    }
    return (aabb2d_batch_set){is_round ? NULL : boxes, is_round ? circles : NULL, count};
}

static void run_backward(aabb2d_task_fn *task, void *task_data, int32_t count, void *context) {
    (void)context;
    while (count > 0) task(--count, task_data);
}

static void check_box_batch(aabb2d_batch_set a, aabb2d_batch_set b, const aabb2d_pair *pairs, int count) {
    bool is_listed[MAX_SET][MAX_SET] = {{false}};
    const aabb2d_batch_set other = b.boxes ? b : a;
    for (int i = 0; i < count; i++) {
        CHECK(pairs[i].a < (uint32_t)a.count && pairs[i].b < (uint32_t)other.count &&
              !is_listed[pairs[i].a][pairs[i].b]);
        is_listed[pairs[i].a][pairs[i].b] = true;
    }
    for (int i = 0; i < a.count; i++) {
        for (int k = 0; k < other.count; k++)
            CHECK(is_listed[i][k] == ((b.boxes || i < k) && aabb2d_box_overlaps(a.boxes[i], other.boxes[k])));
    }
}

static void test_a_batch(session *s) {
    aabb2d_box boxes[2][MAX_SET];
    aabb2d_circle circles[2][MAX_SET];
    aabb2d_pair pairs[MAX_SET * MAX_SET];
    aabb2d_batch_desc desc = {.a = take_set(&s->in, boxes[0], circles[0])};
    const int style = take_below(&s->in, 5);
    if (style & 1) desc.b = take_set(&s->in, boxes[1], circles[1]);
    if (style & 2) desc.parallel_for = run_backward;
    const size_t size = style == 4 ? aabb2d_find_pairs_size(desc.a.count) : aabb2d_batch_size(&desc);
    void *scratch = dirty_block(s, size);
    clear_refusals();
    const int count = style == 4
                          ? aabb2d_find_pairs(desc.a.boxes, desc.a.count, scratch, size, pairs, MAX_SET * MAX_SET, NULL)
                          : aabb2d_batch_pairs(&desc, scratch, size, pairs, MAX_SET * MAX_SET, NULL);
    free(scratch);
    for (int i = 0; i < count; i++) note_int(s, (int64_t)pairs[i].a << 16 ^ pairs[i].b);
    if (refusal_count() == 0 && desc.a.boxes && !desc.b.circles) check_box_batch(desc.a, desc.b, pairs, count);
}

bool ask_question(session *s) {
    static void (*const steps[])(session *) = {
        query, query, cast, cast, find_nearest, ask_about_things, draw, test_two_shapes, test_two_boxes, test_a_batch};
    static void (*const newer[])(session *) = {find_many_nearest, find_many_nearest, read_many, ask_about_cells,
                                               test_two_masks};
    void *before = memcpy(dirty_block(s, s->size), s->world, s->size);
    if (take_newer(&s->in, 4)) {
        newer[take_below(&s->in, sizeof newer / sizeof *newer)](s);
    } else {
        steps[take_below(&s->in, sizeof steps / sizeof *steps)](s);
    }
    CHECK(memcmp(before, s->world, s->size) == 0);
    free(before);
    return true;
}
