/* The nearest few colliders and cells to a point, against brute force. */
#include "motion.h"
#include "oracle.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SHAPES = 150, SIDE = 8, CELL = 12, MOST_ITEMS = MOST_SHAPES + SIDE * SIDE + 1, HIDDEN_LAYER = 2 };

typedef struct candidate {
    aabb2d_item item;
    double distance;
    bool is_listed;
} candidate;

typedef struct survey {
    rng random;
    aabb2d_world *world;
    aabb2d_vec point;
    aabb2d_filter filter;
    candidate candidates[MOST_ITEMS]; /* all that the filter lets through */
    int count;
} survey;

static void expect(survey *s, aabb2d_item item, long double distance) {
    s->candidates[s->count++] = (candidate){item, fmax((double)distance, 0), false};
}

static void add_shapes(survey *s, float spread) {
    for (int left = rng_int(&s->random, 0, MOST_SHAPES); left > 0; left--) {
        aabb2d_collider_desc desc = {.kind = rng_int(&s->random, AABB2D_KIND_STATIC, AABB2D_KIND_BODY)};
        desc.shape = random_figure(&s->random, random_magnitude(&s->random, 1, 60));
        desc.position = random_heading(&s->random, rng_float(&s->random, 0, spread));
        desc.layer = rng_one_in(&s->random, 4) ? HIDDEN_LAYER : 1;
        desc.is_trigger = rng_one_in(&s->random, 5);
        desc.is_disabled = rng_one_in(&s->random, 10);
        const aabb2d_id id = aabb2d_add(s->world, &desc);
        if (desc.is_disabled || desc.layer == s->filter.ignore || (desc.is_trigger && !s->filter.includes_triggers))
            continue;
        expect(s, (aabb2d_item){.id = id}, oracle_point_distance(&desc.shape, desc.position, s->point));
    }
}

static void add_map_and_outline(survey *s) {
    static uint8_t cells[SIDE * SIDE];
    aabb2d_vec star[20];
    const aabb2d_shape square = aabb2d_shape_rect(0, 0, CELL, CELL);
    const aabb2d_id map = aabb2d_add_tilemap(
        s->world, &(aabb2d_tilemap_desc){.cells = cells, .columns = SIDE, .rows = SIDE, .tile_size = {CELL, CELL}});
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const aabb2d_item item = {map, i % SIDE, i / SIDE, 1};
        const aabb2d_vec corner = vec((float)(CELL * item.cell_x), (float)(CELL * item.cell_y));
        cells[i] = rng_one_in(&s->random, 3);
        if (cells[i]) expect(s, item, oracle_point_distance(&square, corner, s->point));
    }
    const bool is_closed = rng_one_in(&s->random, 2);
    for (int i = 0; i < COUNT_OF(star); i++) star[i] = turned_vec(vec(i % 2 ? 25 : 50, 0), i * (double)HALF_TURN / 10);
    const aabb2d_id outline = aabb2d_add_outline(s->world, &(aabb2d_collider_desc){0}, star, COUNT_OF(star), is_closed);
    expect(s, (aabb2d_item){.id = outline},
           oracle_outline_distance(star, COUNT_OF(star), is_closed, vec(0, 0), s->point));
}

