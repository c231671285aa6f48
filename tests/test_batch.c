/* The stateless all-pairs calls, against testing every pair. */
#include "support/fixture.h"
#include "support/samples.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { MAX_ITEMS = 20000, MAX_PAIRS = 200000 };

typedef enum layout { SCATTERED, MIXED, OUTLIERS, COLUMN, ROW, PILE, POINTS, CLUSTERS, FAR_OUT, LAYOUTS } layout;

static aabb2d_box boxes[2][MAX_ITEMS];
static aabb2d_circle circles[2][MAX_ITEMS];
static aabb2d_pair found[MAX_PAIRS], again[MAX_PAIRS];

static aabb2d_box sample_item(sampler *from, layout style, int count) {
    const float reach = sqrtf((float)count) / 2;
    const bool is_rare = rng_one_in(&from->random, 40), is_heads = rng_one_in(&from->random, 2);
    aabb2d_vec center = {0, 0};
    if (style == COLUMN) center.y = sample_length(from, 0, (float)count / 2);
    if (style == ROW) center.x = sample_length(from, 0, (float)count / 2);
    if (style == CLUSTERS && is_heads) center.x = 30000 * from->unit;
    if (style == FAR_OUT) center = vec(-1e6f * from->unit, 1e6f * from->unit);
    if (style == OUTLIERS && is_rare) return sample_box(from, center, is_heads ? 1e6f : reach, 1e6f);
    if (style == MIXED) return sample_box(from, center, reach * 2, is_rare ? 50 : is_heads ? 3 : 0.2f);
    aabb2d_box box = sample_box(from, center, style == PILE || style == COLUMN || style == ROW ? 0.2f : reach, 1);
    if (style == POINTS && !is_rare) box.max = vec(box.min.x, is_heads ? box.min.y : box.max.y);
    return box;
}

static aabb2d_batch_set sample_set(sampler *from, int side, layout style, int count, bool is_round) {
    for (int i = 0; i < count; i++) {
        const aabb2d_box box = boxes[side][i] = sample_item(from, style, count);
        circles[side][i] = (aabb2d_circle){box.min, (box.max.x - box.min.x) / 2};
    }
    return (aabb2d_batch_set){is_round ? NULL : boxes[side], is_round ? circles[side] : NULL, count};
}

static float outside(float value, float low, float high) { return value < low ? low - value : fmaxf(0, value - high); }

static bool circle_meets_box(aabb2d_circle circle, aabb2d_box box) {
    const float dx = outside(circle.center.x, box.min.x, box.max.x),
                dy = outside(circle.center.y, box.min.y, box.max.y);
    return dx * dx + dy * dy < circle.radius * circle.radius ||
           aabb2d_box_overlaps(box, (aabb2d_box){circle.center, circle.center});
}

static bool items_overlap(const aabb2d_batch_set *a, uint32_t i, const aabb2d_batch_set *b, uint32_t j) {
    if (a->boxes != NULL && b->boxes != NULL) {
        const aabb2d_box *p = &a->boxes[i], *q = &b->boxes[j];
        return p->min.x < q->max.x && q->min.x < p->max.x && p->min.y < q->max.y && q->min.y < p->max.y;
    }
    if (a->boxes != NULL) return circle_meets_box(b->circles[j], a->boxes[i]);
    if (b->boxes != NULL) return circle_meets_box(a->circles[i], b->boxes[j]);
    const aabb2d_circle *p = &a->circles[i], *q = &b->circles[j];
    const float dx = p->center.x - q->center.x, dy = p->center.y - q->center.y, reach = p->radius + q->radius;
    return dx * dx + dy * dy < reach * reach;
}

/* The scratch is dirty and no larger than asked for, so that a sanitizer sees any overrun. */
static int run_batch(const aabb2d_batch_desc *desc, aabb2d_pair *out, int capacity, int *total) {
    const size_t size = aabb2d_batch_size(desc);
    void *scratch = malloc(size > 0 ? size : 1);
    if (scratch == NULL) abort();
    memset(scratch, 0xA5, size);
    const int count = aabb2d_batch_pairs(desc, scratch, size, out, capacity, total);
    free(scratch);
    return count;
}

static int compare_pairs(const void *left, const void *right) {
    const aabb2d_pair *p = left, *q = right;
    return p->a != q->a ? (p->a < q->a ? -1 : 1) : (p->b > q->b) - (p->b < q->b);
}

TEST check_batch(const aabb2d_batch_desc *desc) {
    const bool is_alone = desc->b.boxes == NULL && desc->b.circles == NULL;
    const aabb2d_batch_set *b = is_alone ? &desc->a : &desc->b;
    int total = -1, next = 0;
    clear_refusals();
    const int count = run_batch(desc, found, MAX_PAIRS, &total);
    ASSERT_STR_EQ("", last_refusal());
    ASSERT_EQ_FMT(total, count, "%d");
    qsort(found, (size_t)count, sizeof *found, compare_pairs);
    for (uint32_t i = 0; i < (uint32_t)desc->a.count; i++) {
        for (uint32_t j = is_alone ? i + 1 : 0; j < (uint32_t)b->count; j++) {
            if (!items_overlap(&desc->a, i, b, j)) continue;
            ASSERTm("a pair is missing, repeated or false", next < count && found[next].a == i && found[next].b == j);
            next++;
        }
    }
    ASSERT_EQ_FMT(next, count, "%d");
    PASS();
}

