/* The calls on a const world. */
#include "scenario.h"

static bool accept_most(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    (void)world;
    (void)context;
    return (item->id + (uint32_t)item->cell_x) % 5 != 0;
}

static void read_collider(const aabb2d_world *world, aabb2d_id id) {
    aabb2d_collider_desc desc;
    if (folded(aabb2d_get(world, id, &desc))) fold_collider(&desc);
    const aabb2d_box bounds = aabb2d_bounds(world, id);
    fold_words(&bounds, sizeof bounds);
    fold(aabb2d_exists(world, id));
    fold(aabb2d_tag(world, id));
    fold_wide(aabb2d_user(world, id));

    aabb2d_event events[4];
    int total = 0;
    fold_events(events, aabb2d_contacts(world, id, events, LENGTH(events), &total));
    fold((uint32_t)total);
}

static void find_overlaps(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec place,
                          const aabb2d_filter *filter) {
    aabb2d_item items[12];
    int total = 0;
    int count = aabb2d_query_point(world, place, filter, items, LENGTH(items), &total);
    fold_list(items, sizeof items[0], count, total);
    count = aabb2d_query_box(world, random_box(0, LEVEL_SIDE, 80), filter, items, LENGTH(items), &total);
    fold_list(items, sizeof items[0], count, total);
    count = aabb2d_query_shape(world, shape, place, filter, items, LENGTH(items), &total);
    fold_list(items, sizeof items[0], count, total);

    aabb2d_nearest nearest;
    const float reach = one_in(8) ? AABB2D_MAX_DELTA : 50;
    if (folded(aabb2d_query_nearest(world, place, reach, filter, &nearest))) fold_words(&nearest, sizeof nearest);
    aabb2d_nearest several[5];
    count = aabb2d_query_nearest_many(world, place, reach, filter, several, LENGTH(several));
    fold_list(several, sizeof several[0], count, count);
}

static void cast_from(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec place,
                      const aabb2d_filter *filter) {
    aabb2d_vec delta = one_in(10) ? random_vec(-4000000, 4000000) : random_vec(-150, 150);
    if (one_in(5)) delta.x = 0;
    aabb2d_hit hits[4];
    int total = 0;
    if (folded(aabb2d_cast_ray(world, place, delta, filter, hits))) fold_hits(hits, 1);
    if (folded(aabb2d_cast_shape(world, shape, place, delta, filter, hits))) fold_hits(hits, 1);
    fold_hits(hits, aabb2d_cast_ray_all(world, place, delta, filter, hits, LENGTH(hits), &total));
    fold((uint32_t)total);
    fold_hits(hits, aabb2d_cast_shape_all(world, shape, place, delta, filter, hits, LENGTH(hits), &total));
    fold((uint32_t)total);
}

void ask_world(const aabb2d_world *world, aabb2d_id id) {
    aabb2d_filter custom = {.exclude = id, .ignore = (uint32_t)random_int(0, 3) * 2};
    custom.includes_triggers = one_in(2);
    custom.includes_start = one_in(2);
    custom.accept = one_in(2) ? accept_most : NULL;
    const aabb2d_filter *filter = one_in(2) ? &custom : NULL;
    const aabb2d_shape shape = random_shape(24);
    const aabb2d_vec place = random_vec(0, LEVEL_SIDE);
    read_collider(world, id);
    find_overlaps(world, &shape, place, filter);
    cast_from(world, &shape, place, filter);
    fold(aabb2d_fits(world, id, one_in(2) ? &shape : NULL, place, filter));
}

static void fold_line(const aabb2d_vec *from, const aabb2d_vec *to, uint32_t color, void *line_count) {
    fold_words(from, sizeof *from);
    fold_words(to, sizeof *to);
    fold(color);
    ++*(int *)line_count;
}

static void fold_fill(const aabb2d_vec *points, int32_t count, uint32_t color, void *context) {
    (void)context;
    fold_words(points, (size_t)count * sizeof *points);
    fold(color);
}

void draw_world(const aabb2d_world *world) {
    int line_count = 0;
    aabb2d_draw_desc desc = {.line = fold_line, .fill = fold_fill, .context = &line_count};
    if (one_in(2)) desc.view = (aabb2d_box){{100, 100}, {400, 520}};
    fold(aabb2d_draw(world, &desc));
    require(line_count >= 100, "a drawing");

    const aabb2d_shape shape = random_shape(20);
    const aabb2d_vec origin = random_vec(100, 400), delta = {300.3f, 700.7f};
    aabb2d_hit hit;
    const bool has_hit = aabb2d_cast_shape(world, &shape, origin, delta, NULL, &hit);
    fold(aabb2d_draw_cast(&shape, origin, delta, has_hit ? &hit : NULL, &desc));
}