static int by_distance(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

static bool is_same_item(aabb2d_item a, aabb2d_item b) {
    return a.id == b.id && a.cell_x == b.cell_x && a.cell_y == b.cell_y && a.cell_value == b.cell_value;
}

TEST is_ranked(survey *s, const aabb2d_nearest *got, int rank) {
    int i = 0;
    while (i < s->count && !is_same_item(s->candidates[i].item, got->item)) i++;
    ASSERT(i < s->count && !s->candidates[i].is_listed);
    s->candidates[i].is_listed = true;
    ASSERT_NEAR(s->candidates[i].distance, got->distance, 0.002);
    ASSERT_NEAR(s->candidates[rank].distance, got->distance, 0.002);
    ASSERT_NEAR(got->distance, length_of(moved_by(got->point, s->point, -1)), 0.002);
    PASS();
}

TEST the_list_is_the_start_of_the_sorted_world(uint64_t seed) {
    survey s = {.random = {seed}, .world = fresh_world(MOST_SHAPES + 2)};
    aabb2d_nearest got[MOST_ITEMS + 1] = {{.distance = 0}}, single;
    const float spread = random_magnitude(&s.random, 50, 2000);
    const float reach = rng_one_in(&s.random, 4) ? AABB2D_MAX_DELTA : random_magnitude(&s.random, 5, 2 * spread);
    const int capacity = (int)random_magnitude(&s.random, 1, MOST_ITEMS);
    s.point = random_heading(&s.random, rng_float(&s.random, 0, spread));
    s.filter = (aabb2d_filter){.ignore = seed % 2 ? HIDDEN_LAYER : 0, .includes_triggers = seed % 3 == 0};
    add_shapes(&s, spread);
    add_map_and_outline(&s);
    qsort(s.candidates, (size_t)s.count, sizeof *s.candidates, by_distance);
    int within = 0;
    bool is_borderline = false;
    for (int i = 0; i < s.count; i++) {
        within += s.candidates[i].distance <= reach;
        is_borderline = is_borderline || fabs(s.candidates[i].distance - reach) < 0.002;
    }
    if (skips(is_borderline, 2, "something is at the very limit")) PASS();

    got[capacity].distance = -1;
    const int count = aabb2d_query_nearest_many(s.world, s.point, reach, &s.filter, got, capacity);
    ASSERT_EQ_FMT(within < capacity ? within : capacity, count, "%d");
    ASSERT_NEAR(-1, got[capacity].distance, 0);
    for (int i = 0; i < count; i++) CHECK_CALL(is_ranked(&s, &got[i], i));
    for (int i = 1; i < count; i++) ASSERT(got[i - 1].distance <= got[i].distance);
    ASSERT_EQ(count > 0, aabb2d_query_nearest(s.world, s.point, reach, &s.filter, &single));
    ASSERT(count == 0 || is_same_item(single.item, got[0].item));
    PASS();
}

TEST the_nearest_are_those_of_brute_force(void) {
    return for_each_seed(the_list_is_the_start_of_the_sorted_world, 400);
}

TEST ties_go_by_id_then_row_then_column_however_short_the_list(void) {
    static const uint8_t cells[] = {0, 1, 0, 1, 0, 1, 0, 1, 0};
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id first = add_box(world, AABB2D_KIND_STATIC, 4, -1, 2, 2);
    const aabb2d_id map = aabb2d_add_tilemap(
        world,
        &(aabb2d_tilemap_desc){.cells = cells, .columns = 3, .rows = 3, .tile_size = {8, 8}, .position = {-12, -12}});
    const aabb2d_id last = add_box(world, AABB2D_KIND_ACTOR, -6, -1, 2, 2);
    const aabb2d_item order[] = {{.id = first},  {map, 1, 0, 1}, {map, 0, 1, 1},
                                 {map, 2, 1, 1}, {map, 1, 2, 1}, {.id = last}};
    for (int capacity = 1; capacity <= COUNT_OF(order); capacity++) {
        aabb2d_nearest got[COUNT_OF(order)];
        ASSERT_EQ_FMT(capacity, aabb2d_query_nearest_many(world, vec(0, 0), 4, NULL, got, capacity), "%d");
        for (int i = 0; i < capacity; i++) ASSERT(is_same_item(order[i], got[i].item));
    }
    PASS();
}

TEST bad_questions_are_refused(void) {
    const char *call = "aabb2d_query_nearest_many";
    aabb2d_world *world = fresh_world(4);
    aabb2d_nearest got[2];
    add_box(world, AABB2D_KIND_STATIC, 0, 0, 8, 8);
    ASSERT_EQ(0, aabb2d_query_nearest_many(world, vec(0, 0), 10, NULL, NULL, 0));
    ASSERT_EQ(0, refusal_count());
    ASSERT_REFUSED(!aabb2d_query_nearest_many(NULL, vec(0, 0), 10, NULL, got, 2), call, "NULL");
    ASSERT_REFUSED(!aabb2d_query_nearest_many(world, vec(0, 0), 10, NULL, NULL, 2), call, "NULL");
    ASSERT_REFUSED(!aabb2d_query_nearest_many(world, vec(0, 0), 10, NULL, got, -1), call, "capacity");
    ASSERT_REFUSED(!aabb2d_query_nearest_many(world, vec(NAN, 0), 10, NULL, got, 2), call, "position");
    ASSERT_REFUSED(!aabb2d_query_nearest_many(world, vec(0, 0), -1, NULL, got, 2), call, "distance");
    ASSERT_REFUSED(!aabb2d_query_nearest_many(world, vec(0, 0), NAN, NULL, got, 2), call, "distance");
    PASS();
}

SUITE(nearest_many) {
    RUN_TEST(the_nearest_are_those_of_brute_force);
    RUN_TEST(ties_go_by_id_then_row_then_column_however_short_the_list);
    RUN_TEST(bad_questions_are_refused);
}