static sampler sampler_for(uint64_t seed) {
    static const float units[] = {16, 1, 0.1f, 0.01f, 1000};
    return (sampler){{seed}, units[seed % 5], seed / LAYOUTS % 2 == 0};
}

TEST one_set_is_right(uint64_t seed) {
    static const int most[] = {4, 40, 200, 600};
    sampler from = sampler_for(seed);
    const layout style = (layout)(seed % LAYOUTS);
    const int count = rng_int(&from.random, 0, style == PILE ? 150 : most[seed % 4]);
    return check_batch(&(aabb2d_batch_desc){.a = sample_set(&from, 0, style, count, rng_one_in(&from.random, 3))});
}

TEST a_set_against_itself_matches_brute_force(void) { return for_each_seed(one_set_is_right, 180); }

TEST two_sets_are_right(uint64_t seed) {
    static const int most[][2] = {{3, 3}, {2000, 8}, {8, 2000}, {1000, 100}, {100, 1000}, {300, 300}, {40, 40}};
    sampler from = sampler_for(seed);
    aabb2d_batch_set sets[2];
    for (int side = 0; side < 2; side++) {
        const layout style = (layout)(rng_one_in(&from.random, 4) ? rng_next(&from.random) % LAYOUTS : seed % LAYOUTS);
        const int count = rng_int(&from.random, 0, most[seed % 7][side]);
        sets[side] = sample_set(&from, side, style, count, rng_one_in(&from.random, 2));
    }
    return check_batch(&(aabb2d_batch_desc){.a = sets[0], .b = sets[1]});
}

TEST a_set_against_another_matches_brute_force(void) { return for_each_seed(two_sets_are_right, 250); }

TEST a_large_lattice_pairs_each_box_with_its_neighbours(void) {
    enum { SIDE = 140 };
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int column = i % SIDE, row = i / SIDE;
        boxes[0][i] = aabb2d_box_from_corner((float)column, (float)row, 1.5f, 1);
    }
    const int count = run_batch(&(aabb2d_batch_desc){.a = {boxes[0], NULL, SIDE * SIDE}}, found, MAX_PAIRS, NULL);
    ASSERT_EQ_FMT(SIDE * (SIDE - 1), count, "%d");
    for (int i = 0; i < count; i++) ASSERT(found[i].b == found[i].a + 1 && found[i].b % SIDE != 0);
    PASS();
}

TEST boxes_at_the_limits_of_size_and_place_are_paired(void) {
    const float far = AABB2D_MAX_COORDINATE;
    for (int i = 0; i < 100; i++) boxes[0][i] = aabb2d_box_from_corner((float)i * 1e-40f, 0, 3e-40f, 1e-40f);
    const aabb2d_batch_desc desc = {.a = {boxes[0], NULL, 100}};
    CHECK_CALL(check_batch(&desc));
    boxes[0][7] = (aabb2d_box){{-far, -far}, {far, far}};
    boxes[0][8] = (aabb2d_box){{far - 256, -far}, {far, -far + 256}};
    CHECK_CALL(check_batch(&desc));
    memset(boxes[0], 0, 100 * sizeof **boxes);
    return check_batch(&desc);
}

TEST find_pairs_is_a_batch_of_one_set_of_boxes(void) {
    static uint64_t scratch[40000];
    sampler from = sampler_for(1);
    const int count =
        run_batch(&(aabb2d_batch_desc){.a = sample_set(&from, 0, MIXED, 500, false)}, found, MAX_PAIRS, NULL);
    const size_t size = aabb2d_find_pairs_size(500);
    ASSERT(count > 0 && size <= sizeof scratch);
    ASSERT_EQ(count, aabb2d_find_pairs(boxes[0], 500, scratch, size, again, MAX_PAIRS, NULL));
    ASSERT_MEM_EQ(found, again, (size_t)count * sizeof *found);
    PASS();
}

/* A job system at its least orderly. The context counts its calls, and seeds the shuffle. */
static void run_shuffled(aabb2d_task_fn *task, void *task_data, int32_t count, void *context) {
    int *calls = context;
    rng random = {(uint64_t)++ * calls};
    int32_t *order = calloc((size_t)count + 1, sizeof *order);
    if (order == NULL) abort();
    for (int32_t i = 0; i < count; i++) {
        const int other = rng_int(&random, 0, i);
        order[i] = order[other];
        order[other] = i;
    }
    for (int32_t i = 0; i < count; i++) task(order[i], task_data);
    free(order);
}

static int parallel_calls;

TEST short_and_parallel_runs_agree(uint64_t seed) {
    static const layout styles[] = {SCATTERED, MIXED, COLUMN, CLUSTERS, POINTS};
    sampler from = sampler_for(seed);
    const layout style = styles[seed % 5];
    aabb2d_batch_desc desc = {.a = sample_set(&from, 0, style, seed % 4 == 0 ? 50 : 9000, seed % 2 == 0)};
    if (seed % 3 != 0) desc.b = sample_set(&from, 1, style, seed % 3 == 1 ? 20 : 3000, seed % 7 < 3);
    const int count = run_batch(&desc, found, MAX_PAIRS, NULL);
    ASSERT(count < MAX_PAIRS);
    desc.context = &parallel_calls;
    const int capacities[] = {count, count / 3, 0};
    for (int i = 1; i < 6; i++) {
        const int capacity = capacities[i % 3];
        int total = -1;
        desc.parallel_for = i < 3 ? NULL : run_shuffled;
        memset(again, 0xFF, ((size_t)capacity + 1) * sizeof *again);
        ASSERT_EQ(capacity, run_batch(&desc, capacity > 0 ? again : NULL, capacity, &total));
        ASSERT_EQ_FMT(count, total, "%d");
        ASSERT_MEM_EQ(found, again, (size_t)capacity * sizeof *found);
        ASSERT_EQ(UINT32_MAX, again[capacity].a);
    }
    PASS();
}

TEST neither_a_short_list_nor_the_order_of_tasks_changes_the_output(void) {
    parallel_calls = 0;
    CHECK_CALL(for_each_seed(short_and_parallel_runs_agree, 15));
    ASSERT(parallel_calls > 0);
    PASS();
}

TEST bad_buffers_and_counts_are_refused(void) {
    static uint64_t scratch[4000];
    const aabb2d_box two[] = {{{0, 0}, {2, 2}}, {{1, 1}, {3, 3}}};
    const size_t size = aabb2d_find_pairs_size(2);
    const char *call = "aabb2d_find_pairs";
    ASSERT_EQ(1, aabb2d_find_pairs(two, 2, scratch, size, found, 1, NULL));
    ASSERT_REFUSED(!aabb2d_find_pairs(two, 2, scratch, size - 1, found, 1, NULL), call, "too small");
    ASSERT_REFUSED(!aabb2d_find_pairs(two, 2, (char *)scratch + 4, size, found, 1, NULL), call, "aligned");
    ASSERT_REFUSED(!aabb2d_find_pairs(two, 2, NULL, size, found, 1, NULL), call, "NULL");
    ASSERT_REFUSED(!aabb2d_find_pairs(NULL, 2, scratch, size, found, 1, NULL), call, "NULL");
    ASSERT_REFUSED(!aabb2d_find_pairs(two, 2, scratch, size, NULL, 1, NULL), call, "NULL");
    ASSERT_REFUSED(!aabb2d_find_pairs(two, 2, scratch, size, found, -1, NULL), call, "capacity");
    ASSERT_REFUSED(!aabb2d_find_pairs(two, -2, scratch, size, found, 1, NULL), call, "count");
    ASSERT(aabb2d_find_pairs_size(-1) == 0 && aabb2d_find_pairs_size(AABB2D_MAX_COLLIDERS + 1) == 0);
    ASSERT(aabb2d_find_pairs_size(INT_MAX) == 0 && aabb2d_find_pairs_size(AABB2D_MAX_COLLIDERS) > 0);
    ASSERT_REFUSED(!aabb2d_batch_pairs(NULL, scratch, size, found, 1, NULL), "aabb2d_batch_pairs", "NULL");
    const aabb2d_batch_desc both = {.a = {two, circles[0], 2}};
    ASSERT_REFUSED(!aabb2d_batch_pairs(&both, scratch, sizeof scratch, found, 1, NULL), "aabb2d_batch_pairs",
                   "circles");
    PASS();
}

TEST one_bad_item_anywhere_refuses_the_batch(void) {
    const float bad_values[] = {NAN, INFINITY, -1e6f, 1e20f};
    sampler from = sampler_for(1);
    for (int i = 0; i < 16 * 11; i++) {
        const int side = i & 1, index = i / 16;
        aabb2d_batch_desc desc = {.a = sample_set(&from, 0, PILE, 11, i & 2)};
        desc.b = sample_set(&from, 1, PILE, 11, i & 2);
        boxes[side][index].max.y = circles[side][index].radius = bad_values[i / 4 % 4];
        int total = -1;
        ASSERT_REFUSED(!run_batch(&desc, found, MAX_PAIRS, &total), "aabb2d_batch_pairs", i & 2 ? "radius" : "box");
        ASSERT(total <= 0);
    }
    PASS();
}

SUITE(batch) {
    RUN_TEST(a_set_against_itself_matches_brute_force);
    RUN_TEST(a_set_against_another_matches_brute_force);
    RUN_TEST(a_large_lattice_pairs_each_box_with_its_neighbours);
    RUN_TEST(boxes_at_the_limits_of_size_and_place_are_paired);
    RUN_TEST(find_pairs_is_a_batch_of_one_set_of_boxes);
    RUN_TEST(neither_a_short_list_nor_the_order_of_tasks_changes_the_output);
    RUN_TEST(bad_buffers_and_counts_are_refused);
    RUN_TEST(one_bad_item_anywhere_refuses_the_batch);
}
